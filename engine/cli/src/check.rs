//! Verifies one UDF: its spec on each path, then any fresh or real rows. `verify`, `bench` and the GPU
//! check all come through here.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use arrow::array::RecordBatch;
use rayon::prelude::*;
use udftwin_generate::{Fuzzer, Steered};
use udftwin_host::{Error, Result};
use udftwin_paths::{PathKind, check_current};
use udftwin_project::Udf;
use udftwin_spec::Spec;
use udftwin_verify::{DataFile, Runner, Verification};

use crate::output::{Progress, count};
use crate::report::Report;
use crate::session::{Prepared, Session};

/// A UDF, and the spec to hold it to.
pub struct Target {
    pub udf: Udf,
    pub spec: Spec,
    spec_file: PathBuf,
}

impl Target {
    /// Fails if the spec's types are not the UDF's. It may have been recorded from any function.
    pub fn with_spec(udf: Udf, spec_file: &Path) -> Result<Self> {
        if !spec_file.exists() {
            return Err(Error::in_file(
                spec_file,
                format!("there is no such spec; run `udftwin gen {}`", udf.name),
            ));
        }
        let (spec, signature) = (Spec::read(spec_file)?, udf.config.signature());
        if !spec.signature.has_types_of(&signature) {
            let (name, specified) = (&udf.name, &spec.signature);
            let message =
                format!("this spec is for {specified}, and {name} is {signature}; run `udftwin gen {name}`");
            return Err(Error::in_file(spec_file, message));
        }
        Ok(Self { udf, spec, spec_file: spec_file.into() })
    }

    /// Also fails if the spec was not recorded from this UDF's original as it is now.
    pub fn current(self) -> Result<Self> {
        check_current(&self.udf, &self.spec, &self.spec_file).map(|()| self)
    }

    pub fn named(session: &Session, name: &str) -> Result<Self> {
        Self::with_spec(session.project.udf(name)?, &session.project.spec_file(name))
    }

    pub fn fuzzer(&self) -> Result<Fuzzer> {
        let known = self.spec.examples().map(|example| example.args.clone()).collect();
        Ok(Fuzzer::new(&self.udf.config.args, self.udf.sampler()?, known))
    }
}

/// Rows to run besides the spec's.
pub enum Rows<'a> {
    Fuzz { count: usize, seed: u64 },
    Data(&'a Path),
    Benchmark(&'a [RecordBatch]),
}

pub struct Check<'a> {
    session: &'a Session,
    target: &'a Target,
    sanitize: bool,
    pub prepared: Vec<(PathKind, Prepared)>,
    report: Report,
}

type Batches<'a> = Box<dyn Iterator<Item = Result<RecordBatch>> + 'a>;

impl<'a> Check<'a> {
    /// Builds each of `kinds`. `named` says that the user asked for exactly those.
    pub fn prepare(
        session: &'a Session,
        target: &'a Target,
        kinds: &[PathKind],
        named: bool,
        sanitize: bool,
    ) -> Self {
        let Target { udf, spec, spec_file } = target;
        let recorded = spec.recording.as_ref().map_or("written by hand".into(), |at| {
            let ansi = if at.ansi { "on" } else { "off" };
            format!("from JDK {}, Spark {}, {}, {}, ANSI {ansi}", at.jdk, at.spark, at.timezone, at.locale)
        });
        let mut report = Report {
            name: udf.name.clone(),
            signature: Some(udf.config.signature()),
            scope: vec![format!(
                "{}: {} rows, {recorded}",
                spec_file.display(),
                count(spec.examples().count())
            )],
            tolerance: spec.tolerance,
            paths_were_named: named,
            ..Report::default()
        };
        let kinds: Vec<_> = PathKind::ALL.into_iter().filter(|kind| kinds.contains(kind)).collect();
        let mut prepared = Vec::new();
        let results: Vec<_> = kinds.par_iter().map(|kind| session.prepare(udf, *kind, sanitize)).collect();
        for (kind, result) in kinds.into_iter().zip(results) {
            match result {
                Ok(path) => prepared.push((kind, path)),
                Err(why) => report.not_run.push((kind, why)),
            }
        }
        Self { session, target, sanitize, prepared, report }
    }

    pub fn get(&self, kind: PathKind) -> Option<&Prepared> {
        self.prepared.iter().find(|(prepared, _)| *prepared == kind).map(|(_, path)| path)
    }

    /// Replays the spec, then compares each path with `against` on the other rows.
    pub fn run(&mut self, other_rows: &[Rows<'a>], against: PathKind) -> Report {
        let mut report = std::mem::take(&mut self.report);
        let subject = |(_, path): &(PathKind, Prepared)| path.runner(&self.target.spec.signature.returns);
        match self.prepared.iter().map(subject).collect::<Result<_>>() {
            Err(error) => report.error = Some(error),
            Ok(subjects) => {
                let mut verification = Verification::new(subjects, self.target.spec.tolerance);
                verification.replay(&self.target.spec);
                report.error = other_rows
                    .iter()
                    .try_for_each(|rows| self.compare(&mut verification, rows, against, &mut report))
                    .err();
                report.scope.extend(self.other_jdk().filter(|_| !verification.differences.is_empty()));
                report.ran = self.prepared.iter().map(|(kind, _)| *kind).zip(verification.tallies).collect();
                (report.differences, report.left_out) = (verification.differences, verification.left_out);
            }
        }
        report
    }

    /// A remark, if a JVM ran and is not of the major version that the spec was recorded on.
    fn other_jdk(&self) -> Option<String> {
        let (recorded, live) =
            (&self.target.spec.recording.as_ref()?.jdk, &self.session.found_jvm()?.install.jdk);
        let differs = recorded.split('.').next()? != live.major.to_string();
        differs.then(|| {
            format!("the live JDK is {}, and Java's libraries change between versions", live.version)
        })
    }

    fn compare(
        &self,
        verification: &mut Verification,
        rows: &Rows<'a>,
        against: PathKind,
        report: &mut Report,
    ) -> Result<()> {
        let (label, total, detail, batches) = self.batches(rows)?;
        // With one path, a benchmark's rows still run here, where a crash does no harm.
        let alone = self.prepared.iter().all(|(kind, _)| *kind == against);
        if self.prepared.is_empty() {
            return Ok(());
        }
        if alone && !matches!(rows, Rows::Benchmark(_)) {
            return Err(Error::Unavailable(format!(
                "no other path can run, to compare with {against} on {label} rows"
            )));
        }
        let reference = self
            .get(against)
            .cloned()
            .map_or_else(|| self.session.prepare(&self.target.udf, against, self.sanitize), Ok);
        let reference = reference.map_err(|error| match error {
            Error::Unavailable(why) => Error::Unavailable(format!(
                "{label} rows are compared with {against}, which cannot run: {why}. --against names \
                 another path"
            )),
            other => other,
        })?;
        let live = match &reference {
            Prepared::Original(_) => {
                let install = &self.session.jvm()?.install;
                format!(" (JDK {}, Spark {})", install.jdk.version, install.spark.version)
            }
            Prepared::Conversion(_) => String::new(),
        };
        report.other_rows_uncompared = alone;
        let compared = if alone {
            "run, with no other path to compare".into()
        } else {
            format!("against {against}{live}")
        };
        report.scope.push(format!("{label}: {} rows{detail}, {compared}", count(total)));

        let runner = match (&reference, rows) {
            (Prepared::Original(original), Rows::Fuzz { .. }) => {
                Runner::Direct(Arc::new(Steered::new(&**original)))
            }
            _ => reference.runner(&self.target.spec.signature.returns)?,
        };
        let skipped = self.prepared.iter().position(|(kind, _)| *kind == against && !alone);
        let progress = Progress;
        let show = |done| {
            progress.show(&format!("{}: {} of {} {label} rows", report.name, count(done), count(total)))
        };
        verification.compare_with(&runner, skipped, label, batches, show)
    }

    /// The rows' label, number and description, and their batches.
    fn batches(&self, rows: &Rows<'a>) -> Result<(&'static str, usize, String, Batches<'a>)> {
        let args = &self.target.udf.config.args;
        Ok(match *rows {
            Rows::Data(file) => {
                let data = DataFile::open(file, args)?;
                ("data", data.rows, format!(" from {}", file.display()), Box::new(data))
            }
            Rows::Benchmark(batches) => {
                let total = batches.iter().map(RecordBatch::num_rows).sum();
                ("benchmark", total, String::new(), Box::new(batches.iter().cloned().map(Ok)))
            }
            Rows::Fuzz { count, seed } => (
                "fuzz",
                count,
                format!(" from seed {seed}"),
                Box::new(self.target.fuzzer()?.batches(seed, count).map(Ok)),
            ),
        })
    }
}
