//! Each spec of the catalog as a case of its own.

use std::process::ExitCode;

use udftwin_kit::Steps;

fn main() -> ExitCode {
    Steps::new().project("../..").run("../../specs")
}
