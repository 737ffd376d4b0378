//! Downloads jars into the cache, from the repositories that the user's Maven is set up with.

use std::path::{Path, PathBuf};

use udftwin_host::{Error, Result, Tool, cache, digest};

const POM: &str = include_str!("../templates/pom.xml.in");
const COPY_JARS: &str = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies";

/// Artifacts, each as `group:name:version`.
pub struct Jars {
    pub what: &'static str,
    pub artifacts: &'static [&'static str],
    pub with_dependencies: bool,
    /// The variable that names a folder to use in their place.
    pub variable: &'static str,
}

impl Jars {
    /// Where they are, or will be.
    pub fn folder(&self) -> Result<PathBuf> {
        Ok(cache::entry("jars", &digest(self.artifacts))?.join("jars"))
    }

    pub fn fetch_with_maven(&self, maven: &Tool) -> Result<PathBuf> {
        let dependency = |artifact: &&str| {
            let parts = ["groupId", "artifactId", "version"].into_iter().zip(artifact.split(':'));
            format!(
                "<dependency>{}</dependency>",
                parts.map(|(tag, part)| format!("<{tag}>{part}</{tag}>")).collect::<String>()
            )
        };
        let pom = POM.replace("$DEPENDENCIES", &self.artifacts.iter().map(dependency).collect::<String>());
        self.fetch(|home| {
            cache::unpack(home, [("pom.xml", pom.as_str())])?;
            let exclude = format!("-DexcludeTransitive={}", !self.with_dependencies);
            maven.run(|mvn| {
                mvn.current_dir(home).args(["-B", "-q", COPY_JARS, "-DoutputDirectory=jars", &exclude])
            })
        })
    }

    /// Spark brings Ivy, for its own `--packages`.
    pub fn fetch_with_ivy(&self, java: &Tool, spark_jars: &Path) -> Result<PathBuf> {
        self.fetch(|home| {
            for artifact in self.artifacts {
                let fetched = java.run(|java| {
                    java.current_dir(home).arg("-cp").arg(spark_jars.join("*")).arg("org.apache.ivy.Main");
                    java.args([
                        "-cache",
                        "ivy",
                        "-confs",
                        "master",
                        "-retrieve",
                        "jars/[artifact]-[revision].[ext]",
                    ]);
                    java.arg("-dependency").args(artifact.split(':'))
                })?;
                if fetched.is_err() {
                    return Ok(fetched);
                }
            }
            Ok(Ok(()))
        })
    }

    fn fetch(&self, download: impl FnOnce(&Path) -> Result<Result<(), String>>) -> Result<PathBuf> {
        cache::get_or_build("jars", &digest(self.artifacts), |home| {
            download(home)?.map_err(|log| {
                let cause = log.lines().find(|line| line.contains("ERROR") || line.contains("not found"));
                let (what, variable, cause) = (self.what, self.variable, cause.unwrap_or(&log).trim());
                Error::Unavailable(format!("{what} could not be fetched; set {variable} instead. {cause}"))
            })
        })?;
        self.folder()
    }
}
