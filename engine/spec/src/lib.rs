//! Specs: Gherkin files that give a function's outcome for each row of some tables, or that say what a query
//! makes of given tables. It runs nothing, and knows no path.

mod action;
mod append;
mod case;
mod feature;
mod gherkin;
mod grid;
pub mod private;
mod read;
mod records;
mod refresh;
mod table;
mod tags;
mod write;

pub use action::{Action, Expectation};
pub use append::Addition;
use arrow::array::RecordBatch;
pub use case::Case;
pub use feature::{Feature, feature_files};
pub use gherkin::{Problem, Step};
pub use grid::TableRow;
pub use records::{Record, Records};
pub use table::{parse_table, show_table};
pub use tags::Tags;
use udftwin_values::{Outcome, Outcomes, Row, Signature, batch_from_rows};

/// The version of the format that is written, and the newest that is read.
pub const FORMAT: u32 = 2;
/// The tag of the scenarios that `gen` owns.
const GENERATED: &str = "@generated";

#[derive(Clone, Debug, PartialEq)]
pub struct Spec {
    pub signature: Signature,
    /// Absent from a spec that is all hand-written.
    pub recording: Option<Recording>,
    /// Relative, on float results alone.
    pub tolerance: Option<f64>,
    pub scenarios: Vec<Scenario>,
}

/// Where the generated outcomes came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    pub jdk: String,
    pub spark: String,
    pub timezone: String,
    pub locale: String,
    pub ansi: bool,
    /// The hash of the original with its helpers and jars.
    pub original: String,
    pub seed: u64,
    /// The inputs that the rows keep to, if those are not all there are.
    pub domain: Option<String>,
    /// Whether some outcome is another in another time zone, or in another locale.
    pub zone_matters: bool,
    pub locale_matters: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub name: String,
    /// None in a scenario about tables, which [`Feature`] reads.
    pub examples: Vec<Example>,
    /// The text of a scenario that `gen` did not write. It is written back as it stands.
    pub hand_written: Option<String>,
    /// Whether `gen` wrote it, and someone has since added or changed arguments.
    pub edited: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    pub args: Row,
    pub outcome: Outcome,
    /// Why the row is there, or nothing.
    pub why: String,
    /// In the file that it was read from; else 0.
    pub line: usize,
}

impl Spec {
    /// The arguments of these rows as one batch, and their outcomes.
    pub fn table<'a>(&self, examples: impl IntoIterator<Item = &'a Example>) -> (RecordBatch, Outcomes) {
        let (rows, outcomes): (Vec<_>, Vec<_>) =
            examples.into_iter().map(|row| (row.args.clone(), row.outcome.clone())).unzip();
        (
            batch_from_rows(&self.signature.args, &rows),
            Outcomes::from_rows(&self.signature.returns, &outcomes),
        )
    }

    /// The time zone of the outcomes, if they depend on it.
    pub fn zone(&self) -> Option<String> {
        self.recording.as_ref().filter(|at| at.zone_matters).map(|at| at.timezone.clone())
    }

    pub fn has_table_scenarios(&self) -> bool {
        self.scenarios.iter().any(|scenario| scenario.examples.is_empty())
    }

    pub fn examples(&self) -> impl Iterator<Item = &Example> {
        self.scenarios.iter().flat_map(|scenario| &scenario.examples)
    }
}
