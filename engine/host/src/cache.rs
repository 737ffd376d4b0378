//! Build products, keyed by a hash of all that went into them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Error, Result};

/// `UDFTWIN_CACHE`, or `udftwin` in the user's cache folder.
pub fn root() -> Result<PathBuf> {
    let root = std::env::var_os("UDFTWIN_CACHE")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::cache_dir()?.join("udftwin")))
        .ok_or_else(|| Error::Unavailable("there is no cache folder; set UDFTWIN_CACHE to one".into()))?;
    std::path::absolute(&root).map_err(Error::io(&root))
}

/// Where the product with this key is, or would be.
pub fn entry(kind: &str, key: &str) -> Result<PathBuf> {
    Ok(root()?.join(kind).join(key))
}

/// Returns the folder for `key`, first calling `build` to fill it unless it is there already.
/// A failed or interrupted build leaves no entry.
pub fn get_or_build(kind: &str, key: &str, build: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let folder = entry(kind, key)?;
    if folder.is_dir() {
        return Ok(folder);
    }
    let parent = root()?.join(kind);
    fs::create_dir_all(&parent).map_err(Error::io(&parent))?;
    let staging = tempfile::tempdir_in(&parent).map_err(Error::io(&parent))?;
    build(staging.path())?;
    match fs::rename(staging.path(), &folder) {
        // Another process may have finished the same build first.
        Err(error) if !folder.is_dir() => Err(Error::io(&folder)(error)),
        _ => Ok(folder),
    }
}

/// Writes `files`, given as (relative path, text), below `folder`.
pub fn unpack<'a>(folder: &Path, files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<()> {
    files.into_iter().try_for_each(|(name, text)| crate::write_atomically(&folder.join(name), text))
}
