use arrow::array::RecordBatch;
use rayon::prelude::*;

use udftwin_spec::Spec;
use udftwin_values::{Comparison, Encoding, Outcome, Outcomes, PathError, Row, Signature, StopKind, row_of};

use crate::shrinker::Shrinker;
use crate::table::Table;
use crate::{Group, NewRows, Provenance, Runner, Source, Tally, Verdict, difference};

pub const MAX_LEFT_OUT_SHOWN: usize = 5;
/// How many fresh or real rows also run in each other encoding.
const ENCODED_ROWS: usize = 1000;
/// Scalar calls take a trip each, so only this many rows of a batch make it.
const SCALAR_ROWS: usize = 400;

/// One UDF's paths, and what has been found about them so far.
pub struct Verification<'a> {
    subjects: Vec<Runner<'a>>,
    pub tallies: Vec<Tally>,
    groups: Vec<Group>,
    /// The first rows for which the reference had no outcome.
    pub left_out: Vec<(Row, Outcome)>,
    tolerance: Option<f64>,
}

/// What each subject made of one table, if it ran it.
type Results = Vec<Option<Result<(Outcomes, Comparison), PathError>>>;

/// Whether rows are on their first run, or on another in which only new faults count.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    First,
    Again(Encoding),
}

impl<'a> Verification<'a> {
    pub fn new(subjects: Vec<Runner<'a>>, tolerance: Option<f64>) -> Self {
        let tallies = vec![Tally::default(); subjects.len()];
        Self { subjects, tallies, groups: Vec::new(), left_out: Vec::new(), tolerance }
    }

    /// Runs the spec's rows as one batch, then scenario by scenario, then in every other encoding.
    /// `label` is what reports put before the number of a line.
    pub fn replay(&mut self, spec: &Spec, label: &str) {
        let (batch, expected) = spec.table(spec.examples());
        let table = Table {
            batch,
            expected,
            source: Source { provenance: Provenance::Recorded, label: label.into() },
            row_numbers: spec.examples().map(|example| example.line).collect(),
        };
        self.absorb(&table, Pass::First, self.run(&table, Pass::First, None));
        let mut start = 0;
        for scenario in &spec.scenarios {
            self.run_again(&table.slice(start, scenario.examples.len()), Encoding::Plain, None);
            start += scenario.examples.len();
        }
        self.run_in_other_encodings(&table, None);
    }

    /// Compares the subjects with `reference` on a stream of rows, holding only a few batches at a time.
    /// `skipped` is the subject that is itself the reference.
    pub fn compare_with(
        &mut self,
        reference: &Runner,
        skipped: Option<usize>,
        source: &Source,
        mut batches: impl Iterator<Item = udftwin_host::Result<RecordBatch>>,
        mut progress: impl FnMut(usize),
    ) -> udftwin_host::Result<()> {
        let mut rows_before = 0;
        loop {
            let mut window = Vec::new();
            for batch in batches.by_ref().take(4 * rayon::current_num_threads()) {
                let batch = batch?;
                rows_before += batch.num_rows();
                window.push((rows_before - batch.num_rows(), batch));
            }
            if window.is_empty() {
                return Ok(());
            }
            let run = |(start, batch): (usize, RecordBatch)| {
                let expected = reference.run(&batch, Encoding::Plain)?;
                if expected.rows() < batch.num_rows() {
                    return Err(PathError::Unavailable("the path to compare with keeps crashing".into()));
                }
                let whole = Table::new(batch, expected, source, start);
                let table = whole.with_outcomes_only()?;
                Ok((start, self.run(&table, Pass::First, skipped), table, whole))
            };
            let window: Result<Vec<_>, _> = window.into_par_iter().map(run).collect();
            for (start, results, table, whole) in window.map_err(crate::to_error)? {
                self.absorb(&table, Pass::First, results);
                self.count_unanswered(&whole, skipped);
                if start == 0 {
                    self.run_in_other_encodings(&table.slice(0, ENCODED_ROWS), skipped);
                }
            }
            progress(rows_before);
        }
    }

    /// Takes the commonest kinds of difference, with their rows shrunk, and how many kinds there were.
    /// It restarts the subjects and forgives their crashes, so it must come after all the rows.
    pub fn take_differences(
        &mut self,
        signature: &Signature,
        new_rows: Option<NewRows>,
    ) -> (Vec<Group>, usize) {
        let mut groups = std::mem::take(&mut self.groups);
        let kinds = groups.len();
        difference::keep_commonest(&mut groups);
        Shrinker { subjects: &self.subjects, signature, tolerance: self.tolerance, new_rows }
            .shrink(&mut groups);
        (groups, kinds)
    }

    /// Counts the rows that the reference left open. No subject runs them: what hangs one may hang all.
    fn count_unanswered(&mut self, table: &Table, skipped: Option<usize>) {
        let left_out = table.expected.rows_where(|stop| stop.kind == StopKind::NoOutcome);
        let deferred = table.expected.rows_where(|stop| stop.kind == StopKind::Deferred);
        for (_, tally) in self.tallies.iter_mut().enumerate().filter(|(index, _)| skipped != Some(*index)) {
            tally.left_out += left_out.len();
            // A row that the reference deferred is as unproven as one that the subject did.
            tally.add(false, deferred.len(), &table.expected, &deferred);
        }
        let shown = left_out.into_iter().take(MAX_LEFT_OUT_SHOWN - self.left_out.len());
        self.left_out.extend(shown.map(|row| (row_of(&table.batch, row), table.expected.get(row))));
    }

    fn run_in_other_encodings(&mut self, table: &Table, skipped: Option<usize>) {
        self.run_again(&table.slice(0, 0), Encoding::Plain, skipped);
        for encoding in Encoding::ALL.into_iter().filter(|encoding| *encoding != Encoding::Plain) {
            let rows = if encoding == Encoding::Scalar { SCALAR_ROWS } else { usize::MAX };
            self.run_again(&table.slice(0, rows), encoding, skipped);
        }
    }

    fn run_again(&mut self, table: &Table, encoding: Encoding, skipped: Option<usize>) {
        self.absorb(table, Pass::Again(encoding), self.run(table, Pass::Again(encoding), skipped));
    }

    fn run(&self, table: &Table, pass: Pass, skipped: Option<usize>) -> Results {
        let run = |(index, (subject, tally)): (usize, (&Runner, &Tally))| {
            let encoding = match (pass, subject) {
                _ if skipped == Some(index) || tally.unavailable.is_some() => return None,
                (Pass::First, _) => Encoding::Plain,
                // After a plain difference, each encoding would only repeat it.
                (Pass::Again(encoding), Runner::Isolated(_) | Runner::InProcess(_))
                    if tally.verdict() == Verdict::Equal =>
                {
                    encoding
                }
                (Pass::Again(_), _) => return None,
            };
            Some(subject.compare(table, encoding, self.tolerance))
        };
        self.subjects.iter().zip(&self.tallies).enumerate().map(run).collect()
    }

    fn absorb(&mut self, table: &Table, pass: Pass, results: Results) {
        let mut compared = Vec::new();
        for (tally, result) in self.tallies.iter_mut().zip(results) {
            compared.push(match result {
                Some(Ok(result)) => {
                    Some(result).inspect(|(actual, comparison)| count(tally, table, pass, actual, comparison))
                }
                Some(Err(PathError::Unavailable(why))) => tally.unavailable.replace(why).and(None),
                Some(Err(fault)) => {
                    tally.fault.replace(format!("on {} rows: {fault}", table.batch.num_rows())).and(None)
                }
                None => None,
            });
        }
        let encoding = if let Pass::Again(encoding) = pass { encoding } else { Encoding::Plain };
        difference::add(&mut self.groups, table, encoding, &compared);
    }
}

fn count(tally: &mut Tally, table: &Table, pass: Pass, actual: &Outcomes, comparison: &Comparison) {
    tally.differing += comparison.differing.len();
    tally.largest_tolerated = tally.largest_tolerated.max(comparison.largest_tolerated);
    let from_spec = table.source.provenance == Provenance::Recorded;
    match pass {
        Pass::First => {
            tally.add(from_spec, actual.rows(), actual, &comparison.deferred);
            tally.errors_matched += comparison.errors_matched;
        }
        Pass::Again(_) if from_spec => tally.add(true, 0, actual, &comparison.deferred),
        Pass::Again(_) => {}
    }
    if actual.rows() < table.batch.num_rows() {
        tally.unavailable = Some("it kept crashing, and was given up".into());
    }
}
