//! Gherkin's structure, with no meaning given to steps.
//!
//! The `gherkin` crate is not used for this: it silently drops a row's extra cells, and its time grows
//! with the square of the number of lines.

use std::ops::Range;
use std::sync::Arc;

use crate::case::Size;
use crate::grid::{TableRow, split_row};

/// A message, and the line that it is about.
pub type Problem = (usize, String);

#[derive(Default)]
pub struct Block<'a> {
    pub line: usize,
    /// `None` for a background.
    pub name: Option<&'a str>,
    /// With those of its feature and its rule.
    pub tags: Vec<&'a str>,
    pub steps: Vec<Arc<Step>>,
    pub is_outline: bool,
    pub examples: Vec<Examples<'a>>,
    /// The line of the `Rule:` that it is under.
    pub rule: Option<usize>,
    /// Its bytes in the file, from the comments above it to those above the next block.
    pub span: Range<usize>,
}

pub struct Examples<'a> {
    pub line: usize,
    pub tags: Vec<&'a str>,
    pub table: Vec<TableRow>,
}

#[derive(Clone, Debug, Default)]
pub struct Step {
    pub line: usize,
    /// Whether its keyword is `Then`, or continues a `Then`.
    pub is_then: bool,
    /// Without its keyword.
    pub text: String,
    pub doc_string: Option<String>,
    pub table: Vec<TableRow>,
}

#[derive(Default)]
struct Reader<'a> {
    blocks: Vec<Block<'a>>,
    feature_tags: Option<Vec<&'a str>>,
    rule: Option<(usize, Vec<&'a str>)>,
    /// Whether the last keyword was that of a feature or a rule, so that no block is open.
    between_blocks: bool,
}

/// A line's number, its offset, and its text.
type Line<'a> = (usize, usize, &'a str);

pub fn parse(text: &str) -> Result<Vec<Block<'_>>, Problem> {
    let mut lines = text.split_inclusive('\n').zip(1..).scan(0, |offset, (raw, line)| {
        *offset += raw.len();
        Some((line, *offset - raw.len(), raw))
    });
    let (mut reader, mut tags) = (Reader::default(), Vec::new());
    // Where the comments and tags that are not yet attached to anything begin.
    let (mut lead, mut size) = (None, Size::default());
    while let Some((line, start, raw)) = lines.next() {
        let content = raw.trim();
        if content.contains('\r') {
            return Err((line, "a line ends with CR alone; save the file with LF or CRLF".into()));
        }
        size.add_line(line, content)?;
        if content.starts_with(['#', '@']) {
            tags.extend(content.split_whitespace().take_while(|word| word.starts_with('@')));
            lead.get_or_insert(start);
        } else if ["\"\"\"", "```"].iter().any(|fence| content.starts_with(fence)) && reader.has_step() {
            let doc_string =
                read_doc_string(raw, &mut lines).ok_or((line, "this doc string never ends".into()))?;
            if reader.last_step().and_then(|step| step.doc_string.replace(doc_string)).is_some() {
                return Err((line, "a step takes one doc string".into()));
            }
            lead = None;
        } else if !content.is_empty() {
            let span = lead.take().unwrap_or(start)..text.len();
            reader.take(content, line, std::mem::take(&mut tags), span).map_err(|why| (line, why.into()))?;
            let opened = reader.blocks.last().filter(|block| block.line == line);
            size.add(line, opened.map_or(0, |block| size_of::<Block>() + size_of_val(&*block.tags)))?;
        }
    }
    match reader.feature_tags {
        Some(_) => Ok(reader.blocks),
        None => Err((1, "the spec is empty; `udftwin gen` writes one".into())),
    }
}

fn read_doc_string<'a>(opening: &str, lines: &mut impl Iterator<Item = Line<'a>>) -> Option<String> {
    let indent = opening.chars().take_while(|c| c.is_whitespace()).count();
    let (fence, mut text) = (&opening.trim_start()[..3], Vec::new());
    loop {
        let line = lines.next()?.2.trim_end_matches(['\n', '\r']);
        if line.trim() == fence {
            return Some(text.join("\n").replace("\\\"\\\"\\\"", "\"\"\""));
        }
        let margin = line.chars().take(indent).take_while(|c| c.is_whitespace()).map(char::len_utf8).sum();
        text.push(&line[margin..]);
    }
}

impl<'a> Reader<'a> {
    fn block(&mut self) -> Option<&mut Block<'a>> {
        self.blocks.last_mut().filter(|_| !self.between_blocks)
    }

    fn last_step(&mut self) -> Option<&mut Step> {
        self.block().filter(|block| block.examples.is_empty())?.steps.last_mut().map(Arc::make_mut)
    }

    fn has_step(&mut self) -> bool {
        self.last_step().is_some()
    }

    fn take(
        &mut self,
        content: &'a str,
        line: usize,
        tags: Vec<&'a str>,
        span: Range<usize>,
    ) -> Result<(), &'static str> {
        if content.starts_with('|') && self.feature_tags.is_some() {
            return self.add_row(TableRow { line, cells: split_row(content)? });
        }
        let (keyword, title) = content.split_once(':').unwrap_or_default();
        match (keyword.trim_end(), &self.feature_tags) {
            ("Feature", None) => self.feature_tags = Some(tags),
            (_, None) => return Err("expected `Feature:`, in English; `udftwin gen` writes a spec"),
            ("Feature", _) => return Err("a file holds one Feature"),
            ("Rule", _) => (self.rule, self.between_blocks) = (Some((line, tags)), true),
            ("Background", _) => self.open(Block { line, span, ..Block::default() }),
            (keyword @ ("Scenario" | "Example" | "Scenario Outline" | "Scenario Template"), _) => {
                let (name, is_outline) = (Some(title.trim()), keyword.contains(' '));
                self.open(Block { line, name, tags, is_outline, span, ..Block::default() });
            }
            ("Examples" | "Scenarios", _) => {
                let outline = self.block().filter(|block| block.name.is_some());
                outline.ok_or("Examples must follow a scenario")?.examples.push(Examples {
                    line,
                    tags,
                    table: Vec::new(),
                });
            }
            _ => return self.add_step_or_text(content, line),
        }
        Ok(())
    }

    fn open(&mut self, mut block: Block<'a>) {
        if let Some(previous) = self.blocks.last_mut() {
            previous.span.end = block.span.start;
        }
        block.tags.extend(self.feature_tags.iter().chain(self.rule.iter().map(|(_, tags)| tags)).flatten());
        block.rule = self.rule.as_ref().map(|(line, _)| *line);
        self.blocks.push(block);
        self.between_blocks = false;
    }

    fn add_row(&mut self, row: TableRow) -> Result<(), &'static str> {
        match self.block().and_then(|block| block.examples.last_mut()) {
            Some(examples) => examples.table.push(row),
            None => self.last_step().ok_or("a table must follow a step")?.table.push(row),
        }
        Ok(())
    }

    fn add_step_or_text(&mut self, content: &str, line: usize) -> Result<(), &'static str> {
        // Free text describes a feature, a rule, a scenario or its examples.
        let Some(block) = self.block() else { return Ok(()) };
        let (keyword, text) = content.split_once(char::is_whitespace).unwrap_or_default();
        let is_then = match (keyword, block.examples.last()) {
            ("Given" | "When" | "Then" | "And" | "But" | "*", Some(_)) => {
                return Err("a step must come before Examples");
            }
            ("Given" | "When", _) => false,
            ("Then", _) => true,
            ("And" | "But" | "*", _) => block.steps.last().is_some_and(|step| step.is_then),
            (_, None) if block.steps.is_empty() => return Ok(()),
            (_, Some(examples)) if examples.table.is_empty() => return Ok(()),
            _ => return Err("expected a step, a table row that starts with `|`, or `Scenario:`"),
        };
        block.steps.push(Step { line, is_then, text: text.trim().into(), ..Step::default() }.into());
        Ok(())
    }
}
