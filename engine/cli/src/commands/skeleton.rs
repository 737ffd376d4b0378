use serde_json::json;
use udftwin_host::{Result, write_atomically};

use crate::output::say;
use crate::session::Session;
use crate::status::Status;

#[derive(clap::Args)]
pub struct Args {
    /// The UDFs [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Print both files instead of writing them
    #[arg(long)]
    print: bool,
}

pub fn run(session: &Session, args: &Args) -> Result<Status> {
    let mut udfs = Vec::new();
    for name in session.names_or_all(&args.names)? {
        let udf = session.project.udf(&name)?;
        let signature = udf.config.signature();
        let skeletons = [
            (udf.cpu_file(), udftwin_cpu::skeleton(&signature)),
            (udf.kernel_file(), udftwin_cuda::skeleton(&signature)),
        ];
        let mut files = Vec::new();
        for (file, text) in skeletons {
            let (shown, written) = (file.display().to_string(), !args.print && !file.exists());
            if written {
                write_atomically(&file, &text)?;
            }
            match (session.json, args.print, written) {
                (true, ..) => files.push(json!({"file": shown, "written": written, "skeleton": text})),
                (_, true, _) => say!("// {shown}\n{text}"),
                (_, _, true) => say!("Wrote {shown}"),
                _ => say!("Kept {shown}, which is there already"),
            }
        }
        udfs.push(json!({"name": name, "files": files}));
    }
    if session.json {
        say!("{}", json!({"udfs": udfs}));
    }
    Ok(Status::Success)
}
