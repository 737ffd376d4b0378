use std::sync::Arc;

use arrow::array::RecordBatch;
use rayon::prelude::*;

use udftwin_spec::Spec;
use udftwin_values::{
    Comparison, Encoding, Outcome, Outcomes, Path, PathError, Row, StopKind, batch_bytes, batch_from_rows,
    compare, row_of,
};

use crate::{Difference, Isolated, Tally, Verdict};

/// How many differences and rows without an outcome are kept, to be shown.
const MAX_SHOWN: usize = 5;
/// How many of a batch's differences are searched for the smallest.
const MAX_CANDIDATES: usize = 200;
/// How many fresh or real rows also run in each other encoding.
const ENCODED_ROWS: usize = 1000;
/// Scalar calls take a trip each, so only this many rows of a batch make it.
const SCALAR_ROWS: usize = 400;

pub enum Runner<'a> {
    /// A conversion. It gets every encoding.
    Isolated(Isolated),
    /// The original, or a conversion that a tool is watching. It gets plain batches only.
    Direct(Arc<dyn Path + 'a>),
}

impl Runner<'_> {
    fn run(&self, batch: &RecordBatch, encoding: Encoding) -> Result<Outcomes, PathError> {
        match self {
            Self::Isolated(isolated) => isolated.run(batch, encoding),
            Self::Direct(path) => encoding.run(&**path, batch),
        }
    }
}

/// One UDF's paths, and what has been found about them so far.
pub struct Verification<'a> {
    subjects: Vec<Runner<'a>>,
    pub tallies: Vec<Tally>,
    /// The smallest ones, smallest first.
    pub differences: Vec<Difference>,
    /// The first rows for which the reference had no outcome.
    pub left_out: Vec<(Row, Outcome)>,
    tolerance: Option<f64>,
}

/// A batch with its expected outcomes.
struct Table<'a> {
    batch: RecordBatch,
    expected: Outcomes,
    from_spec: bool,
    origin: Box<dyn Fn(usize) -> String + Sync + Send + 'a>,
}

impl Table<'_> {
    fn slice(&self, start: usize, rows: usize) -> Table<'_> {
        let rows = rows.min(self.batch.num_rows() - start);
        let origin = Box::new(move |row| (self.origin)(start + row));
        Table {
            batch: self.batch.slice(start, rows),
            expected: self.expected.slice(start, rows),
            origin,
            ..*self
        }
    }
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
        Self { subjects, tallies, differences: Vec::new(), left_out: Vec::new(), tolerance }
    }

    /// Runs the spec's rows as one batch, then scenario by scenario, then in every other encoding.
    pub fn replay(&mut self, spec: &Spec) {
        let examples: Vec<_> = spec.examples().collect();
        let (rows, outcomes): (Vec<_>, Vec<_>) =
            examples.iter().map(|e| (e.args.clone(), e.outcome.clone())).unzip();
        let table = Table {
            batch: batch_from_rows(&spec.signature.args, &rows),
            expected: Outcomes::from_rows(&spec.signature.returns, &outcomes),
            from_spec: true,
            origin: Box::new(|row| format!("line {}", examples[row].line)),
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
    /// `skipped` is the subject that is itself the reference, and `label` names the rows in reports.
    pub fn compare_with(
        &mut self,
        reference: &Runner,
        skipped: Option<usize>,
        label: &str,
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
                let origin = Box::new(move |row| format!("{label} row {}", start + row + 1));
                let table = Table { batch, expected, from_spec: false, origin };
                Ok((start, self.run(&table, Pass::First, skipped), table))
            };
            let window: Result<Vec<_>, _> = window.into_par_iter().map(run).collect();
            for (start, results, table) in window.map_err(crate::to_error)? {
                self.absorb(&table, Pass::First, results);
                if start == 0 {
                    self.run_in_other_encodings(&table.slice(0, ENCODED_ROWS), skipped);
                }
            }
            progress(rows_before);
        }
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
                (Pass::Again(encoding), Runner::Isolated(_)) if tally.verdict() == Verdict::Equal => encoding,
                (Pass::Again(_), _) => return None,
            };
            Some(subject.run(&table.batch, encoding).map(|actual| {
                let comparison = compare(&table.expected.slice(0, actual.rows()), &actual, self.tolerance);
                (actual, comparison)
            }))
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
        if pass == Pass::First {
            let rows = table.expected.rows_where(|stop| stop.kind == StopKind::NoOutcome);
            let shown = rows.into_iter().take(MAX_SHOWN - self.left_out.len());
            self.left_out.extend(shown.map(|row| (row_of(&table.batch, row), table.expected.get(row))));
        }
        self.keep_smallest_differences(table, pass, &compared);
    }

    fn keep_smallest_differences(
        &mut self,
        table: &Table,
        pass: Pass,
        compared: &[Option<(Outcomes, Comparison)>],
    ) {
        let size = |row: &usize| batch_bytes(&table.batch.slice(*row, 1));
        let mut rows = Vec::new();
        for (_, comparison) in compared.iter().flatten() {
            let mut candidates: Vec<_> = comparison.differing.iter().copied().take(MAX_CANDIDATES).collect();
            candidates.sort_by_cached_key(size);
            rows.extend(candidates.into_iter().take(MAX_SHOWN));
        }
        for row in rows {
            let args = row_of(&table.batch, row);
            let cell = |result: &Option<(Outcomes, Comparison)>| {
                let (actual, comparison) = result.as_ref().filter(|(actual, _)| row < actual.rows())?;
                Some((actual.get(row), comparison.differing.binary_search(&row).is_ok()))
            };
            let actual: Vec<_> = compared.iter().map(cell).collect();
            if !self.differences.iter().any(|known| known.args == args && known.actual == actual) {
                let encoding = if let Pass::Again(encoding) = pass { encoding } else { Encoding::Plain };
                let (origin, expected) = ((table.origin)(row), table.expected.get(row));
                self.differences.push(Difference { origin, encoding, args, expected, actual });
            }
        }
        self.differences.sort_by_cached_key(|difference| format!("{:?}", difference.args).len());
        // Each path keeps its own smallest, so that one path's many differences cannot hide another's few.
        let mut shown = vec![0; self.subjects.len()];
        self.differences.retain(|difference| {
            let differing =
                difference.actual.iter().zip(&mut shown).filter(|(cell, _)| matches!(cell, Some((_, true))));
            differing
                .map(|(_, shown)| std::mem::replace(shown, *shown + 1))
                .min()
                .is_some_and(|shown| shown < MAX_SHOWN)
        });
    }
}

fn count(tally: &mut Tally, table: &Table, pass: Pass, actual: &Outcomes, comparison: &Comparison) {
    let cause = |outcomes: &Outcomes, row: &usize| outcomes.stop_at(*row).map(|stop| stop.text.to_string());
    // A row that the reference deferred is as unproven as one that the subject did.
    let reference_deferred = table.expected.rows_where(|stop| stop.kind == StopKind::Deferred);
    let deferred = comparison.deferred.len() + if pass == Pass::First { reference_deferred.len() } else { 0 };
    let first_deferral = comparison.deferred.first().and_then(|row| cause(actual, row));
    let first_deferral =
        first_deferral.or_else(|| reference_deferred.first().and_then(|row| cause(&table.expected, row)));
    tally.first_deferral = tally.first_deferral.take().or(first_deferral);
    tally.differing += comparison.differing.len();
    tally.largest_tolerated = tally.largest_tolerated.max(comparison.largest_tolerated);
    let rows = comparison.equal + comparison.differing.len() + deferred;
    match (pass, table.from_spec) {
        (Pass::First, true) => {
            (tally.spec_rows, tally.spec_deferred) = (tally.spec_rows + rows, tally.spec_deferred + deferred)
        }
        (Pass::First, false) => {
            tally.other_rows += rows;
            tally.other_deferred += deferred;
            tally.left_out += actual.rows().saturating_sub(rows);
        }
        (Pass::Again(_), true) => tally.spec_deferred += deferred,
        (Pass::Again(_), false) => {}
    }
}
