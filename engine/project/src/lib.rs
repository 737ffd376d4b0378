//! A project's folders, each UDF's `udf.toml`, and the hash that ties a spec to its original.
//! It runs nothing.

mod config;
mod import;
mod original;

use std::path::{Path, PathBuf};

pub use config::{Config, CoverageConfig, OriginalConfig};
pub use import::{Import, expand_classpath};
use udftwin_host::{Error, Result, list_folder, read_text};

/// A folder with `udfs/` and `specs/`.
#[derive(Clone, Debug)]
pub struct Project {
    root: PathBuf,
}

/// One folder of `udfs/`.
#[derive(Clone, Debug)]
pub struct Udf {
    pub name: String,
    pub folder: PathBuf,
    pub config: Config,
    /// Its files by name, where they are in the binary and not in `folder`.
    embedded: Option<&'static [(&'static str, &'static str)]>,
}

impl Project {
    /// `root` may be empty, for the current folder. It is kept as given, so that messages stay short.
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    /// A path that the user gave, as seen from the project's folder.
    pub fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        self.root.join(path)
    }

    pub fn folder_of(&self, name: &str) -> PathBuf {
        self.root.join("udfs").join(name)
    }

    pub fn spec_file(&self, name: &str) -> PathBuf {
        self.root.join("specs").join(format!("{name}.feature"))
    }

    pub fn records_file(&self) -> PathBuf {
        self.root.join("specs").join("records.toml")
    }

    pub fn has(&self, name: &str) -> bool {
        is_name(name) && self.folder_of(name).join(config::FILE).is_file()
    }

    /// In order.
    pub fn names_if_any(&self) -> Result<Vec<String>> {
        let udfs = self.root.join("udfs");
        let folders = if udfs.is_dir() { list_folder(&udfs)? } else { Vec::new() };
        let with_config = folders.iter().filter(|folder| folder.join(config::FILE).is_file());
        Ok(with_config.filter_map(|folder| Some(folder.file_name()?.to_str()?.to_owned())).collect())
    }

    /// In order. Fails if there are none.
    pub fn names(&self) -> Result<Vec<String>> {
        let names = self.names_if_any()?;
        if names.is_empty() {
            let message = format!(
                "there is no UDF in {}; start with `udftwin gen MyUdf.java`, or give -C DIR",
                self.root.join("udfs").display()
            );
            return Err(Error::Usage(message));
        }
        Ok(names)
    }

    pub fn udf(&self, name: &str) -> Result<Udf> {
        check_name(name)?;
        if !self.has(name) {
            return Err(Error::Usage(format!(
                "there is no UDF `{name}`; the project has {}",
                self.names()?.join(", ")
            )));
        }
        Udf::in_folder(name, self.folder_of(name))
    }
}

impl Udf {
    pub fn new(name: &str, folder: PathBuf, config: Config) -> Self {
        Self { name: name.into(), folder, config, embedded: None }
    }

    pub fn in_folder(name: &str, folder: PathBuf) -> Result<Self> {
        let file = folder.join(config::FILE);
        Ok(Self::new(name, folder, Config::parse(&file, &read_text(&file)?)?))
    }

    /// One of these files alone, which has no original.
    pub fn embedded(name: &str, files: &'static [(&'static str, &'static str)]) -> Result<Self> {
        let folder = Project::at("").folder_of(name);
        let text = files.iter().find(|(file, _)| *file == config::FILE).map_or("", |(_, text)| text);
        let mut config = Config::parse(&folder.join(config::FILE), text)?;
        config.original = None;
        Ok(Self { embedded: Some(files), ..Self::new(name, folder, config) })
    }

    pub fn has(&self, file: &Path) -> bool {
        if self.embedded.is_some() { self.read(file).is_ok() } else { file.exists() }
    }

    pub fn read(&self, file: &Path) -> Result<String> {
        let Some(files) = self.embedded else { return read_text(file) };
        let text = files.iter().find(|(name, _)| file.ends_with(name)).map(|(_, text)| (*text).to_owned());
        text.ok_or_else(|| Error::in_file(file, "there is no such file"))
    }

    pub fn config_file(&self) -> PathBuf {
        self.folder.join(config::FILE)
    }

    pub fn cpu_file(&self) -> PathBuf {
        self.folder.join("cpu.rs")
    }

    pub fn kernel_file(&self) -> PathBuf {
        self.folder.join("kernel.cu")
    }
}

fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// A name is a folder, a file and a SQL function, so it must be plain.
pub fn check_name(name: &str) -> Result<()> {
    let message =
        || format!("`{name}` cannot name a UDF; use letters, digits and `_`, starting with a letter");
    if is_name(name) { Ok(()) } else { Err(Error::Usage(message())) }
}

/// `com.acme.URLDecode` gives `url_decode`, and `new GeoHash(4)` gives `geo_hash`.
pub fn default_name(udf: &str) -> String {
    let called = udf.split(['(', '{', '<']).next().unwrap_or_default().trim_end_matches([' ', '_']);
    let chars: Vec<char> = called
        .rsplit(['.', '$', ' '])
        .find(|part| part.starts_with(|c: char| !c.is_numeric()))
        .unwrap_or(udf)
        .replace('-', "_")
        .chars()
        .collect();
    let mut name = String::new();
    for (at, c) in chars.iter().enumerate() {
        let after_word = at > 0 && (chars[at - 1].is_lowercase() || chars[at - 1].is_numeric());
        let ends_acronym = at > 0
            && chars[at - 1].is_uppercase()
            && chars.get(at + 1).is_some_and(|next| next.is_lowercase());
        if c.is_uppercase() && (after_word || ends_acronym) {
            name.push('_');
        }
        name.extend(c.to_lowercase());
    }
    name
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_udf_gives_its_name_in_snake_case() {
        let classes = [
            "com.acme.URLDecode",
            "Ipv4ToLong",
            "a.Udfs$CleanUDF",
            "a.Udfs$1",
            "new a.GeoHash(4.5)",
            "Udfs.tidyUp _",
        ];
        assert_eq!(
            classes.map(super::default_name),
            ["url_decode", "ipv4_to_long", "clean_udf", "udfs", "geo_hash", "tidy_up"]
        );
    }
}
