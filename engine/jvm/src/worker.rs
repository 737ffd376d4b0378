//! One child JVM: its start, its requests, and the watch over the row that it is on.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde_json::Value as Json;
use tempfile::NamedTempFile;
use udftwin_host::{Child, Error, Result, list_folder, row_timeout};

use crate::{Install, SparkLine};

static SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/java");

/// The worker's sources for one version of Spark.
fn sources(line: SparkLine) -> Vec<(PathBuf, String)> {
    let dialect = if line == SparkLine::V4 { "spark4" } else { "spark3" };
    let mut folders: Vec<_> = ["udftwin", dialect].iter().filter_map(|name| SOURCES.get_dir(name)).collect();
    let mut sources = Vec::new();
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        sources.extend(
            folder.files().map(|file| (file.path().into(), file.contents_utf8().unwrap_or_default().into())),
        );
    }
    sources.sort();
    sources
}

/// It tells whether the worker that a bundle carries is this version's.
pub fn worker_digest(line: SparkLine) -> String {
    udftwin_host::digest(sources(line).into_iter().map(|(_, text)| text))
}

/// Arrow, Spark and Hive reach into the JDK, as `spark-submit` lets them.
const OPTIONS: &str = "--add-opens=java.base/java.nio=ALL-UNNAMED \
    --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED \
    --add-opens=java.base/java.net=ALL-UNNAMED --add-opens=java.base/java.io=ALL-UNNAMED \
    --add-opens=java.base/java.lang.invoke=ALL-UNNAMED --add-opens=java.base/java.lang.reflect=ALL-UNNAMED \
    --add-opens=java.base/java.util.concurrent=ALL-UNNAMED \
    --add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED \
    --add-opens=java.base/sun.nio.ch=ALL-UNNAMED --add-opens=java.base/sun.util.calendar=ALL-UNNAMED \
    --enable-native-access=ALL-UNNAMED -Dio.netty.tryReflectionSetAccessible=true -Dio.netty.noUnsafe=false \
    -Dfile.encoding=UTF-8 -XX:-OmitStackTraceInFastThrow -XX:-UsePerfData \
    -XX:-CreateCoredumpOnCrash -XX:ErrorFile=/dev/null";
/// To be fair to the JVM in benchmarks, it gets the throughput collector and a fixed young generation: 512 MiB
/// timed 5% faster than 128 MiB, and a growing one made passes erratic.
const FAST_HEAP: [&str; 2] = ["-XX:+UseParallelGC", "-Xmn512m"];
const SMALL_HEAP: [&str; 2] = ["-XX:+UseSerialGC", "-Xmn16m"];
const UNSAFE_ACCESS_SINCE_JDK: u32 = 23;
const NEWER_ARROW_SINCE_JDK: u32 = 21;
const WATCH_INTERVAL: Duration = Duration::from_millis(100);
/// For work outside any row, such as loading a class whose initialiser hangs.
pub const SETUP_TIMEOUT: Duration = Duration::from_secs(120);

pub enum Failure {
    /// The JVM hung or died on this row, and is gone.
    AtRow { row: usize, cause: String },
    /// It did so outside any row, and is gone.
    Lost(String),
    /// The request was wrong.
    Refused(String),
    /// No spec can describe the UDF.
    Unsuitable(String),
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Refused(why) => Self::Usage(why),
            Failure::Unsuitable(why) => Self::Unavailable(why),
            Failure::AtRow { cause, .. } | Failure::Lost(cause) => {
                Self::Unavailable(format!("the JVM failed: {cause}"))
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reply {
    Ok(Json),
    Refused(String),
    Unsuitable(String),
    Failed(String),
}

pub struct Worker {
    child: Child,
    progress: NamedTempFile,
    /// What the JVM prints before the worker takes over.
    log: File,
}

impl Install {
    /// `java`, with the options that Spark needs.
    pub fn java(&self) -> Command {
        let mut java = self.jdk.java.command();
        java.args(OPTIONS.split_whitespace()).args(if self.carried.is_some() {
            SMALL_HEAP
        } else {
            FAST_HEAP
        });
        java.args(
            (self.jdk.major >= UNSAFE_ACCESS_SINCE_JDK).then_some("--sun-misc-unsafe-memory-access=allow"),
        );
        match self.class_list {
            // An archive outlasts the user's options.
            Some(_) => java.arg("-XX:TieredStopAtLevel=1"),
            None => java.args(std::env::var("UDFTWIN_JAVA_OPTS").unwrap_or_default().split_whitespace()),
        };
        java
    }

    /// Those that go before Spark's own.
    pub(crate) fn first_jars(&self) -> Result<Vec<PathBuf>> {
        let needs_arrow = self.spark.line == SparkLine::V3_5 && self.jdk.major >= NEWER_ARROW_SINCE_JDK;
        let is_arrow =
            |jar: &PathBuf| jar.file_name().is_some_and(|name| name.to_string_lossy().starts_with("arrow-"));
        Ok(list_folder(&self.tools)?.into_iter().filter(|jar| needs_arrow && is_arrow(jar)).collect())
    }

    pub(crate) fn worker_classpath(&self, others: &[PathBuf]) -> Result<OsString> {
        let mut classpath = OsString::new();
        for jar in self.first_jars()? {
            classpath.extend([jar.as_os_str(), ":".as_ref()]);
        }
        classpath.push(self.classpath(others)?);
        Ok(classpath)
    }

    /// The folder of the worker's classes.
    pub fn worker_classes(&self) -> Result<PathBuf> {
        self.compile(&sources(self.spark.line), &list_folder(&self.tools)?)
    }
}

impl Worker {
    pub fn start(install: &Install) -> Result<Self> {
        let tools = list_folder(&install.tools)?;
        let classes = install.worker_classes().map_err(|error| match error {
            Error::Compile { .. } => Error::Unavailable(format!(
                "Spark {} is not supported, or lacks its Hive jars; unset SPARK_HOME. {error}",
                install.spark.version
            )),
            other => other,
        })?;
        let mut java = install.java();
        java.args(install.archive_option()?);
        let classpath = install.worker_classpath(&[&[classes], &tools[..]].concat())?;
        java.arg("-cp").arg(classpath).arg("udftwin.Worker");
        let start = || {
            let (progress, log) = (NamedTempFile::new()?, tempfile::tempfile()?);
            progress.as_file().write_all_at(&(-1_i32).to_le_bytes(), 0)?;
            java.arg(progress.path()).stdout(log.try_clone()?).stderr(log.try_clone()?);
            io::Result::Ok(Self { child: Child::spawn(java)?, progress, log })
        };
        start().map_err(|error| Error::Unavailable(format!("the JVM does not start: {error}")))
    }

    /// Sends a request with an Arrow table, and returns the reply with its own. Either table may be empty.
    pub fn request(
        &mut self,
        request: &Json,
        table: &[u8],
        timeout: Duration,
    ) -> Result<(Json, Vec<u8>), Failure> {
        let (channel, progress) = (&mut self.child.channel, self.progress.as_file());
        let current_row = || {
            let mut row = [0xFF; 4];
            let _ = progress.read_exact_at(&mut row, 0);
            usize::try_from(i32::from_le_bytes(row)).ok()
        };
        let mut since = (None, Instant::now());
        let in_time = || {
            let row = current_row();
            if row != since.0 {
                since = (row, Instant::now());
            }
            since.1.elapsed() < if row.is_some() { row_timeout() } else { timeout }
        };
        let exchange = || {
            channel.send(request.to_string().as_bytes())?;
            channel.send(table)?;
            let reply = serde_json::from_slice(&channel.receive_while(WATCH_INTERVAL, in_time)?)?;
            io::Result::Ok((reply, channel.receive()?))
        };
        let error = match exchange() {
            Ok((Reply::Ok(reply), table)) => return Ok((reply, table)),
            Ok((Reply::Refused(why), _)) => return Err(Failure::Refused(why)),
            Ok((Reply::Unsuitable(why), _)) => return Err(Failure::Unsuitable(why)),
            Ok((Reply::Failed(why), _)) => return Err(Failure::Lost(why)),
            Err(error) => error,
        };
        let status = self.child.finish();
        let cause = match error.kind() {
            io::ErrorKind::TimedOut => "it timed out".into(),
            _ => format!("it ended the JVM ({status})"),
        };
        Err(match current_row() {
            Some(row) => Failure::AtRow { row, cause },
            None => {
                let mut log = String::new();
                let _ = self.log.rewind().and_then(|()| self.log.read_to_string(&mut log));
                Failure::Lost(format!("{cause} {}", log.lines().take(3).collect::<Vec<_>>().join(" ")))
            }
        })
    }
}
