//! `convert`.

use std::collections::HashSet;
use std::path::PathBuf;

use serde_json::{Value as Json, json};
use udftwin_convert::{Blocker, Conversion, Rows, is_converted};
use udftwin_data::DataFile;
use udftwin_host::{Error, Result, read_text, write_atomically};
use udftwin_jvm::snapshot::Snapshot;
use udftwin_jvm::{Jvm, Original};
use udftwin_project::Udf;
use udftwin_spec::Spec;
use udftwin_values::{
    Outcome, Outcomes, Path, Row, Signature, Value, batch_from_rows, compare, show_outcome, show_row,
};
use udftwin_verify::to_error;

use crate::data_options::DataOptions;
use crate::output::{Progress, count, note, plural, printable, say};
use crate::session::Session;
use crate::status::Status;
use crate::target::Target;

const BATCH_ROWS: usize = 1000;
const REALISTIC_ROWS: usize = 2000;
const MAX_REAL_ROWS: usize = 50_000;
/// Not that of `verify --fuzz`, whose rows must be new to the conversion.
const PROFILE_SEED: u64 = u64::MAX;
/// A longer row would leave the snapshot with a large buffer, to be copied for every row.
const MAX_WARM_UP_BYTES: usize = 200;
const MAX_BLOCKERS_TRIED: usize = 4;
const MAX_GAPS_SHOWN: usize = 3;
const MAX_CALLS_SHOWN: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// The UDFs [default: all]
    #[arg(value_name = "NAME")]
    names: Vec<String>,
    /// Write over a cpu.rs or a kernel.cu that someone wrote or edited
    #[arg(long)]
    force: bool,
    /// Also profile on real rows, as Parquet, CSV, TSV, JSON Lines or Arrow. None of them goes into the conversion
    #[arg(long, value_name = "FILE", group = "file")]
    data: Option<PathBuf>,
    #[command(flatten)]
    reading: DataOptions,
}

pub enum Ended {
    Converted(Conversion),
    Blocked(Vec<Blocker>),
}

fn check_replaceable(udf: &Udf) -> Result<()> {
    let signature = udf.config.signature();
    for (file, skeleton) in [
        (udf.cpu_file(), udftwin_cpu::skeleton(&signature)),
        (udf.kernel_file(), udftwin_cuda::skeleton(&signature)),
    ] {
        let text = file.exists().then(|| read_text(&file)).transpose()?;
        if text.is_some_and(|text| text != skeleton && !is_converted(&text)) {
            return Err(Error::in_file(
                &file,
                "this was written or edited by hand; give --force to replace it",
            ));
        }
    }
    Ok(())
}

/// The first row on which the converted code and the original disagree, as a blocker.
fn disagreement(
    target: &Target,
    original: &Original,
    outcomes: &[(Row, Outcome)],
) -> Result<Option<Blocker>> {
    let signature = &target.spec.signature;
    for chunk in outcomes.chunks(BATCH_ROWS) {
        let (rows, converted): (Vec<_>, Vec<_>) = chunk.iter().cloned().unzip();
        let expected = original.run(&(&batch_from_rows(&signature.args, &rows)).into()).map_err(to_error)?;
        if let Some(row) =
            compare(&expected, &Outcomes::from_rows(&signature.returns, &converted), target.spec.tolerance)
                .differing
                .first()
        {
            let [jvm, own] = [&expected.get(*row), &converted[*row]]
                .map(|outcome| show_outcome(outcome, &signature.returns));
            let why = format!(
                "on ({}) the original gives {jvm}, and converted code {own}; it may keep state between rows",
                show_row(&rows[*row], &signature.args)
            );
            return Ok(Some(Blocker { rows: 1, ..Blocker::new(&why) }));
        }
    }
    Ok(None)
}

/// Those on which the original gives a value.
fn returned(original: &Original, signature: &Signature, rows: Vec<Row>) -> Result<Vec<Row>> {
    let outcomes = original.run(&(&batch_from_rows(&signature.args, &rows)).into()).map_err(to_error)?;
    let returns = |(at, _): &(usize, Row)| matches!(outcomes.get(*at), Outcome::Value(_));
    Ok(rows.into_iter().enumerate().filter(returns).map(|(_, row)| row).collect())
}

/// Profiles on a snapshot. A row that is deferred may only have needed something that the JVM loads on first use,
/// so the JVM runs it, and the profile starts again.
fn profile(
    target: &Target,
    mut original: Original,
    real: &[Row],
    progress: &Progress,
) -> Result<(Original, Ended)> {
    let (signature, fuzzer) = (&target.spec.signature, target.fuzzer()?);
    let rows_of = |spec: &Spec| spec.examples().map(|example| example.args.clone()).collect::<Vec<_>>();
    let (spec, private_spec) = (
        rows_of(&target.spec),
        target.private.iter().flat_map(|(spec, _)| rows_of(spec)).collect::<Vec<_>>(),
    );
    let is_short = |row: &&Row| row.iter().map(Value::payload_bytes).sum::<usize>() <= MAX_WARM_UP_BYTES;
    let returning = target.spec.examples().filter(|example| matches!(example.outcome, Outcome::Value(_)));
    let mut warm_up: Vec<_> = returning.map(|example| &example.args).filter(is_short).cloned().collect();
    let realistic = fuzzer.realistic_rows(PROFILE_SEED, REALISTIC_ROWS);
    let show = |rows: usize| {
        if rows.is_multiple_of(BATCH_ROWS) {
            progress.show(&format!("{}: Profiling: {} rows", target.udf.name, count(rows)));
        }
    };
    let constant = |at: usize| match &realistic[0][at] {
        first @ Value::Text(text) if realistic.iter().all(|row| row[at] == *first) => Some(&**text),
        _ => None,
    };
    let constants: Vec<_> = (0..signature.args.0.len()).map(constant).collect();
    // These run last, so that a library's caches hold what rows are likely to need.
    let likely = returned(&original, signature, realistic.iter().filter(is_short).cloned().collect())?;
    let (mut to_run, mut tried) = (spec.clone(), HashSet::new());
    loop {
        original.run(&(&batch_from_rows(&signature.args, &to_run)).into()).map_err(to_error)?;
        let snapshot = Snapshot::of(original, &[&warm_up[..], &likely].concat(), &constants)?;
        let fresh = &mut (0..).flat_map(|batch| fuzzer.rows(PROFILE_SEED, batch, BATCH_ROWS));
        let rows = Rows { spec: &spec, private_spec: &private_spec, real, realistic: &realistic, fresh };
        let ended = udftwin_convert::convert(&snapshot, signature, rows, &show)
            .map_or_else(Ended::Blocked, Ended::Converted);
        original = snapshot.finish()?;
        let is_last = tried.len() >= MAX_BLOCKERS_TRIED;
        let untried = ended
            .blockers()
            .iter()
            .filter(|blocker| tried.insert((blocker.source.clone(), blocker.why.clone())));
        to_run = untried
            .filter_map(|blocker| blocker.example.clone())
            .filter(|row| !warm_up.contains(row))
            .collect();
        // Spark's own code around the call loads some things once for each instance.
        warm_up.extend(to_run.iter().filter(is_short).cloned());
        if to_run.is_empty() || is_last {
            return Ok((original, ended));
        }
    }
}

/// A row stops at the first blocker that it meets, so those that the bytecode shows on other lines are added.
fn blocked(original: &Original, mut blockers: Vec<Blocker>) -> Result<Ended> {
    let met: HashSet<_> = blockers.iter().filter_map(|blocker| blocker.source.clone()).collect();
    let others = original.blockers()?.into_iter().filter(|found| !met.contains(&found.source));
    blockers.extend(others.map(|found| Blocker {
        source: Some(found.source),
        calls: found.calls,
        ..Blocker::new(&found.why)
    }));
    Ok(Ended::Blocked(blockers))
}

/// Writes both files, unless something blocks it.
pub fn convert(session: &Session, target: &Target, data: Option<&DataFile>, force: bool) -> Result<Ended> {
    let (udf, progress) = (&target.udf, Progress::new());
    if !force {
        check_replaceable(udf)?;
    }
    progress.stage(&format!("{}: Loading the original", udf.name));
    // What a JVM has run, real rows included, may show in its objects. So this one has run nothing.
    let original = udftwin_paths::load_original(udf, || Ok(Jvm::new(session.jvm_of(udf)?.install.clone())))?;
    let mut real = data.map(|data| data.spread(MAX_REAL_ROWS)).transpose()?.unwrap_or_default();
    real.retain(|row| target.domain.contains(row));
    progress.stage(&format!("{}: Profiling", udf.name));
    let (original, conversion) = match profile(target, original, &real, &progress)? {
        (original, Ended::Converted(conversion)) => (original, conversion),
        (original, Ended::Blocked(met)) => return blocked(&original, met),
    };
    progress.stage(&format!("{}: Comparing with the original", udf.name));
    if let Some(blocker) = disagreement(target, &original, &conversion.outcomes)? {
        return blocked(&original, vec![blocker]);
    }
    write_atomically(&udf.cpu_file(), &conversion.cpu)?;
    write_atomically(&udf.kernel_file(), &conversion.kernel)?;
    Ok(Ended::Converted(conversion))
}

/// A line of its own, unless there are no calls.
pub fn through(calls: &[String]) -> String {
    let mut calls = calls.to_vec();
    if calls.len() > MAX_CALLS_SHOWN {
        calls.splice(MAX_CALLS_SHOWN / 2..calls.len() - MAX_CALLS_SHOWN / 2, ["…".into()]);
    }
    if calls.is_empty() { String::new() } else { format!("\n    through {}", calls.join(" > ")) }
}

fn blocker_text(Blocker { why, source, calls, rows, .. }: &Blocker) -> String {
    let place = source.as_ref().map(|source| format!("{source}: ")).unwrap_or_default();
    let rows = if *rows == 0 { String::new() } else { format!(" ({})", plural(*rows, "row")) };
    format!("\n  {place}{why}{rows}{}", through(calls))
}

fn blockers_json(blockers: &[Blocker]) -> Json {
    let entry = |Blocker { why, source, calls, rows, .. }: &Blocker| json!({"why": why, "source": source, "calls": calls, "rows": rows});
    blockers.iter().map(entry).collect()
}

/// The first gap of each line of the user's, after those that rows met.
fn gaps_text(Conversion { blockers, gaps, .. }: &Conversion) -> String {
    if blockers.is_empty() && gaps.is_empty() {
        return "closed: no row can need the JVM".into();
    }
    let firsts = gaps.chunk_by(|a, b| a.source == b.source).map(|of_line| &of_line[0]);
    let shown: Vec<_> = blockers.iter().chain(firsts.take(MAX_GAPS_SHOWN)).map(blocker_text).collect();
    let more = match blockers.len() + gaps.len() - shown.len() {
        0 => String::new(),
        hidden => format!("\n  and {} more, which --json lists", count(hidden)),
    };
    format!("open: a row is deferred if it reaches{}{more}", shown.concat())
}

impl Ended {
    pub fn status(&self) -> Status {
        if matches!(self, Self::Converted(_)) { Status::Success } else { Status::CannotRun }
    }

    fn blockers(&self) -> &[Blocker] {
        match self {
            Self::Converted(Conversion { blockers, .. }) | Self::Blocked(blockers) => blockers,
        }
    }

    pub fn to_text(&self, udf: &Udf) -> String {
        printable(&match self {
            Self::Blocked(blockers) => {
                format!(
                    "{}: cannot be converted{}",
                    udf.name,
                    blockers.iter().map(blocker_text).collect::<String>()
                )
            }
            Self::Converted(conversion @ Conversion { methods, lean_tiers, snapshot_bytes, rows, .. }) => {
                format!(
                    "{}: converted\n  wrote {} and {}\n  {} and {} KiB of objects, profiled on {}{}\n  {}",
                    udf.name,
                    udf.cpu_file().display(),
                    udf.kernel_file().display(),
                    plural(*methods, "method"),
                    count(snapshot_bytes.div_ceil(1024)),
                    plural(*rows, "row"),
                    if *lean_tiers == 0 {
                        "\n  it has no lean code, and so may be slower than the original"
                    } else {
                        ""
                    },
                    gaps_text(conversion).replace('\n', "\n  "),
                )
            }
        })
    }

    pub fn to_json(&self, name: &str) -> Json {
        let mut entry = json!({"name": name, "converted": false, "blockers": blockers_json(self.blockers())});
        if let Self::Converted(Conversion {
            methods, lean_tiers, snapshot_bytes, rows, blockers, gaps, ..
        }) = self
        {
            let more = json!({
                "converted": true, "closed": blockers.is_empty() && gaps.is_empty(), "methods": methods,
                "lean_tiers": lean_tiers, "snapshot_bytes": snapshot_bytes, "profiled_rows": rows, "gaps": blockers_json(gaps),
            });
            more.as_object().into_iter().flatten().for_each(|(key, value)| entry[key] = value.clone());
        }
        entry
    }
}

pub fn run(session: &Session, args: &Args) -> Result<Status> {
    let (mut udfs, mut status) = (Vec::new(), Status::Success);
    for name in session.names_or_all(&args.names)? {
        let ended = Target::named(session, &name).and_then(Target::current).and_then(|target| {
            let data = args.reading.open(session, args.data.as_deref(), &target.udf)?;
            Ok((convert(session, &target, data.as_ref(), args.force)?, target.udf))
        });
        match ended {
            Ok((ended, udf)) => {
                if !session.json {
                    say!("{}", ended.to_text(&udf));
                }
                udfs.push(ended.to_json(&name));
                status = status.max(ended.status());
            }
            Err(error) => {
                note!("error: {error}");
                udfs.push(json!({"name": name, "converted": false, "error": error.to_string()}));
                status = status.max(Status::from(&error));
            }
        }
    }
    if session.json {
        say!("{}", json!({"udfs": udfs}));
    }
    Ok(status)
}
