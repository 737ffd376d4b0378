use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use arrow::array::RecordBatch;
use udftwin_bench::{
    GpuFigures, Pass, Workers, default_rows, gpu_batches, gpu_threads, measure, realistic_batches,
    realistic_row_bytes, streamed_pass,
};
use udftwin_cuda::Bandwidth;
use udftwin_data::DataFile;
use udftwin_host::{Error, Result};
use udftwin_paths::{Conversion, PathKind};
use udftwin_values::{Ladder, Path, PathError, batch_bytes};
use udftwin_verify::{Verdict, to_error};

use super::positive;
use crate::check::{Check, Rows};
use crate::data_options::DataOptions;
use crate::output::{Progress, first_line, note, say};
use crate::report::Report;
use crate::report_files::ReportFiles;
use crate::session::{Prepared, Session};
use crate::speed_report::{GpuSpeed, Speed, SpeedReport};
use crate::status::Status;
use crate::target::Target;

const TIMED_PATHS: [PathKind; 3] = [PathKind::Jvm, PathKind::Cpu, PathKind::Gpu];
const MAX_THREADS: usize = 1024;
const MAX_BYTES: usize = 16 << 30;

#[derive(clap::Args)]
pub struct Args {
    /// The UDFs [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// The paths that must run: jvm, cpu, gpu, sql [default: each that can, except sql]
    #[arg(long, value_delimiter = ',', value_name = "PATH,…")]
    on: Vec<PathKind>,
    /// Time the first rows of a Parquet, CSV, TSV, JSON Lines or Arrow file, or of a folder, not generated ones
    #[arg(long, value_name = "FILE", group = "file")]
    data: Option<PathBuf>,
    /// How many rows to hold in memory [default: a million, or 256 MiB of them]
    #[arg(long, value_name = "N", value_parser = positive)]
    rows: Option<usize>,
    /// The threads of jvm, cpu and sql
    #[arg(long, default_value_t = 1, value_name = "N", value_parser = positive)]
    threads: usize,
    /// The seed of the generated rows
    #[arg(long, default_value_t = 1, value_name = "N")]
    seed: u64,
    #[command(flatten)]
    reading: DataOptions,
    #[command(flatten)]
    reports: ReportFiles,
}

/// What to time, and on how much.
pub struct Options<'a> {
    /// Empty for each path that can run.
    pub on: &'a [PathKind],
    pub rows: Option<usize>,
    /// Whether, with no `rows`, a tenth of the usual number will do.
    pub brief: bool,
    pub threads: usize,
    pub seed: u64,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self { on: &[], rows: None, brief: false, threads: 1, seed: 1 }
    }
}

/// The rows to time, all of which are held in memory. There are no more than `available`.
fn row_count(options: &Options, row_bytes: usize, available: usize) -> Result<usize> {
    let (rows, most) = (
        options
            .rows
            .unwrap_or_else(|| default_rows(row_bytes).div_ceil(if options.brief { 10 } else { 1 }))
            .min(available),
        MAX_BYTES / row_bytes.max(1),
    );
    if rows > most {
        return Err(Error::Usage(format!(
            "these rows would take over 16 GiB; give --rows of at most {most}"
        )));
    }
    Ok(rows)
}

fn batches(target: &Target, data: Option<&DataFile>, options: &Options) -> Result<Vec<RecordBatch>> {
    let args = &target.udf.config.args;
    let Some(data) = data else {
        let sampler = target.udf.sampler()?;
        let rows = row_count(options, realistic_row_bytes(args, &sampler), usize::MAX)?;
        return Ok(realistic_batches(args, &sampler, rows, options.seed));
    };
    let (available, mut batches, mut wanted) = (data.rows, Vec::new(), None);
    for batch in data.batches() {
        let batch = batch?;
        let row_bytes = batch_bytes(&batch) / batch.num_rows().max(1);
        let left = wanted.map_or_else(|| row_count(options, row_bytes, available), Ok)?;
        batches.push(batch.slice(0, batch.num_rows().min(left)));
        if left <= batch.num_rows() {
            break;
        }
        wanted = Some(left - batch.num_rows());
    }
    Ok(batches)
}

/// Checks the UDF's paths, on its spec and on the very rows to be timed, and times them if none differs.
pub fn bench(
    session: &Session,
    target: &Target,
    data: Option<&DataFile>,
    options: &Options,
) -> Result<Speed> {
    let (name, progress) = (&target.udf.name, Progress::new());
    progress.show(&format!("{name}: preparing"));
    let batches = batches(target, data, options)?;
    let kinds = if options.on.is_empty() { &TIMED_PATHS } else { options.on };
    let mut check = Check::prepare(session, target, kinds, !options.on.is_empty(), false);
    let reference = check.prepared.first().map_or(PathKind::Jvm, |(kind, _)| *kind);
    let report = check.run(&[Rows::Benchmark(&batches)], reference);
    let rows = batches.iter().map(RecordBatch::num_rows).sum();
    let mut speed = Speed { rows, ..Speed::unmeasured(report) };
    if speed.report.error.is_none() && speed.report.status() != Status::Differs {
        let verified = |kind: &PathKind| {
            speed.report.ran.iter().any(|(ran, tally)| ran == kind && tally.verdict() == Verdict::Equal)
        };
        let paths: Vec<_> = check.prepared.iter().filter(|(kind, _)| verified(kind)).cloned().collect();
        if kinds.contains(&PathKind::Gpu) {
            speed.kernel = Conversion::cubins(&target.udf).ok().and_then(|cubins| cubins.into_iter().next());
        }
        progress.show(&format!("{name}: timing"));
        time(
            &paths,
            untimed_fallbacks(session, target, &check, &speed.report)?,
            &batches,
            options.threads,
            &mut speed,
        )?;
    }
    Ok(speed)
}

/// Times the paths that `report` found equal. If the rows that are timed show a difference, that is the verdict.
pub fn time_equal_paths(
    session: &Session,
    target: &Target,
    data: Option<&DataFile>,
    report: Report,
    options: Options,
) -> Speed {
    let equal =
        report.ran.iter().filter(|(_, tally)| tally.verdict() == Verdict::Equal).map(|(kind, _)| *kind);
    let on: Vec<_> = equal.filter(|kind| TIMED_PATHS.contains(kind)).collect();
    let untimed =
        |report, why: &str| Speed { why_untimed: Some(first_line(why)), ..Speed::unmeasured(report) };
    if on.is_empty() {
        return untimed(report, "none of jvm, cpu and gpu was verified");
    }
    match bench(session, target, data, &Options { on: &on, ..options }) {
        Ok(speed) if speed.report.status() == Status::Differs && report.status() != Status::Differs => {
            Speed::unmeasured(Report { scenarios: report.scenarios, ..speed.report })
        }
        Ok(Speed { report: Report { error: Some(error), .. }, .. }) | Err(error) => {
            untimed(report, &error.to_string())
        }
        Ok(speed) => Speed { report, ..speed },
    }
}

/// The slower paths that were not asked for, slowest first, if any row was deferred and so needs one.
fn untimed_fallbacks(
    session: &Session,
    target: &Target,
    check: &Check,
    report: &Report,
) -> Result<Vec<Arc<dyn Path>>> {
    let last_to_defer =
        report.ran.iter().filter(|(_, tally)| tally.deferred() > 0).map(|(kind, _)| *kind).max();
    let needed =
        TIMED_PATHS.into_iter().filter(|kind| Some(*kind) < last_to_defer && check.get(*kind).is_none());
    needed.filter_map(|kind| session.prepare(&target.udf, kind, false).ok()).map(|path| path.open()).collect()
}

/// `ladder` grows from the slowest path up. Each path's deferred rows go down it, and count in its time.
fn time(
    paths: &[(PathKind, Prepared)],
    mut ladder: Vec<Arc<dyn Path>>,
    batches: &[RecordBatch],
    threads: usize,
    speed: &mut Speed,
) -> Result<()> {
    let mut passes: Vec<Pass> = Vec::new();
    let (mut cpu, mut gpu) = (None, None);
    for (kind, prepared) in paths {
        let path: Arc<dyn Path> = match prepared {
            Prepared::Original(original) => {
                if speed.report.ran.iter().any(|(_, tally)| tally.left_out > 0) {
                    return Err(Error::Unavailable(
                        "the original has no outcome on some of these rows, so they cannot be timed".into(),
                    ));
                }
                batches.iter().try_for_each(|batch| original.hold(batch)).map_err(to_error)?;
                passes.push(Box::new(move || original.time_pass(threads)));
                ladder.push(original.clone());
                continue;
            }
            Prepared::Conversion(conversion) if *kind == PathKind::Gpu => {
                gpu.insert(conversion.open_kernel()?).clone()
            }
            _ if *kind == PathKind::Cpu => cpu.insert(prepared.open()?).clone(),
            _ => prepared.open()?,
        };
        let shape = || match kind {
            PathKind::Gpu => Ok::<_, PathError>((Workers::new(gpu_threads())?, gpu_batches(batches)?)),
            _ => Ok((Workers::new(threads)?, batches.to_vec())),
        };
        let (workers, batches) = shape().map_err(to_error)?;
        let with_fallbacks = Ladder { top: path.clone(), below: ladder.iter().rev().cloned().collect() };
        let pass = if *kind == PathKind::Gpu { streamed_pass } else { Workers::pass };
        passes.push(Box::new(move || pass(&workers, &with_fallbacks, &batches)));
        ladder.push(path);
    }
    speed.timings = paths.iter().map(|(kind, _)| *kind).zip(measure(&passes).map_err(to_error)?).collect();

    if let (Some(gpu), Some(end_to_end)) = (gpu, speed.rows_per_s(PathKind::Gpu)) {
        let bandwidth = bandwidth()?;
        let figures =
            GpuFigures::measure(&gpu, cpu.as_deref(), batches, end_to_end, &bandwidth).map_err(to_error)?;
        speed.gpu = figures.map(|figures| GpuSpeed { figures, bandwidth });
    }
    Ok(())
}

fn bandwidth() -> Result<Bandwidth> {
    static MEASURED: OnceLock<Bandwidth> = OnceLock::new();
    if let Some(measured) = MEASURED.get() {
        return Ok(*measured);
    }
    let measured = Bandwidth::measure(udftwin_paths::gpu()?).map_err(|error| to_error(error.into()))?;
    Ok(*MEASURED.get_or_init(|| measured))
}

/// Benchmarks each UDF, and prints the verdict of any that is not timed in full.
pub fn bench_all(
    session: &Session,
    names: &[String],
    options: &Options,
    open: impl Fn(&str) -> Result<(Target, Option<DataFile>)>,
) -> SpeedReport {
    if cfg!(debug_assertions) {
        note!("warning: this is a debug build, so its figures mean little; build with --release");
    }
    let each = |name: &String| {
        let speed = open(name).and_then(|(target, data)| bench(session, &target, data.as_ref(), options));
        let speed = speed.unwrap_or_else(|error| Speed::unmeasured(Report::of_error(name, error)));
        match speed.report.status() {
            Status::Success if !session.json => say!("{}", speed.report.summary()),
            Status::Success => {}
            _ => super::verify::print(session, &speed.report),
        }
        speed
    };
    SpeedReport { threads: options.threads, udfs: names.iter().map(each).collect() }
}

fn bench_named(session: &Session, args: &Args) -> Result<SpeedReport> {
    if args.on.contains(&PathKind::Emulator) {
        return Err(Error::Usage(
            "the emulator checks logic and is never timed; use `verify --on emulator`".into(),
        ));
    }
    if args.on.contains(&PathKind::SparkSql) {
        return Err(Error::Usage(
            "spark-sql is verified and never timed; use `verify --on spark-sql`".into(),
        ));
    }
    if args.threads > MAX_THREADS {
        return Err(Error::Usage(format!("--threads takes at most {MAX_THREADS}")));
    }
    let options =
        Options { on: &args.on, rows: args.rows, brief: false, threads: args.threads, seed: args.seed };
    Ok(bench_all(session, &session.names_or_all(&args.names)?, &options, |name| {
        let target = Target::named(session, name)?.current()?;
        let data = args.reading.open(session, args.data.as_deref(), &target.udf)?;
        Ok((target, data))
    }))
}

pub fn run(session: &Session, args: &Args) -> Result<Status> {
    let report = args.reports.finish(session, bench_named(session, args))?;
    if session.json {
        say!("{}", report.to_json());
    } else {
        say!("\n{report}");
    }
    Ok(report.status())
}
