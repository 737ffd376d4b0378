//! `pack`.

use std::path::PathBuf;

use serde_json::{Value as Json, json};
use udftwin_bundle::{CompiledWith, Contents, check_destination};
use udftwin_convert::{is_closed, is_converted};
use udftwin_data::DataFile;
use udftwin_host::{Error, Result};
use udftwin_jvm::worker_digest;
use udftwin_paths::{Conversion, DEFAULT_ARCH, PathKind, gpu, programs};
use udftwin_project::Udf;
use udftwin_verify::Verdict;

use super::{count_of, verify};
use crate::check::{Check, Rows};
use crate::data_options::DataOptions;
use crate::output::{count, first_line, note, printable, say};
use crate::report::Report;
use crate::session::{Prepared, Session};
use crate::status::Status;
use crate::target::Target;

const DEFAULT_FUZZ_ROWS: usize = 100_000;
const FUZZ_SEED: u64 = 1;

#[derive(clap::Args)]
pub struct Args {
    /// The UDF
    name: String,
    /// A new or empty folder, or a bundle to replace
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The fresh rows to compare with the JVM [default: 100,000, or 0 where the original cannot run]
    #[arg(long, value_name = "ROWS", value_parser = count_of)]
    fuzz: Option<usize>,
    /// Also compare the rows of this file. None of them goes into the bundle
    #[arg(long, value_name = "FILE", group = "file")]
    data: Option<PathBuf>,
    /// Carry the original even if the conversion is closed
    #[arg(long)]
    with_original: bool,
    /// Pack for the CPU alone
    #[arg(long)]
    without_kernel: bool,
    /// The GPUs to compile for, such as 80,90 [default: this machine's, or 90]
    #[arg(long, value_delimiter = ',', value_name = "SM,…", conflicts_with = "without_kernel")]
    arch: Vec<u32>,
    #[command(flatten)]
    reading: DataOptions,
}

/// Why a row could need the original. It errs towards a reason, since that only makes the bundle larger.
fn why_open(target: &Target, cpu: &str) -> Option<String> {
    let code = || cpu.lines().filter(|line| !line.trim_start().starts_with("//"));
    if !target.domain.is_everything() {
        Some("rows outside the domain go to the original".into())
    } else if is_converted(cpu) {
        (!is_closed(cpu)).then(|| "`convert` did not find it closed".into())
    } else {
        let may_defer = |line: &str| ["defer", "Defer", "machine::"].iter().any(|word| line.contains(word));
        code().any(may_defer).then(|| "cpu.rs can defer a row".into())
    }
}

/// The text of the kernel, or why the bundle has none.
fn kernel_of(udf: &Udf, args: &Args) -> Result<Result<String, String>> {
    let file = udf.kernel_file();
    if args.without_kernel || !file.exists() {
        return Ok(Err(if args.without_kernel { "as asked" } else { "there is no kernel.cu" }.into()));
    }
    let is_written = |text: &String| *text != udftwin_cuda::skeleton(&udf.config.signature());
    Ok(Some(udf.read(&file)?).filter(is_written).ok_or("kernel.cu is still the skeleton".into()))
}

/// The bundle's parts, read before the rows run.
struct Packing<'a> {
    session: &'a Session,
    args: &'a Args,
    target: &'a Target,
    library: Conversion,
    contents: Contents,
    why_open: Option<String>,
    kernel: Result<String, String>,
    /// Whether the original ran here, and so has been compiled.
    has_jvm: bool,
}

impl<'a> Packing<'a> {
    fn new(session: &'a Session, args: &'a Args, target: &'a Target) -> Result<Self> {
        let udf = &target.udf;
        let library = Conversion::cpu_library(udf)?;
        let contents = Contents::new(udf, &target.spec_file, library.library().expect("it is not linked"))?;
        let (why_open, kernel) = (why_open(target, &udf.read(&udf.cpu_file())?), kernel_of(udf, args)?);
        Ok(Self { session, args, target, library, contents, why_open, kernel, has_jvm: false })
    }

    fn wants_original(&self) -> bool {
        self.args.with_original || self.why_open.is_some()
    }

    /// The report, and the number of fresh rows in it.
    fn verify(&mut self, data: Option<&'a DataFile>) -> (Report, usize) {
        let needs_jvm = self.args.fuzz != Some(0) || data.is_some() || self.wants_original();
        let kernels = self.kernel.iter().flat_map(|_| [PathKind::Gpu, PathKind::Emulator]);
        let kinds: Vec<_> = kernels.chain(needs_jvm.then_some(PathKind::Jvm)).collect();
        let mut check = Check::prepare(self.session, self.target, &kinds, false, false);
        self.has_jvm = check.get(PathKind::Jvm).is_some();
        // What runs is the very file that is packed.
        check.prepared.push((PathKind::Cpu, Prepared::Conversion(self.library.clone())));
        check.prepared.sort_by_key(|(kind, _)| *kind);
        let count = self.args.fuzz.unwrap_or(if self.has_jvm { DEFAULT_FUZZ_ROWS } else { 0 });
        let fuzz = (count > 0).then_some(Rows::Fuzz { count, seed: FUZZ_SEED });
        let rows: Vec<_> = fuzz.into_iter().chain(data.map(Rows::Data)).collect();
        (check.run(&rows, PathKind::Jvm), count)
    }

    /// Returns what to say of it.
    fn add_kernel(&mut self, report: &Report) -> Result<Result<String, String>> {
        let udf = &self.target.udf;
        let ran = |kind| report.ran.iter().any(|(path, _)| *path == kind);
        let on = if ran(PathKind::Gpu) { "a GPU" } else { "the emulator, and on no GPU" };
        match &self.kernel {
            Ok(text) if ran(PathKind::Gpu) || ran(PathKind::Emulator) => {
                self.contents.add_kernel(text.clone())
            }
            Ok(_) if self.args.arch.is_empty() => {
                return Ok(Err("neither a GPU nor the emulator could verify it".into()));
            }
            Ok(_) => {
                return Err(Error::Unavailable(
                    "neither a GPU nor the emulator can verify the kernel".into(),
                ));
            }
            Err(why) => return Ok(Err(why.clone())),
        }
        let default = [gpu().map_or(DEFAULT_ARCH, |gpu| gpu.arch)];
        let arches = if self.args.arch.is_empty() { &default[..] } else { &self.args.arch };
        for arch in arches {
            let cubins = match Conversion::cubins_for(udf, *arch) {
                Err(Error::Unavailable(_)) if self.args.arch.is_empty() => {
                    return Ok(Ok(format!("verified on {on}; not compiled, so its host needs NVRTC")));
                }
                cubins => cubins?,
            };
            for (program, cubin) in programs(udf)?.iter().zip(cubins) {
                self.contents.add_cubin(&program.digest(), *arch, cubin.file);
            }
        }
        let arches: Vec<_> = arches.iter().map(|arch| format!("sm_{arch}")).collect();
        Ok(Ok(format!("verified on {on}; compiled for {}", arches.join(", "))))
    }

    /// Returns whether the bundle has it.
    fn add_original(&mut self) -> Result<bool> {
        let udf = &self.target.udf;
        let Some(original) = udf.config.original.as_ref().filter(|_| self.wants_original()) else {
            return match self.args.with_original {
                true => Err(Error::in_file(&udf.config_file(), "this names no original to carry")),
                false => Ok(false),
            };
        };
        self.contents.add_original(original, &udf.folder)?;
        if self.has_jvm {
            let install = &self.session.jvm_of(udf)?.install;
            let (jdk, spark) = (install.jdk.major, install.spark.version.clone());
            let with = CompiledWith { jdk, spark, worker: worker_digest(install.spark.line) };
            self.contents.add_compiled(with, &install.compiled_so_far(), &install.tools)?;
        }
        Ok(true)
    }

    fn original_text(&self, is_carried: bool) -> &'static str {
        match (is_carried, self.has_jvm, &self.why_open) {
            (true, true, _) => "; it carries the original",
            (true, false, _) => "; it carries the original uncompiled, so its host needs a JDK",
            (false, _, Some(_)) => "; there is no original, so such a row is an error",
            (false, _, None) => "",
        }
    }
}

/// The report without the names of files, which are no business of the bundle's users.
fn verdict(target: &Target, report: &Report, fuzz_rows: usize, data_rows: usize) -> String {
    let (full, at) = (report.to_json(), target.spec.recording.as_ref());
    let recorded = at.map(|at| json!({"jdk": at.jdk, "spark": at.spark, "timezone": at.timezone, "locale": at.locale, "ansi": at.ansi}));
    let mut verdict = json!({"summary": report.summary(), "recorded": recorded, "fuzz_rows": fuzz_rows, "data_rows": data_rows});
    for key in ["name", "verdict", "tolerance", "domain", "depends_on", "paths"] {
        verdict[key] = full[key].clone();
    }
    format!("{verdict:#}\n")
}

fn explain_refusal(report: &Report) {
    let is_kernel = |kind: &PathKind| matches!(kind, PathKind::Gpu | PathKind::Emulator);
    let failed =
        report.ran.iter().filter(|(_, tally)| tally.verdict() != Verdict::Equal).map(|(kind, _)| kind);
    let broken =
        report.not_run.iter().filter(|(_, why)| Status::from(why) == Status::BadInput).map(|(kind, _)| kind);
    let only_kernel = report.error.is_none() && failed.chain(broken).all(is_kernel);
    note!(
        "Nothing was packed.{}",
        if only_kernel { " --without-kernel packs it for the CPU alone." } else { "" }
    );
}

/// Returns the status, and the UDF's entry of the JSON.
fn pack(session: &Session, args: &Args) -> Result<(Status, Json)> {
    let folder = session.project.resolve(&args.output);
    check_destination(&folder)?;
    let target = Target::named(session, &args.name)?.current()?;
    let data = args.reading.open(session, args.data.as_deref(), &target.udf)?;
    let mut packing = Packing::new(session, args, &target)?;
    let (report, fuzz_rows) = packing.verify(data.as_ref());
    verify::print(session, &report);
    let mut entry = report.to_json();
    if report.status() != Status::Success {
        explain_refusal(&report);
        return Ok((report.status(), entry));
    }

    let cpu = report.ran.iter().filter(|(kind, _)| *kind == PathKind::Cpu);
    let deferral = cpu.filter_map(|(_, tally)| tally.first_deferral.as_deref()).next();
    packing.why_open =
        packing.why_open.or(deferral.map(|why| format!("it deferred a row ({})", first_line(why))));
    let (kernel, has_original) = (packing.add_kernel(&report)?, packing.add_original()?);
    let (closed, original) = (packing.why_open.is_none(), packing.original_text(has_original));
    let verdict = verdict(&target, &report, fuzz_rows, data.as_ref().map_or(0, |data| data.rows));
    let bytes = packing.contents.write(&folder, closed, verdict)?;
    entry["bundle"] = json!({
        "folder": folder.display().to_string(), "bytes": bytes, "closed": closed, "original": has_original, "kernel": kernel.is_ok(),
    });
    if !session.json {
        let state =
            packing.why_open.map_or("closed: no row can need the JVM".into(), |why| format!("open: {why}"));
        let kernel = kernel.map_or_else(|why| format!("no kernel: {why}"), |how| format!("kernel: {how}"));
        let size = count(bytes.div_ceil(1024) as usize);
        say!(
            "{}",
            printable(&format!(
                "Packed {} in {} ({size} KiB)\n  {state}{original}\n  {kernel}",
                args.name,
                folder.display()
            ))
        );
    }
    Ok((Status::Success, entry))
}

pub fn run(session: &Session, args: &Args) -> Result<Status> {
    let (status, entry) = pack(session, args)?;
    if session.json {
        say!("{}", json!({"udfs": [entry]}));
    }
    Ok(status)
}
