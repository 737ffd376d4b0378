//! Finds a JDK and Spark, and compiles Java against them.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use udftwin_host::{Error, Result, Tool, cache, digest, digest_tree, first_line_of};

const POM: &str = include_str!("../java/pom.xml");
const COPY_JARS: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies";
const MIN_JDK: u32 = 17;
const SPARK_MAJOR: &str = "4.";

pub struct Jdk {
    pub java: Tool,
    pub javac: Tool,
    pub version: String,
    pub major: u32,
}

impl Jdk {
    /// In `JAVA_HOME`, or else on the PATH.
    pub fn find() -> Result<Self> {
        let remedy = format!("install a JDK of version {MIN_JDK} or later, and set JAVA_HOME or the PATH");
        let home = std::env::var_os("JAVA_HOME").filter(|home| !home.is_empty());
        let bin = home.map(|home| Path::new(&home).join("bin")).unwrap_or_default();
        let (java, javac) = (Tool::find(bin.join("java"), &remedy)?, Tool::find(bin.join("javac"), &remedy)?);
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

pub struct Spark {
    pub jars: PathBuf,
    pub version: String,
}

impl Spark {
    /// In `SPARK_HOME`, in an installed pyspark, or in the cache. `None` if it has yet to be fetched.
    pub fn find() -> Result<Option<Self>> {
        if let Some(home) = std::env::var_os("SPARK_HOME").filter(|home| !home.is_empty()) {
            let unusable =
                format!("SPARK_HOME ({}) holds no Spark 4; point it at one, or unset it", home.display());
            return Self::in_folder(Path::new(&home).join("jars"))
                .map(Some)
                .ok_or(Error::Unavailable(unusable));
        }
        let script =
            "import importlib.util as u; print(u.find_spec('pyspark').submodule_search_locations[0])";
        let pyspark = first_line_of(Command::new("python3").current_dir("/").args(["-c", script]));
        let fetched = cache::entry("spark", &digest([POM]))?;
        Ok(pyspark
            .map(PathBuf::from)
            .into_iter()
            .chain([fetched])
            .find_map(|home| Self::in_folder(home.join("jars"))))
    }

    pub fn maven() -> Result<Tool> {
        Tool::find(
            "mvn",
            "there is no Spark either. Set SPARK_HOME, run `pip install pyspark`, or install Maven",
        )
    }

    /// Downloads Spark into the cache, from the repositories that Maven is set up with.
    pub fn fetch(maven: &Tool) -> Result<Self> {
        let home = cache::get_or_build("spark", &digest([POM]), |home| {
            cache::unpack(home, [("pom.xml", POM)])?;
            let fetch = maven
                .run(|mvn| mvn.current_dir(home).args(["-B", "-q", COPY_JARS, "-DoutputDirectory=jars"]))?;
            fetch.map_err(|log| {
                let cause = log.lines().find(|line| line.contains("ERROR")).unwrap_or(&log);
                Error::Unavailable(format!("Maven could not fetch Spark; set SPARK_HOME instead. {cause}"))
            })
        })?;
        Self::in_folder(home.join("jars"))
            .ok_or_else(|| Error::Unavailable(format!("{} is damaged; delete it", home.display())))
    }

    fn in_folder(jars: PathBuf) -> Option<Self> {
        let version_of =
            |name: String| Some(name.strip_prefix("spark-catalyst_2.13-")?.strip_suffix(".jar")?.to_owned());
        let mut names =
            fs::read_dir(&jars).ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        let version = names.find_map(version_of).filter(|version| version.starts_with(SPARK_MAJOR))?;
        Some(Self { jars: std::path::absolute(jars).ok()?, version })
    }
}

pub struct Install {
    pub jdk: Jdk,
    pub spark: Spark,
}

impl Install {
    /// Spark's jars, then `others`.
    pub(crate) fn classpath(&self, others: &[PathBuf]) -> Result<OsString> {
        std::env::join_paths(std::iter::once(&self.spark.jars.join("*")).chain(others))
            .map_err(|_| Error::Usage("a path on the classpath has a `:` in it; move or rename it".into()))
    }

    /// The classpath of an original: the classes of its sources, if it has any, and then its jars.
    pub fn classpath_with(&self, sources: &[(PathBuf, String)], jars: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let classes = (!sources.is_empty()).then(|| self.compile(sources, jars)).transpose()?;
        Ok(classes.into_iter().chain(jars.iter().cloned()).collect())
    }

    /// Compiles sources, given as (file, text), and returns the cached folder of classes.
    pub(crate) fn compile(&self, sources: &[(PathBuf, String)], classpath: &[PathBuf]) -> Result<PathBuf> {
        let name = |file: &Path| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut inputs = vec![self.jdk.version.clone(), self.spark.version.clone()];
        inputs.extend(sources.iter().flat_map(|(file, text)| [name(file), text.clone()]));
        inputs.extend(classpath.iter().map(|entry| digest_tree(entry)).collect::<Result<Vec<_>>>()?);
        let folder = cache::get_or_build("classes", &digest(inputs), |folder| {
            let copies: Vec<_> = sources.iter().map(|(file, _)| format!("src/{}", name(file))).collect();
            cache::unpack(
                folder,
                copies.iter().zip(sources).map(|(copy, (_, text))| (copy.as_str(), text.as_str())),
            )?;
            let classpath = self.classpath(classpath)?;
            let options = ["-J-XX:TieredStopAtLevel=1", "-encoding", "UTF-8", "-g", "-proc:none", "-nowarn"];
            let compiled = self.jdk.javac.run(|javac| {
                javac.current_dir(folder).args(options).arg("-cp").arg(classpath);
                javac.args(["-sourcepath", "src", "-d", "classes"]).args(&copies)
            })?;
            compiled.map_err(|log| {
                let originals =
                    || copies.iter().zip(sources).map(|(copy, (file, _))| (format!("{copy}:"), file));
                let first_named = originals().min_by_key(|(copy, _)| log.find(copy).unwrap_or(usize::MAX));
                let file = first_named.map(|(_, file)| file.clone()).unwrap_or_default();
                let mut log = originals()
                    .fold(log, |log, (copy, file)| log.replace(&copy, &format!("{}:", file.display())));
                if log.contains("does not exist") || log.contains("cannot find symbol") {
                    log.push_str("Give helper sources as more files, and jars with --classpath.");
                }
                Error::Compile { file, log }
            })
        })?;
        Ok(folder.join("classes"))
    }
}
