//! Finds the least row, or batch, that still differs in the same way. It counts towards no verdict.

use std::rc::Rc;

use udftwin_values::shrink::{simpler_rows, simpler_sequences};
use udftwin_values::{Encoding, Outcome, Outcomes, Row, Signature, batch_from_rows, row_of};

use crate::difference::MAX_EXAMPLES;
use crate::isolated::{HUNG, is_hang};
use crate::kind::outcomes_at;
use crate::table::{Table, is_open};
use crate::{Difference, Group, Kind, Provenance, Recurs, Runner};

/// Budgets are in batches run, and not in seconds, so that the same run shows the same rows.
const TOTAL_BUDGET: usize = 5000;
const BUDGET_PER_ROW: usize = 1000;
/// What starting a process counts as.
const RESTART_COST: usize = 5;
const CANDIDATES_PER_BATCH: usize = 64;
/// The values in a batch are made simpler once it has no more rows than this.
const FEW_ROWS: usize = 4;

/// Where new rows may come from.
pub struct NewRows<'a> {
    /// Gives their expected outcomes.
    pub reference: &'a Runner<'a>,
    pub is_allowed: &'a dyn Fn(&Row) -> bool,
}

/// A row with its expected outcome.
type Case = Rc<(Row, Outcome)>;
/// What each subject made of a row that differs in the wanted way.
type Actual = Vec<Option<(Outcome, bool)>>;

#[derive(Clone, Copy, PartialEq)]
enum Process {
    /// No earlier row can have left anything in it, as in a replay.
    New,
    Reused,
}

pub(crate) struct Shrinker<'a> {
    pub subjects: &'a [Runner<'a>],
    pub signature: &'a Signature,
    pub tolerance: Option<f64>,
    pub new_rows: Option<NewRows<'a>>,
}

impl Shrinker<'_> {
    pub fn shrink(&self, groups: &mut [Group]) {
        let mut left = TOTAL_BUDGET;
        // Each kind's first row comes before any kind's second.
        for rank in 0..MAX_EXAMPLES {
            for Group { kind, examples, .. } in groups.iter_mut() {
                let Some(example) = examples.get_mut(rank) else { continue };
                let budget = left.min(BUDGET_PER_ROW);
                let ran = example.actual.iter().map(Option::is_some).collect();
                let mut search = Search { shrinker: self, kind, ran, budget, hung: false };
                search.shrink(example);
                left = if search.hung { 0 } else { left - budget.saturating_sub(search.budget) };
                // The search for a batch would only find the same one again.
                if matches!(example.recurs, Recurs::InBatch(_)) {
                    examples.truncate(rank + 1);
                }
            }
        }
        groups.iter_mut().for_each(Group::keep_smallest);
    }
}

/// The shrinking of one row.
struct Search<'a> {
    shrinker: &'a Shrinker<'a>,
    kind: &'a Kind,
    /// Which subjects ran the row.
    ran: Vec<bool>,
    budget: usize,
    /// A hang costs timeouts, so the first ends all shrinking.
    hung: bool,
}

impl Search<'_> {
    fn shrink(&mut self, example: &mut Difference) {
        for outcome in example.actual.iter().flatten().map(|(outcome, _)| outcome).chain([&example.expected])
        {
            // Running it again would cost a timeout, and a hang that is laid to one row was seen on it alone.
            if let Outcome::Stopped(stop) = outcome
                && is_hang(stop)
            {
                example.recurs = if &*stop.text == HUNG { Recurs::Alone } else { Recurs::Unknown };
                return;
            }
        }
        let case = Rc::new((example.args.clone(), example.expected.clone()));
        let found = match self.find(std::slice::from_ref(&case), Process::New) {
            Some(found) => {
                let simplest = self.simplest_row(case.clone());
                // The last check must run, however much the search has spent.
                self.budget += usize::from(!self.hung);
                let simpler = (simplest != case).then(|| self.find(&[simplest], Process::New)).flatten();
                Some((simpler.unwrap_or(found), Vec::new()))
            }
            None => self.smallest_batch(&example.found_in),
        };
        let Some(((found, actual), batch)) = found else { return };
        let table = &example.found_in;
        // In a smaller batch, the row that differs may be another.
        let mut others = (0..table.batch.num_rows()).filter(|_| !batch.is_empty());
        match others.find(|row| row_of(&table.batch, *row) == found.0) {
            _ if found.0 == example.args => {}
            Some(row) => example.origin = table.origin_of(row),
            None => example.shrunk = true,
        }
        ((example.args, example.expected), example.actual) = ((*found).clone(), actual);
        example.recurs = match batch.len() {
            0 | 1 => Recurs::Alone,
            _ => Recurs::InBatch(batch.into_iter().map(Rc::unwrap_or_clone).collect()),
        };
    }

    fn simplest_row(&mut self, mut case: Case) -> Case {
        while let Some(simpler) = self.simpler_row(&case) {
            case = simpler;
        }
        case
    }

    fn simpler_row(&mut self, case: &Case) -> Option<Case> {
        for rows in self.simpler_rows(case).chunks(CANDIDATES_PER_BATCH) {
            if self.budget == 0 {
                break;
            }
            let candidates = self.with_outcomes(rows);
            let mut rest = &candidates[..];
            while !rest.is_empty() {
                let results = self.run(rest, Process::Reused)?;
                let differing = rest.iter().zip(&results).filter(|(_, result)| result.is_some());
                for (candidate, _) in differing {
                    if self.find(std::slice::from_ref(candidate), Process::Reused).is_some() {
                        return Some(candidate.clone());
                    }
                }
                rest = &rest[results.len().max(1)..];
            }
        }
        None
    }

    fn smallest_batch(&mut self, table: &Table) -> Option<((Case, Actual), Vec<Case>)> {
        let case = |row| Rc::new((row_of(&table.batch, row), table.expected.get(row)));
        let mut batch: Vec<Case> = (0..table.batch.num_rows()).map(case).collect();
        let mut found = self.find(&batch, Process::New)?;
        while self.budget > 0 {
            let simpler = |case: &Case| match batch.len() {
                ..=FEW_ROWS => self.with_outcomes(&self.simpler_rows(case)),
                _ => Vec::new(),
            };
            let mut candidates =
                simpler_sequences(&batch, simpler).into_iter().filter(|rows| !rows.is_empty());
            match candidates.find_map(|rows| Some((self.find(&rows, Process::New)?, rows))) {
                Some(smaller) => (found, batch) = smaller,
                None => break,
            }
        }
        Some((found, batch))
    }

    /// None for a row that a spec or the user wrote, which is shown as it stands.
    fn simpler_rows(&self, case: &Case) -> Vec<Row> {
        let may_change = matches!(self.kind.source.provenance, Provenance::Generated | Provenance::Real);
        let Some(new_rows) = self.shrinker.new_rows.as_ref().filter(|_| may_change) else {
            return Vec::new();
        };
        simpler_rows(&case.0, &self.shrinker.signature.args).into_iter().filter(new_rows.is_allowed).collect()
    }

    /// Those of the rows for which the reference has an outcome.
    fn with_outcomes(&self, rows: &[Row]) -> Vec<Case> {
        let Some(NewRows { reference, .. }) = self.shrinker.new_rows.as_ref().filter(|_| !rows.is_empty())
        else {
            return Vec::new();
        };
        reference.isolated().inspect(|isolated| isolated.allow_one_crash());
        let batch = batch_from_rows(&self.shrinker.signature.args, rows);
        let Ok(expected) = reference.run(&batch, Encoding::Plain) else { return Vec::new() };
        let answered = (0..expected.rows()).filter(|row| !expected.stop_at(*row).is_some_and(is_open));
        answered.map(|row| Rc::new((rows[row].clone(), expected.get(row)))).collect()
    }

    /// The first of the rows that differs in the wanted way, when they run as one batch.
    fn find(&mut self, cases: &[Case], process: Process) -> Option<(Case, Actual)> {
        cases.iter().zip(self.run(cases, process)?).find_map(|(case, actual)| Some((case.clone(), actual?)))
    }

    /// A result for each row up to the first crash, unless the budget is spent or a path fails.
    fn run(&mut self, cases: &[Case], process: Process) -> Option<Vec<Option<Actual>>> {
        self.budget = self.budget.checked_sub(1)?;
        let Shrinker { subjects, signature, tolerance, .. } = self.shrinker;
        let (rows, expected): (Vec<_>, Vec<_>) = cases.iter().map(|case| (**case).clone()).unzip();
        let table = Table::new(
            batch_from_rows(&signature.args, &rows),
            Outcomes::from_rows(&signature.returns, &expected),
            &self.kind.source,
            0,
        );
        let mut compared = Vec::new();
        for (subject, ran) in subjects.iter().zip(&self.ran) {
            if !ran {
                compared.push(None);
                continue;
            }
            if let Some(isolated) = subject.isolated() {
                if process == Process::New {
                    isolated.end_process();
                }
                if !isolated.has_process() {
                    self.budget = self.budget.saturating_sub(RESTART_COST);
                }
                isolated.allow_one_crash();
            }
            compared.push(Some(subject.compare(&table, self.kind.encoding, *tolerance).ok()?));
        }
        let outcomes = || compared.iter().flatten().map(|(actual, _)| actual);
        if outcomes().flat_map(|actual| &actual.stops).any(|(_, stop)| is_hang(stop)) {
            (self.budget, self.hung) = (0, true);
        }
        let is_wanted = |row: usize| Kind::of(&table, self.kind.encoding, &compared, row) == *self.kind;
        let finished = outcomes().map(Outcomes::rows).min()?;
        Some((0..finished).map(|row| is_wanted(row).then(|| outcomes_at(&compared, row))).collect())
    }
}
