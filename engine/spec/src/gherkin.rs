//! Gherkin's structure, with no meaning given to steps.
//!
//! The `gherkin` crate is not used for this: it silently drops a row's extra cells, and its time grows
//! with the square of the number of lines.

use std::ops::Range;

/// A message, and the line that it is about.
pub type Problem = (usize, String);

pub struct Block<'a> {
    pub line: usize,
    /// `None` for the background.
    pub name: Option<&'a str>,
    pub tags: Vec<&'a str>,
    pub steps: Vec<Step<'a>>,
    /// Its bytes in the file, from the comments above it to those above the next block.
    pub span: Range<usize>,
}

pub struct Step<'a> {
    pub line: usize,
    /// Without its keyword.
    pub text: &'a str,
    pub table: Vec<TableRow>,
}

pub struct TableRow {
    pub line: usize,
    pub cells: Vec<String>,
}

pub fn parse(text: &str) -> Result<Vec<Block<'_>>, Problem> {
    let mut blocks: Vec<Block> = Vec::new();
    let (mut tags, mut in_feature) = (Vec::new(), false);
    // Where the comments and tags that are not yet attached to anything begin.
    let mut lead = None;
    let mut offset = 0;
    for (raw, line) in text.split_inclusive('\n').zip(1..) {
        let start = offset;
        offset += raw.len();
        let content = raw.trim();
        if content.contains('\r') {
            return Err((line, "a line ends with CR alone; save the file with LF or CRLF".into()));
        }
        if content.is_empty() {
            continue;
        }
        if content.starts_with(['#', '@']) {
            tags.extend(content.split_whitespace().take_while(|word| word.starts_with('@')));
            lead.get_or_insert(start);
            continue;
        }
        let (start, tags) = (lead.take().unwrap_or(start), std::mem::take(&mut tags));
        let (keyword, title) =
            content.split_once(':').map_or(("", ""), |(keyword, title)| (keyword, title.trim()));
        let problem = |message: &str| Err((line, message.to_owned()));
        match (keyword, blocks.last_mut()) {
            ("Feature", _) if !in_feature => in_feature = true,
            _ if !in_feature => return problem("expected `Feature:`; `udftwin gen` writes a spec"),
            ("Background" | "Scenario" | "Example", previous) => {
                if let Some(previous) = previous {
                    previous.span.end = start;
                }
                let name = (keyword != "Background").then_some(title);
                blocks.push(Block { line, name, tags, steps: Vec::new(), span: start..text.len() });
            }
            ("Feature" | "Rule" | "Scenario Outline" | "Scenario Template" | "Examples" | "Scenarios", _) => {
                return problem(&format!(
                    "`{keyword}:` is not supported here; use one Feature with plain Scenarios"
                ));
            }
            (_, block) => match (block.map(|block| &mut block.steps), strip_step_keyword(content)) {
                (Some(steps), Some(text)) => steps.push(Step { line, text, table: Vec::new() }),
                (steps, _) if content.starts_with('|') => match steps.and_then(|steps| steps.last_mut()) {
                    Some(step) => step
                        .table
                        .push(TableRow { line, cells: split_row(content).ok_or((line, OPEN_ROW.into()))? }),
                    None => return problem("a table must follow a step"),
                },
                (Some(steps), None) if !steps.is_empty() => {
                    return problem("expected a step, a table row that starts with `|`, or `Scenario:`");
                }
                // Free text describes the feature or the scenario.
                _ => {}
            },
        }
    }
    if in_feature { Ok(blocks) } else { Err((1, "the spec is empty; `udftwin gen` writes one".into())) }
}

const OPEN_ROW: &str = "a table row must end with `|`";

fn strip_step_keyword(line: &str) -> Option<&str> {
    let (keyword, text) = line.split_once(char::is_whitespace)?;
    ["Given", "When", "Then", "And", "But", "*"].contains(&keyword).then(|| text.trim())
}

fn split_row(line: &str) -> Option<Vec<String>> {
    let (mut cells, mut cell) = (Vec::new(), String::new());
    let mut chars = line[1..].chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '|' => cells.push(std::mem::take(&mut cell).trim_matches([' ', '\t']).to_owned()),
            '\\' if chars.next_if_eq(&'n').is_some() => cell.push('\n'),
            '\\' => cell.push(chars.next_if(|next| matches!(next, '|' | '\\')).unwrap_or('\\')),
            _ => cell.push(c),
        }
    }
    cell.is_empty().then_some(cells)
}

pub fn escape_cell(cell: &str) -> String {
    cell.replace('\\', "\\\\").replace('|', "\\|")
}
