//! What makes two differences alike.

use std::sync::Arc;

use arrow::array::Array;
use udftwin_values::{Comparison, Encoding, Outcome, Outcomes, StopKind};

use crate::Source;
use crate::table::Table;

/// What each subject made of one table, if it ran it.
pub(crate) type Compared = [Option<(Outcomes, Comparison)>];

/// An outcome without its particulars.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sort {
    Value,
    Null,
    /// With the exception's class.
    Threw(Arc<str>),
    SqlError,
    WrongType,
    /// With the start of the cause, which is the same for all rows that fail alike.
    Failed(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kind {
    pub source: Source,
    pub encoding: Encoding,
    pub expected: Sort,
    /// For each subject, what it gave if that differs.
    pub actual: Vec<Option<Sort>>,
}

impl Sort {
    fn of(outcomes: &Outcomes, row: usize) -> Self {
        let Some(stop) = outcomes.stop_at(row) else {
            return if outcomes.values.is_null(row) { Self::Null } else { Self::Value };
        };
        match stop.kind {
            StopKind::Threw => Self::Threw(stop.text.clone()),
            StopKind::SqlError => Self::SqlError,
            StopKind::WrongType => Self::WrongType,
            StopKind::Crashed | StopKind::Deferred | StopKind::NoOutcome => {
                Self::Failed(stop.text.chars().take_while(|c| !matches!(c, ':' | '(' | '0'..='9')).collect())
            }
        }
    }
}

impl Kind {
    pub(crate) fn of(table: &Table, encoding: Encoding, compared: &Compared, row: usize) -> Self {
        let sort = |result: &Option<(Outcomes, Comparison)>| {
            result
                .as_ref()
                .filter(|(_, comparison)| differs(comparison, row))
                .map(|(actual, _)| Sort::of(actual, row))
        };
        let (expected, actual) = (Sort::of(&table.expected, row), compared.iter().map(sort).collect());
        Self { source: table.source.clone(), encoding, expected, actual }
    }
}

fn differs(comparison: &Comparison, row: usize) -> bool {
    comparison.differing.binary_search(&row).is_ok()
}

/// For each subject that ran the row: its outcome, and whether that differs.
pub(crate) fn outcomes_at(compared: &Compared, row: usize) -> Vec<Option<(Outcome, bool)>> {
    let cell = |result: &Option<(Outcomes, Comparison)>| {
        let (actual, comparison) = result.as_ref().filter(|(actual, _)| row < actual.rows())?;
        Some((actual.get(row), differs(comparison, row)))
    };
    compared.iter().map(cell).collect()
}
