//! Runs a `cpu.rs`: builds it into a cached library, loads it, and calls it over the Arrow C data
//! interface. It knows nothing of DataFusion, specs or the project's folders.

mod build;
mod function;
mod image;
mod skeleton;

pub use build::{Source, build, cargo};
pub use function::CpuFunction;
pub use skeleton::{declaration, skeleton};
pub use udftwin_row::RESULTS_TOO_LARGE;
