//! What a GPU's bus and memory can do at best: the yardsticks for a kernel's figures.

use std::time::Instant;

use cudarc::driver::DriverError;

use crate::{DeviceError, Gpu};

/// Well past the largest L2 cache.
const COPY_BYTES: usize = 256 << 20;
const COPIES: usize = 8;

/// In bytes a second.
#[derive(Clone, Copy, Debug)]
pub struct Bandwidth {
    /// From and to pinned host memory.
    pub upload: f64,
    pub download: f64,
    /// A copy within the card, counting the bytes read and the bytes written.
    pub memory: f64,
}

impl Bandwidth {
    pub fn measure(gpu: &Gpu) -> Result<Self, DeviceError> {
        let stream = gpu.context.new_stream()?;
        // SAFETY: any bits are a `u8`.
        let mut pinned = unsafe { gpu.context.alloc_pinned_with_flags::<u8>(COPY_BYTES, 0) }?;
        let (mut first, mut second) =
            (stream.alloc_zeros::<u8>(COPY_BYTES)?, stream.alloc_zeros::<u8>(COPY_BYTES)?);
        let rate = |copy: &mut dyn FnMut() -> Result<(), DriverError>| {
            copy()?;
            stream.synchronize()?;
            let start = Instant::now();
            (0..COPIES).try_for_each(|_| copy())?;
            stream.synchronize().map(|()| (COPIES * COPY_BYTES) as f64 / start.elapsed().as_secs_f64())
        };
        Ok(Self {
            upload: rate(&mut || stream.memcpy_htod(&pinned, &mut first))?,
            download: rate(&mut || stream.memcpy_dtoh(&first, &mut pinned))?,
            memory: 2.0 * rate(&mut || stream.memcpy_dtod(&first, &mut second))?,
        })
    }

    /// The least seconds in which the bus could move this much. It carries both directions at once.
    pub fn bus_seconds(&self, input_bytes: usize, output_bytes: usize) -> f64 {
        (input_bytes as f64 / self.upload).max(output_bytes as f64 / self.download)
    }
}
