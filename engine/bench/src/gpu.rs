//! The figures that stand beside a GPU's end-to-end rate.

use std::time::{Duration, Instant};

use arrow::array::RecordBatch;
use arrow::compute::concat_batches;
use serde::Serialize;
use udftwin_cuda::{Bandwidth, KernelPath};
use udftwin_values::{Arguments, Path, PathError, batch_bytes};

use crate::timing::repeat;
use crate::{Timing, Workers};

/// Long enough to hide a launch, and short enough that many are in flight. Not yet tuned on a GPU.
pub const CHUNK_BYTES: usize = 4 << 20;
/// Far past the L2 cache, and within Arrow's 32-bit offsets.
const RESIDENT_BYTES: usize = 1 << 30;
const MAX_THREADS: usize = 16;
const BATCHES_PER_THREAD: usize = 16;

/// The host threads that feed a GPU. Each stages its batch in pinned memory and has a stream of its own.
pub fn gpu_threads() -> usize {
    rayon::current_num_threads().clamp(2, MAX_THREADS)
}

/// Joins neighbouring batches into the size that suits a GPU.
pub fn gpu_batches(batches: &[RecordBatch]) -> Result<Vec<RecordBatch>, PathError> {
    batches.chunks(batches_in(batches, CHUNK_BYTES)).map(join).collect()
}

/// Times the batches as a stream: they go round until each thread has had several, and the time is that of one lap.
/// A single lap would be over before all the threads' transfers overlap.
pub fn streamed_pass(
    workers: &Workers,
    path: &dyn Path,
    batches: &[RecordBatch],
) -> Result<Duration, PathError> {
    let laps =
        if batches.len() > 1 { (BATCHES_PER_THREAD * gpu_threads()).div_ceil(batches.len()) } else { 1 };
    let all: Vec<_> = batches.iter().cycle().take(laps * batches.len()).cloned().collect();
    Ok(workers.pass(path, &all)? / laps as u32)
}

/// As many of the rows as one launch should take, for timing the kernels alone.
pub fn resident_batch(batches: &[RecordBatch]) -> Result<RecordBatch, PathError> {
    join(&batches[..batches.len().min(batches_in(batches, RESIDENT_BYTES))])
}

fn batches_in(batches: &[RecordBatch], bytes: usize) -> usize {
    (bytes / batches.iter().map(batch_bytes).max().unwrap_or(0).max(1)).max(1)
}

fn join(batches: &[RecordBatch]) -> Result<RecordBatch, PathError> {
    Ok(concat_batches(batches[0].schema_ref(), batches)?)
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct GpuFigures {
    /// With the rows already on the card, by CUDA events around the kernels.
    pub kernel_rows_per_s: f64,
    /// The end-to-end rate, as a share of what pinned copies of the same bytes would reach.
    pub bus_share: f64,
    /// The kernels' input and output bytes a second, as a share of a copy within the card.
    pub memory_share: f64,
    /// The rows in a single call from which on the GPU beats one CPU thread.
    pub break_even_rows: Option<usize>,
}

impl GpuFigures {
    /// `None` on the emulator, which is never timed.
    pub fn measure(
        gpu: &KernelPath,
        cpu: Option<&dyn Path>,
        batches: &[RecordBatch],
        end_to_end_rows_per_s: f64,
        bandwidth: &Bandwidth,
    ) -> Result<Option<Self>, PathError> {
        let resident = resident_batch(batches)?;
        let profiles = gpu.profile(&resident, 7)?;
        let Some(profile) = profiles.first() else { return Ok(None) };
        let kernel = Timing::of(profiles.iter().map(|profile| profile.kernel_time.as_secs_f64()).collect());
        let rows = resident.num_rows() as f64;
        Ok(Some(Self {
            kernel_rows_per_s: rows / kernel.median,
            bus_share: bandwidth.bus_seconds(profile.input_bytes, profile.output_bytes)
                * end_to_end_rows_per_s
                / rows,
            memory_share: (profile.input_bytes + profile.output_bytes) as f64
                / kernel.median
                / bandwidth.memory,
            break_even_rows: cpu.map(|cpu| measure_break_even(gpu, cpu, &resident)).transpose()?.flatten(),
        }))
    }
}

/// The rows in one call from which on the GPU beats one CPU thread, on ever more of `batch`.
pub fn measure_break_even(
    gpu: &dyn Path,
    cpu: &dyn Path,
    batch: &RecordBatch,
) -> Result<Option<usize>, PathError> {
    let call = |path: &dyn Path, rows: usize| {
        let args = Arguments::from(&batch.slice(0, rows));
        let once = || {
            let start = Instant::now();
            path.run(&args).map(|_| start.elapsed())
        };
        once().and_then(|_| repeat(&once, Duration::from_millis(20)))
    };
    break_even_rows(batch.num_rows(), |rows| Ok(call(gpu, rows)? < call(cpu, rows)?))
}

/// The least power of two, up to `max_rows`, at which the GPU wins and also wins at twice as many.
pub fn break_even_rows(
    max_rows: usize,
    mut gpu_wins: impl FnMut(usize) -> Result<bool, PathError>,
) -> Result<Option<usize>, PathError> {
    let mut first_win = None;
    for rows in (0..=max_rows.max(1).ilog2()).map(|power| 1 << power) {
        match (gpu_wins(rows)?, first_win) {
            (true, Some(_)) => break,
            (wins, _) => first_win = wins.then_some(rows),
        }
    }
    Ok(first_win)
}
