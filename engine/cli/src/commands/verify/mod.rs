//! `verify`.

mod subjects;

use std::path::PathBuf;

use serde_json::json;
use udftwin_data::DataFile;
use udftwin_host::{Error, Result};
use udftwin_paths::PathKind;
use udftwin_spec::{Feature, Tags};
use udftwin_values::parse_row;

use self::subjects::Subject;
use super::bench;
use super::positive;
use crate::check::{Check, Rows};
use crate::data_options::DataOptions;
use crate::matrix::Matrix;
use crate::output::{Progress, has_colour, note, say};
use crate::report::Report;
use crate::report_files::ReportFiles;
use crate::save::save;
use crate::scenarios::{self, Scenarios, Selection};
use crate::session::Session;
use crate::speed_report::{Speed, SpeedReport};
use crate::status::Status;
use crate::target::Target;

#[derive(clap::Args)]
pub struct Args {
    /// UDFs, .feature files, or folders of those [default: all UDFs, and the other scenarios in specs/]
    #[arg(value_name = "NAME or SPEC")]
    targets: Vec<String>,
    /// The paths that must run: jvm, cpu, gpu, emulator, sql, spark-sql [default: each that can]
    #[arg(long, value_delimiter = ',', value_name = "PATH,…")]
    on: Vec<PathKind>,
    /// Also compare this many fresh rows
    #[arg(long, value_name = "ROWS", value_parser = positive)]
    fuzz: Option<usize>,
    /// Also compare the rows of a Parquet, CSV, TSV, JSON Lines or Arrow file, or of a folder of them
    #[arg(long, value_name = "FILE", group = "file")]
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
    /// Run only the scenarios with these tags, as in '@fast and not @wip'
    #[arg(long, value_name = "EXPRESSION", conflicts_with = "row")]
    tags: Option<Tags>,
    #[command(flatten)]
    reading: DataOptions,
    #[command(flatten)]
    reports: ReportFiles,
}

impl Args {
    fn has_other_rows(&self) -> bool {
        self.fuzz.is_some() || self.data.is_some() || !self.row.is_empty()
    }
}

fn verify_rows(session: &Session, args: &Args, target: &Target, data: Option<&DataFile>) -> Result<Report> {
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

fn run_scenarios(session: &Session, args: &Args, feature: &Feature) -> Result<Option<Scenarios>> {
    let tags = &args.tags.clone().unwrap_or_default();
    scenarios::run(session, feature, &Selection { tags, on: &args.on, sanitize: args.sanitize })
}

/// None if the tags select nothing of it.
fn verify_udf(session: &Session, args: &Args, mut target: Target) -> Result<Option<Speed>> {
    if let Some(tags) = &args.tags {
        target = target.tagged(tags)?;
    }
    // A bad file is better found before anything is built.
    let data = args.reading.open(session, args.data.as_deref(), &target.udf)?;
    // Those scenarios call UDFs by name, so they say nothing of one that stands in.
    let has_scenarios = target.spec.has_table_scenarios() && args.udf.is_none() && args.row.is_empty();
    let scenarios = has_scenarios.then(|| run_scenarios(session, args, &Feature::read(&target.spec_file)?));
    let scenarios = scenarios.transpose()?.flatten();
    if target.specs().all(|(spec, _)| spec.examples().next().is_none()) && !args.has_other_rows() {
        let name = target.udf.name;
        return Ok(scenarios
            .is_some()
            .then(|| Speed::unmeasured(Report { name, scenarios, ..Report::default() })));
    }
    let mut report = Report { scenarios, ..verify_rows(session, args, &target, data.as_ref())? };
    report.scope.extend(args.tags.as_ref().map(|_| "only the scenarios that --tags selects".into()));
    let options = bench::Options { brief: true, seed: args.seed, ..Default::default() };
    Ok(Some(match args.reports.html {
        Some(_) if args.row.is_empty() => {
            bench::time_equal_paths(session, &target, data.as_ref(), report, options)
        }
        _ => Speed { why_untimed: Some("only given rows ran".into()), ..Speed::unmeasured(report) },
    }))
}

/// None if the tags select nothing of it.
fn verify(session: &Session, args: &Args, subject: &Subject) -> Result<Option<Speed>> {
    match subject {
        Subject::Udf { name, spec_file, is_own_spec } => {
            let target = Target::with_spec(session.project.udf(name)?, spec_file)?;
            verify_udf(session, args, if *is_own_spec { target.current()? } else { target })
        }
        Subject::Tables(feature) => Ok(run_scenarios(session, args, feature)?.map(|scenarios| {
            Speed::unmeasured(Report {
                name: scenarios.file.clone(),
                scenarios: Some(scenarios),
                ..Report::default()
            })
        })),
    }
}

fn check_usage(args: &Args) -> Result<(), String> {
    let against = args.against.unwrap_or(PathKind::Jvm);
    let has_other_rows = args.has_other_rows();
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

fn verify_all(session: &Session, args: &Args) -> Result<SpeedReport> {
    check_usage(args).map_err(Error::Usage)?;
    let subjects = subjects::find(&session.project, &args.targets, args.udf.as_deref())?;
    if args.has_other_rows() && subjects.iter().all(|(_, subject)| matches!(subject, Ok(Subject::Tables(_))))
    {
        return Err(Error::Usage(
            "--fuzz, --data and --row are for a UDF, and not for scenarios about tables".into(),
        ));
    }
    let (progress, mut udfs) = (Progress::new(), Vec::new());
    if subjects.len() > 1 {
        progress.start_bar("Verifying", subjects.len());
    }
    for (done, (name, subject)) in subjects.into_iter().enumerate() {
        let result = subject.and_then(|subject| verify(session, args, &subject));
        let result = result.unwrap_or_else(|error| Some(Speed::unmeasured(Report::of_error(&name, error))));
        udfs.extend(result.inspect(|speed| print(session, &speed.report)));
        progress.advance_to(done + 1);
    }
    if udfs.is_empty() {
        return Err(Error::Usage("no scenario has these tags, so nothing would be checked".into()));
    }
    Ok(SpeedReport { threads: 1, udfs })
}

pub fn run(session: &Session, args: &Args) -> Result<Status> {
    let results = args.reports.finish(session, verify_all(session, args))?;
    let reports = results.udfs.iter().map(|speed| &speed.report);
    if session.json {
        say!("{}", json!({"udfs": reports.map(Report::to_json).collect::<Vec<_>>()}));
    } else if reports.len() > 1 {
        say!("\n{}", Matrix::of(reports).to_text(has_colour()));
    }
    Ok(results.status())
}

pub fn print(session: &Session, report: &Report) {
    report.errors().for_each(|error| note!("error: {error}"));
    match (session.json, has_colour()) {
        (true, _) => {}
        (false, true) => say!("{report:#}"),
        (false, false) => say!("{report}"),
    }
}
