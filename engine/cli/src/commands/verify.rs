use std::path::{Path, PathBuf};

use serde_json::json;
use udftwin_host::{Error, Result};
use udftwin_paths::PathKind;
use udftwin_verify::DataFile;

use super::positive;
use crate::check::{Check, Rows, Target};
use crate::output::{note, say};
use crate::report::Report;
use crate::session::Session;
use crate::status::Status;

#[derive(clap::Args)]
pub struct Args {
    /// UDFs, or .feature files named after one [default: all UDFs]
    #[arg(value_name = "NAME or SPEC")]
    targets: Vec<String>,
    /// The paths that must run: jvm, cpu, gpu, emulator [default: each that can]
    #[arg(long, value_delimiter = ',', value_name = "PATH,…")]
    on: Vec<PathKind>,
    /// Also compare this many fresh rows
    #[arg(long, value_name = "ROWS", value_parser = positive)]
    fuzz: Option<usize>,
    /// Also compare the rows of a Parquet file or folder
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
    /// What --fuzz and --data compare with [default: jvm]
    #[arg(long, value_name = "PATH")]
    against: Option<PathKind>,
    /// The seed of --fuzz
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    /// Hold this UDF to the specs, whichever function they were recorded from
    #[arg(long, value_name = "NAME")]
    udf: Option<String>,
    /// Build the emulator with AddressSanitizer and UndefinedBehaviorSanitizer
    #[arg(long)]
    sanitize: bool,
}

/// The name of the UDF to verify, and its target.
fn target(session: &Session, given: &str, udf: Option<&str>) -> (String, Result<Target>) {
    let (own_name, spec_file) = match given.strip_suffix(".feature") {
        Some(stem) => (stem.rsplit('/').next().unwrap_or(stem), session.project.resolve(given)),
        None => (given, session.project.spec_file(given)),
    };
    let name = udf.unwrap_or(own_name);
    let target = if given != name && udf.is_none() && !session.project.has(name) {
        Err(Error::in_file(
            &spec_file,
            format!("there is no UDF `{name}` to hold to this spec; name one with --udf"),
        ))
    } else {
        session.project.udf(name).and_then(|udf| Target::with_spec(udf, &spec_file))
    };
    (name.into(), if name == own_name { target.and_then(Target::current) } else { target })
}

fn verify(session: &Session, args: &Args, target: &Target, data: Option<&Path>) -> Result<Report> {
    // A bad file is better found before anything is built.
    data.map(|data| DataFile::open(data, &target.udf.config.args)).transpose()?;
    let fuzz = args.fuzz.map(|count| Rows::Fuzz { count, seed: args.seed });
    let other_rows: Vec<_> = fuzz.into_iter().chain(data.map(Rows::Data)).collect();
    let kinds = if args.on.is_empty() { &PathKind::ALL[..] } else { &args.on };
    let mut check = Check::prepare(session, target, kinds, !args.on.is_empty(), args.sanitize);
    Ok(check.run(&other_rows, args.against.unwrap_or(PathKind::Jvm)))
}

pub fn run(session: &Session, args: &Args) -> Result<Status> {
    let (against, has_other_rows) =
        (args.against.unwrap_or(PathKind::Jvm), args.fuzz.is_some() || args.data.is_some());
    if args.against.is_some() && !has_other_rows {
        return Err(Error::Usage("--against applies to --fuzz and --data; give one of them".into()));
    }
    if has_other_rows && !args.on.is_empty() && args.on.iter().all(|kind| *kind == against) {
        return Err(Error::Usage(format!(
            "{against} would be compared with itself; change --on or --against"
        )));
    }
    if args.udf.is_some() && args.targets.is_empty() {
        return Err(Error::Usage("--udf needs a spec to hold the UDF to".into()));
    }
    let data = args.data.as_ref().map(|data| session.project.resolve(data));
    let mut reports = Vec::new();
    for given in session.names_or_all(&args.targets)? {
        let (name, target) = target(session, &given, args.udf.as_deref());
        let report = target.and_then(|target| verify(session, args, &target, data.as_deref()));
        let report = report.unwrap_or_else(|error| Report::of_error(&name, error));
        print(session, &report);
        reports.push(report);
    }
    if session.json {
        say!("{}", json!({"udfs": reports.iter().map(Report::to_json).collect::<Vec<_>>()}));
    } else if reports.len() > 1 {
        let equal = reports.iter().filter(|report| report.status() == Status::Success).count();
        say!("\n{equal} of {} equal", reports.len());
    }
    Ok(reports.iter().map(Report::status).max().unwrap_or(Status::CannotRun))
}

pub fn print(session: &Session, report: &Report) {
    report.errors().for_each(|error| note!("error: {error}"));
    if !session.json {
        say!("{report}");
    }
}
