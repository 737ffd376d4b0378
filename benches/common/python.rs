//! A Python script that answers each line with a line, and the bundles that it loads.

use std::cell::RefCell;
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use udftwin_project::Udf;

use super::{REPOSITORY, Result};

/// Whether `udftwin` is on the PATH and `python3` has these modules. If not, it says so.
pub fn is_ready(modules: &str) -> bool {
    let runs = |command: &mut Command| command.output().is_ok_and(|output| output.status.success());
    let is_ready = runs(Command::new("udftwin").arg("--version"))
        && runs(Command::new("python3").args(["-c", &format!("import {modules}")]));
    if !is_ready {
        eprintln!("not run: this needs udftwin on the PATH, and a python3 that imports {modules}");
    }
    is_ready
}

pub fn pack(udf: &Udf, scratch: &Path) -> Result<PathBuf> {
    let (folder, mut pack) = (scratch.join(&udf.name), Command::new("udftwin"));
    pack.args(["-C", REPOSITORY, "pack", &udf.name, "--without-kernel", "--fuzz", "0", "-o"]).arg(&folder);
    let output = pack.output()?;
    if output.status.success() { Ok(folder) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

pub struct Script(RefCell<(Child, Lines<BufReader<ChildStdout>>)>);

impl Script {
    pub fn start(name: &str, arguments: &[&Path], folder: &Path) -> Result<Self> {
        let mut python = Command::new("python3");
        python.arg(format!("{REPOSITORY}/benches/{name}")).args(arguments).current_dir(folder);
        let mut child = python.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let replies = BufReader::new(child.stdout.take().ok_or("Python has no pipe")?).lines();
        Ok(Self((child, replies).into()))
    }

    /// The numbers of its reply.
    pub fn ask(&self, fields: &[&str]) -> Result<Vec<f64>> {
        let (child, replies) = &mut *self.0.borrow_mut();
        writeln!(child.stdin.as_mut().ok_or("Python has no pipe")?, "{}", fields.join("\t"))?;
        let reply = replies.next().ok_or("Python ended")??;
        Ok(reply.split_whitespace().map(str::parse).collect::<std::result::Result<_, _>>()?)
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.0.get_mut().0.wait();
    }
}
