//! A device as a [`Path`]: cuts batches into chunks, shares out lanes, and retries with larger arenas and in
//! the general kernel.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use arrow::array::RecordBatch;
use udftwin_values::{Arguments, Outcomes, Path, PathError, Signature, StopKind, batch_bytes, used_bytes};

use crate::abi::{ARENA_FULL, BAILED, TILE_ROWS};
use crate::chunk::{self, Launch};
use crate::{Device, DeviceError, Lane};

/// Bounds what a lane pins and holds on the card, whatever the size of a batch.
const MAX_CHUNK_BYTES: usize = 64 << 20;
const MAX_CHUNK_ROWS: usize = 1 << 24;
/// A row that fills one arena is run again with the next.
const ARENA_BYTES: [usize; 5] = [0, 1 << 10, 32 << 10, 1 << 20, 16 << 20];
/// For the arenas of one lane.
const ARENA_BUDGET: usize = 128 << 20;

pub struct KernelPath {
    device: Box<dyn Device>,
    signature: Signature,
    idle_lanes: Mutex<Vec<Box<dyn Lane>>>,
    /// Most kernels take no arena, so none is set aside until a row has asked for one.
    uses_arena: AtomicBool,
    /// For the rows that a lean kernel leaves out.
    general: Option<Box<KernelPath>>,
}

/// One batch's time in kernels alone, with its data already on the card.
pub struct Profile {
    pub kernel_time: Duration,
    pub input_bytes: usize,
    pub output_bytes: usize,
}

impl KernelPath {
    pub fn new(device: Box<dyn Device>, signature: &Signature) -> Self {
        Self {
            device,
            signature: signature.clone(),
            idle_lanes: Mutex::default(),
            uses_arena: false.into(),
            general: None,
        }
    }

    /// Takes a device for each of [`crate::Program::all`].
    pub fn of_all(devices: impl DoubleEndedIterator<Item = Box<dyn Device>>, signature: &Signature) -> Self {
        let paths = devices.map(|device| Self::new(device, signature)).rev();
        paths
            .reduce(|general, lean| Self { general: Some(general.into()), ..lean })
            .expect("there is a kernel")
    }

    /// Runs a plain batch as one chunk, `repeats` times after a warm-up. Empty on the emulator.
    pub fn profile(&self, batch: &RecordBatch, repeats: usize) -> Result<Vec<Profile>, PathError> {
        let mut lane = self.device.new_lane()?;
        let mut profiles = Vec::new();
        for repeat in 0..=repeats {
            let outcomes =
                chunk::run(&mut *lane, batch, &self.signature.returns, self.launch(self.first_arena()))?;
            let Some(kernel_time) = lane.take_kernel_time()? else { break };
            let input_bytes = batch_bytes(batch);
            let profile = Profile { kernel_time, input_bytes, output_bytes: used_bytes(&outcomes.values) };
            profiles.extend((repeat > 0).then_some(profile));
        }
        Ok(profiles)
    }

    fn idle_lanes(&self) -> MutexGuard<'_, Vec<Box<dyn Lane>>> {
        self.idle_lanes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn first_arena(&self) -> usize {
        self.uses_arena.load(Ordering::Relaxed).into()
    }

    fn launch(&self, arena: usize) -> Launch {
        let arena_bytes = ARENA_BYTES[arena];
        let affordable = ARENA_BUDGET.checked_div(arena_bytes * TILE_ROWS).unwrap_or(usize::MAX);
        Launch { max_blocks: self.device.max_blocks().min(affordable.max(1)), arena_bytes }
    }

    fn run_with_arena(&self, batch: &RecordBatch, arena: usize) -> Result<Outcomes, PathError> {
        let outcomes = self.run_in_chunks(batch, self.launch(arena))?;
        let starved =
            outcomes.rows_where(|stop| stop.kind == StopKind::Deferred && &*stop.text == ARENA_FULL);
        if starved.is_empty() || arena + 1 == ARENA_BYTES.len() {
            return Ok(outcomes);
        }
        self.uses_arena.store(true, Ordering::Relaxed);
        let again = Arguments::from(batch).take(&starved)?.plain(&self.signature.args)?;
        outcomes.patched(&starved, &self.run_with_arena(&again, arena + 1)?)
    }

    /// Halves the batch until each part fits.
    fn run_in_chunks(&self, batch: &RecordBatch, launch: Launch) -> Result<Outcomes, PathError> {
        let rows = batch.num_rows();
        let fits = rows <= MAX_CHUNK_ROWS
            && batch_bytes(batch) <= MAX_CHUNK_BYTES
            && rows.min(TILE_ROWS) * launch.arena_bytes <= ARENA_BUDGET;
        if fits || rows == 1 {
            match self.run_chunk(batch, launch) {
                // Idle lanes keep their buffers, which may be what fills the card.
                Err(DeviceError::OutOfMemory) if rows > 1 => self.idle_lanes().clear(),
                result => return Ok(result?),
            }
        }
        let halves = [batch.slice(0, rows / 2), batch.slice(rows / 2, rows - rows / 2)];
        Outcomes::concat(&[self.run_in_chunks(&halves[0], launch)?, self.run_in_chunks(&halves[1], launch)?])
    }

    fn run_chunk(&self, chunk: &RecordBatch, launch: Launch) -> Result<Outcomes, DeviceError> {
        let idle = self.idle_lanes().pop();
        let mut lane = idle.map_or_else(|| self.device.new_lane(), Ok)?;
        let outcomes = chunk::run(&mut *lane, chunk, &self.signature.returns, launch)?;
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
        let outcomes = self.run_with_arena(&batch, self.first_arena())?;
        let bailed = outcomes.rows_where(|stop| stop.kind == StopKind::Deferred && &*stop.text == BAILED);
        match self.general.as_ref().filter(|_| !bailed.is_empty()) {
            Some(general) => {
                outcomes.patched(&bailed, &general.run(&Arguments::from(&batch).take(&bailed)?)?)
            }
            None => Ok(outcomes),
        }
    }
}
