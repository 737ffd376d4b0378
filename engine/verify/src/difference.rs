//! Which differences are worth showing.

use udftwin_values::{Comparison, Encoding, Outcome, Outcomes, Row, batch_bytes, row_of};

use crate::table::Table;

/// How many of each path's differences are kept.
pub const MAX_SHOWN: usize = 5;
/// How many of a batch's differences are searched for the smallest.
const MAX_CANDIDATES: usize = 200;

/// A row on which at least one path differed.
#[derive(Clone, Debug)]
pub struct Difference {
    /// Where the row came from, such as a line of the spec.
    pub origin: String,
    pub encoding: Encoding,
    pub args: Row,
    pub expected: Outcome,
    /// For each subject that ran the row: its outcome, and whether that differs.
    pub actual: Vec<Option<(Outcome, bool)>>,
}

/// Adds the smallest of a table's differences to those `kept`. `compared` has an entry for each subject.
pub fn keep_smallest(
    kept: &mut Vec<Difference>,
    table: &Table,
    encoding: Encoding,
    compared: &[Option<(Outcomes, Comparison)>],
) {
    let mut rows = Vec::new();
    for (_, comparison) in compared.iter().flatten() {
        let mut candidates: Vec<_> = comparison.differing.iter().copied().take(MAX_CANDIDATES).collect();
        candidates.sort_by_cached_key(|row| batch_bytes(&table.batch.slice(*row, 1)));
        rows.extend(candidates.into_iter().take(MAX_SHOWN));
    }
    for row in rows {
        let cell = |result: &Option<(Outcomes, Comparison)>| {
            let (actual, comparison) = result.as_ref().filter(|(actual, _)| row < actual.rows())?;
            Some((actual.get(row), comparison.differing.binary_search(&row).is_ok()))
        };
        let (args, actual): (_, Vec<_>) = (row_of(&table.batch, row), compared.iter().map(cell).collect());
        if !kept.iter().any(|known| known.args == args && known.actual == actual) {
            let origin = format!("{} {}", table.label, table.row_numbers[row]);
            kept.push(Difference { origin, encoding, args, expected: table.expected.get(row), actual });
        }
    }
    kept.sort_by_cached_key(|difference| format!("{:?}", difference.args).len());
    // Each path keeps its own smallest, so that one path's many differences cannot hide another's few.
    let mut shown = vec![0; compared.len()];
    kept.retain(|difference| {
        let differing =
            difference.actual.iter().zip(&mut shown).filter(|(cell, _)| matches!(cell, Some((_, true))));
        let fewest_before = differing.map(|(_, shown)| std::mem::replace(shown, *shown + 1)).min();
        fewest_before.is_some_and(|shown| shown < MAX_SHOWN)
    });
}
