//! `SHA256SUMS`, as `sha256sum` writes it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;

use udftwin_host::{Error, Result, digest_bytes, digest_file, list_folder, read_text};

use crate::{CONFIG, ENTRIES, KERNEL, MANIFEST, SOURCES, SPEC, VERDICT};

pub const FILE: &str = "SHA256SUMS";

/// By each file's name within the bundle.
#[derive(Default, PartialEq)]
pub struct Checksums(BTreeMap<String, String>);

/// File managers and Hadoop leave such files behind.
pub fn is_litter(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    name == ".DS_Store" || name.starts_with("._") || name.starts_with('.') && name.ends_with(".crc")
}

/// Each file at or under `path`, by the name that it has if `path` has this one.
pub fn walk(path: &Path, name: &str, visit: &mut dyn FnMut(&Path, &str) -> Result<()>) -> Result<()> {
    if !path.is_dir() {
        return visit(path, name);
    }
    for entry in list_folder(path)?.iter().filter(|entry| !is_litter(entry)) {
        let part =
            entry.file_name().unwrap_or_default().to_str().filter(|part| !part.contains(char::is_control));
        let part = part.ok_or_else(|| Error::in_file(entry, "a bundle cannot hold a file of this name"))?;
        walk(entry, &format!("{name}/{part}"), visit)?;
    }
    Ok(())
}

impl Checksums {
    pub fn of(folder: &Path) -> Result<Self> {
        let mut sums = BTreeMap::new();
        for entry in ENTRIES.into_iter().filter(|entry| folder.join(entry).exists()) {
            walk(&folder.join(entry), entry, &mut |file, name| {
                // Git may change the line endings of these, and that changes nothing that is read from them.
                let is_text =
                    [MANIFEST, VERDICT, CONFIG, SPEC, KERNEL].contains(&name) || name.starts_with(SOURCES);
                let sum =
                    if is_text { digest_bytes(read_text(file)?.as_bytes()) } else { digest_file(file)? };
                sums.insert(name.to_owned(), sum);
                Ok(())
            })?;
        }
        Ok(Self(sums))
    }

    /// With no list, or past a damaged line, files count as changed.
    pub fn recorded(folder: &Path) -> Result<Self> {
        let file = folder.join(FILE);
        let text = if file.exists() { read_text(&file)? } else { String::new() };
        let entries = text.lines().filter_map(|line| line.split_once("  "));
        Ok(Self(entries.map(|(sum, name)| (name.to_owned(), sum.to_owned())).collect()))
    }

    pub fn get(&self, name: &str) -> Option<&String> {
        self.0.get(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The files that were edited, added or removed.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let names: BTreeSet<_> = self.names().chain(other.names()).collect();
        names.into_iter().filter(|name| self.get(name) != other.get(name)).map(String::from).collect()
    }
}

impl fmt::Display for Checksums {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(name, sum)| writeln!(f, "{sum}  {name}"))
    }
}
