//! Times paths over batches of rows. It checks no output: the caller does that first.

mod gpu;
mod timing;

use arrow::array::RecordBatch;
pub use gpu::{
    CHUNK_BYTES, GpuFigures, break_even_rows, gpu_batches, gpu_threads, measure_break_even, resident_batch,
    streamed_pass,
};
pub use timing::{Pass, Timing, Workers, measure};
use udftwin_generate::{Sampler, batches, rng, row_bytes};
use udftwin_values::{Columns, Row};

const DEFAULT_ROWS: usize = 1_000_000;
/// Caps the default for wide rows, since the JVM holds a copy of them all.
const DEFAULT_BYTES: usize = 256 << 20;

/// How many rows of this size to time when the user does not say.
pub fn default_rows(row_bytes: usize) -> usize {
    (DEFAULT_BYTES / row_bytes.max(1)).clamp(1, DEFAULT_ROWS)
}

fn draw(sampler: &Sampler, seed: u64, batch: u64, rows: usize) -> Vec<Row> {
    let rng = &mut rng(seed, batch);
    (0..rows).map(|_| sampler.row(rng)).collect()
}

/// The mean size of a generated row, from a sample.
pub fn realistic_row_bytes(args: &Columns, sampler: &Sampler) -> usize {
    row_bytes(args, |rows| draw(sampler, 0, 0, rows))
}

pub fn realistic_batches(args: &Columns, sampler: &Sampler, rows: usize, seed: u64) -> Vec<RecordBatch> {
    let row_bytes = realistic_row_bytes(args, sampler);
    batches(args.clone(), rows, row_bytes, |batch, rows| draw(sampler, seed, batch, rows)).collect()
}
