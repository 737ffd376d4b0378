//! A class data archive of Spark, which halves the time that a JVM takes to its first row.

use std::path::{Path, PathBuf};

use udftwin_host::{Result, cache, digest, list_folder};
use udftwin_values::{Arguments, Path as _, Signature, Type, Value, batch_from_rows};

use crate::{Install, Jvm, Settings};

const FILE: &str = "classes.jsa";

impl Install {
    /// The option that gives a worker the archive, which is first built if need be. If that fails, the worker
    /// only starts more slowly.
    pub(crate) fn archive_option(&self) -> Result<Option<String>> {
        if let Some(list) = &self.class_list {
            return Ok(Some(format!("-XX:DumpLoadedClassList={}", list.display())));
        }
        // Each of a cluster's hosts would spend half a minute to save a few seconds.
        if self.carried.is_some() {
            return Ok(None);
        }
        // The JVM ignores an archive of another build of itself, or of jars whose size or time has changed.
        let stamp = |file: &PathBuf| {
            let facts = file.metadata().map(|facts| (facts.len(), facts.modified().ok()));
            format!("{file:?} {:?}", facts.ok())
        };
        let files = [list_folder(&self.spark.jars)?, self.first_jars()?, vec![self.jdk.java.path().into()]];
        let key = digest(files.iter().flatten().map(stamp).chain([self.jdk.version.clone()]));
        let folder = cache::get_or_build("class-archive", &key, |folder| {
            if self.dump(folder).is_none() {
                let _ = std::fs::remove_file(folder.join(FILE));
            }
            Ok(())
        });
        let archive = folder.ok().map(|folder| folder.join(FILE)).filter(|file| file.exists());
        Ok(archive.map(|file| format!("-XX:SharedArchiveFile={}", file.display())))
    }

    fn dump(&self, folder: &Path) -> Option<()> {
        let list = folder.join("classes.lst");
        let listing = Self { class_list: Some(list.clone()), ..self.clone() };
        let mut java = listing.java();
        listing.run_a_row()?;
        java.arg("-Xshare:dump").arg(format!("-XX:SharedClassListFile={}", list.display()));
        java.arg(format!("-XX:SharedArchiveFile={}", folder.join(FILE).display()));
        java.arg("-cp").arg(self.worker_classpath(&[]).ok()?).output().ok()?.status.success().then_some(())
    }

    /// It loads the analyzer, the code generator and Arrow.
    fn run_a_row(self) -> Option<()> {
        let signature = Signature { args: "text STRING".parse().ok()?, returns: Type::String };
        let (timezone, locale) = ("UTC".into(), "en-US".into());
        let settings = Settings { timezone, locale, ansi: true, java8_api: false, allow_effects: false };
        let jvm = Jvm::new(self);
        jvm.warm_up().ok()?;
        let rows = batch_from_rows(&signature.args, &[vec![Value::Text("a".into())]]);
        jvm.sql("trim(text)", &settings, &signature).ok()?.run(&Arguments::from(&rows)).ok().map(drop)
    }
}
