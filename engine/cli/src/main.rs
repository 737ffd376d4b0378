//! The command line. It alone prints, and it turns verdicts and errors into the exit status.

mod adequacy;
mod check;
mod commands;
mod conditions;
mod data_options;
mod differences;
mod matrix;
mod output;
mod replay;
mod report;
mod report_files;
mod save;
mod scenarios;
mod session;
mod speed_report;
mod status;
mod target;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use udftwin_host::{Error, Result};
use udftwin_project::Project;

use crate::commands::{
    bench, convert, doctor, generate, gpu_check, pack, port, scan, skeleton, sql, verify, worker,
};
use crate::output::{note, say};
use crate::session::Session;
use crate::status::Status;

/// glibc's allocator hands each batch's buffers back to the kernel, and faulting them in again is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Verifies and benchmarks CPU and GPU conversions of Spark UDFs.
#[derive(Parser)]
#[command(version, after_help = "Exit status: 0 all equal, 1 a difference, 2 bad input, 3 cannot run here.")]
struct Cli {
    /// The project's folder. Other paths are taken from there too
    #[arg(short = 'C', global = true, value_name = "DIR")]
    project: Option<PathBuf>,
    /// Print one JSON object instead of tables
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Record a spec, convert the UDF, verify it and time it
    Port(Box<port::Args>),
    /// Record a spec from a Java, Scala or Hive UDF
    Gen(Box<generate::Args>),
    /// List the UDFs in a jar
    Scan(scan::Args),
    /// Compile a UDF into a cpu.rs and a kernel.cu
    Convert(convert::Args),
    /// Write a cpu.rs and a kernel.cu to start a conversion from
    Skeleton(skeleton::Args),
    /// Run specs, and fresh or real rows, on each path
    Verify(verify::Args),
    /// Check outputs, then time each path
    Bench(bench::Args),
    /// Verify a conversion, and write it as a bundle that runs with no compiler or JVM
    Pack(pack::Args),
    /// Query Parquet, CSV and JSON files, with the project's UDFs
    Sql(sql::Args),
    /// Say which tools were found, and how to get the others
    Doctor,
    /// Take the project to a CUDA host that has no Rust, JVM or network
    #[command(subcommand)]
    GpuCheck(gpu_check::Command),
    #[command(hide = true)]
    Worker(worker::Args),
}

fn run(Cli { project, json, command }: Cli) -> Result<Status> {
    if let Some(missing) = project
        .as_ref()
        .filter(|folder| !folder.is_dir() && !matches!(command, Command::Gen(_) | Command::Port(_)))
    {
        return Err(Error::in_file(missing, "there is no such folder; check -C"));
    }
    let session = Session::new(Project::at(project.unwrap_or_default()), json);
    match command {
        Command::Port(args) => port::run(&session, &args),
        Command::Gen(args) => generate::run(&session, &args),
        Command::Scan(args) => scan::run(&session, &args),
        Command::Convert(args) => convert::run(&session, &args),
        Command::Skeleton(args) => skeleton::run(&session, &args),
        Command::Verify(args) => verify::run(&session, &args),
        Command::Bench(args) => bench::run(&session, &args),
        Command::Pack(args) => pack::run(&session, &args),
        Command::Sql(args) => sql::run(&session, &args),
        Command::Doctor => Ok(doctor::run(&session)),
        Command::GpuCheck(command) => gpu_check::run(&session, &command),
        Command::Worker(args) => worker::run(&args),
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let json = cli.json;
    // The readers' panics on damaged files are caught and reported as errors.
    let default_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !udftwin_data::is_reading_data() {
            default_hook(panic);
        }
    }));
    let status = run(cli).unwrap_or_else(|error| {
        note!("error: {error}");
        if json {
            say!("{}", serde_json::json!({"udfs": [], "error": error.to_string()}));
        }
        Status::from(&error)
    });
    ExitCode::from(status.code())
}
