//! Times paths over batches of rows. It checks no output: the caller does that first.

mod gpu;
mod timing;

use arrow::array::RecordBatch;
pub use gpu::{GpuFigures, break_even_rows, gpu_batches, gpu_threads};
use rayon::prelude::*;
pub use timing::{Pass, Timing, Workers, measure};
use udftwin_generate::{Sampler, rng};
use udftwin_values::{Columns, batch_from_rows, used_bytes};

/// As in DataFusion.
pub const BATCH_ROWS: usize = 8192;
const DEFAULT_ROWS: usize = 1_000_000;
/// Caps the default for wide rows, since the JVM holds a copy of them all.
const DEFAULT_BYTES: usize = 256 << 20;

pub fn batch_bytes(batch: &RecordBatch) -> usize {
    batch.columns().iter().map(|column| used_bytes(column)).sum()
}

/// How many rows like those of `sample` to time when the user does not say.
pub fn default_rows(sample: &RecordBatch) -> usize {
    DEFAULT_ROWS.min(DEFAULT_BYTES * sample.num_rows() / batch_bytes(sample).max(1)).max(1)
}

/// Seeded realistic rows: `rows` of them, or else the default number.
pub fn realistic_batches(
    args: &Columns,
    sampler: &Sampler,
    rows: Option<usize>,
    seed: u64,
) -> Vec<RecordBatch> {
    let batch = |index: usize, rows: usize| {
        let rng = &mut rng(seed, index as u64);
        batch_from_rows(args, &(0..rows).map(|_| sampler.row(rng)).collect::<Vec<_>>())
    };
    let sample = batch(0, 64);
    let rows = rows.unwrap_or_else(|| default_rows(&sample));
    // Long values make batches shorter.
    let batch_rows = ((8 << 20) * sample.num_rows() / batch_bytes(&sample).max(1)).clamp(1, BATCH_ROWS);
    let sized = |index| batch(index, batch_rows.min(rows - index * batch_rows));
    (0..rows.div_ceil(batch_rows)).into_par_iter().map(sized).collect()
}
