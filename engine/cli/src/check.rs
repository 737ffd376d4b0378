//! Verifies one UDF: its spec on each path, then any fresh or real rows. `verify`, `bench` and the GPU
//! check all come through here.

use std::sync::Arc;

use arrow::array::RecordBatch;
use rayon::prelude::*;
use udftwin_data::DataFile;
use udftwin_generate::Steered;
use udftwin_host::{Error, Result};
use udftwin_paths::{PathKind, expression_file};
use udftwin_spec::Spec;
use udftwin_values::{Row, batch_from_rows};
use udftwin_verify::{NewRows, Provenance, Runner, Source, Verification};

use crate::differences::Differences;
use crate::output::{Progress, count};
use crate::replay::Replay;
use crate::report::Report;
use crate::session::{Prepared, Session};
use crate::target::Target;

/// Rows to run besides the spec's.
pub enum Rows<'a> {
    Fuzz {
        count: usize,
        seed: u64,
    },
    Data(&'a DataFile),
    Benchmark(&'a [RecordBatch]),
    /// One batch that the user typed.
    Given(&'a [Row]),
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
        let udf = &target.udf;
        let mut report = Report {
            name: udf.name.clone(),
            signature: Some(udf.config.signature()),
            spec_file: Some(target.spec_file.clone()),
            tolerance: target.spec.tolerance,
            conditions: target.conditions(),
            paths_were_named: named,
            ..Report::default()
        };
        // Most UDFs have no expression, and its absence is no news.
        let is_wanted = |kind: &PathKind| {
            kinds.contains(kind) && (named || !kind.is_sql() || expression_file(udf).exists())
        };
        let kinds: Vec<_> = PathKind::ALL.into_iter().filter(is_wanted).collect();
        let (mut prepared, progress) = (Vec::new(), Progress::new());
        progress.show(&format!("{}: building", udf.name));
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

    /// Replays the specs, then compares each path with `against` on the other rows.
    pub fn run(&mut self, other_rows: &[Rows<'a>], against: PathKind) -> Report {
        let mut specs = Vec::new();
        for (spec, file) in self.target.specs() {
            let recorded = spec.recording.as_ref().map_or("written by hand".into(), |at| {
                let ansi = if at.ansi { "on" } else { "off" };
                format!(
                    "from JDK {}, Spark {}, {}, {}, ANSI {ansi}",
                    at.jdk, at.spark, at.timezone, at.locale
                )
            });
            self.report.scope.push(format!(
                "{}: {} rows, {recorded}",
                file.display(),
                count(spec.examples().count())
            ));
            let name = file.file_name().unwrap_or_default().display();
            specs.push((spec, if specs.is_empty() { "line".into() } else { format!("{name} line") }));
        }
        self.verify(&specs, other_rows, against)
    }

    /// Runs these rows and no others. Unless `against` is named, rows of the spec need no JVM.
    pub fn run_only(&mut self, rows: &'a [Row], against: Option<PathKind>) -> Report {
        let Some(recorded) = self.target.recorded(rows).filter(|_| against.is_none()) else {
            return self.verify(&[], &[Rows::Given(rows)], against.unwrap_or(PathKind::Jvm));
        };
        self.report
            .scope
            .push(format!("given: {} rows, against their outcomes in the spec", count(rows.len())));
        self.verify(&[(&recorded, "given row".into())], &[], PathKind::Jvm)
    }

    /// Each spec comes with what its lines are called.
    fn verify(&mut self, specs: &[(&Spec, String)], other_rows: &[Rows<'a>], against: PathKind) -> Report {
        let mut report = std::mem::take(&mut self.report);
        let subject = |(_, path): &(PathKind, Prepared)| path.runner(&self.target.spec.signature.returns);
        let mut verification = match self.prepared.iter().map(subject).collect::<Result<_>>() {
            Ok(subjects) => Verification::new(subjects, self.target.spec.tolerance),
            Err(error) => return Report { error: Some(error), ..report },
        };
        specs.iter().for_each(|(spec, label)| verification.replay(spec, label));
        let mut reference = None;
        report.error = other_rows
            .iter()
            .try_for_each(|rows| self.compare(&mut verification, rows, against, &mut reference, &mut report))
            .err();
        report.against_sql = reference.is_some() && against.is_sql();
        let against = (!report.other_rows_uncompared).then_some(against);
        report.differences = self.differences(&mut verification, reference.as_ref(), against);
        report.scope.extend(self.other_jdk().filter(|_| !report.differences.groups.is_empty()));
        report.ran = self.prepared.iter().map(|(kind, _)| *kind).zip(verification.tallies).collect();
        Report { left_out: verification.left_out, ..report }
    }

    fn differences(
        &self,
        verification: &mut Verification,
        reference: Option<&Prepared>,
        against: Option<PathKind>,
    ) -> Differences {
        let (signature, progress) = (self.target.udf.config.signature(), Progress::new());
        progress.show(&format!("{}: shrinking", self.target.udf.name));
        let runner = reference.and_then(|reference| self.for_generated_rows(reference).ok());
        let is_allowed = |row: &Row| self.target.domain.contains(row);
        let new_rows = runner.as_ref().map(|reference| NewRows { reference, is_allowed: &is_allowed });
        let (groups, kinds) = verification.take_differences(&signature, new_rows);
        let paths: Vec<_> = self.prepared.iter().map(|(kind, _)| *kind).collect();
        let replay = Replay {
            session: self.session,
            target: self.target,
            paths: &paths,
            against,
            sanitize: self.sanitize,
        };
        let groups: Vec<_> = groups.into_iter().map(|group| (replay.commands(&group), group)).collect();
        Differences { kinds_not_shown: kinds - groups.len(), groups, paths }
    }

    /// The original is spared generated rows that are like one on which it had no outcome.
    fn for_generated_rows<'p>(&self, reference: &'p Prepared) -> Result<Runner<'p>> {
        match reference {
            Prepared::Original(original) => Ok(Runner::Direct(Arc::new(Steered::new(&**original)))),
            _ => reference.runner(&self.target.spec.signature.returns),
        }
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
        used_reference: &mut Option<Prepared>,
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
                let install = &self.session.jvm_of(&self.target.udf)?.install;
                format!(" (JDK {}, Spark {})", install.jdk.version, install.spark.version)
            }
            Prepared::Conversion(_) | Prepared::Hosted(_) => String::new(),
        };
        report.other_rows_uncompared = alone;
        let compared = if alone {
            "run, with no other path to compare".into()
        } else {
            format!("against {against}{live}")
        };
        report.scope.push(format!("{label}: {} rows{detail}, {compared}", count(total)));

        let reference = used_reference.insert(reference);
        let runner = match rows {
            Rows::Fuzz { .. } => self.for_generated_rows(reference)?,
            _ => reference.runner(&self.target.spec.signature.returns)?,
        };
        let skipped = self.prepared.iter().position(|(kind, _)| *kind == against && !alone);
        let progress = Progress::new();
        progress.start_bar(&format!("{}: {label} rows", report.name), total);
        let provenance = match rows {
            Rows::Fuzz { .. } => Provenance::Generated,
            // A benchmark's rows may be from a file.
            Rows::Data(_) | Rows::Benchmark(_) => Provenance::Real,
            Rows::Given(_) => Provenance::Given,
        };
        let source = Source { provenance, label: format!("{label} row").into() };
        verification.compare_with(&runner, skipped, &source, batches, |done| progress.advance_to(done))
    }

    /// The rows' label, number and description, and their batches.
    fn batches(&self, rows: &Rows<'a>) -> Result<(&'static str, usize, String, Batches<'a>)> {
        let args = &self.target.udf.config.args;
        Ok(match *rows {
            Rows::Data(data) => {
                let skipped = match data.empty_rows {
                    0 => String::new(),
                    rows => format!(" (besides {} that are empty)", count(rows)),
                };
                (
                    "data",
                    data.rows,
                    format!(" from {}{skipped}", data.path.display()),
                    Box::new(data.batches()),
                )
            }
            Rows::Benchmark(batches) => {
                let total = batches.iter().map(RecordBatch::num_rows).sum();
                ("benchmark", total, String::new(), Box::new(batches.iter().cloned().map(Ok)))
            }
            Rows::Given(rows) => {
                ("given", rows.len(), String::new(), Box::new([Ok(batch_from_rows(args, rows))].into_iter()))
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
