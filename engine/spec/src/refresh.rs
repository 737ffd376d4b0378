//! What a spec keeps of the one that it replaces.

use std::collections::HashSet;
use std::fmt;

use udftwin_values::{Signature, show_cell};

use crate::write::write_scenario;
use crate::{Example, Scenario, Spec};

/// A tag that changes with a scenario's arguments, but not with its outcomes or its layout.
pub(crate) fn rows_tag(signature: &Signature, examples: &[Example]) -> String {
    let cells = examples.iter().flat_map(|example| example.args.iter().zip(signature.args.types()));
    format!("@rows-{}", &udftwin_host::digest(cells.map(|(value, ty)| show_cell(value, ty)))[..8])
}

impl Spec {
    /// Appends what people wrote in `old`: their scenarios, and the rows that they put in generated ones.
    pub fn keep_hand_written(&mut self, old: Self) {
        let known: HashSet<_> = self.examples().map(|example| &example.args).collect();
        let edited =
            old.scenarios.iter().filter(|scenario| scenario.edited).flat_map(|edited| &edited.examples);
        let examples: Vec<_> = edited.filter(|example| !known.contains(&example.args)).cloned().collect();
        self.scenarios.extend(old.scenarios.into_iter().filter(|scenario| scenario.hand_written.is_some()));
        if !examples.is_empty() {
            let name = "Rows moved out of generated scenarios";
            let text = fmt::from_fn(|f| write_scenario(f, name, &old.signature, &examples)).to_string();
            let hand_written = Some(text.trim_end().to_owned());
            self.scenarios.push(Scenario { name: name.into(), examples, hand_written, edited: false });
        }
    }
}
