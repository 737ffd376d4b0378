//! A test kit for table logic: table literals, assertions with a diff, a store that stands in for storage, and
//! feature files as `cargo test` cases. It adds no rule of equality to those of `udftwin verify`.

mod assertions;
mod harness;
mod literal;
mod steps;
mod structs;

pub use arrow;
pub use assertions::{Batches, assert_table_eq, assert_table_eq_in_order, diff};
pub use datafusion;
#[doc(hidden)]
pub use literal::{Literal, Null, table_of};
pub use steps::{Call, Steps, World};
pub use structs::{from_batch, to_batch, to_batch_as};
pub use udftwin_scenario::{Diff, Rules, Store};
pub use udftwin_values::{IntoValue, Value};

use arrow::array::RecordBatch;

/// Any error, so that `?` works on all that a test calls.
pub type Error = Box<dyn std::error::Error + Send + Sync>;
pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Reads a Gherkin table whose header is `| name TYPE | … |`.
pub fn from_gherkin(table: &str) -> Result<RecordBatch> {
    Ok(udftwin_spec::parse_table(table, None)?)
}

/// Reads a Gherkin table whose header names fields of `T`.
pub fn rows_from_gherkin<T: serde::de::DeserializeOwned>(table: &str) -> Result<Vec<T>> {
    structs::rows_of(|record| Ok(udftwin_spec::parse_table(table, record)?))
}

/// The lines of a table that [`from_gherkin`] reads back as the same values.
pub fn to_gherkin(batch: &RecordBatch) -> Result<String> {
    Ok(udftwin_spec::show_table(batch)?)
}

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/kit.md")]
struct Manual;
