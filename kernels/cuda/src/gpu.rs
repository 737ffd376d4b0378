//! A real GPU as a [`Device`]. With `stream.rs` and `bandwidth.rs`, this is all the code that only a GPU can run.

use std::path::Path;
use std::sync::Arc;

use cudarc::driver::sys::{self, CUdevice_attribute, CUlimit, CUresult};
use cudarc::driver::{CudaContext, CudaFunction, DriverError};
use cudarc::nvrtc::Ptx;
use udftwin_host::{Error, Result};

use crate::stream::Stream;
use crate::{Device, DeviceError, Lane};

/// Four times what a multiprocessor holds at once, so that uneven rows even out.
const BLOCKS_PER_MULTIPROCESSOR: usize = 32;
/// For each thread. It holds the first arena, and `machine.cuh` lets converted code use half.
const RECURSION_STACK_BYTES: usize = 16 << 10;

impl From<DriverError> for DeviceError {
    fn from(error: DriverError) -> Self {
        match error.0 {
            CUresult::CUDA_ERROR_OUT_OF_MEMORY => Self::OutOfMemory,
            code => Self::Fault(format!("{code:?}")),
        }
    }
}

/// The first GPU that the process may see.
pub struct Gpu {
    pub(crate) context: Arc<CudaContext>,
    pub name: String,
    /// The compute capability, as in `sm_90`.
    pub arch: u32,
    /// The major CUDA version of the driver.
    pub driver_major: i32,
    multiprocessors: usize,
}

fn unavailable(what: &str) -> impl FnOnce(DriverError) -> Error {
    move |error| Error::Unavailable(format!("{what} ({:?})", error.0))
}

impl Gpu {
    pub fn open() -> Result<Self> {
        // SAFETY: this only tries to load the driver. cudarc would panic on any other call without one.
        if !unsafe { sys::is_culib_present() } {
            return Err(Error::Unavailable(
                "there is no GPU: the NVIDIA driver (libcuda) is not installed".into(),
            ));
        }
        let open = || {
            let context = CudaContext::new(0)?;
            let mut driver = 0;
            // SAFETY: each buffer is used on the one stream of its lane, so nothing needs tracking.
            unsafe {
                context.disable_event_tracking();
                sys::cuDriverGetVersion(&mut driver).result()?;
            }
            let (major, minor) = context.compute_capability()?;
            let multiprocessors =
                context.attribute(CUdevice_attribute::CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?;
            let (name, arch) = (context.name()?, (major * 10 + minor) as u32);
            Ok(Self {
                context,
                name,
                arch,
                driver_major: driver / 1000,
                multiprocessors: multiprocessors as usize,
            })
        };
        open().map_err(unavailable("there is no GPU that the driver can use"))
    }

    pub fn load(&self, cubin: &Path) -> Result<LoadedKernel> {
        let image = Ptx::from_binary(std::fs::read(cubin).map_err(Error::io(cubin))?);
        let load = || {
            let module = self.context.load_module(image)?;
            let function = |name| module.load_function(name);
            // The driver cannot tell how much stack a recursion needs.
            if function("udftwin_recurses").is_ok() {
                self.context.set_limit(CUlimit::CU_LIMIT_STACK_SIZE, RECURSION_STACK_BYTES)?;
            }
            Ok([function("udftwin_measure")?, function("udftwin_scan")?, function("udftwin_write")?])
        };
        let functions = load().map_err(unavailable("the driver does not load the kernel"))?;
        let max_blocks = self.multiprocessors * BLOCKS_PER_MULTIPROCESSOR;
        Ok(LoadedKernel { context: self.context.clone(), functions, max_blocks })
    }
}

pub struct LoadedKernel {
    context: Arc<CudaContext>,
    functions: [CudaFunction; 3],
    max_blocks: usize,
}

impl Device for LoadedKernel {
    fn new_lane(&self) -> Result<Box<dyn Lane>, DeviceError> {
        Ok(Box::new(Stream::new(self.context.new_stream()?, self.functions.clone())))
    }

    fn max_blocks(&self) -> usize {
        self.max_blocks
    }
}
