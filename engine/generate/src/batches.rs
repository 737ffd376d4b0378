//! Generated rows as Arrow batches.

use arrow::array::RecordBatch;
use rayon::prelude::*;
use udftwin_values::{Columns, Row, batch_bytes, batch_from_rows, rows_per_batch};

const SAMPLE_ROWS: usize = 64;

/// The mean size of a row, in a sample of as many rows as `sample` is asked for.
pub fn row_bytes(args: &Columns, sample: impl FnOnce(usize) -> Vec<Row>) -> usize {
    batch_bytes(&batch_from_rows(args, &sample(SAMPLE_ROWS))).div_ceil(SAMPLE_ROWS)
}

/// `count` rows of about `row_bytes`, made a few batches at a time on all threads. `rows` is given a batch's
/// number and its size.
pub fn batches(
    args: Columns,
    count: usize,
    row_bytes: usize,
    rows: impl Fn(u64, usize) -> Vec<Row> + Sync,
) -> impl Iterator<Item = RecordBatch> {
    let batch_rows = rows_per_batch(row_bytes);
    let (batches, window) = (count.div_ceil(batch_rows), 2 * rayon::current_num_threads());
    (0..batches).step_by(window).flat_map(move |first| {
        let batch = |index: usize| {
            batch_from_rows(&args, &rows(index as u64, batch_rows.min(count - index * batch_rows)))
        };
        (first..batches.min(first + window)).into_par_iter().map(batch).collect::<Vec<_>>()
    })
}
