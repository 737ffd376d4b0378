//! The files that make up an original, and whether they have changed.

use std::path::{Path, PathBuf};

use udftwin_host::{Error, Result, digest, digest_tree, read_text};

use crate::OriginalConfig;

impl OriginalConfig {
    /// Each source's path and text.
    pub fn read_sources(&self, folder: &Path) -> Result<Vec<(PathBuf, String)>> {
        self.sources
            .iter()
            .map(|source| folder.join(source))
            .map(|file| Ok((file.clone(), read_text(&file)?)))
            .collect()
    }

    pub fn jars(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let jar = |entry: &PathBuf| {
            let path = crate::import::resolve(folder, entry)?;
            let missing = || {
                Error::in_file(
                    &path,
                    "this part of the original is missing; build it, or run `udftwin gen` again",
                )
            };
            if path.exists() { Ok(path.clone()) } else { Err(missing()) }
        };
        self.classpath.iter().map(jar).collect()
    }

    /// Covers the class, its sources and its jars, but not where they are.
    pub fn hash(&self, sources: &[(PathBuf, String)], jars: &[PathBuf]) -> Result<String> {
        let mut texts: Vec<_> = sources.iter().map(|(_, text)| text.clone()).collect();
        texts.sort();
        let jars = jars.iter().map(|jar| digest_tree(jar)).collect::<Result<Vec<_>>>()?;
        Ok(digest([self.class.clone(), self.java8_api.to_string(), digest(texts), digest(jars)]))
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
