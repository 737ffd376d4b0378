use arrow::array::{BooleanArray, RecordBatch};
use arrow::compute::{filter, filter_record_batch};
use udftwin_values::{Outcomes, PathError, StopKind};

/// A batch with its expected outcomes.
#[derive(Clone)]
pub struct Table<'a> {
    pub batch: RecordBatch,
    pub expected: Outcomes,
    /// What a report calls a row, and each one's number: `line` 7, or `data row` 7.
    pub label: &'a str,
    pub row_numbers: Vec<usize>,
}

impl Table<'_> {
    /// Up to `rows` rows from `start`.
    pub fn slice(&self, start: usize, rows: usize) -> Self {
        let rows = rows.min(self.batch.num_rows() - start);
        let (batch, expected) = (self.batch.slice(start, rows), self.expected.slice(start, rows));
        Self {
            batch,
            expected,
            label: self.label,
            row_numbers: self.row_numbers[start..start + rows].to_vec(),
        }
    }

    /// Without the rows that the reference deferred or had no outcome for.
    pub fn with_outcomes_only(&self) -> Result<Self, PathError> {
        let open =
            self.expected.rows_where(|stop| matches!(stop.kind, StopKind::Deferred | StopKind::NoOutcome));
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
            label: self.label,
            row_numbers: rows().filter(|row| kept.value(*row)).map(|row| self.row_numbers[row]).collect(),
        })
    }
}
