//! The oracle: a child JVM that runs the original through Spark's analyzer and generated code. It is
//! the only source of recorded outcomes, and knows nothing of specs or conversions.

mod declared;
mod install;
mod original;
mod worker;

pub use declared::Description;
pub use install::{Install, Jdk, Spark};
pub use original::{Jvm, Original, Settings, Versions};
