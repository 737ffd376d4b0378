//! The oracle: a child JVM that runs the original through Spark's analyzer and generated code. It is
//! the only source of recorded outcomes, and knows nothing of specs or conversions.

mod archive;
mod built_for;
mod compile;
mod coverage;
mod declared;
mod fetch;
mod install;
mod jvm;
mod original;
mod program;
pub mod snapshot;
mod traced;
mod worker;

pub use built_for::built_for;
pub use compile::Carried;
pub use coverage::{Counter, Coverage, Place, place_order};
pub use declared::{Description, Form};
pub use install::{Install, Jdk, Spark, SparkLine, tools_folder};
pub use jvm::{Jvm, Jvms, Versions};
pub use original::{Original, Settings};
pub use program::{Classes, Finding, Inspection, Program, Scanned, is_expression};
pub use traced::Traced;
pub use worker::worker_digest;

/// For a shadow check, which has them compiled inside the user's own Spark.
pub const CATCHING_SOURCES: [&str; 2] =
    [include_str!("../java/udftwin/Thrown.java"), include_str!("../java/shadow/udftwin/Caught.java")];
