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

/// How many rows like those of `sample` to time when the user does not say.
pub fn default_rows(sample: &RecordBatch) -> usize {
    DEFAULT_ROWS.min(DEFAULT_BYTES * sample.num_rows() / batch_bytes(sample).max(1)).max(1)
}

fn draw(args: &Columns, sampler: &Sampler, rows: usize, mut rng: Rng) -> RecordBatch {
    batch_from_rows(args, &(0..rows).map(|_| sampler.row(&mut rng)).collect::<Vec<_>>())
}

/// [`default_rows`] for generated rows.
pub fn realistic_rows(args: &Columns, sampler: &Sampler) -> usize {
    default_rows(&draw(args, sampler, SAMPLE_ROWS, rng(0, 0)))
}

pub fn realistic_batches(args: &Columns, sampler: &Sampler, rows: usize, seed: u64) -> Vec<RecordBatch> {
    let batch_rows = rows_per_batch(batch_bytes(&draw(args, sampler, SAMPLE_ROWS, rng(0, 0))) / SAMPLE_ROWS);
    let batch = |index: usize| {
        draw(args, sampler, batch_rows.min(rows - index * batch_rows), rng(seed, index as u64))
    };
    (0..rows.div_ceil(batch_rows)).into_par_iter().map(batch).collect()
}
