//! The spec of the rows that derive from production data. It lies beside the spec proper, hidden from git.

use std::fs;
use std::path::{Path, PathBuf};

use udftwin_host::{Error, Result, write_atomically};

pub const SUFFIX: &str = ".private.feature";

/// For reading. A private spec is its own.
pub fn file_beside(spec_file: &Path) -> PathBuf {
    let name = spec_file.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.strip_suffix(SUFFIX).or(name.strip_suffix(".feature")).unwrap_or(&name);
    spec_file.with_file_name(format!("{stem}{SUFFIX}"))
}

/// For writing: the same file, once the `.gitignore` of its folder covers it.
pub fn ignored_file_beside(spec_file: &Path) -> Result<PathBuf> {
    let (ignore_file, pattern) = (spec_file.with_file_name(".gitignore"), format!("*{SUFFIX}"));
    let text = match ignore_file.exists() {
        true => fs::read_to_string(&ignore_file).map_err(Error::io(&ignore_file))?,
        false => String::new(),
    };
    if !text.lines().any(|line| line.trim_end() == pattern) {
        let gap = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        write_atomically(&ignore_file, format!("{text}{gap}{pattern}\n"))?;
    }
    Ok(file_beside(spec_file))
}
