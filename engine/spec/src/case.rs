//! The runs that a scenario stands for: itself, or one for each row of its Examples.

use std::collections::HashMap;
use std::sync::Arc;

use crate::gherkin::{Block, Problem, Step};
use crate::grid::TableRow;

/// What a file may grow to, with its outlines and its runs of one character written out.
const MAX_EXPANDED_BYTES: usize = 1 << 30;
/// About what holding a cell or a step costs besides its text.
const OVERHEAD_BYTES: usize = 32;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    /// That of the scenario, or of its row of Examples.
    pub line: usize,
    pub tags: Vec<String>,
    pub steps: Vec<Arc<Step>>,
}

/// How many bytes a file has grown to so far.
#[derive(Default)]
pub(crate) struct Size(usize);

impl Size {
    pub(crate) fn add(&mut self, line: usize, bytes: usize) -> Result<(), Problem> {
        self.0 = self.0.saturating_add(bytes);
        if self.0 > MAX_EXPANDED_BYTES {
            return Err((
                line,
                "by here the spec stands for over 1 GiB, which is the limit; split it".into(),
            ));
        }
        Ok(())
    }

    /// What holding the line takes, counted before it is split.
    pub(crate) fn add_line(&mut self, line: usize, text: &str) -> Result<(), Problem> {
        let parts = text.bytes().filter(|byte| matches!(byte, b'|' | b'@')).count();
        self.add(line, if parts > 0 || text.is_empty() { OVERHEAD_BYTES * parts } else { size_of::<Step>() })
    }

    fn add_text(&mut self, line: usize, text: &str) -> Result<(), Problem> {
        let count = |after: &str| after.split_once('>')?.0.parse::<u32>().ok();
        let repeats: usize =
            text.split('*').skip(1).filter_map(count).map(|count| count.min(1 << 16) as usize).sum();
        self.add(line, OVERHEAD_BYTES + text.len() + char::MAX_LEN_UTF8 * repeats)
    }

    pub(crate) fn add_steps(&mut self, steps: &[Arc<Step>]) -> Result<(), Problem> {
        for step in steps {
            self.add_text(step.line, &step.text)?;
            for row in &step.table {
                row.cells.iter().try_for_each(|cell| self.add_text(row.line, cell))?;
            }
        }
        Ok(())
    }
}

/// One row of Examples.
struct Values<'a> {
    line: usize,
    by_name: HashMap<&'a str, &'a str>,
}

impl Values<'_> {
    /// A value that holds `<name>` stays as it is.
    fn fill(&self, text: &str, size: &mut Size) -> Result<String, Problem> {
        let mut parts = text.split('<');
        let mut filled = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let found = part.split_once('>').and_then(|(name, rest)| Some((*self.by_name.get(name)?, rest)));
            let (value, rest) = found.unwrap_or(("<", part));
            size.add(self.line, value.len())?;
            filled.extend([value, rest]);
        }
        size.add_text(self.line, &filled).map(|()| filled)
    }

    fn fill_step(&self, step: &Step, size: &mut Size) -> Result<Arc<Step>, Problem> {
        let mut row = |row: &TableRow| {
            let cells: Vec<_> =
                row.cells.iter().map(|cell| self.fill(cell, size)).collect::<Result<_, _>>()?;
            Ok(TableRow { line: if cells == row.cells { row.line } else { self.line }, cells })
        };
        Ok(Arc::new(Step {
            table: step.table.iter().map(&mut row).collect::<Result<_, Problem>>()?,
            text: self.fill(&step.text, size)?,
            doc_string: step.doc_string.as_ref().map(|text| self.fill(text, size)).transpose()?,
            ..*step
        }))
    }
}

/// Without the steps of any background.
pub(crate) fn cases_of(block: &Block, size: &mut Size) -> Result<Vec<Case>, Problem> {
    let name = block.name.unwrap_or_default();
    let tags =
        |more: &[&str]| -> Vec<String> { block.tags.iter().chain(more).map(|tag| tag.to_string()).collect() };
    if !block.is_outline && block.examples.is_empty() {
        size.add_steps(&block.steps)?;
        size.add(block.line, OVERHEAD_BYTES * block.tags.len())?;
        return Ok(vec![Case {
            name: name.into(),
            line: block.line,
            tags: tags(&[]),
            steps: block.steps.clone(),
        }]);
    }
    let mut cases = Vec::new();
    for examples in &block.examples {
        let Some((header, rows)) = examples.table.split_first() else { continue };
        for row in rows {
            row.check_width(header.cells.len())?;
            let by_name: HashMap<_, _> =
                header.cells.iter().map(|name| &**name).zip(row.cells.iter().map(|cell| &**cell)).collect();
            if by_name.len() < header.cells.len() {
                return Err((header.line, "two columns of these Examples have one name".into()));
            }
            let values = Values { line: row.line, by_name };
            size.add(row.line, OVERHEAD_BYTES * (block.tags.len() + examples.tags.len()))?;
            let steps =
                block.steps.iter().map(|step| values.fill_step(step, size)).collect::<Result<_, _>>()?;
            cases.push(Case {
                name: values.fill(name, size)?,
                line: row.line,
                tags: tags(&examples.tags),
                steps,
            });
        }
    }
    if cases.is_empty() {
        let line = block.examples.first().map_or(block.line, |examples| examples.line);
        return Err((line, "this outline checks nothing; give it `Examples:` with a header and rows".into()));
    }
    Ok(cases)
}
