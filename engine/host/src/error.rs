use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a command cannot go on. Each message ends with the remedy, where there is one.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file of the user's says something wrong.
    #[error("{}{}: {message}", file.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
    Invalid { file: PathBuf, line: Option<usize>, message: String },
    /// A compiler refused a source. Its log names the lines.
    #[error("{} does not compile:\n{}", file.display(), log.trim_end())]
    Compile { file: PathBuf, log: String },
    #[error("{0}")]
    Usage(String),
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: std::io::Error },
    /// Nothing is wrong with the input, but this machine cannot run it.
    #[error("{0}")]
    Unavailable(String),
}

impl Error {
    pub fn in_file(file: &Path, message: impl ToString) -> Self {
        Self::Invalid { file: file.into(), line: None, message: message.to_string() }
    }

    pub fn at_line(file: &Path, line: usize, message: impl ToString) -> Self {
        Self::Invalid { file: file.into(), line: Some(line), message: message.to_string() }
    }

    /// For `map_err`: names the path in an I/O error.
    pub fn io(path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |source| Self::Io { path: path.into(), source }
    }
}
