//! Changes to a function that keep what it does.

mod bail;
mod simplify;
mod specialize;

pub use bail::{bail_early, drop_exceptions};
pub use simplify::{simplify, skip_empty_blocks};
pub use specialize::{UNREACHABLE, specialize};
