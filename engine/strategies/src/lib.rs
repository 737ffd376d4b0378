//! Proptest strategies for partitioned tables of any Arrow schema, from the recipes and the random values that
//! `--fuzz` and `bench` use. It knows no UDF and no path. Start at [`Tables`].

mod arrays;
mod fields;
mod layout;
mod scalars;
mod tables;
mod trees;

pub use tables::{Error, Table, Tables};
pub use udftwin_generate::{Bound, Recipe, Recipes};
pub use udftwin_values::{IntoValue, Value};

/// Runs the manual's example as a test.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/generators.md")]
struct Manual;
