//! Runs a `kernel.cu`. Chunking, buffers and retries sit above a small device trait, which a GPU and the
//! emulator both implement, so that little is left that only a GPU can run. It knows nothing of specs
//! or the project's folders.

mod abi;
mod bandwidth;
mod chunk;
mod device;
mod emulator;
mod gpu;
mod inputs;
mod nvrtc;
mod packing;
mod path;
mod results;
mod source;
mod stream;

pub use abi::Params;
pub use bandwidth::Bandwidth;
pub use device::{Device, DeviceError, Kernel, Lane};
pub use emulator::{Emulator, compiler};
pub use gpu::{Gpu, LoadedKernel};
pub use nvrtc::{Cubin, Nvrtc, Resources};
pub use path::{KernelPath, Profile};
pub use source::{Program, declaration, lean_and_general, skeleton, writer_type};
