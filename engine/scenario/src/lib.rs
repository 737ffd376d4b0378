//! Runs scenarios about tables on DataFusion, over a store that stands in for all storage, and says how two
//! tables differ. It is handed its UDFs as scalar functions, and knows no path.

mod catalog;
mod diff;
mod files;
mod grid;
mod matching;
mod query;
mod script;
mod session;
mod sink;
mod store;

pub use diff::{Diff, Rules};
pub use grid::{Cell, Grid, markdown_table, shared_start, shorten};
pub use script::{Failure, FailureKind, Script};
pub use store::Store;
