//! What the steps of one command share: the project, and at most one JVM for each Spark.

use std::process::Command;
use std::sync::Arc;

use udftwin_host::{Error, Result};
use udftwin_jvm::{Jvm, Jvms, Original, SparkLine};
use udftwin_paths::{Conversion, PathKind};
use udftwin_project::{Project, Udf};
use udftwin_values::{Path, Type};
use udftwin_verify::{Isolated, Runner};

use crate::output::note;

pub struct Session {
    pub project: Project,
    pub json: bool,
    jvms: Jvms,
}

/// A path that is ready to run.
#[derive(Clone)]
pub enum Prepared {
    Original(Arc<Original>),
    Conversion(Conversion),
    /// A conversion that another engine runs, in a process of its own.
    Hosted(Arc<dyn Path>),
}

impl Session {
    pub fn new(project: Project, json: bool) -> Self {
        Self { project, json, jvms: Default::default() }
    }

    pub fn jvm(&self, line: SparkLine) -> Result<Arc<Jvm>> {
        self.jvms.get(line, |what| note!("Fetching {what}. This happens once."))
    }

    pub fn jvm_of(&self, udf: &Udf) -> Result<Arc<Jvm>> {
        self.jvm(udftwin_paths::spark_line(udf)?)
    }

    /// A JVM, if some step has already needed one.
    pub fn found_jvm(&self) -> Option<&Jvm> {
        self.jvms.found()
    }

    pub fn prepare(&self, udf: &Udf, kind: PathKind, sanitize: bool) -> Result<Prepared> {
        match kind {
            PathKind::Jvm => udftwin_paths::load_original(udf, || self.jvm_of(udf))
                .map(|path| Prepared::Original(path.into())),
            PathKind::Cpu => Conversion::cpu(udf).map(Prepared::Conversion),
            PathKind::Gpu => Conversion::gpu(udf).map(Prepared::Conversion),
            PathKind::Emulator => Conversion::emulator(udf, sanitize).map(Prepared::Conversion),
            PathKind::Sql => Conversion::sql(udf).map(Prepared::Conversion),
            PathKind::SparkSql => {
                udftwin_paths::load_spark_sql(udf, || self.jvm_of(udf)).map(Prepared::Hosted)
            }
        }
    }

    /// The UDFs with these names, or else all of them.
    pub fn names_or_all(&self, names: &[String]) -> Result<Vec<String>> {
        if names.is_empty() { self.project.names() } else { Ok(names.to_vec()) }
    }
}

impl Prepared {
    /// The path in this very process.
    pub fn open(&self) -> Result<Arc<dyn Path>> {
        match self {
            Self::Original(original) => Ok(original.clone()),
            Self::Conversion(conversion) => conversion.open(),
            Self::Hosted(path) => Ok(path.clone()),
        }
    }

    /// A conversion runs in a child of this same executable.
    pub fn runner(&self, returns: &Type) -> Result<Runner<'static>> {
        let conversion = match self {
            Self::Original(original) => return Ok(Runner::Direct(original.clone())),
            Self::Hosted(path) => return Ok(Runner::Direct(path.clone())),
            Self::Conversion(conversion) => conversion,
        };
        let (executable, conversion) = (own_executable()?, serde_json::to_string(conversion));
        let conversion = conversion
            .map_err(|error| Error::Usage(format!("the project's path must be UTF-8 ({error})")))?;
        Ok(Runner::Isolated(Isolated::new(returns, move || {
            let mut command = Command::new(&executable);
            command.arg("worker").arg(&conversion);
            command
        })))
    }
}

pub fn own_executable() -> Result<std::path::PathBuf> {
    std::env::current_exe()
        .map_err(|error| Error::Unavailable(format!("udftwin cannot find itself: {error}")))
}
