//! Brings a project's folder up to date without losing an edit.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path};

use udftwin_host::{Error, Result, digest, read_text, write_atomically};

use crate::Files;

/// The hash of each file as it was last exported.
const MANIFEST: &str = ".udftwin-export";

/// Returns the edited files that it left as they are.
pub fn update(folder: &Path, files: &Files) -> Result<Vec<String>> {
    let manifest = folder.join(MANIFEST);
    let earlier = if manifest.exists() { read_text(&manifest)? } else { String::new() };
    let is_inside =
        |path: &str| Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    let lines = earlier.lines().filter_map(|line| line.split_once(' '));
    let earlier: BTreeMap<_, _> =
        lines.map(|(hash, path)| (path, hash)).filter(|(path, _)| is_inside(path)).collect();
    let hashes: BTreeMap<_, _> = files.iter().map(|(path, bytes)| (path.as_str(), hash(bytes))).collect();

    let (mut outdated, mut kept, mut conflicts) = (Vec::new(), Vec::new(), Vec::new());
    for path in hashes.keys().chain(earlier.keys().filter(|path| !hashes.contains_key(*path))).copied() {
        let file = folder.join(path);
        let held = file.exists().then(|| fs::read(&file)).transpose().map_err(Error::io(&file))?;
        let held = held.map(|bytes| hash(&bytes));
        let (held, old, new) =
            (held.as_deref(), earlier.get(path).copied(), hashes.get(path).map(String::as_str));
        match held {
            _ if held == new => {}
            None => outdated.push(path),
            _ if held == old => outdated.push(path),
            _ if new == old => kept.push(path.to_owned()),
            _ => conflicts.push(path),
        }
    }
    if !conflicts.is_empty() {
        let message = format!(
            "the export would overwrite your edits to {}; move or delete what you edited, and export again",
            conflicts.join(", ")
        );
        return Err(Error::in_file(folder, message));
    }
    for path in outdated {
        let file = folder.join(path);
        match files.get(path) {
            Some(bytes) => write_atomically(&file, bytes)?,
            None => fs::remove_file(&file).map_err(Error::io(&file))?,
        }
    }
    write_atomically(
        &manifest,
        hashes.iter().map(|(path, hash)| format!("{hash} {path}\n")).collect::<String>(),
    )?;
    Ok(kept)
}

/// Git may check text out with CRLF, which is no edit.
fn hash(bytes: &[u8]) -> String {
    str::from_utf8(bytes).map_or_else(|_| digest([bytes]), |text| digest([text.replace("\r\n", "\n")]))
}
