use std::fmt::{self, Display};

use udftwin_values::{Signature, show_cell, show_outcome};

use crate::grid::write_rows;
use crate::read::{
    DOMAIN_STEP, FORMAT_STEP, LOCALE_STEP, ORIGINAL_STEP, RECORDING_STEP, ROWS_STEP, SIGNATURE_STEP,
    TOLERANCE_STEP, ZONE_STEP,
};
use crate::refresh::rows_tag;
use crate::{Example, FORMAT, GENERATED, Recording, Spec};

/// That of a column beside the arguments: `name`, unless an argument has it.
pub(crate) fn header_of(name: &str, signature: &Signature) -> String {
    let mut header = String::from(name);
    while signature.args.0.iter().any(|column| column.name.eq_ignore_ascii_case(&header)) {
        header.push('_');
    }
    header
}

fn fill(pattern: &str, values: &[&dyn Display]) -> String {
    let values = values.iter().map(ToString::to_string).chain([String::new()]);
    pattern.split("{}").zip(values).map(|(literal, value)| format!("{literal}{value}")).collect()
}

impl Display for Spec {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Feature: {}", self.signature)?;
        writeln!(
            f,
            "  `udftwin gen` rewrites each scenario tagged {GENERATED}. Put your own rows in one without it."
        )?;
        writeln!(f, "\n  Background:\n    Given {}", fill(FORMAT_STEP, &[&FORMAT]))?;
        writeln!(f, "    And {}", fill(SIGNATURE_STEP, &[&self.signature.args, &self.signature.returns]))?;
        if let Some(recording @ Recording { jdk, spark, timezone, locale, ansi, original, seed, .. }) =
            &self.recording
        {
            writeln!(f, "    And {}", fill(RECORDING_STEP, &[jdk, spark, timezone, locale, ansi]))?;
            writeln!(f, "    And {}", fill(ORIGINAL_STEP, &[seed, original]))?;
            let domain = recording.domain.as_ref().map(|domain| fill(DOMAIN_STEP, &[domain]));
            let matters = [
                recording.zone_matters.then_some(ZONE_STEP),
                recording.locale_matters.then_some(LOCALE_STEP),
            ];
            for step in domain.as_deref().into_iter().chain(matters.into_iter().flatten()) {
                writeln!(f, "    And {step}")?;
            }
        }
        if let Some(tolerance) = self.tolerance {
            writeln!(f, "    And {}", fill(TOLERANCE_STEP, &[&format!("{tolerance:e}")]))?;
        }
        for scenario in &self.scenarios {
            match &scenario.hand_written {
                Some(text) => writeln!(f, "\n{text}")?,
                None => {
                    writeln!(f, "\n  {GENERATED} {}", rows_tag(&self.signature, &scenario.examples))?;
                    write_scenario(f, &scenario.name, &self.signature, &scenario.examples)?;
                }
            }
        }
        Ok(())
    }
}

pub(crate) fn write_scenario(
    f: &mut fmt::Formatter,
    name: &str,
    signature: &Signature,
    examples: &[Example],
) -> fmt::Result {
    writeln!(f, "  Scenario: {name}\n    Then {ROWS_STEP}")?;
    let has_reasons = examples.iter().any(|example| !example.why.is_empty());
    let header = signature.args.0.iter().map(|column| column.name.clone());
    let header = header
        .chain([header_of("outcome", signature)])
        .chain(has_reasons.then(|| header_of("why", signature)));
    let cells = |example: &Example| {
        let args = example.args.iter().zip(signature.args.types()).map(|(value, ty)| show_cell(value, ty));
        args.chain([show_outcome(&example.outcome, &signature.returns)])
            .chain(has_reasons.then(|| example.why.replace(char::is_control, " ")))
            .collect()
    };
    write_rows(f, "      ", std::iter::once(header.collect()).chain(examples.iter().map(cells)))
}
