//! Runs the same rows on several paths and tallies how they compare. It knows no path by name.

mod difference;
mod isolated;
mod kind;
mod runner;
mod shrinker;
mod table;
mod tally;
mod verification;

pub use difference::{Difference, Group, Recurs};
pub use isolated::{Isolated, serve};
pub use kind::{Kind, Sort};
pub use runner::Runner;
pub use shrinker::NewRows;
pub use table::{Provenance, Source};
pub use tally::{Tally, Verdict};
pub use verification::{MAX_LEFT_OUT_SHOWN, Verification};

use udftwin_host::Error;
use udftwin_values::PathError;

/// A failure that is no verdict on a conversion, as the error of a command.
pub fn to_error(error: PathError) -> Error {
    match error {
        PathError::BadInput(why) => Error::Usage(why),
        other => Error::Unavailable(other.to_string()),
    }
}
