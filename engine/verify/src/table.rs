use std::sync::Arc;

use arrow::array::{BooleanArray, RecordBatch};
use arrow::compute::{filter, filter_record_batch};
use udftwin_values::{Outcomes, PathError, Stop, StopKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Provenance {
    /// From a spec, with their outcomes.
    Recorded,
    /// Typed by the user.
    Given,
    Generated,
    /// Production data, as is anything derived from it.
    Real,
}

/// Where rows come from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Source {
    pub provenance: Provenance,
    /// What a report calls a row, before its number: `line`, or `data row`.
    pub label: Arc<str>,
}

/// A batch with its expected outcomes.
#[derive(Clone)]
pub struct Table {
    pub batch: RecordBatch,
    pub expected: Outcomes,
    pub source: Source,
    pub row_numbers: Vec<usize>,
}

/// Whether a reference that stopped in this way leaves the row with nothing to compare.
pub fn is_open(stop: &Stop) -> bool {
    matches!(stop.kind, StopKind::Deferred | StopKind::NoOutcome)
}

impl Table {
    /// Its rows are numbered on from `rows_before`.
    pub fn new(batch: RecordBatch, expected: Outcomes, source: &Source, rows_before: usize) -> Self {
        let row_numbers = (rows_before + 1..=rows_before + batch.num_rows()).collect();
        Self { batch, expected, source: source.clone(), row_numbers }
    }

    pub fn origin_of(&self, row: usize) -> String {
        format!("{} {}", self.source.label, self.row_numbers[row])
    }

    /// Up to `rows` rows from `start`.
    pub fn slice(&self, start: usize, rows: usize) -> Self {
        let rows = rows.min(self.batch.num_rows() - start);
        let (batch, expected) = (self.batch.slice(start, rows), self.expected.slice(start, rows));
        Self {
            batch,
            expected,
            source: self.source.clone(),
            row_numbers: self.row_numbers[start..start + rows].to_vec(),
        }
    }

    /// Without the rows that the reference deferred or had no outcome for.
    pub fn with_outcomes_only(&self) -> Result<Self, PathError> {
        let open = self.expected.rows_where(is_open);
        if open.is_empty() {
            return Ok(self.clone());
        }
        // A kept row's new place, which is its old one less the open rows before it.
        let place = |row: usize| open.binary_search(&row).err().map(|before| row - before);
        let rows = || 0..self.batch.num_rows();
        let kept: BooleanArray = rows().map(|row| Some(place(row).is_some())).collect();
        let stops =
            self.expected.stops.iter().filter_map(|(row, stop)| Some((place(*row)?, stop.clone()))).collect();
        Ok(Self {
            batch: filter_record_batch(&self.batch, &kept)?,
            expected: Outcomes { values: filter(&self.expected.values, &kept)?, stops },
            source: self.source.clone(),
            row_numbers: rows().filter(|row| kept.value(*row)).map(|row| self.row_numbers[row]).collect(),
        })
    }
}
