//! Compiles Java and Scala against Spark, into the cache.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

use udftwin_host::{Error, Result, cache, digest, digest_tree};

use crate::{Install, Jdk};

/// What a bundle has with it, so that its original runs with no compiler and no download but Spark.
#[derive(Clone)]
pub struct Carried {
    pub tools: PathBuf,
    /// It has a folder for each of [`Install::compiled_so_far`].
    pub classes: PathBuf,
    /// What those were compiled with.
    pub jdk: u32,
    pub spark: String,
}

/// A compiler's run is too short for the optimising JIT to pay off.
const QUICK_START: [&str; 2] = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];

impl Install {
    /// Compiles sources, given as (file, text), and returns the cached folder of classes.
    pub fn compile(&self, sources: &[(PathBuf, String)], classpath: &[PathBuf]) -> Result<PathBuf> {
        let name = |file: &Path| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut inputs: Vec<_> = sources.iter().flat_map(|(file, text)| [name(file), text.clone()]).collect();
        inputs.extend(classpath.iter().map(|entry| digest_tree(entry)).collect::<Result<Vec<_>>>()?);
        let key = digest(inputs);
        if let Some(classes) = self.carried_classes(&key)? {
            return Ok(classes);
        }
        let with_tools = digest([&self.jdk.version, &self.spark.version, &self.spark.scala, &key]);
        let folder = cache::get_or_build("classes", &with_tools, |folder| {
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
        self.compiled.lock().unwrap_or_else(PoisonError::into_inner).insert(key, folder.join("classes"));
        Ok(folder.join("classes"))
    }

    /// Each folder of classes that it has given out, under a hash of their sources.
    pub fn compiled_so_far(&self) -> BTreeMap<String, PathBuf> {
        self.compiled.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Spark's internals change between its versions, so classes made for another are a last resort.
    fn carried_classes(&self, key: &str) -> Result<Option<PathBuf>> {
        let Some(carried) = &self.carried else { return Ok(None) };
        let (classes, can_compile) = (carried.classes.join(key), self.jdk.javac.is_some());
        if self.jdk.major < carried.jdk && !can_compile {
            return Err(Error::Unavailable(format!(
                "its classes are for Java {}, and here is Java {} with no javac; pack it on this version",
                carried.jdk, self.jdk.major
            )));
        }
        let fits = self.jdk.major >= carried.jdk && (self.spark.version == carried.spark || !can_compile);
        Ok(Some(classes).filter(|classes| fits && classes.is_dir()))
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
        self.jdk.javac.as_ref().ok_or_else(Jdk::no_javac)?.run(|javac| {
            javac
                .current_dir(folder)
                .args(QUICK_START.map(|option| format!("-J{option}")))
                .arg("-cp")
                .arg(&classpath);
            javac.args(options).args(["-g", "-proc:none", "-sourcepath", "src"]).args(java_files)
        })
    }
}
