//! The child process in which a conversion is verified.

use udftwin_host::Result;
use udftwin_paths::Conversion;

use crate::status::Status;

#[derive(clap::Args)]
pub struct Args {
    /// A `Conversion`, as JSON
    conversion: String,
}

pub fn run(args: &Args) -> Result<Status> {
    let open = || {
        let conversion: Conversion =
            serde_json::from_str(&args.conversion).map_err(|error| error.to_string())?;
        conversion.open().map_err(|error| error.to_string())
    };
    // It ends when the parent closes the channel, and then there is nobody to tell.
    let _ = udftwin_verify::serve(open);
    Ok(Status::Success)
}
