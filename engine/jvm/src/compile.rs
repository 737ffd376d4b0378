//! Compiles Java and Scala against Spark, into the cache.

use std::path::{Path, PathBuf};

use udftwin_host::{Error, Result, cache, digest, digest_tree};

use crate::Install;

/// A compiler's run is too short for the optimising JIT to pay off.
const QUICK_START: [&str; 2] = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];

impl Install {
    /// Compiles sources, given as (file, text), and returns the cached folder of classes.
    pub fn compile(&self, sources: &[(PathBuf, String)], classpath: &[PathBuf]) -> Result<PathBuf> {
        let name = |file: &Path| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut inputs = vec![self.jdk.version.clone(), self.spark.version.clone(), self.spark.scala.clone()];
        inputs.extend(sources.iter().flat_map(|(file, text)| [name(file), text.clone()]));
        inputs.extend(classpath.iter().map(|entry| digest_tree(entry)).collect::<Result<Vec<_>>>()?);
        let folder = cache::get_or_build("classes", &digest(inputs), |folder| {
            let copies: Vec<_> = sources.iter().map(|(file, _)| format!("src/{}", name(file))).collect();
            cache::unpack(
                folder,
                copies.iter().zip(sources).map(|(copy, (_, text))| (copy.as_str(), text.as_str())),
            )?;
            self.run_compilers(folder, &copies, classpath)?.map_err(|log| {
                let originals =
                    || copies.iter().zip(sources).map(|(copy, (file, _))| (format!("{copy}:"), file));
                let first_named = originals().min_by_key(|(copy, _)| log.find(copy).unwrap_or(usize::MAX));
                let file = first_named.map(|(_, file)| file.clone()).unwrap_or_default();
                let mut log = originals()
                    .fold(log, |log, (copy, file)| log.replace(&copy, &format!("{}:", file.display())));
                let lacks =
                    ["does not exist", "cannot find symbol", "not found: ", "is not a member of package"];
                if lacks.iter().any(|symptom| log.contains(symptom)) {
                    log.push_str("Give helper sources as more files, and jars with --classpath.");
                }
                Error::Compile { file, log }
            })
        })?;
        Ok(folder.join("classes"))
    }

    /// Scala's compiler goes first, since it can read Java sources.
    fn run_compilers(
        &self,
        folder: &Path,
        files: &[String],
        classpath: &[PathBuf],
    ) -> Result<Result<(), String>> {
        let classes = folder.join("classes");
        std::fs::create_dir(&classes).map_err(Error::io(&classes))?;
        let classpath = self.classpath(&[classpath, &[classes]].concat())?;
        let java_files: Vec<_> = files.iter().filter(|file| file.ends_with(".java")).collect();
        let options = ["-encoding", "UTF-8", "-nowarn", "-d", "classes"];
        if java_files.len() < files.len() {
            let compiled = self.jdk.java.run(|java| {
                java.current_dir(folder)
                    .args(QUICK_START)
                    .args(["-Xss16m", "-Dfile.encoding=UTF-8", "-cp"])
                    .arg(&classpath);
                java.args(["scala.tools.nsc.Main", "-usejavacp"]).args(options).args(files)
            })?;
            if compiled.is_err() || java_files.is_empty() {
                return Ok(compiled);
            }
        }
        self.jdk.javac.run(|javac| {
            javac
                .current_dir(folder)
                .args(QUICK_START.map(|option| format!("-J{option}")))
                .arg("-cp")
                .arg(&classpath);
            javac.args(options).args(["-g", "-proc:none", "-sourcepath", "src"]).args(java_files)
        })
    }
}
