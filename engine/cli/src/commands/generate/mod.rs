//! `gen`.

mod configure;
mod export;
mod specs;
mod summary;

use std::path::PathBuf;

use serde_json::{Value as Json, json};
use udftwin_data::DataFile;
use udftwin_generate::{Brief, Hints, record};
use udftwin_host::{Error, Result};
use udftwin_jvm::{SparkLine, Traced};
use udftwin_project::Udf;
use udftwin_spec::Recording;
use udftwin_values::{Columns, Type};
use udftwin_verify::to_error;

pub use self::configure::spark_for;
use self::configure::{Configured, Source, configure, sources};
use self::specs::Earlier;
use self::summary::Summary;
use crate::adequacy::Adequacy;
use crate::data_options::DataOptions;
use crate::output::{Progress, note, say};
use crate::report::left_out_grid;
use crate::session::Session;
use crate::status::Status;

/// A few thousand times the last bit that Java leaves open in `Math.sin` and its like.
const DEFAULT_TOLERANCE: f64 = 1e-12;

#[derive(clap::Args)]
pub struct Args {
    /// Java or Scala sources, or jars; or the NAMEs of UDFs whose specs to refresh [default: refresh all]
    #[arg(value_name = "FILE")]
    files: Vec<String>,
    /// A class, Class#method, Object.member, a registered name, File.scala:47, or an expression
    #[arg(long, value_name = "SELECTOR")]
    udf: Option<String>,
    /// Its name in the project [default: its own, in snake_case]
    #[arg(long)]
    name: Option<String>,
    /// Its arguments as Spark DDL, such as 's STRING, n INT' [default: as declared]
    #[arg(long, value_name = "DDL")]
    args: Option<Columns>,
    /// Its result's type [default: as declared]
    #[arg(long, value_name = "TYPE")]
    returns: Option<Type>,
    /// The jars that it needs, in Java's syntax
    #[arg(long, value_name = "CP")]
    classpath: Option<String>,
    /// The value of a variable that it captures, in Java or Scala. Repeatable
    #[arg(long, value_name = "NAME = EXPRESSION", value_parser = binding)]
    with: Vec<(String, String)>,
    /// 3.5 or 4 [default: what the jar was built for, or else that of SPARK_HOME, or else 4]
    #[arg(long, value_name = "VERSION")]
    spark: Option<SparkLine>,
    /// The zone of the JVM and of the Spark session [default: UTC]
    #[arg(long, value_name = "ZONE")]
    timezone: Option<String>,
    /// The JVM's locale [default: en-US]
    #[arg(long, value_name = "TAG")]
    locale: Option<String>,
    /// Spark's ANSI mode [default: Spark's own, which is true from 4]
    #[arg(long, value_name = "BOOL")]
    ansi: Option<bool>,
    /// Run it though it seems to do I/O, read the clock or draw random numbers
    #[arg(long)]
    allow_effects: bool,
    /// Real rows to search from, as Parquet, CSV, TSV, JSON Lines or Arrow. What derives from them goes in a git-ignored file
    #[arg(long, value_name = "FILE", group = "file")]
    sample: Option<PathBuf>,
    /// Put the rows that derive from --sample in the spec proper
    #[arg(long, requires = "sample")]
    keep_real_rows: bool,
    /// Count a library's package, class or jar as the UDF's own code. Repeatable
    #[arg(long, value_name = "PREFIX")]
    include: Vec<String>,
    /// Exit with status 1 if less than this share of the lines or branches is covered, waived and unreachable ones aside
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    min_coverage: Option<f64>,
    /// Also write the spec as a project of its own
    #[arg(long, value_name = "FORMAT")]
    export: Option<export::Format>,
    /// The seed of the rows [default: the spec's, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    reading: DataOptions,
}

impl Args {
    pub fn sample(&self, session: &Session, udf: &Udf) -> Result<Option<DataFile>> {
        self.reading.open(session, self.sample.as_deref(), udf)
    }
}

fn binding(text: &str) -> Result<(String, String), String> {
    let (name, value) = text.split_once('=').ok_or("expected NAME = EXPRESSION, such as 'limit = 40'")?;
    Ok((name.trim().into(), value.trim().into()))
}

fn percent(text: &str) -> Result<f64, String> {
    match text.trim().trim_end_matches('%').parse() {
        Ok(share) if share > 0.0 && share < 1.0 && !text.contains('%') => {
            Err(format!("this is a percentage; write {} or {share}%", share * 100.0))
        }
        Ok(percent @ 0.0..=100.0) => Ok(percent),
        _ => Err("expected a percentage, from 0 to 100".into()),
    }
}

fn generate(session: &Session, args: &Args, source: Source) -> Result<Summary> {
    let progress = Progress::new();
    progress.stage("Compiling and loading the UDF");
    let Configured { mut udf, old, files, jvm, program, inspection } = configure(session, args, source)?;
    let (signature, domain) = (udf.config.signature(), udf.domain()?);
    let original = udf.config.original.clone().unwrap_or_default();
    let sample = args.sample(session, &udf)?;
    let earlier = Earlier::read(session.project.spec_file(&udf.name), &signature)?;
    let (sample, keep_real_rows) = earlier.sample(sample, args.keep_real_rows)?;

    let inexact = !inspection.inexact_calls.is_empty() && signature.returns.holds_floats();
    let tolerance =
        earlier.tolerance().filter(|own| *own != DEFAULT_TOLERANCE).or(inexact.then_some(DEFAULT_TOLERANCE));
    let seed = args.seed.or(earlier.seed()).unwrap_or(1);
    let hints = Hints::new(inspection.strings, inspection.numbers, &original.timezone, &original.locale);
    let show = |stage: &str, detail: &str| match detail {
        "" => progress.stage(&format!("{}: {stage}", udf.name)),
        _ => progress.show(&format!("{}: {stage}: {detail}", udf.name)),
    };
    let written = earlier.hand_written_rows();
    let recipes = udf.config.bench.as_ref();
    let brief = Brief {
        hints: &hints,
        domain: &domain,
        recipes,
        sample: &sample,
        written: &written,
        tolerance,
        seed,
        progress: &show,
    };
    let mut traced = Traced::new(&jvm, &program, &udftwin_paths::settings(&original), &signature)?;
    let recorded = record(&mut traced, &brief).map_err(to_error)?;
    if recorded.groups.is_empty() {
        let rows = left_out_grid(&recorded.left_out, &signature).to_text(false);
        return Err(Error::Unavailable(format!(
            "the original has no outcome that fits a spec on any row\n{rows}"
        )));
    }
    let rows: Vec<_> = recorded
        .groups
        .iter()
        .flat_map(|group| &group.rows)
        .map(|row| row.args.clone())
        .chain(written)
        .collect();
    let coverage = traced.coverage(&rows, recorded.steps).map_err(to_error)?;

    let versions = jvm.versions()?;
    let recording = Recording {
        jdk: versions.jdk,
        spark: versions.spark,
        original: original.hash(&files)?,
        timezone: original.timezone,
        locale: original.locale,
        ansi: original.ansi,
        seed,
        domain: udf.domain_text()?,
        zone_matters: recorded.dependence.zone.is_some(),
        locale_matters: recorded.dependence.locale.is_some(),
    };
    let specs = earlier.renewed(signature, recording, tolerance, recorded.groups, keep_real_rows)?;
    udf.config.bench = Some(recorded.recipes);
    files.write(&udf, old.as_ref())?;
    specs.write()?;
    let waivers = udf.config.coverage.clone().unwrap_or_default().waive;
    Ok(Summary {
        adequacy: Adequacy::new(coverage, recorded.mutants, waivers),
        outside_domain: sample.iter().filter(|row| !domain.contains(row)).count(),
        udf,
        domain,
        specs,
        left_out: recorded.left_out,
        ran_out_of_time: recorded.ran_out_of_time,
        inexact_calls: inspection.inexact_calls,
        sparks_copy: inspection.sparks_copy,
    })
}

/// With an entry of JSON for each UDF.
pub fn generate_all(session: &Session, args: &Args) -> Result<(Vec<Json>, Status)> {
    let (mut udfs, mut status) = (Vec::new(), Status::Success);
    let sources = sources(session, args)?;
    let is_one = sources.len() == 1;
    for source in sources {
        let name = source.name.clone().unwrap_or_default();
        let summary = match generate(session, args, source) {
            Ok(summary) => summary,
            Err(error) if is_one => return Err(error),
            Err(error) => {
                note!("error: {name}: {error}");
                udfs.push(json!({"name": name, "error": error.to_string()}));
                status = status.max(Status::from(&error));
                continue;
            }
        };
        udfs.push(summary.to_json());
        if !session.json {
            say!("{summary}");
        }
        summary.warn();
        if args.export.is_some() {
            let folder = export::export(session, &summary)?;
            udfs.last_mut().into_iter().for_each(|udf| udf["export"] = json!(folder.display().to_string()));
        }
        status = status.max(args.min_coverage.map_or(Status::Success, |least| summary.gate(least)));
    }
    Ok((udfs, status))
}

pub fn run(session: &Session, args: &Args) -> Result<Status> {
    let (udfs, status) = generate_all(session, args)?;
    for name in udfs.iter().filter_map(|udf| udf["name"].as_str()).filter(|_| !session.json) {
        if session.project.udf(name).is_ok_and(|udf| !udf.cpu_file().exists() && !udf.kernel_file().exists())
        {
            say!(
                "Next: `udftwin convert {name}`, or `udftwin skeleton {name}` to convert it by hand; then `udftwin verify {name}`"
            );
        }
    }
    if session.json {
        say!("{}", json!({"udfs": udfs}));
    }
    Ok(status)
}
