use std::path::PathBuf;
use std::process::Command;

use udftwin_host::{Error, Result, Tool, write_atomically};
use udftwin_paths::PathKind;
use udftwin_query::Placement;
use udftwin_values::{Arguments, batch_from_rows};

use crate::check::{Check, Rows};
use crate::commands::bench::{Options, bench_all};
use crate::commands::{positive, verify};
use crate::output::{note, say};
use crate::report::Report;
use crate::session::{Session, own_executable};
use crate::status::Status;
use crate::target::Target;

/// A sanitizer slows kernels a hundredfold, so it gets a few tiles beyond the spec.
const SANITIZED_FUZZ_ROWS: usize = 2000;

#[derive(Clone, Copy, clap::Args)]
pub struct Device {
    /// Rehearse on the emulator. This shows nothing about a GPU
    #[arg(long)]
    emulator: bool,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    device: Device,
    /// The rows to compare with cpu, and to time
    #[arg(long, default_value_t = 10_000_000, value_name = "N", value_parser = positive)]
    rows: usize,
    /// The report to write
    #[arg(short, long, value_name = "FILE", default_value = "gpu-check.md")]
    output: PathBuf,
}

impl Device {
    fn kind(self) -> PathKind {
        if self.emulator { PathKind::Emulator } else { PathKind::Gpu }
    }
}

pub fn replay(session: &Session, device: Device) -> Result<Status> {
    let mut status = Status::Success;
    for name in session.project.names()? {
        let target = Target::named(session, &name)?;
        let kernel = session.prepare(&target.udf, device.kind(), true)?;
        let mut rows = target.fuzzer()?.rows(1, 0, SANITIZED_FUZZ_ROWS);
        rows.extend(target.spec.examples().map(|example| example.args.clone()));
        if let Err(error) =
            kernel.open()?.run(&Arguments::from(&batch_from_rows(&target.udf.config.args, &rows)))
        {
            say!("{name}: {error}");
            status = Status::Differs;
        }
    }
    Ok(status)
}

/// Runs [`replay`] under each sanitizer that there is, and returns a line for each.
fn sanitize(session: &Session, device: Device) -> Result<Vec<(Status, String)>> {
    let executable = own_executable()?;
    let find = |program: &str| Tool::find(program, "");
    let mut runs: Vec<(String, Command)> = Vec::new();
    if device.emulator {
        runs.push(("ASan and UBSan".into(), Command::new(&executable)));
    } else if let Ok(sanitizer) =
        find("compute-sanitizer").or_else(|_| find("/usr/local/cuda/bin/compute-sanitizer"))
    {
        for tool in ["memcheck", "racecheck", "synccheck"] {
            let mut command = sanitizer.command();
            command.args(["--error-exitcode", "1", "--tool", tool]).arg(&executable);
            runs.push((format!("compute-sanitizer {tool}"), command));
        }
    } else {
        return Ok(vec![(Status::Success, "compute-sanitizer: not run, since it is not installed".into())]);
    }
    let run = |(name, mut command): (String, Command)| {
        note!("Running {name}");
        command.arg("-C").arg(session.project.resolve(".")).args(["gpu-check", "replay"]);
        let output =
            command.args(device.emulator.then_some("--emulator")).output().map_err(Error::io(&executable))?;
        let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        let start = || log.lines().take(40).collect::<Vec<_>>().join("\n");
        Ok(match output.status.success() {
            true => (Status::Success, format!("{name}: clean")),
            false if log.contains("Device not supported") => {
                (Status::Success, format!("{name}: not run, since it does not support this device"))
            }
            false => (Status::Differs, format!("{name}: failed\n{}", start())),
        })
    };
    runs.into_iter().map(run).collect()
}

pub fn run(session: &Session, args: &Args) -> Result<Status> {
    let (names, kind, output) =
        (session.project.names()?, args.device.kind(), session.project.resolve(&args.output));
    let title = match kind {
        PathKind::Gpu => format!("GPU check on {}", udftwin_paths::gpu()?.name),
        _ => "Rehearsal of the GPU check on the emulator. No GPU ran".into(),
    };
    // Written after each stage, so that a run that is cut short leaves what it found.
    let mut text = format!("# {title}\n");
    let mut add = |heading: &str, body: String| {
        text += &format!("\n## {heading}\n\n{body}\n");
        write_atomically(&output, &text)
    };

    let verify = |name: &String| {
        let report = Target::named(session, name).map(|target| {
            let rows = [Rows::Fuzz { count: args.rows, seed: 1 }];
            Check::prepare(session, &target, &[PathKind::Cpu, kind], true, false).run(&rows, PathKind::Cpu)
        });
        let report = report.unwrap_or_else(|error| Report::of_error(name, error));
        verify::print(session, &report);
        report
    };
    let reports: Vec<_> = names.iter().map(verify).collect();
    let lines = reports.iter().flat_map(|report| std::iter::once(report.to_string()).chain(report.errors()));
    add("Verdicts", format!("```\n{}\n```", lines.collect::<Vec<_>>().join("\n")))?;

    let on_device = udftwin_query::Options::placed(Placement::Gpu);
    let on_device = if args.device.emulator { on_device.on_emulator() } else { on_device };
    let query = |name: &String| {
        let checked = Target::named(session, name)
            .and_then(|target| super::query::check(&target, &on_device, args.rows));
        let (status, line) = checked.unwrap_or_else(|error| (Status::from(&error), error.to_string()));
        (status, format!("{name} in SQL: {line}"))
    };
    // A kernel that has crashed in a child must not take this process down.
    let sound = names.iter().zip(&reports).filter(|(_, report)| report.status() == Status::Success);
    let (queried, queries): (Vec<_>, Vec<_>) = sound.map(|(name, _)| query(name)).unzip();
    add("SQL", format!("```\n{}\n```", queries.join("\n")))?;

    let (sanitized, lines): (Vec<_>, Vec<_>) = sanitize(session, args.device)?.into_iter().unzip();
    add("Sanitizers", format!("```\n{}\n```", lines.join("\n")))?;

    let timed: &[_] = if args.device.emulator { &[PathKind::Cpu] } else { &[PathKind::Cpu, PathKind::Gpu] };
    let threads = rayon::current_num_threads();
    let options = Options { on: timed, rows: Some(args.rows), threads, ..Options::default() };
    let speeds = bench_all(session, &names, &options, |name| Ok((Target::named(session, name)?, None)));
    add("Speed", speeds.to_string())?;

    let status =
        reports.iter().map(Report::status).chain(queried).chain(sanitized).fold(speeds.status(), Status::max);
    add("Result", status.word().into())?;
    if session.json {
        let mut all = speeds.to_json();
        all["verdicts"] = reports.iter().map(Report::to_json).collect();
        all["sql"] = queries.into();
        all["sanitizers"] = lines.into();
        say!("{all}");
    } else {
        say!(
            "{}\n\n{speeds}\n\n{title}: {}. Wrote {}",
            [queries, lines].concat().join("\n"),
            status.word(),
            output.display()
        );
    }
    Ok(status)
}
