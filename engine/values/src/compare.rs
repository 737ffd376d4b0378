//! The equality behind every verdict.

use std::cell::Cell;

use arrow::array::{Array, AsArray, downcast_primitive_array};
use arrow::datatypes::{DataType, Float32Type, Float64Type};

use crate::{Outcomes, StopKind, Value, value_at};

/// The share of fresh or real rows that a verified path may defer.
pub const MAX_DEFERRED_SHARE: f64 = 0.01;

/// How the rows of one batch compare. Each row is in exactly one of the four groups.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Comparison {
    pub equal: usize,
    /// Those of the equal rows where a SQL error stood for an exception, so that no class was compared.
    pub errors_matched: usize,
    pub differing: Vec<usize>,
    /// The path under test declined these, which proves nothing.
    pub deferred: Vec<usize>,
    /// The reference has no outcome for these.
    pub left_out: Vec<usize>,
    /// The largest relative difference that the tolerance let through.
    pub largest_tolerated: f64,
}

/// Compares row by row. Both sides must have passed [`Outcomes::checked`] with the same type and rows.
pub fn compare(expected: &Outcomes, actual: &Outcomes, tolerance: Option<f64>) -> Comparison {
    assert_eq!((expected.rows(), expected.values.data_type()), (actual.rows(), actual.values.data_type()));
    let floats = Floats { tolerance, largest: Cell::new(0.0) };
    let same_value = comparator(&expected.values, &actual.values, &floats);
    let (mut expected_stops, mut actual_stops) =
        (expected.stops.iter().peekable(), actual.stops.iter().peekable());
    let mut result = Comparison::default();
    for row in 0..expected.rows() {
        let wanted = expected_stops.next_if(|stop| stop.0 == row).map(|(_, stop)| (stop.kind, &stop.text));
        let got = actual_stops.next_if(|stop| stop.0 == row).map(|(_, stop)| (stop.kind, &stop.text));
        match (wanted, got) {
            (None, None) if same_value(row, row) => result.equal += 1,
            (Some((StopKind::Threw, _)), _) if wanted == got => result.equal += 1,
            (Some((StopKind::Threw | StopKind::SqlError, _)), Some((StopKind::SqlError, _)))
            | (Some((StopKind::SqlError, _)), Some((StopKind::Threw, _))) => {
                result.equal += 1;
                result.errors_matched += 1;
            }
            (Some((StopKind::NoOutcome | StopKind::Deferred, _)), _) => result.left_out.push(row),
            (Some((StopKind::Crashed | StopKind::WrongType, _)), _) => result.differing.push(row),
            (_, Some((StopKind::Deferred | StopKind::NoOutcome, _))) => result.deferred.push(row),
            _ => result.differing.push(row),
        }
    }
    result.largest_tolerated = floats.largest.get();
    result
}

/// Calls `with` on a test of whether a row of `a` equals a row of `b`. Both must be plain, and of one type.
pub fn equality<T>(
    a: &dyn Array,
    b: &dyn Array,
    tolerance: Option<f64>,
    with: impl FnOnce(&dyn Fn(usize, usize) -> bool) -> T,
) -> T {
    let floats = Floats { tolerance, largest: Cell::new(0.0) };
    with(&comparator(a, b, &floats))
}

struct Floats {
    tolerance: Option<f64>,
    largest: Cell<f64>,
}

impl Floats {
    fn same(&self, a: f64, b: f64) -> bool {
        if a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan()) {
            return true;
        }
        // NaN for two zeros of unlike sign, and wherever an infinity or a NaN takes part.
        let relative = (a - b).abs() / a.abs().max(b.abs());
        let tolerated = self.tolerance.is_some_and(|tolerance| relative <= tolerance);
        if tolerated {
            self.largest.set(self.largest.get().max(relative));
        }
        tolerated
    }
}

type Comparator<'a> = Box<dyn Fn(usize, usize) -> bool + 'a>;

fn comparator<'a>(a: &'a dyn Array, b: &'a dyn Array, floats: &'a Floats) -> Comparator<'a> {
    let same = non_null_comparator(a, b, floats);
    if a.null_count() == 0 && b.null_count() == 0 {
        return same;
    }
    let (a_nulls, b_nulls) = (a.nulls(), b.nulls());
    Box::new(move |i, j| {
        match (a_nulls.is_some_and(|n| n.is_null(i)), b_nulls.is_some_and(|n| n.is_null(j))) {
            (false, false) => same(i, j),
            (a_null, b_null) => a_null && b_null,
        }
    })
}

fn non_null_comparator<'a>(a: &'a dyn Array, b: &'a dyn Array, floats: &'a Floats) -> Comparator<'a> {
    let span = |offsets: &[i32], row: usize| offsets[row] as usize..offsets[row + 1] as usize;
    macro_rules! by_value {
        ($a:expr, $b:expr, $same:expr) => {{
            let (a, b) = ($a, $b);
            Box::new(move |i, j| $same(a.value(i), b.value(j)))
        }};
    }
    match a.data_type() {
        DataType::Boolean => by_value!(a.as_boolean(), b.as_boolean(), |x, y| x == y),
        DataType::Utf8 => by_value!(a.as_string::<i32>(), b.as_string::<i32>(), |x, y| x == y),
        DataType::Binary => by_value!(a.as_binary::<i32>(), b.as_binary::<i32>(), |x, y| x == y),
        DataType::Float32 => {
            let same = move |x: f32, y: f32| floats.same(x.into(), y.into());
            by_value!(a.as_primitive::<Float32Type>(), b.as_primitive::<Float32Type>(), same)
        }
        DataType::Float64 => {
            by_value!(a.as_primitive::<Float64Type>(), b.as_primitive::<Float64Type>(), |x, y| floats
                .same(x, y))
        }
        DataType::List(_) => {
            let (a, b) = (a.as_list::<i32>(), b.as_list::<i32>());
            let same_item = comparator(a.values(), b.values(), floats);
            Box::new(move |i, j| {
                let (left, right) = (span(a.offsets(), i), span(b.offsets(), j));
                left.len() == right.len() && left.zip(right).all(|(i, j)| same_item(i, j))
            })
        }
        DataType::Map(..) => {
            let (a, b) = (a.as_map(), b.as_map());
            let same_value = comparator(a.values(), b.values(), floats);
            // Values order equal keys, which a map holds when Spark turns lone surrogates into `?`.
            let sorted = move |map: &arrow::array::MapArray, row| {
                let cell = |array: &dyn Array, at| value_at(array, at).normalized();
                let entry = |at| (cell(map.keys(), at), cell(map.values(), at), at);
                let mut entries: Vec<(Value, Value, usize)> = span(map.offsets(), row).map(entry).collect();
                entries.sort();
                entries
            };
            Box::new(move |i, j| {
                let (left, right) = (sorted(a, i), sorted(b, j));
                left.len() == right.len()
                    && left.iter().zip(&right).all(|(x, y)| x.0 == y.0 && same_value(x.2, y.2))
            })
        }
        DataType::Struct(_) => {
            let pairs = a.as_struct().columns().iter().zip(b.as_struct().columns());
            let fields: Vec<_> = pairs.map(|(a, b)| comparator(a, b, floats)).collect();
            Box::new(move |i, j| fields.iter().all(|same| same(i, j)))
        }
        other => downcast_primitive_array! {
            (a, b) => Box::new(move |i, j| a.value(i) == b.value(j)),
            _ => panic!("{other} is not the plain form of a Spark type"),
        },
    }
}
