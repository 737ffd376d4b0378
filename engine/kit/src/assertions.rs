//! Whether two tables are equal.

use arrow::array::RecordBatch;
use arrow::compute::concat_batches;
use udftwin_scenario::{Diff, Rules};

/// A batch, or the batches that `collect` gives.
pub trait Batches {
    fn batches(&self) -> &[RecordBatch];
}

impl Batches for RecordBatch {
    fn batches(&self) -> &[RecordBatch] {
        std::slice::from_ref(self)
    }
}

impl Batches for Vec<RecordBatch> {
    fn batches(&self) -> &[RecordBatch] {
        self
    }
}

/// None if they are equal. No batches at all are no rows of the expected columns.
pub fn diff(actual: &impl Batches, expected: &RecordBatch, rules: Rules) -> Option<Diff> {
    let schema = actual.batches().first().unwrap_or(expected).schema();
    match concat_batches(&schema, actual.batches()) {
        Ok(actual) => Diff::between(expected, &actual, rules),
        Err(error) => {
            Some(Diff { summary: format!("the batches are not of one table: {error}"), rows: None })
        }
    }
}

#[track_caller]
fn assert_none(diff: Option<Diff>) {
    if let Some(diff) = diff {
        panic!("the tables differ: {diff}");
    }
}

/// Panics, with the cells that differ, unless both have the same columns, and the same rows in any order.
#[track_caller]
pub fn assert_table_eq(actual: &impl Batches, expected: &RecordBatch) {
    assert_none(diff(actual, expected, Rules::default()));
}

#[track_caller]
pub fn assert_table_eq_in_order(actual: &impl Batches, expected: &RecordBatch) {
    assert_none(diff(actual, expected, Rules { ordered: true, ..Rules::default() }));
}
