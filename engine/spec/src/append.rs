//! Adds scenarios to a spec's file, and leaves what it holds byte for byte.

use std::collections::HashSet;
use std::path::Path;
use std::{fmt, fs};

use udftwin_host::{Error, Result, write_atomically};

use crate::write::write_scenario;
use crate::{Example, Scenario, Spec};

/// A scenario's name and rows.
pub enum Addition {
    /// Each row is added unless the file has it.
    Rows(&'static str, Vec<Example>),
    /// The rows count only together and in order. They are added unless a scenario has just those.
    Batch(&'static str, Vec<Example>),
}

impl Spec {
    /// Returns how many rows were new. A `file` that is missing is made, with this spec's Background.
    pub fn append_to(&self, file: &Path, additions: Vec<Addition>) -> Result<usize> {
        let (mut spec, mut text) = if file.exists() {
            (Self::read(file)?, fs::read_to_string(file).map_err(Error::io(file))?)
        } else {
            let empty = Self { scenarios: Vec::new(), ..self.clone() };
            let text = empty.to_string();
            (empty, text)
        };
        let rows_before = spec.examples().count();
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        for addition in additions {
            let (name, examples) = spec.new_part_of(addition);
            if examples.is_empty() {
                continue;
            }
            let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
            let scenario = fmt::from_fn(|f| write_scenario(f, name, &spec.signature, &examples));
            text += &format!("{gap}{scenario}").replace('\n', line_end);
            spec.scenarios.push(Scenario { name: name.into(), examples, hand_written: None, edited: false });
        }
        let added = spec.examples().count() - rows_before;
        if added > 0 {
            write_atomically(file, text)?;
        }
        Ok(added)
    }

    fn new_part_of(&self, addition: Addition) -> (&'static str, Vec<Example>) {
        match addition {
            Addition::Rows(name, mut examples) => {
                let mut known: HashSet<_> = self.examples().map(|example| example.args.clone()).collect();
                examples.retain(|example| known.insert(example.args.clone()));
                (name, examples)
            }
            Addition::Batch(name, examples) => {
                let rows = || examples.iter().map(|example| &example.args);
                let is_known =
                    self.scenarios.iter().any(|known| known.examples.iter().map(|e| &e.args).eq(rows()));
                (name, if is_known { Vec::new() } else { examples })
            }
        }
    }
}
