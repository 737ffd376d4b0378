use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use arrow::array::RecordBatch;
use rayon::{ThreadPool, ThreadPoolBuilder};
use udftwin_values::{Arguments, Path, PathError};

/// The JIT settles within this on every catalog UDF.
const WARM_UP: Duration = Duration::from_millis(1500);
const SAMPLES: usize = 11;
/// A sample repeats the pass until it has taken this long.
const MIN_SAMPLE: Duration = Duration::from_millis(50);

/// Runs all the rows once, and says how long that took.
pub type Pass<'a> = Box<dyn Fn() -> Result<Duration, PathError> + 'a>;

/// The seconds that a pass takes.
#[derive(Clone, Copy, Debug)]
pub struct Timing {
    pub median: f64,
    /// Half the interquartile range, as a share of the median.
    pub spread: f64,
}

impl Timing {
    /// Panics if there are no samples.
    pub fn of(mut seconds: Vec<f64>) -> Self {
        seconds.sort_by(f64::total_cmp);
        let quartile = |which: usize| seconds[(which * (seconds.len() - 1) + 2) / 4];
        Self { median: quartile(2), spread: (quartile(3) - quartile(1)) / 2.0 / quartile(2) }
    }
}

/// The mean seconds of as many passes as fill `at_least`.
pub(crate) fn repeat(
    pass: &dyn Fn() -> Result<Duration, PathError>,
    at_least: Duration,
) -> Result<f64, PathError> {
    let (start, mut total, mut passes) = (Instant::now(), Duration::ZERO, 0);
    while passes == 0 || start.elapsed() < at_least {
        total += pass()?;
        passes += 1;
    }
    Ok(total.as_secs_f64() / f64::from(passes))
}

/// Warms each up, then samples them in turn, so that a noisy spell falls on all alike.
pub fn measure(passes: &[Pass]) -> Result<Vec<Timing>, PathError> {
    passes.iter().try_for_each(|pass| repeat(pass, WARM_UP).map(drop))?;
    let mut samples = vec![Vec::new(); passes.len()];
    for _ in 0..SAMPLES {
        for (pass, samples) in passes.iter().zip(&mut samples) {
            samples.push(repeat(pass, MIN_SAMPLE)?);
        }
    }
    Ok(samples.into_iter().map(Timing::of).collect())
}

/// A fixed number of threads, each of which takes the next batch as it finishes one.
pub struct Workers(ThreadPool);

impl Workers {
    pub fn new(threads: usize) -> Result<Self, PathError> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map(Self)
            .map_err(|error| PathError::Unavailable(format!("{threads} threads do not start: {error}")))
    }

    /// Each batch's result is built and then dropped, as in a streaming query.
    pub fn pass(&self, path: &dyn Path, batches: &[RecordBatch]) -> Result<Duration, PathError> {
        let next = AtomicUsize::new(0);
        let spans = self.0.broadcast(|_| {
            let start = Instant::now();
            let mut end = None;
            while let Some(batch) = batches.get(next.fetch_add(1, Ordering::Relaxed)) {
                black_box(path.run(&Arguments::from(batch))?);
                end = Some(Instant::now());
            }
            Ok(end.map(|end| (start, end)))
        });
        // From the first batch's start to the last one's end, which leaves out the time to wake the pool.
        let spans: Vec<_> =
            spans.into_iter().filter_map(Result::transpose).collect::<Result<_, PathError>>()?;
        let (start, end) = (spans.iter().map(|span| span.0).min(), spans.iter().map(|span| span.1).max());
        Ok(start.zip(end).map(|(start, end)| end - start).unwrap_or_default())
    }
}
