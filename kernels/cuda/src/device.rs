use std::time::Duration;

use arrow::buffer::Buffer;
use udftwin_values::PathError;

use crate::Params;

/// The kernels of `include/shell.cuh`.
#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    Measure,
    Scan,
    Write,
}

#[derive(Debug, thiserror::Error)]
pub enum DeviceError {
    /// The chunk does not fit; a smaller one may.
    #[error("the device is out of memory")]
    OutOfMemory,
    #[error("{0}")]
    Fault(String),
}

impl From<DeviceError> for PathError {
    fn from(error: DeviceError) -> Self {
        match error {
            DeviceError::OutOfMemory => Self::Unavailable(error.to_string()),
            DeviceError::Fault(what) => Self::Crashed(what),
        }
    }
}

/// Something that holds one compiled `kernel.cu` and can run it.
pub trait Device: Send + Sync {
    fn new_lane(&self) -> Result<Box<dyn Lane>, DeviceError>;

    /// The largest grid worth launching. Blocks loop over the tiles beyond it.
    fn max_blocks(&self) -> usize;
}

/// A queue of work with numbered buffers of its own. One thread uses it at a time, and the work of
/// different lanes overlaps. After an error it is dropped.
pub trait Lane: Send {
    /// Gives `slot` room for `bytes`, of unknown content, and returns its device address. Giving it room
    /// again starts the next chunk, and may free every other slot.
    fn reserve(&mut self, slot: usize, bytes: usize) -> Result<u64, DeviceError>;

    /// As [`Self::reserve`], with `bytes` for content.
    fn upload(&mut self, slot: usize, bytes: &[u8]) -> Result<u64, DeviceError>;

    fn launch(&mut self, kernel: Kernel, blocks: usize, params: &Params) -> Result<(), DeviceError>;

    /// Waits for all the work so far, and returns the start of each `(slot, bytes)`, aligned for Arrow.
    fn download(&mut self, wanted: &[(usize, usize)]) -> Result<Vec<Buffer>, DeviceError>;

    /// The time spent in kernels since the last call, which the first call starts to count.
    /// `None` on the emulator, which is never timed.
    fn take_kernel_time(&mut self) -> Result<Option<Duration>, DeviceError>;
}
