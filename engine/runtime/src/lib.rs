//! A verified conversion, ready to call on Arrow arrays: it places each batch on the GPU or the CPU, and passes
//! deferred rows down to the original. It knows no query engine.
//!
//! [`Function::load`] opens a bundle.

mod function;
mod kernel;
mod loaded;
mod options;
mod placed;
mod shadow;

pub use arrow;
pub use function::{CallError, Function};
pub use options::{Options, Placement, StandIn};
pub use placed::{Counts, Placed};
pub use shadow::{Observed, Shadowed};
pub use udftwin_host::{Error, Result};
pub use udftwin_values::Argument;
