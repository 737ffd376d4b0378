//! Spark's types and values on Arrow, the outcome of a row, and when two outcomes are equal.
//! It defines the [`Path`] trait but knows no path, and does no I/O.

mod arrays;
mod calendar;
mod cell;
pub mod coerce;
mod compare;
mod cursor;
mod ddl;
mod encoding;
mod exact;
mod fields;
mod into_value;
mod outcome;
mod path;
pub mod shrink;
mod spelling;
mod types;
mod value;
pub mod wire;

pub use arrays::{
    batch_bytes, batch_from_rows, check_utf8, row_of, rows_not_utf8, rows_per_batch, to_array, used_bytes,
    value_at,
};
pub use calendar::MICROS_PER_DAY;
pub use cell::{
    parse_cell, parse_expected, parse_row, parse_typed, parse_written, show_cell, show_outcome, show_row,
};
pub use compare::{Comparison, MAX_DEFERRED_SHARE, compare, equality};
pub use cursor::SyntaxError;
pub use encoding::Encoding;
pub use exact::{cast_exactly, plain_table};
pub use fields::{Field, parse_fields};
pub use into_value::IntoValue;
pub use outcome::{Outcome, Outcomes, Stop, StopKind};
pub use path::{Argument, Arguments, Ladder, Path, PathError};
pub use spelling::{Doubt, Misread, Spelling};
pub use types::{Column, Columns, Signature, Type};
pub use value::{Row, Value};
