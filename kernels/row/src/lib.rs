//! The runtime under a `cpu.rs`. An author writes one function, `row`; this crate owns the loop, the
//! nulls and the Arrow buffers. It has no dependencies, so that a conversion builds in seconds, and it
//! meets the engine only through the Arrow C data interface.
//!
//! ```
//! use udftwin_row::prelude::*;
//!
//! pub fn row(name: Option<Str>, out: &mut TextOut) -> Row {
//!     let name = name.or_null()?;
//!     out.push_str("Hello, ");
//!     out.push_str(&java::trim(name));
//!     Ok(())
//! }
//! # let _ = udftwin_row::exports!(row);
//! ```

#[doc(hidden)]
pub mod allocator;
mod block;
pub mod ffi;
pub mod java;
#[doc(hidden)]
pub mod machine;
mod read;
mod scalars;
#[doc(hidden)]
pub mod shell;
mod stop;
mod text;
mod write;
mod write_nested;

pub use shell::Exports;

/// All that a `cpu.rs` needs.
pub mod prelude {
    pub use crate::block::Block;
    pub use crate::java;
    pub use crate::read::{List, Map};
    pub use crate::scalars::{Date, Decimal, Timestamp, TimestampNtz};
    pub use crate::stop::{OrStop, Row, Stop, defer, null, throw};
    pub use crate::text::{Bytes, Str};
    pub use crate::write::{BytesOut, ColumnOut, TextOut, ValueOut};
    pub use crate::write_nested::{ListOut, MapOut, StructOut};
}

macro_rules! sources {
    ($($file:literal),*) => { &[$(($file, include_str!($file))),*] };
}

/// This crate's own source, from which a user's `cpu.rs` is built.
#[doc(hidden)]
pub const SOURCES: &[(&str, &str)] = sources![
    "lib.rs",
    "allocator.rs",
    "block.rs",
    "ffi.rs",
    "java.rs",
    "machine/cells.rs",
    "machine/lean.rs",
    "machine/mod.rs",
    "machine/primitives.rs",
    "machine/ranges.rs",
    "machine/rows.rs",
    "machine/sha256.rs",
    "read.rs",
    "scalars.rs",
    "shell.rs",
    "stop.rs",
    "text.rs",
    "write.rs",
    "write_nested.rs"
];

/// Calls `$each!` with every prefix of a list of `(Type index)` pairs, the empty one included.
macro_rules! for_each_prefix {
    ($each:ident [$($done:tt)*]) => { $each!($($done)*); };
    ($each:ident [$($done:tt)*] $next:tt $($rest:tt)*) => {
        $each!($($done)*);
        $crate::for_each_prefix!($each [$($done)* $next] $($rest)*);
    };
}

/// Calls `$each!` for tuples of up to 32 fields.
macro_rules! for_each_tuple {
    ($each:ident) => {
        $crate::for_each_prefix!($each []
            (T0 0) (T1 1) (T2 2) (T3 3) (T4 4) (T5 5) (T6 6) (T7 7) (T8 8) (T9 9) (T10 10) (T11 11)
            (T12 12) (T13 13) (T14 14) (T15 15) (T16 16) (T17 17) (T18 18) (T19 19) (T20 20) (T21 21)
            (T22 22) (T23 23) (T24 24) (T25 25) (T26 26) (T27 27) (T28 28) (T29 29) (T30 30) (T31 31));
    };
}

pub(crate) use {for_each_prefix, for_each_tuple};

/// Why rows are deferred once their results pass what 32-bit offsets reach.
#[doc(hidden)]
pub const RESULTS_TOO_LARGE: &str = "the batch's results pass 2 GiB";

/// The most fields that a struct may have.
pub const MAX_FIELDS: usize = 32;
