//! A file's scenarios about tables. They may stand alone, or among the rows of a function's spec.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use udftwin_host::{Error, Result, files_under, read_text};

use crate::case::{Case, Size, cases_of};
use crate::gherkin::{self, Problem, Step};
use crate::read::{SIGNATURE_STEP, capture, is_about_rows, tolerance_of};

pub struct Feature {
    pub file: PathBuf,
    /// Each starts with the steps of its backgrounds.
    pub cases: Vec<Case>,
    /// Whether the file is a function's [`Spec`](crate::Spec), whose rows are not among the cases.
    pub is_of_function: bool,
}

impl Feature {
    pub fn read(file: &Path) -> Result<Self> {
        Self::parse(file, &read_text(file)?)
    }

    /// `file` is only named in messages.
    pub fn parse(file: &Path, text: &str) -> Result<Self> {
        let (cases, is_of_function) = parse(text).map_err(|(line, why)| Error::at_line(file, line, why))?;
        Ok(Self { file: file.into(), cases, is_of_function })
    }
}

/// `path` if it is no folder, or else the `.feature` files under it. A private spec goes with its own, and is left out.
pub fn feature_files(path: &Path) -> Result<Vec<PathBuf>> {
    let is_feature = |file: &PathBuf| {
        let name = file.to_string_lossy();
        file == path || name.ends_with(".feature") && !name.ends_with(crate::private::SUFFIX)
    };
    Ok(files_under(path)?.into_iter().filter(is_feature).collect())
}

fn parse(text: &str) -> Result<(Vec<Case>, bool), Problem> {
    let (blocks, size) = (gherkin::parse(text)?, &mut Size::default());
    let steps = || blocks.iter().flat_map(|block| &block.steps);
    let is_of_function = steps().any(|step| capture::<2>(SIGNATURE_STEP, &step.text).is_some());
    let (mut cases, mut of_feature, mut of_rule) = (Vec::new(), Vec::new(), Vec::<Arc<Step>>::new());
    for (at, block) in blocks.iter().enumerate() {
        let is_first = at == 0 || blocks[at - 1].rule != block.rule;
        if is_first {
            of_rule.clear();
        }
        match (block.name, block.rule) {
            (None, _) if !is_first => {
                return Err((block.line, "there may be one Background, and it must come first".into()));
            }
            (None, rule) => {
                size.add_steps(&block.steps)?;
                let applies = |step: &&Arc<Step>| !is_of_function || tolerance_of(step).is_some();
                let steps = block.steps.iter().filter(applies).cloned().collect();
                *(if rule.is_some() { &mut of_rule } else { &mut of_feature }) = steps;
            }
            _ if is_of_function && block.steps.iter().any(|step| is_about_rows(step)) => {}
            _ => {
                for mut case in cases_of(block, size)? {
                    size.add(case.line, size_of::<Arc<Step>>() * (of_feature.len() + of_rule.len()))?;
                    case.steps.splice(..0, of_feature.iter().chain(&of_rule).cloned());
                    cases.push(case);
                }
            }
        }
    }
    if cases.is_empty() && !is_of_function {
        return Err((1, "this spec has no scenario, so it would prove nothing".into()));
    }
    Ok((cases, is_of_function))
}
