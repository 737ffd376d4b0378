use std::path::{Path, PathBuf};

use serde_json::json;
use udftwin_host::{Error, Result};
use udftwin_paths::PathKind;
use udftwin_spec::private;
use udftwin_values::parse_row;
use udftwin_verify::DataFile;

use super::positive;
use crate::check::{Check, Rows};
use crate::output::{note, say};
use crate::report::Report;
use crate::save::save;
use crate::session::Session;
use crate::status::Status;
use crate::target::Target;

#[derive(clap::Args)]
pub struct Args {
    /// UDFs, or .feature files named after one [default: all UDFs]
    #[arg(value_name = "NAME or SPEC")]
    targets: Vec<String>,
    /// The paths that must run: jvm, cpu, gpu, emulator, sql, spark-sql [default: each that can]
    #[arg(long, value_delimiter = ',', value_name = "PATH,…")]
    on: Vec<PathKind>,
    /// Also compare this many fresh rows
    #[arg(long, value_name = "ROWS", value_parser = positive)]
    fuzz: Option<usize>,
    /// Also compare the rows of a Parquet file or folder
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
    /// Run only this row, as a spec's cells with commas between them. Several make one batch
    #[arg(long, value_name = "CELLS", allow_hyphen_values = true, conflicts_with_all = ["fuzz", "data"])]
    row: Vec<String>,
    /// Add the rows that differ to the spec, shrunk. Those from --data go in NAME.private.feature
    #[arg(long, conflicts_with = "udf")]
    save: bool,
    /// Save rows from --data in the spec itself, where git sees them
    #[arg(long, requires_all = ["save", "data"])]
    keep_real_rows: bool,
    /// What --fuzz, --data and --row compare with [default: jvm]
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
    let (own_name, spec_file) = match given.strip_suffix(private::SUFFIX).or(given.strip_suffix(".feature")) {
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
    let parse = |text: &String| {
        let columns = &target.udf.config.args;
        parse_row(text, columns).map_err(|error| Error::Usage(format!("--row takes ({columns}): {error}")))
    };
    let given = args.row.iter().map(parse).collect::<Result<Vec<_>>>()?;
    let kinds = if args.on.is_empty() { &PathKind::ALL[..] } else { &args.on };
    let mut check = Check::prepare(session, target, kinds, !args.on.is_empty(), args.sanitize);
    let mut report = match given.is_empty() {
        true => check.run(&other_rows, args.against.unwrap_or(PathKind::Jvm)),
        false => check.run_only(&given, args.against),
    };
    if args.save {
        let saved = save(target, &report.differences, args.keep_real_rows, &mut report.saved);
        report.error = report.error.or(saved.err());
    }
    Ok(report)
}

fn check_usage(args: &Args) -> Result<(), String> {
    let against = args.against.unwrap_or(PathKind::Jvm);
    let has_other_rows = args.fuzz.is_some() || args.data.is_some() || !args.row.is_empty();
    // Given rows may have their outcomes in the spec.
    let needs_reference = has_other_rows && (args.row.is_empty() || args.against.is_some());
    Err(if args.against.is_some() && !has_other_rows {
        "--against applies to --fuzz, --data and --row; give one of them".into()
    } else if args.save && !has_other_rows {
        "--save applies to --fuzz, --data and --row; give one of them".into()
    } else if args.save && against != PathKind::Jvm {
        format!("a spec holds only the original's outcomes, so --save cannot go with --against {against}")
    } else if needs_reference && !args.on.is_empty() && args.on.iter().all(|kind| *kind == against) {
        format!("{against} would be compared with itself; change --on or --against")
    } else if args.udf.is_some() && args.targets.is_empty() {
        "--udf needs a spec to hold the UDF to".into()
    } else if !args.row.is_empty() && args.targets.len() != 1 {
        "--row needs the name of one UDF".into()
    } else {
        return Ok(());
    })
}

pub fn run(session: &Session, args: &Args) -> Result<Status> {
    check_usage(args).map_err(Error::Usage)?;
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
