//! A real GPU as a [`Device`]. With `bandwidth.rs`, this is all the code that only a GPU can run.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use arrow::buffer::Buffer;
use cudarc::driver::sys::{self, CUdevice_attribute, CUevent_flags, CUlimit, CUresult};
use cudarc::driver::{
    CudaContext, CudaEvent, CudaFunction, CudaSlice, CudaStream, DevicePtr, DeviceRepr, DriverError,
    LaunchConfig, PinnedHostSlice, PushKernelArg,
};
use cudarc::nvrtc::Ptx;
use udftwin_host::{Error, Result};

use crate::abi::TILE_ROWS;
use crate::{Device, DeviceError, Kernel, Lane, Params};

/// Four times what a multiprocessor holds at once, so that uneven rows even out.
const BLOCKS_PER_MULTIPROCESSOR: usize = 32;
/// For each thread. `machine.cuh` lets converted code use two thirds of it.
const RECURSION_STACK_BYTES: usize = 12 << 10;

// SAFETY: `Params` is `repr(C)` plain data, and the kernels declare the same layout.
unsafe impl DeviceRepr for Params {}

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
        let stream = self.context.new_stream()?;
        Ok(Box::new(Stream { stream, functions: self.functions.clone(), slots: Vec::new(), launches: None }))
    }

    fn max_blocks(&self) -> usize {
        self.max_blocks
    }
}

/// Both buffers only grow, so a lane that has warmed up allocates nothing.
#[derive(Default)]
struct Slot {
    device: Option<CudaSlice<u8>>,
    pinned: Option<PinnedHostSlice<u8>>,
}

/// A quarter more than is needed, since the next chunk is rarely the same size.
fn with_headroom(bytes: usize) -> usize {
    (bytes + bytes / 4).max(256)
}

impl Slot {
    fn grow_device(&mut self, stream: &Arc<CudaStream>, bytes: usize) -> Result<&CudaSlice<u8>, DriverError> {
        let kept = self.device.take().filter(|device| device.len() >= bytes);
        // SAFETY: any bits are a `u8`.
        Ok(self.device.insert(kept.map_or_else(|| unsafe { stream.alloc(with_headroom(bytes)) }, Ok)?))
    }

    /// The first `bytes` of the pinned buffer, and the device buffer. No copy on this slot is in flight.
    fn both(
        &mut self,
        stream: &Arc<CudaStream>,
        bytes: usize,
    ) -> Result<(&mut [u8], &mut CudaSlice<u8>), DriverError> {
        self.grow_device(stream, bytes)?;
        let kept = self.pinned.take().filter(|pinned| pinned.len() >= bytes);
        // SAFETY: any bits are a `u8`. The flags are 0 since write-combined memory is slow to read.
        let allocate = || unsafe { stream.context().alloc_pinned_with_flags(with_headroom(bytes), 0) };
        let pinned = self.pinned.insert(kept.map_or_else(allocate, Ok)?).as_mut_slice()?;
        Ok((&mut pinned[..bytes], self.device.as_mut().expect("it was just grown")))
    }
}

struct Stream {
    stream: Arc<CudaStream>,
    functions: [CudaFunction; 3],
    slots: Vec<Slot>,
    /// The events around each launch, once timing has been asked for.
    launches: Option<Vec<(CudaEvent, CudaEvent)>>,
}

fn slot_at(slots: &mut Vec<Slot>, slot: usize) -> &mut Slot {
    slots.resize_with(slots.len().max(slot + 1), Slot::default);
    &mut slots[slot]
}

impl Lane for Stream {
    fn reserve(&mut self, slot: usize, bytes: usize) -> Result<u64, DeviceError> {
        Ok(slot_at(&mut self.slots, slot).grow_device(&self.stream, bytes)?.device_ptr(&self.stream).0)
    }

    fn upload(&mut self, slot: usize, bytes: &[u8]) -> Result<u64, DeviceError> {
        let (pinned, device) = slot_at(&mut self.slots, slot).both(&self.stream, bytes.len())?;
        pinned.copy_from_slice(bytes);
        if !bytes.is_empty() {
            self.stream.memcpy_htod(&*pinned, device)?;
        }
        Ok(device.device_ptr(&self.stream).0)
    }

    fn launch(&mut self, kernel: Kernel, blocks: usize, params: &Params) -> Result<(), DeviceError> {
        let config = LaunchConfig {
            grid_dim: (blocks as u32, 1, 1),
            block_dim: (TILE_ROWS as u32, 1, 1),
            shared_mem_bytes: 0,
        };
        let mut launch = self.stream.launch_builder(&self.functions[kernel as usize]);
        launch.arg(params);
        if self.launches.is_some() {
            launch.record_kernel_launch(CUevent_flags::CU_EVENT_DEFAULT);
        }
        // SAFETY: each kernel takes one `Params`, whose addresses are buffers of this lane.
        let events = unsafe { launch.launch(config) }?;
        if let Some(launches) = &mut self.launches {
            launches.extend(events);
        }
        Ok(())
    }

    fn download(&mut self, wanted: &[(usize, usize)]) -> Result<Vec<Buffer>, DeviceError> {
        for &(slot, bytes) in wanted.iter().filter(|(_, bytes)| *bytes > 0) {
            let (pinned, device) = slot_at(&mut self.slots, slot).both(&self.stream, bytes)?;
            self.stream.memcpy_dtoh(&device.slice(..bytes), pinned)?;
        }
        self.stream.synchronize()?;
        let copy_out = |&(slot, bytes): &(usize, usize)| {
            let (pinned, _) = slot_at(&mut self.slots, slot).both(&self.stream, bytes)?;
            Ok(Buffer::from(&*pinned))
        };
        wanted.iter().map(copy_out).collect()
    }

    fn take_kernel_time(&mut self) -> Result<Option<Duration>, DeviceError> {
        let launches = self.launches.replace(Vec::new()).unwrap_or_default();
        let milliseconds =
            launches.iter().map(|(start, end)| start.elapsed_ms(end)).sum::<Result<f32, _>>()?;
        Ok(Some(Duration::from_secs_f32(milliseconds / 1000.0)))
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        // After an error, a copy may still be reading a pinned buffer.
        let _ = self.stream.synchronize();
    }
}
