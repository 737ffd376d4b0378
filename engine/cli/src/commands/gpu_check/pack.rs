use std::io;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;
use udftwin_cuda::Nvrtc;
use udftwin_host::{Error, Result, cache, write_atomically};
use udftwin_paths::Conversion;

use crate::output::{figure, note, say};
use crate::session::{Session, own_executable};
use crate::status::Status;
use crate::target::Target;

const FOLDER: &str = "udftwin-gpu-check";
const RUN_SCRIPT: &str = include_str!("run.sh");

#[derive(clap::Args)]
pub struct Args {
    /// The archive to write
    #[arg(short, long, value_name = "FILE", default_value = "udftwin-gpu-check.tar.gz")]
    output: PathBuf,
    /// Leave NVRTC out, for a host that has a CUDA toolkit
    #[arg(long)]
    without_nvrtc: bool,
}

/// Each file to pack, with its place in the archive.
fn contents(session: &Session, args: &Args) -> Result<Vec<(PathBuf, PathBuf)>> {
    let named =
        |file: &Path, folder: &Path| (file.to_owned(), folder.join(file.file_name().unwrap_or_default()));
    let mut files = vec![(own_executable()?, "udftwin".into())];
    if !args.without_nvrtc {
        let nvrtc = Nvrtc::find(None)?;
        if nvrtc.files.is_empty() {
            return Err(Error::Unavailable(
                "set UDFTWIN_NVRTC to NVRTC's folder, or give --without-nvrtc".into(),
            ));
        }
        files.extend(nvrtc.files.iter().map(|file| named(file, Path::new("lib"))));
    }
    for name in session.project.names()? {
        // The originals stay behind, so this is the last chance to see that a spec is current.
        let udf = Target::named(session, &name)?.current()?.udf;
        match Conversion::cubins(&udf) {
            Err(Error::Unavailable(_)) if args.without_nvrtc && udf.kernel_file().exists() => {}
            compiled => drop(compiled?),
        }
        if let Some(library) = Conversion::cpu(&udf)?.library() {
            files.push((
                library.into(),
                Path::new("cache").join(library.strip_prefix(cache::root()?).unwrap_or(library)),
            ));
        }
        let folder = Path::new("udfs").join(&name);
        files
            .extend([udf.config_file(), udf.cpu_file(), udf.kernel_file()].map(|file| named(&file, &folder)));
        // Never the private spec, whose rows come from production.
        files.push(named(&session.project.spec_file(&name), Path::new("specs")));
    }
    files.sort();
    files.dedup();
    Ok(files)
}

fn archive(files: &[(PathBuf, PathBuf)]) -> io::Result<Vec<u8>> {
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    for (file, name) in files {
        archive.append_path_with_name(file, Path::new(FOLDER).join(name))?;
    }
    let mut header = tar::Header::new_gnu();
    header.set_size(RUN_SCRIPT.len() as u64);
    header.set_mode(0o755);
    header.set_mtime(std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs());
    archive.append_data(&mut header, Path::new(FOLDER).join("run"), RUN_SCRIPT.as_bytes())?;
    archive.into_inner()?.finish()
}

pub fn run(session: &Session, args: &Args) -> Result<Status> {
    if cfg!(debug_assertions) {
        note!("warning: this is a debug build, so the archive is large and slow; build with --release");
    }
    let output = session.project.resolve(&args.output);
    let bytes = archive(&contents(session, args)?).map_err(Error::io(&output))?;
    write_atomically(&output, &bytes)?;
    if session.json {
        let udfs: Vec<_> = session.project.names()?.into_iter().map(|name| json!({"name": name})).collect();
        say!("{}", json!({"udfs": udfs, "archive": output.display().to_string(), "bytes": bytes.len()}));
    } else {
        say!(
            "Wrote {} ({} MiB). On the CUDA host:",
            output.display(),
            figure(bytes.len() as f64 / f64::from(1 << 20))
        );
        say!("  tar xzf {} && {FOLDER}/run", output.file_name().unwrap_or_default().display());
    }
    Ok(Status::Success)
}
