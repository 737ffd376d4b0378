//! Changes to a function that keep what it does.

mod fold;
mod simplify;

pub use fold::fold;
pub use simplify::simplify;
