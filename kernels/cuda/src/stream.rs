//! A CUDA stream as a [`Lane`].

use std::ptr::NonNull;
use std::sync::Arc;
use std::time::Duration;

use arrow::buffer::Buffer;
use cudarc::driver::result::{memcpy_dtoh_async, memcpy_htod_async};
use cudarc::driver::sys::CUevent_flags;
use cudarc::driver::{
    CudaEvent, CudaFunction, CudaSlice, CudaStream, DevicePtr, DeviceRepr, DriverError, LaunchConfig,
    PinnedHostSlice, PushKernelArg,
};

use crate::abi::TILE_ROWS;
use crate::packing::{Blocks, Transfer, aligned, append, with_headroom};
use crate::{DeviceError, Kernel, Lane, Params};

/// A result of this size stays in the pinned memory that it arrived in, which saves a copy.
const LENT_FROM_BYTES: usize = 64 << 10;
/// While its caller keeps this many such results, a lane copies the next ones.
const MAX_LENT: usize = 3;

// SAFETY: `Params` is `repr(C)` plain data, and the kernels declare the same layout.
unsafe impl DeviceRepr for Params {}

type Pinned = PinnedHostSlice<u8>;

fn pin(stream: &CudaStream, bytes: usize) -> Result<(Pinned, u64), DriverError> {
    // SAFETY: any bits are a `u8`. The flags are 0 since write-combined memory is slow to read.
    let mut pinned = unsafe { stream.context().alloc_pinned_with_flags(bytes, 0) }?;
    let address = pinned.as_mut_ptr()? as u64;
    Ok((pinned, address))
}

/// # Safety
/// The range is pinned memory of a lane, which nothing else uses meanwhile.
unsafe fn host_bytes<'a>(address: u64, bytes: usize) -> &'a mut [u8] {
    // SAFETY: as the caller promises.
    unsafe { std::slice::from_raw_parts_mut(address as *mut u8, bytes) }
}

pub struct Stream {
    stream: Arc<CudaStream>,
    functions: [CudaFunction; 3],
    /// The device address of each that this chunk has used.
    slots: Vec<Option<u64>>,
    device: Blocks<CudaSlice<u8>>,
    staging: Blocks<Pinned>,
    /// Staged, and sent before the next launch.
    uploads: Vec<Transfer>,
    lendable: Vec<(Arc<Pinned>, u64)>,
    /// The events around each launch, once timing has been asked for.
    launches: Option<Vec<(CudaEvent, CudaEvent)>>,
}

impl Stream {
    pub fn new(stream: Arc<CudaStream>, functions: [CudaFunction; 3]) -> Self {
        Self {
            stream,
            functions,
            slots: Vec::new(),
            device: Blocks::default(),
            staging: Blocks::default(),
            uploads: Vec::new(),
            lendable: Vec::new(),
            launches: None,
        }
    }

    fn stage(&mut self, bytes: usize) -> Result<u64, DriverError> {
        self.staging.take(bytes, |size| pin(&self.stream, size))
    }

    fn send_uploads(&mut self) -> Result<(), DriverError> {
        self.stream.context().bind_to_thread()?;
        self.uploads.drain(..).try_for_each(|Transfer { host, device, bytes }| {
            // SAFETY: both ranges are this chunk's, which ends with a wait for the stream.
            unsafe { memcpy_htod_async(device, host_bytes(host, bytes), self.stream.cu_stream()) }
        })
    }

    /// A block that no result holds, if the lane has one or may have another.
    fn lend(&mut self, bytes: usize) -> Result<Option<(Arc<Pinned>, u64)>, DriverError> {
        if bytes < LENT_FROM_BYTES {
            return Ok(None);
        }
        self.lendable.retain(|(block, _)| block.len() >= bytes || Arc::strong_count(block) > 1);
        if let Some(free) = self
            .lendable
            .iter_mut()
            .position(|(block, _)| Arc::get_mut(block).is_some_and(|block| block.len() >= bytes))
        {
            return Ok(Some(self.lendable[free].clone()));
        }
        if self.lendable.len() == MAX_LENT {
            return Ok(None);
        }
        let (block, address) = pin(&self.stream, with_headroom(bytes))?;
        self.lendable.push((Arc::new(block), address));
        Ok(self.lendable.last().cloned())
    }
}

impl Lane for Stream {
    fn reserve(&mut self, slot: usize, bytes: usize) -> Result<u64, DeviceError> {
        if self.slots.get(slot).is_some_and(Option::is_some) {
            self.slots.clear();
            self.device.clear();
            self.staging.clear();
        }
        let address = self.device.take(bytes, |size| {
            // SAFETY: any bits are a `u8`.
            let block = unsafe { self.stream.alloc::<u8>(size) }?;
            let address = block.device_ptr(&self.stream).0;
            Ok::<_, DriverError>((block, address))
        })?;
        self.slots.resize(self.slots.len().max(slot + 1), None);
        Ok(*self.slots[slot].insert(address))
    }

    fn upload(&mut self, slot: usize, bytes: &[u8]) -> Result<u64, DeviceError> {
        let (device, host) = (self.reserve(slot, bytes.len())?, self.stage(bytes.len())?);
        // SAFETY: the range was just taken.
        unsafe { host_bytes(host, bytes.len()) }.copy_from_slice(bytes);
        append(&mut self.uploads, host, device, bytes.len());
        Ok(device)
    }

    fn launch(&mut self, kernel: Kernel, blocks: usize, params: &Params) -> Result<(), DeviceError> {
        self.send_uploads()?;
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
        // SAFETY: each kernel takes the start of one `Params`, whose addresses are buffers of this lane.
        let events = unsafe { launch.launch(config) }?;
        if let Some(launches) = &mut self.launches {
            launches.extend(events);
        }
        Ok(())
    }

    fn download(&mut self, wanted: &[(usize, usize)]) -> Result<Vec<Buffer>, DeviceError> {
        self.send_uploads()?;
        let total = wanted.iter().map(|(_, bytes)| aligned(*bytes)).sum();
        let lent = self.lend(total)?;
        let mut next = lent.as_ref().map_or_else(|| self.stage(total), |(_, address)| Ok(*address))?;
        let (mut transfers, mut ranges) = (Vec::new(), Vec::new());
        for &(slot, bytes) in wanted {
            append(&mut transfers, next, self.slots[slot].expect("it has been given room"), bytes);
            ranges.push((next, bytes));
            next += aligned(bytes) as u64;
        }
        for Transfer { host, device, bytes } in transfers {
            // SAFETY: the range was just taken, and is not read before the wait below.
            unsafe { memcpy_dtoh_async(host_bytes(host, bytes), device, self.stream.cu_stream()) }?;
        }
        self.stream.synchronize()?;
        // SAFETY: the copies are over, and a block is not lent again while a buffer holds it.
        let buffer = |(address, bytes)| unsafe {
            let bytes = host_bytes(address, bytes);
            match &lent {
                Some((block, _)) => Buffer::from_custom_allocation(
                    NonNull::from(&mut *bytes).cast(),
                    bytes.len(),
                    block.clone(),
                ),
                None => Buffer::from(&*bytes),
            }
        };
        Ok(ranges.into_iter().map(buffer).collect())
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
        // After an error, a copy may still be using a pinned buffer.
        let _ = self.stream.synchronize();
    }
}
