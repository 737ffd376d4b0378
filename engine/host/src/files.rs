use std::fs::{self, File, Permissions};
use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use crate::{Error, Result};

const MAX_TEXT_BYTES: u64 = 256 << 20;

/// Reads UTF-8 text without its byte order mark or CRs, so that neither changes a hash or a parse.
pub fn read_text(path: &Path) -> Result<String> {
    if fs::metadata(path).is_ok_and(|file| file.len() > MAX_TEXT_BYTES) {
        return Err(Error::in_file(path, "this is over 256 MiB, which is the limit for a spec or a source"));
    }
    let text = fs::read_to_string(path).map_err(|error| match error.kind() {
        io::ErrorKind::InvalidData => Error::in_file(path, "this is not UTF-8 text; save it as UTF-8"),
        _ => Error::io(path)(error),
    })?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}

/// Parses a file whose key `format` is its version, and may be at most `newest`.
pub fn parse_toml<T: DeserializeOwned>(file: &Path, text: &str, newest: i64) -> Result<T> {
    let invalid = |error: toml::de::Error| {
        let before = &text[..error.span().map_or(0, |span| span.start)];
        Error::at_line(file, 1 + before.matches('\n').count(), error.message())
    };
    // A newer file may have keys that are unknown here, so its version is checked first.
    let table: toml::Table = text.parse().map_err(invalid)?;
    if table.get("format").and_then(toml::Value::as_integer).is_some_and(|format| format > newest) {
        let name = file.file_name().unwrap_or_default().display();
        return Err(Error::in_file(
            file,
            format!("this udftwin reads {name} up to format {newest}; upgrade it"),
        ));
    }
    toml::from_str(text).map_err(invalid)
}

/// The number, from 1, of the first line that holds `needle`.
pub fn line_of(text: &str, needle: &str) -> Option<usize> {
    text.lines().position(|line| line.contains(needle)).map(|at| at + 1)
}

/// A file that takes the place of another in one step, so that no reader sees half of it. It goes if dropped.
pub struct Staged {
    file: NamedTempFile,
    target: PathBuf,
}

impl Staged {
    /// Creates the folder of `path` if need be.
    pub fn beside(path: &Path) -> Result<Self> {
        let stage = || {
            let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let folder = target.parent().unwrap_or(&target);
            fs::create_dir_all(folder)?;
            let permissions =
                fs::metadata(&target).map_or(Permissions::from_mode(0o666), |old| old.permissions());
            Ok(Self { file: tempfile::Builder::new().permissions(permissions).tempfile_in(folder)?, target })
        };
        stage().map_err(Error::io(path))
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    pub fn commit(self) -> Result<()> {
        self.file.persist(&self.target).map(drop).map_err(|failure| Error::io(&self.target)(failure.error))
    }
}

pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    let staged = Staged::beside(path)?;
    staged.file().write_all(contents.as_ref()).map_err(Error::io(path))?;
    staged.commit()
}

/// The SHA-256 of a sequence of parts, in hex. Moving bytes from one part to the next changes it.
pub fn digest(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.as_ref().len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hex(&hasher.finalize())
}

/// The hash of a file, or of a folder's files with their names. The path itself is no part of it.
pub fn digest_tree(path: &Path) -> Result<String> {
    if !path.is_dir() {
        return digest_file(path);
    }
    let entry = |file: &PathBuf| {
        Ok(format!("{} {}", digest_tree(file)?, file.file_name().unwrap_or_default().display()))
    };
    Ok(digest(list_folder(path)?.iter().map(entry).collect::<Result<Vec<_>>>()?))
}

/// A folder's entries, in order of name.
pub fn list_folder(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut entries: Vec<PathBuf> = entries.map_err(Error::io(folder))?;
    entries.sort();
    Ok(entries)
}

/// `path` if it is a file, or else the files at any depth under it. As Spark does, it skips the names that start
/// with `.` or `_`.
pub fn files_under(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let is_shown =
        |entry: &PathBuf| !entry.file_name().unwrap_or_default().to_string_lossy().starts_with(['.', '_']);
    let nested = list_folder(path)?.into_iter().filter(is_shown).map(|entry| files_under(&entry));
    Ok(nested.collect::<Result<Vec<_>>>()?.concat())
}

/// As `sha256sum` prints it.
pub fn digest_file(path: &Path) -> Result<String> {
    let mut reader = BufReader::with_capacity(1 << 16, File::open(path).map_err(Error::io(path))?);
    let mut hasher = Sha256::new();
    loop {
        let chunk = reader.fill_buf().map_err(Error::io(path))?;
        if chunk.is_empty() {
            return Ok(hex(&hasher.finalize()));
        }
        hasher.update(chunk);
        let consumed = chunk.len();
        reader.consume(consumed);
    }
}

/// As `sha256sum` prints it.
pub fn digest_bytes(bytes: &[u8]) -> String {
    hex(&Sha256::digest(bytes))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
