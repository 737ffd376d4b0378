//! Gets a UDF's paths ready to run: finds its files and the tools that they need, builds them, and opens
//! the result. This is the one place that knows every path.

mod conversion;
mod original;
#[cfg(feature = "sql")]
mod sql;

use std::fmt;
use std::str::FromStr;

pub use conversion::{Conversion, DEFAULT_ARCH, gpu, programs};
pub use original::{check_current, classes, load_original, read_spec, settings, spark_line, trace_original};
#[cfg(feature = "sql")]
pub use sql::{expression_file, load_spark_sql, read_expression};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PathKind {
    Jvm,
    Cpu,
    Gpu,
    Emulator,
    Sql,
    SparkSql,
}

impl PathKind {
    pub const ALL: [Self; 6] = [Self::Jvm, Self::Cpu, Self::Gpu, Self::Emulator, Self::Sql, Self::SparkSql];

    /// Whether it runs `expr.sql`, whose errors have no class to compare.
    pub fn is_sql(self) -> bool {
        matches!(self, Self::Sql | Self::SparkSql)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Jvm => "jvm",
            Self::Cpu => "cpu",
            Self::Gpu => "gpu",
            Self::Emulator => "emulator",
            Self::Sql => "sql",
            Self::SparkSql => "spark-sql",
        }
    }
}

impl fmt::Display for PathKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for PathKind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| format!("the paths are {}", Self::ALL.map(Self::name).join(", ")))
    }
}
