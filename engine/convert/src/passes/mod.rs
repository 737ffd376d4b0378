//! Changes to a function that keep what it does.

mod simplify;
mod specialize;

pub use simplify::simplify;
pub use specialize::{UNREACHABLE, specialize};
