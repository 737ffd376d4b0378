//! A Spark SQL expression as a path, on DataFusion with Spark's functions. This is the one crate that needs
//! the whole engine. It knows no project, and no other path.

mod expression;
mod parse;
mod path;
mod plan;
mod result_type;
mod session;
mod tokens;

pub use expression::Expression;
pub use path::SqlPath;
pub use session::SqlSettings;
