//! Times paths over batches of rows. It checks no output: the caller does that first.

mod gpu;
mod timing;

use arrow::array::RecordBatch;
pub use gpu::{GpuFigures, break_even_rows, gpu_batches, gpu_threads, resident_batch};
use rayon::prelude::*;
pub use timing::{Pass, Timing, Workers, measure};
use udftwin_generate::{Rng, Sampler, rng};
use udftwin_values::{Columns, batch_bytes, batch_from_rows, rows_per_batch};

const SAMPLE_ROWS: usize = 64;
const DEFAULT_ROWS: usize = 1_000_000;
/// Caps the default for wide rows, since the JVM holds a copy of them all.
const DEFAULT_BYTES: usize = 256 << 20;

/// How many rows of this size to time when the user does not say.
pub fn default_rows(row_bytes: usize) -> usize {
    (DEFAULT_BYTES / row_bytes.max(1)).clamp(1, DEFAULT_ROWS)
}

fn draw(args: &Columns, sampler: &Sampler, rows: usize, mut rng: Rng) -> RecordBatch {
    batch_from_rows(args, &(0..rows).map(|_| sampler.row(&mut rng)).collect::<Vec<_>>())
}

/// The mean size of a generated row, from a sample.
pub fn realistic_row_bytes(args: &Columns, sampler: &Sampler) -> usize {
    batch_bytes(&draw(args, sampler, SAMPLE_ROWS, rng(0, 0))).div_ceil(SAMPLE_ROWS)
}

pub fn realistic_batches(args: &Columns, sampler: &Sampler, rows: usize, seed: u64) -> Vec<RecordBatch> {
    let batch_rows = rows_per_batch(realistic_row_bytes(args, sampler));
    let batch = |index: usize| {
        draw(args, sampler, batch_rows.min(rows - index * batch_rows), rng(seed, index as u64))
    };
    (0..rows.div_ceil(batch_rows)).into_par_iter().map(batch).collect()
}
