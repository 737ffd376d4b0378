//! Finds a JDK, Spark, and the libraries of the worker.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::str::FromStr;
use std::sync::{Arc, Mutex};

use udftwin_host::{Error, Result, Tool, first_line_of};

use crate::Carried;
use crate::fetch::Jars;

/// A conversion must follow the JDK of its cluster, and Spark 3.5 runs on none later.
const MIN_JDK: u32 = 17;

#[derive(Clone)]
pub struct Jdk {
    pub java: Tool,
    /// Only a bundle's original runs without one.
    pub javac: Option<Tool>,
    pub version: String,
    pub major: u32,
}

impl Jdk {
    /// In `JAVA_HOME`, or else on the PATH.
    pub fn find() -> Result<Self> {
        Some(Self::find_runtime()?).filter(|jdk| jdk.javac.is_some()).ok_or_else(Self::no_javac)
    }

    fn find_runtime() -> Result<Self> {
        let home = std::env::var_os("JAVA_HOME").filter(|home| !home.is_empty());
        Self::in_folder(&home.map(|home| Path::new(&home).join("bin")).unwrap_or_default())
    }

    fn remedy() -> String {
        format!("install a JDK of version {MIN_JDK} or later, and set JAVA_HOME or the PATH")
    }

    pub(crate) fn no_javac() -> Error {
        Error::Unavailable(format!("javac was not found; {}", Self::remedy()))
    }

    /// An empty `bin` stands for the PATH.
    pub fn in_folder(bin: &Path) -> Result<Self> {
        let remedy = Self::remedy();
        let (java, javac) = (Tool::find(bin.join("java"), &remedy)?, Tool::find(bin.join("javac"), "").ok());
        // JDK 8 has no `--version`.
        let banner = java.version().unwrap_or_default();
        let version = banner.split_whitespace().nth(1).unwrap_or_default().to_owned();
        match version.split(['.', '-']).next().and_then(|major| major.parse().ok()) {
            Some(major @ MIN_JDK..) => Ok(Self { java, javac, version, major }),
            _ => Err(Error::Unavailable(format!(
                "{} is too old or does not run; {remedy}",
                java.path().display()
            ))),
        }
    }
}

/// The versions of Spark that udftwin knows, each with the Scala that it is built for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum SparkLine {
    V3_5,
    #[default]
    V4,
}

impl SparkLine {
    pub const ALL: [Self; 2] = [Self::V4, Self::V3_5];

    pub fn name(self) -> &'static str {
        if self == Self::V4 { "4" } else { "3.5" }
    }

    pub fn has(self, version: &str) -> bool {
        version.strip_prefix(self.name()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    fn jars(self) -> Jars {
        let artifacts: &[&str] = match self {
            Self::V3_5 => &[
                "org.apache.spark:spark-sql_2.12:3.5.10",
                "org.apache.spark:spark-hive_2.12:3.5.10",
                "org.scala-lang:scala-compiler:2.12.18",
            ],
            Self::V4 => &[
                "org.apache.spark:spark-sql_2.13:4.3.0",
                "org.apache.spark:spark-hive_2.13:4.3.0",
                "org.scala-lang:scala-compiler:2.13.18",
            ],
        };
        Jars { what: "Spark", artifacts, with_dependencies: true, variable: "SPARK_HOME" }
    }
}

impl FromStr for SparkLine {
    type Err = String;

    fn from_str(version: &str) -> Result<Self, String> {
        let found = Self::ALL
            .into_iter()
            .find(|line| line.has(version) || line.name().starts_with(version) && version.len() == 1);
        found.ok_or_else(|| format!("Spark {version} is not supported; give 3.5 or 4"))
    }
}

#[derive(Clone)]
pub struct Spark {
    pub jars: PathBuf,
    pub line: SparkLine,
    pub version: String,
    /// In full, such as 2.13.18.
    pub scala: String,
}

impl Spark {
    /// The one in `SPARK_HOME`, if that is set.
    pub fn at_home() -> Result<Option<Self>> {
        let Some(home) = std::env::var_os("SPARK_HOME").filter(|home| !home.is_empty()) else {
            return Ok(None);
        };
        let unusable =
            format!("SPARK_HOME ({}) holds no Spark 3.5 or 4; point it at one, or unset it", home.display());
        Self::in_folder(Path::new(&home).join("jars")).map(Some).ok_or(Error::Unavailable(unusable))
    }

    /// In `SPARK_HOME`, in an installed pyspark, or in the cache. `None` if it has yet to be fetched.
    pub fn find(line: SparkLine) -> Result<Option<Self>> {
        if let Some(spark) = Self::at_home()?.filter(|spark| spark.line == line) {
            return Ok(Some(spark));
        }
        let script =
            "import importlib.util as u; print(u.find_spec('pyspark').submodule_search_locations[0])";
        let pyspark = first_line_of(Command::new("python3").current_dir("/").args(["-c", script]));
        let folders =
            pyspark.map(|home| Path::new(&home).join("jars")).into_iter().chain([line.jars().folder()?]);
        Ok(folders.filter_map(Self::in_folder).find(|spark| spark.line == line))
    }

    fn find_or_fetch(line: SparkLine, before_fetch: impl Fn(&str)) -> Result<Self> {
        if let Some(spark) = Self::find(line)? {
            return Ok(spark);
        }
        let maven = Self::maven(line)?;
        before_fetch(&format!("Spark {}", line.name()));
        let jars = line.jars().fetch_with_maven(&maven)?;
        let damaged = format!("{} is damaged; delete it", jars.display());
        Self::in_folder(jars).ok_or(Error::Unavailable(damaged))
    }

    pub fn maven(line: SparkLine) -> Result<Tool> {
        let line = line.name();
        let remedy = format!(
            "there is no Spark {line} either. Set SPARK_HOME, run `pip install pyspark=={line}.*`, or install Maven"
        );
        Tool::find("mvn", &remedy)
    }

    fn in_folder(jars: PathBuf) -> Option<Self> {
        let names: Vec<_> = fs::read_dir(&jars)
            .ok()?
            .flatten()
            .filter_map(|entry| entry.file_name().into_string().ok())
            .collect();
        let version_of = |artifact: &str| {
            let jar = names.iter().find(|name| name.starts_with(artifact))?;
            Some(jar.strip_suffix(".jar")?.splitn(3, '-').nth(2)?.to_owned())
        };
        let (version, scala) = (version_of("spark-catalyst_")?, version_of("scala-library-")?);
        Some(Self { jars: std::path::absolute(jars).ok()?, line: version.parse().ok()?, version, scala })
    }
}

/// What the worker reads and instruments bytecode with.
const TOOLS: Jars = Jars {
    what: "ASM, JaCoCo and PIT",
    artifacts: &[
        "org.ow2.asm:asm:9.11.1",
        "org.ow2.asm:asm-analysis:9.11.1",
        "org.ow2.asm:asm-commons:9.11.1",
        "org.ow2.asm:asm-tree:9.11.1",
        "org.ow2.asm:asm-util:9.11.1",
        "org.jacoco:org.jacoco.core:0.8.16",
        "org.pitest:pitest:1.30.2",
        "org.pitest:pitest-entry:1.30.2",
        // Spark 3.5's own does not run on JDK 21 or later.
        "org.apache.arrow:arrow-memory-core:14.0.2",
    ],
    with_dependencies: false,
    variable: "UDFTWIN_JAVA_TOOLS",
};

/// The folder of ASM's, JaCoCo's and PIT's jars. It does not exist until they have been fetched.
pub fn tools_folder() -> Result<PathBuf> {
    match std::env::var_os(TOOLS.variable).filter(|folder| !folder.is_empty()).map(PathBuf::from) {
        Some(folder) if folder.is_dir() => std::path::absolute(&folder).map_err(Error::io(&folder)),
        Some(folder) => {
            Err(Error::Unavailable(format!("{} ({}) is no folder", TOOLS.variable, folder.display())))
        }
        None => TOOLS.folder(),
    }
}

#[derive(Clone)]
pub struct Install {
    pub jdk: Jdk,
    pub spark: Spark,
    /// The folder of ASM's, JaCoCo's and PIT's jars.
    pub tools: PathBuf,
    /// Where a worker lists the classes that it loads, if it is the one that an archive is made from.
    pub(crate) class_list: Option<PathBuf>,
    /// Set if it serves a bundle, and so runs beside a job that has most of the machine.
    pub(crate) carried: Option<Carried>,
    pub(crate) compiled: Arc<Mutex<BTreeMap<String, PathBuf>>>,
}

impl Install {
    /// Calls `before_fetch` with the name of each thing that must first be downloaded.
    pub fn find(line: SparkLine, before_fetch: impl Fn(&str)) -> Result<Self> {
        let jdk = Jdk::find()?;
        let (spark, tools) = (Spark::find_or_fetch(line, &before_fetch)?, tools_folder()?);
        if !tools.is_dir() {
            before_fetch(TOOLS.what);
            match Spark::maven(line) {
                Ok(maven) => TOOLS.fetch_with_maven(&maven),
                Err(_) => TOOLS.fetch_with_ivy(&jdk.java, &spark.jars),
            }?;
        }
        Ok(Self { jdk, spark, tools, class_list: None, carried: None, compiled: Arc::default() })
    }

    /// For a bundle that has compiled classes. `spark_jars` serves if `SPARK_HOME` does not.
    pub fn for_carried(line: SparkLine, carried: Carried, spark_jars: Option<&Path>) -> Result<Self> {
        let jdk = Jdk::find_runtime()?;
        let near =
            [Spark::at_home().ok().flatten(), spark_jars.and_then(|jars| Spark::in_folder(jars.into()))];
        let near = near.into_iter().flatten().find(|spark| spark.line == line);
        let spark = near.map_or_else(|| Spark::find_or_fetch(line, |_| {}), Ok)?;
        let tools = carried.tools.clone();
        Ok(Self { jdk, spark, tools, class_list: None, carried: Some(carried), compiled: Arc::default() })
    }

    /// Spark's jars, then `others`.
    pub(crate) fn classpath(&self, others: &[PathBuf]) -> Result<OsString> {
        std::env::join_paths(std::iter::once(&self.spark.jars.join("*")).chain(others))
            .map_err(|_| Error::Usage("a path on the classpath has a `:` in it; move or rename it".into()))
    }
}
