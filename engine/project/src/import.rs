//! Brings an original into a UDF's folder.

use std::path::{Component, Path, PathBuf};

use udftwin_host::{Error, Result, digest, list_folder, read_text, write_atomically};

use crate::{OriginalConfig, Project, Udf};

/// An original's files, read but not yet written anywhere.
#[derive(Default)]
pub struct Import {
    /// Each source's path and text.
    pub sources: Vec<(PathBuf, String)>,
    /// The user's own jars, and the libraries. These are absolute paths, and are not copied.
    pub jars: Vec<PathBuf>,
    pub classpath: Vec<PathBuf>,
}

/// `path` as seen from `folder`, made absolute without a look at the disk, where the folder may not be yet.
pub(crate) fn resolve(folder: &Path, path: &Path) -> Result<PathBuf> {
    let joined = std::path::absolute(folder.join(path)).map_err(Error::io(path))?;
    let mut plain = PathBuf::new();
    for component in joined.components() {
        match component {
            Component::ParentDir => _ = plain.pop(),
            _ => plain.push(component),
        }
    }
    Ok(plain)
}

/// Java's syntax: entries between colons, where `dir/*` is every jar in `dir`.
pub fn expand_classpath(project: &Project, classpath: &str) -> Result<Vec<PathBuf>> {
    let mut entries = Vec::new();
    for entry in std::env::split_paths(classpath).filter(|entry| !entry.as_os_str().is_empty()) {
        let entry = resolve(Path::new(""), &project.resolve(entry))?;
        match entry.parent() {
            Some(folder) if entry.ends_with("*") => {
                let is_jar = |file: &PathBuf| {
                    file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("jar"))
                };
                entries.extend(list_folder(folder)?.into_iter().filter(is_jar));
            }
            _ if entry.exists() => entries.push(entry),
            _ => return Err(Error::in_file(&entry, "this entry of --classpath does not exist")),
        }
    }
    Ok(entries)
}

impl Import {
    /// Reads `.java` and `.scala` files, and takes jars and folders of classes as they are.
    pub fn of_files(files: &[PathBuf]) -> Result<Self> {
        let mut import = Self::default();
        for file in files {
            std::fs::metadata(file).map_err(Error::io(file))?;
            match file.extension().and_then(|ending| ending.to_str()) {
                Some("java" | "scala") => {
                    if let Some((twin, _)) =
                        import.sources.iter().find(|(other, _)| other.file_name() == file.file_name())
                    {
                        return Err(Error::in_file(
                            file,
                            format!("it has the same name as {}; give a jar instead", twin.display()),
                        ));
                    }
                    import.sources.push((file.clone(), read_text(file)?));
                }
                ending if ending == Some("jar") || file.is_dir() => {
                    import.jars.push(resolve(Path::new(""), file)?)
                }
                _ => {
                    return Err(Error::in_file(
                        file,
                        "expected a .java or .scala file, a .jar or a folder of classes",
                    ));
                }
            }
        }
        Ok(import)
    }

    /// What a UDF has now, with each source that was edited at its origin taken from there.
    pub fn of_udf(udf: &Udf, original: &OriginalConfig) -> Result<Self> {
        let mut import = original.files(&udf.folder)?;
        for origin in original.edited_origins(&udf.folder)? {
            if let Some(copy) =
                import.sources.iter_mut().find(|(copy, _)| copy.file_name() == origin.file_name())
            {
                *copy = (origin.clone(), read_text(&origin)?);
            }
        }
        Ok(import)
    }

    /// Makes `original` name these files, as they will be in `folder`.
    pub fn describe_in(&self, original: &mut OriginalConfig, folder: &Path) -> Result<()> {
        let folder = resolve(folder, Path::new(""))?;
        let relative = |path: &Path| {
            let path = resolve(Path::new(""), path)?;
            Ok(pathdiff::diff_paths(&path, &folder).unwrap_or(path))
        };
        original.jars = self.jars.iter().map(|entry| relative(entry)).collect::<Result<_>>()?;
        original.classpath = self.classpath.iter().map(|entry| relative(entry)).collect::<Result<_>>()?;
        let listed = std::mem::take(&mut original.sources);
        for (file, text) in &self.sources {
            let (origin, name) = (relative(file)?, PathBuf::from(file.file_name().unwrap_or_default()));
            if listed.contains(&origin) || origin == name {
                original.sources.push(origin);
            } else {
                original.copied_from.retain(|earlier, _| earlier.file_name() != file.file_name());
                original.copied_from.insert(origin, digest([text]));
                original.sources.push(name);
            }
        }
        original
            .copied_from
            .retain(|origin, _| original.sources.iter().any(|copy| copy.file_name() == origin.file_name()));
        Ok(())
    }

    /// Writes the copies of the sources and `udf.toml`. `old` is what the folder held before.
    pub fn write(&self, udf: &Udf, old: Option<&Udf>) -> Result<()> {
        let copies = udf
            .config
            .original
            .iter()
            .flat_map(|original| &original.sources)
            .map(|copy| udf.folder.join(copy));
        let as_copied = old.and_then(|old| old.config.original.as_ref()).map(|old| &old.copied_from);
        let mut outdated = Vec::new();
        for (copy, (origin, text)) in copies.zip(&self.sources) {
            match copy.exists().then(|| read_text(&copy)).transpose()? {
                Some(held) if held == *text => {}
                Some(held)
                    if !as_copied
                        .is_some_and(|hashes| hashes.values().any(|hash| *hash == digest([&held]))) =>
                {
                    let message = format!(
                        "it has edits that {} lacks; make them the same, or delete it",
                        origin.display()
                    );
                    return Err(Error::in_file(&copy, message));
                }
                _ => outdated.push((copy, text)),
            }
        }
        outdated.into_iter().try_for_each(|(copy, text)| write_atomically(&copy, text))?;
        let old_text = old.map(|old| read_text(&old.config_file())).transpose()?;
        write_atomically(
            &udf.config_file(),
            udf.config.to_text(old_text.as_deref().zip(old.map(|old| &old.config))),
        )
    }
}
