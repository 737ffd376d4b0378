//! The GPU check: `pack` here, then the archive's `run` on a CUDA host.

mod pack;
mod query;
mod run;

use udftwin_host::Result;

use crate::session::Session;
use crate::status::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write an archive of this binary, the project and NVRTC
    Pack(pack::Args),
    /// Verify, sanitize and benchmark each UDF on the GPU, and write a report
    Run(run::Args),
    /// Run each kernel in this very process, for a sanitizer to watch
    #[command(hide = true)]
    Replay(run::Device),
}

pub fn run(session: &Session, command: &Command) -> Result<Status> {
    match command {
        Command::Pack(args) => pack::run(session, args),
        Command::Run(args) => run::run(session, args),
        Command::Replay(device) => run::replay(session, *device),
    }
}
