//! A Spark SQL expression, or any scalar function, as a path on DataFusion with Spark's functions.
//! It knows no project, and no other path.

mod expression;
mod function;
mod parse;
mod path;
mod plan;
mod result_type;
mod session;
mod tokens;

pub use expression::Expression;
pub use function::FunctionPath;
pub use path::SqlPath;
pub use session::SqlSettings;
