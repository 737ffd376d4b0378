//! `port`: `gen`, `convert`, `verify` and `bench` in one go.

use serde_json::Value as Json;
use udftwin_host::{Error, Result};
use udftwin_paths::PathKind;

use super::convert::{Ended, convert};
use super::{bench, generate, positive, verify};
use crate::check::{Check, Rows};
use crate::output::say;
use crate::report::Report;
use crate::report_files::ReportFiles;
use crate::session::Session;
use crate::speed_report::{Speed, SpeedReport};
use crate::status::Status;
use crate::target::Target;

const FUZZ_SEED: u64 = 1;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Write over a cpu.rs or a kernel.cu that someone wrote or edited
    #[arg(long)]
    force: bool,
    /// The fresh rows to verify on
    #[arg(long, default_value_t = 100_000, value_name = "ROWS", value_parser = positive)]
    fuzz: usize,
    #[command(flatten)]
    generate: generate::Args,
    #[command(flatten)]
    reports: ReportFiles,
}

/// `entry` is what `gen` said of the UDF, and gets what `convert` says.
fn port(session: &Session, args: &Args, name: &str, entry: &mut Json) -> Result<Speed> {
    let target = Target::named(session, name)?;
    let data = args.generate.sample(session, &target.udf)?;
    let ended = convert(session, &target, data.as_ref(), args.force)?;
    entry["conversion"] = ended.to_json(name);
    if let Ended::Blocked(_) = ended {
        return Err(Error::Unavailable(ended.to_text(&target.udf)));
    }
    if !session.json {
        say!("{}", ended.to_text(&target.udf));
    }
    let rows: Vec<_> = [Rows::Fuzz { count: args.fuzz, seed: FUZZ_SEED }]
        .into_iter()
        .chain(data.as_ref().map(Rows::Data))
        .collect();
    let report = Check::prepare(session, &target, &PathKind::ALL, false, false).run(&rows, PathKind::Jvm);
    Ok(bench::time_equal_paths(session, &target, data.as_ref(), report, bench::Options::default()))
}

pub fn run(session: &Session, args: &Args) -> Result<Status> {
    let (mut entries, mut status) = (Vec::new(), Status::Success);
    let results = generate::generate_all(session, &args.generate).map(|(generated, ended)| {
        (entries, status) = (generated, ended);
        let each = |entry: &mut Json| {
            let name = entry["name"].as_str().unwrap_or_default().to_owned();
            if let Some(error) = entry["error"].as_str() {
                return Speed::unmeasured(Report::of_error(&name, Error::Unavailable(error.into())));
            }
            let speed = port(session, args, &name, entry)
                .unwrap_or_else(|error| Speed::unmeasured(Report::of_error(&name, error)));
            verify::print(session, &speed.report);
            speed
        };
        SpeedReport { threads: 1, udfs: entries.iter_mut().map(each).collect() }
    });
    let results = args.reports.finish(session, results)?;
    if session.json {
        let mut all = results.to_json();
        for (at, mut entry) in entries.into_iter().enumerate() {
            all["udfs"][at]["conversion"] =
                entry.as_object_mut().and_then(|entry| entry.remove("conversion")).into();
            all["udfs"][at]["gen"] = entry;
        }
        say!("{}", all);
    } else {
        say!("\n{results}");
    }
    Ok(status.max(results.status()))
}
