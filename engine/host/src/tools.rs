use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::{Error, Result};

/// A program that udftwin runs.
#[derive(Clone, Debug)]
pub struct Tool(PathBuf);

impl Tool {
    /// Finds `program`, a name on the PATH or a path. `remedy` says how to get it.
    pub fn find(program: impl AsRef<Path>, remedy: &str) -> Result<Self> {
        let program = program.as_ref();
        let missing = |_| Error::Unavailable(format!("{} was not found; {remedy}", program.display()));
        which::which(program).map(Self).map_err(missing)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.0);
        command.stdin(Stdio::null());
        command
    }

    /// Runs the tool to its end. The inner error is all that a failed run printed.
    pub fn run(&self, configure: impl FnOnce(&mut Command) -> &mut Command) -> Result<Result<(), String>> {
        let output = configure(&mut self.command())
            .output()
            .map_err(|error| Error::Unavailable(format!("{} does not start: {error}", self.0.display())))?;
        let log =
            || String::from_utf8_lossy(&[output.stdout.as_slice(), &output.stderr].concat()).into_owned();
        Ok(if output.status.success() { Ok(()) } else { Err(log()) })
    }

    pub fn version(&self) -> Result<String> {
        first_line_of(self.command().arg("--version"))
            .ok_or_else(|| Error::Unavailable(format!("`{} --version` failed", self.0.display())))
    }
}

/// The first line that a command prints, if it succeeds.
pub fn first_line_of(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).lines().next()?.to_owned())
}
