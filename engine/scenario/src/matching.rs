//! Pairs the rows of two tables of the same plain columns.

use std::collections::{HashMap, VecDeque};

use arrow::array::{RecordBatch, StructArray};
use udftwin_values::{Row, Value, equality, row_of};

/// Rows that are equal within a tolerance sort close together, so a row's match is sought among this many.
const WINDOW: usize = 1000;

/// The rows of each side that the other lacks, in rising order.
pub(crate) struct Unmatched {
    pub missing: Vec<usize>,
    pub extra: Vec<usize>,
}

pub(crate) struct Sides<'a> {
    pub expected: &'a RecordBatch,
    pub actual: &'a RecordBatch,
    pub tolerance: Option<f64>,
}

fn normal_row(batch: &RecordBatch, row: usize) -> Row {
    row_of(batch, row).into_iter().map(Value::normalized).collect()
}

/// Takes the floats out of a value, as numbers that sort as they do.
fn take_floats(value: &mut Value, floats: &mut Vec<i64>) {
    match value {
        Value::List(values) | Value::Struct(values) => {
            values.iter_mut().for_each(|value| take_floats(value, floats))
        }
        Value::Map(entries) => entries.iter_mut().for_each(|(_, value)| take_floats(value, floats)),
        _ => {
            let Some(number) = value.as_f64() else { return };
            let bits = number.to_bits() as i64;
            floats.push(if bits < 0 { bits ^ i64::MAX } else { bits });
            *value = Value::Double(0);
        }
    }
}

fn sort_by_nearness(rows: &mut [usize], batch: &RecordBatch) {
    rows.sort_by_cached_key(|row| {
        let (mut values, mut floats) = (normal_row(batch, *row), Vec::new());
        values.iter_mut().for_each(|value| take_floats(value, &mut floats));
        (values, floats)
    });
}

impl Sides<'_> {
    fn with_equality<T>(&self, with: impl FnOnce(&dyn Fn(usize, usize) -> bool) -> T) -> T {
        let [expected, actual] = [self.expected, self.actual].map(|batch| StructArray::from(batch.clone()));
        equality(&expected, &actual, self.tolerance, with)
    }

    pub(crate) fn same_cell(&self, column: usize, expected: usize, actual: usize) -> bool {
        equality(self.expected.column(column), self.actual.column(column), self.tolerance, |same| {
            same(expected, actual)
        })
    }

    /// Row by row.
    pub(crate) fn in_order(&self) -> Unmatched {
        let (expected, actual) = (self.expected.num_rows(), self.actual.num_rows());
        let shared = expected.min(actual);
        let differing: Vec<_> =
            self.with_equality(|same| (0..shared).filter(|row| !same(*row, *row)).collect());
        let and_rest = |rows| differing.iter().copied().chain(shared..rows).collect();
        Unmatched { missing: and_rest(expected), extra: and_rest(actual) }
    }

    /// Each row matches one other at most, so duplicates count.
    pub(crate) fn in_any_order(&self) -> Unmatched {
        let Unmatched { missing, extra } = self.in_order();
        let mut waiting: HashMap<Row, Vec<usize>> = HashMap::new();
        extra
            .into_iter()
            .rev()
            .for_each(|row| waiting.entry(normal_row(self.actual, row)).or_default().push(row));
        let is_missing =
            |row: &usize| waiting.get_mut(&normal_row(self.expected, *row)).and_then(Vec::pop).is_none();
        let mut missing: Vec<_> = missing.into_iter().filter(is_missing).collect();
        let mut extra: Vec<_> = waiting.into_values().flatten().collect();
        if self.tolerance.is_some() {
            sort_by_nearness(&mut missing, self.expected);
            sort_by_nearness(&mut extra, self.actual);
            let mut left = VecDeque::from(extra);
            self.with_equality(|same| {
                missing.retain(|row| {
                    let found = left.iter().take(WINDOW).position(|other| same(*row, *other));
                    found.and_then(|at| left.remove(at)).is_none()
                });
            });
            extra = left.into();
        }
        missing.sort_unstable();
        extra.sort_unstable();
        Unmatched { missing, extra }
    }
}
