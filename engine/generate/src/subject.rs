//! What the search needs of an original: to see inside it, and to run its mutants.

use serde::Deserialize;
use udftwin_values::{Outcome, Path, PathError, Row, Signature};

pub trait Subject {
    fn signature(&self) -> &Signature;

    /// Traces at least the first row, each for at most `steps`, and stops only after one with no outcome.
    fn explore(&mut self, rows: &[Row], steps: u64, attack: &Attack) -> Result<Explored, PathError>;

    /// Starts afresh, with mutants of the code that these rows reach or could go on to.
    fn restart(&mut self, reached_by: &[Row], steps: u64) -> Result<Vec<Mutant>, PathError>;

    /// A fresh instance of the original as it really is. Only its outcomes are recorded.
    fn plain(&self, surroundings: Surroundings) -> Result<Box<dyn Path>, PathError>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surroundings {
    Usual,
    Zone(&'static str),
    Locale(&'static str),
}

/// The mutants to run on a batch, each on up to `trials` of the rows that reach it.
#[derive(Clone, Copy, Default)]
pub struct Attack<'a> {
    pub mutants: &'a [usize],
    pub trials: usize,
    /// Whether to go on after the first few rows on which a mutant differs.
    pub every: bool,
}

pub struct Explored {
    pub outcomes: Vec<Outcome>,
    pub traces: Vec<Trace>,
    /// Those not told of before.
    pub sites: Vec<Site>,
    pub differences: Vec<Difference>,
}

/// A mutant's outcome that is not the original's, byte for byte.
pub struct Difference {
    pub mutant: usize,
    pub row: usize,
    pub outcome: Outcome,
}

pub type SiteId = i32;

/// A place in the code that reports.
#[derive(Clone, Debug, Deserialize)]
pub struct Site {
    pub id: SiteId,
    /// `branch`, `line`, `compare`, `switch`, `divide`, `length`, `lookup`, or a call such as `String.split`.
    pub operation: String,
    pub place: String,
    /// A switch's cases.
    pub keys: Vec<i64>,
}

#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub steps: u64,
    /// The branches and lines that the row passed, and how often.
    pub passes: Vec<(SiteId, u32)>,
    pub events: Vec<Event>,
}

/// One run of an operation.
#[derive(Clone, Debug)]
pub struct Event {
    pub site: SiteId,
    pub operands: [Operand; 3],
}

/// Characters are integers, and so are dates and times, in Spark's units.
#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    Nothing,
    Integer(i64),
    Real(f64),
    Text(String),
    Regex(String),
}

impl Operand {
    pub(crate) fn number(&self) -> Option<f64> {
        match *self {
            Self::Integer(number) => Some(number as f64),
            Self::Real(number) => Some(number),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
pub struct Mutant {
    pub place: String,
    /// What was changed; for a slip, what a row that kills it shows.
    pub description: String,
    /// Whether it behaves as obvious native code would. These guide the search, and count in no score.
    pub slip: bool,
}
