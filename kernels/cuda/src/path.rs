//! A device as a [`Path`]: cuts batches into chunks, shares out lanes, and retries with larger arenas and in
//! the general kernel.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use arrow::array::RecordBatch;
use udftwin_values::{Arguments, Outcomes, Path, PathError, Signature, StopKind, batch_bytes, used_bytes};

use crate::abi::{ARENA_FULL, BAILED, TILE_ROWS};
use crate::chunk::{self, Launch};
use crate::{Device, DeviceError, Lane};

/// Bounds what a lane pins and holds on the card, whatever the size of a batch.
const MAX_CHUNK_BYTES: usize = 64 << 20;
const MAX_CHUNK_ROWS: usize = 1 << 21;
/// A row that fills one arena is run again with the next. The first is on each thread's stack.
const ARENA_BYTES: [usize; 5] = [0, 16 << 10, 128 << 10, 1 << 20, 16 << 20];
/// For the arenas of one lane.
const ARENA_BUDGET: usize = 128 << 20;

pub struct KernelPath {
    device: Box<dyn Device>,
    signature: Signature,
    idle_lanes: Mutex<Vec<Box<dyn Lane>>>,
    /// For the rows that a lean kernel leaves out.
    general: Option<Box<KernelPath>>,
}

/// One batch's time in kernels alone, with its data already on the card.
pub struct Profile {
    pub kernel_time: Duration,
    pub input_bytes: usize,
    pub output_bytes: usize,
}

/// Adds up the time in kernels. It holds `None` once a device has had no time to give.
type Clock<'a> = Option<&'a Cell<Option<Duration>>>;

impl KernelPath {
    pub fn new(device: Box<dyn Device>, signature: &Signature) -> Self {
        Self { device, signature: signature.clone(), idle_lanes: Mutex::default(), general: None }
    }

    /// Takes a device for each of [`crate::Program::all`].
    pub fn of_all(devices: impl DoubleEndedIterator<Item = Box<dyn Device>>, signature: &Signature) -> Self {
        let paths = devices.map(|device| Self::new(device, signature)).rev();
        paths
            .reduce(|general, lean| Self { general: Some(general.into()), ..lean })
            .expect("there is a kernel")
    }

    /// Runs a plain batch `repeats` times after a warm-up, in chunks as large as the card takes. Rows that run
    /// again, with a larger arena or in the general kernel, count each time. Empty on the emulator.
    pub fn profile(&self, batch: &RecordBatch, repeats: usize) -> Result<Vec<Profile>, PathError> {
        let mut profiles = Vec::new();
        for repeat in 0..=repeats {
            let clock = Cell::new(Some(Duration::ZERO));
            let outcomes = self.run_batch(batch, Some(&clock))?;
            let Some(kernel_time) = clock.get() else { break };
            let input_bytes = batch_bytes(batch);
            let profile = Profile { kernel_time, input_bytes, output_bytes: used_bytes(&outcomes.values) };
            profiles.extend((repeat > 0).then_some(profile));
        }
        // They would keep their large buffers, and go on timing.
        std::iter::successors(Some(self), |path| path.general.as_deref())
            .for_each(|path| path.idle_lanes().clear());
        Ok(profiles)
    }

    fn idle_lanes(&self) -> MutexGuard<'_, Vec<Box<dyn Lane>>> {
        self.idle_lanes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn launch(&self, arena: usize) -> Launch {
        let arena_bytes = ARENA_BYTES[arena];
        let affordable = ARENA_BUDGET.checked_div(arena_bytes * TILE_ROWS).unwrap_or(usize::MAX);
        Launch { max_blocks: self.device.max_blocks().min(affordable.max(1)), arena_bytes }
    }

    fn run_batch(&self, batch: &RecordBatch, clock: Clock) -> Result<Outcomes, PathError> {
        let outcomes = self.run_with_arena(batch, 0, clock)?;
        let Some(general) = &self.general else { return Ok(outcomes) };
        self.run_again(outcomes, batch, BAILED, |bailed| general.run_batch(bailed, clock))
    }

    fn run_with_arena(&self, batch: &RecordBatch, arena: usize, clock: Clock) -> Result<Outcomes, PathError> {
        let outcomes = self.run_in_chunks(batch, self.launch(arena), clock)?;
        if arena + 1 == ARENA_BYTES.len() {
            return Ok(outcomes);
        }
        self.run_again(outcomes, batch, ARENA_FULL, |starved| self.run_with_arena(starved, arena + 1, clock))
    }

    /// With the rows that were deferred for `reason` done by `run`.
    fn run_again(
        &self,
        outcomes: Outcomes,
        batch: &RecordBatch,
        reason: &str,
        run: impl FnOnce(&RecordBatch) -> Result<Outcomes, PathError>,
    ) -> Result<Outcomes, PathError> {
        let rows = outcomes.rows_where(|stop| stop.kind == StopKind::Deferred && &*stop.text == reason);
        if rows.is_empty() {
            return Ok(outcomes);
        }
        outcomes.patched(&rows, &run(&Arguments::from(batch).take(&rows)?.plain(&self.signature.args)?)?)
    }

    /// Halves the batch until each part fits.
    fn run_in_chunks(
        &self,
        batch: &RecordBatch,
        launch: Launch,
        clock: Clock,
    ) -> Result<Outcomes, PathError> {
        let rows = batch.num_rows();
        let is_small = rows <= MAX_CHUNK_ROWS && batch_bytes(batch) <= MAX_CHUNK_BYTES;
        let fits = (is_small || clock.is_some()) && rows.min(TILE_ROWS) * launch.arena_bytes <= ARENA_BUDGET;
        if fits || rows == 1 {
            match self.run_chunk(batch, launch, clock) {
                // Idle lanes keep their buffers, which may be what fills the card.
                Err(DeviceError::OutOfMemory) if rows > 1 => self.idle_lanes().clear(),
                result => return Ok(result?),
            }
        }
        let half = |start, rows| self.run_in_chunks(&batch.slice(start, rows), launch, clock);
        Outcomes::concat(&[half(0, rows / 2)?, half(rows / 2, rows - rows / 2)?])
    }

    fn run_chunk(&self, chunk: &RecordBatch, launch: Launch, clock: Clock) -> Result<Outcomes, DeviceError> {
        let idle = self.idle_lanes().pop();
        let mut lane = idle.map_or_else(|| self.device.new_lane(), Ok)?;
        if clock.is_some() {
            lane.take_kernel_time()?;
        }
        let outcomes = chunk::run(&mut *lane, chunk, &self.signature.returns, launch)?;
        if let Some(clock) = clock {
            clock.set(clock.get().zip(lane.take_kernel_time()?).map(|(before, time)| before + time));
        }
        self.idle_lanes().push(lane);
        Ok(outcomes)
    }
}

impl Path for KernelPath {
    fn signature(&self) -> &Signature {
        &self.signature
    }

    fn run(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        let batch = args.plain(&self.signature.args)?;
        if args.rows == 0 {
            return Ok(Outcomes::from_rows(&self.signature.returns, &[]));
        }
        self.run_batch(&batch, None)
    }
}
