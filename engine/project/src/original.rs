//! The files that make up an original, and whether they have changed.

use std::path::{Path, PathBuf};

use udftwin_host::{Error, Result, digest, digest_tree, read_text};

use crate::{Import, OriginalConfig};

impl OriginalConfig {
    /// Each source's path and text.
    fn read_sources(&self, folder: &Path) -> Result<Vec<(PathBuf, String)>> {
        self.sources
            .iter()
            .map(|source| folder.join(source))
            .map(|file| Ok((file.clone(), read_text(&file)?)))
            .collect()
    }

    /// Its files as they are in the UDF's folder.
    pub fn files(&self, folder: &Path) -> Result<Import> {
        let find = |entry: &PathBuf| {
            let path = crate::import::resolve(folder, entry)?;
            let missing = "this part of the original is missing; build it, or run `udftwin gen` again";
            if path.exists() { Ok(path) } else { Err(Error::in_file(&path, missing)) }
        };
        let find_all = |entries: &[PathBuf]| entries.iter().map(find).collect::<Result<_>>();
        Ok(Import {
            sources: self.read_sources(folder)?,
            jars: find_all(&self.jars)?,
            classpath: find_all(&self.classpath)?,
        })
    }

    /// Covers the selector, the values given, the sources and the jars, but not where those are.
    pub fn hash(&self, files: &Import) -> Result<String> {
        let mut texts: Vec<_> = files.sources.iter().map(|(_, text)| text.clone()).collect();
        texts.sort();
        let jars = files
            .jars
            .iter()
            .chain(&files.classpath)
            .map(|jar| digest_tree(jar))
            .collect::<Result<Vec<_>>>()?;
        let given = self.with.iter().flat_map(|(name, value)| [name.clone(), value.clone()]);
        Ok(digest(
            [self.udf.clone(), self.java8_api.to_string(), digest(texts), digest(jars)]
                .into_iter()
                .chain(given),
        ))
    }

    /// The files that sources were copied from, and that have been edited since.
    pub fn edited_origins(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut edited = Vec::new();
        for (origin, hash) in &self.copied_from {
            let origin = crate::import::resolve(folder, origin)?;
            // Where the project has been moved away from them, the copies are the original.
            if origin.is_file() && digest([read_text(&origin)?]) != *hash {
                edited.push(origin);
            }
        }
        Ok(edited)
    }
}
