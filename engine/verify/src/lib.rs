//! Runs the same rows on several paths and tallies how they compare. It knows no path by name.

mod data;
mod isolated;
mod tally;
mod verification;

pub use data::{DataFile, is_reading_data};
pub use isolated::{Isolated, serve};
pub use tally::{Difference, Tally, Verdict};
pub use verification::{Runner, Verification};
