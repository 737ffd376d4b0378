//! A scenario with its tables read, and how it runs.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use datafusion::error::DataFusionError;
use datafusion::logical_expr::ScalarUDF;
use udftwin_host::{Error, Result};
use udftwin_query::functions::RowsStopped;
use udftwin_spec::{Action, Case, Expectation, Feature, Problem, Records, Step, Tags};
use udftwin_values::StopKind;

use crate::{Diff, Grid, Rules, Store, query};

pub struct Script {
    pub name: String,
    pub line: usize,
    /// A step with no action is the caller's own.
    steps: Vec<(Arc<Step>, Option<Arc<Action>>)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FailureKind {
    Differs,
    /// The scenario itself is wrong.
    Invalid,
    /// A UDF gave no outcome, so nothing is shown either way.
    Unverified,
    /// The same, since its path declined a row.
    Deferred,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub kind: FailureKind,
    /// That of the step.
    pub line: usize,
    pub message: String,
    pub rows: Option<Grid>,
}

impl Failure {
    fn of_query(error: DataFusionError, line: usize) -> Self {
        let is_open = |kind| matches!(kind, StopKind::Deferred | StopKind::NoOutcome);
        let kind = match error.find_root() {
            DataFusionError::External(cause) => {
                match cause.downcast_ref::<RowsStopped>().map(|rows| &rows.outcomes) {
                    Some(rows) if rows.stops.iter().all(|(_, stop)| stop.kind == StopKind::Deferred) => {
                        FailureKind::Deferred
                    }
                    Some(rows) if rows.stops.iter().all(|(_, stop)| is_open(stop.kind)) => {
                        FailureKind::Unverified
                    }
                    _ => FailureKind::Differs,
                }
            }
            DataFusionError::Execution(_) | DataFusionError::ArrowError(..) => FailureKind::Differs,
            _ => FailureKind::Invalid,
        };
        let error = udftwin_query::to_error(error);
        let kind = if matches!(error, Error::Unavailable(_)) { FailureKind::Unverified } else { kind };
        Self { kind, line, message: format!("the query fails: {error}"), rows: None }
    }
}

impl Script {
    /// Those of the scenarios that `tags` select. `is_own` picks out the caller's steps, which `own` describes.
    pub fn all_in(
        feature: &Feature,
        records: &Records,
        tags: &Tags,
        is_own: &dyn Fn(&Step) -> bool,
        own: &[String],
    ) -> Result<Vec<Self>> {
        // A background's tables are read once.
        let mut known: HashMap<*const Step, Option<Arc<Action>>> = HashMap::new();
        let mut action = |step: &Arc<Step>| {
            if let Some(action) = known.get(&Arc::as_ptr(step)) {
                return Ok(action.clone());
            }
            let read = || step.action(records).unwrap_or_else(|| Err(step.unknown(own))).map(Arc::new);
            let action = (!is_own(step)).then(read).transpose()?;
            known.insert(Arc::as_ptr(step), action.clone());
            Ok(action)
        };
        let script = |Case { name, line, steps, .. }: &Case| {
            let steps =
                steps.iter().map(|step| Ok((step.clone(), action(step)?))).collect::<Result<_, Problem>>()?;
            Self { name: name.clone(), line: *line, steps }.checked()
        };
        let scripts: Result<_, Problem> =
            feature.cases.iter().filter(|case| tags.select(&case.tags)).map(script).collect();
        scripts.map_err(|(line, why)| Error::at_line(&feature.file, line, why))
    }

    /// A step after the last check is most likely a check that was meant to have `Then`.
    fn checked(self) -> Result<Self, Problem> {
        match self.steps.last().map(|(step, action)| (step.line, action.as_deref())) {
            Some((_, None | Some(Action::Expect(_)))) => Ok(self),
            last => Err((
                last.map_or(self.line, |(line, _)| line.max(self.line)),
                "a scenario must end with a check, such as `Then spark format: \"F\" for table: \"T\" wrote data:`".into(),
            )),
        }
    }

    fn actions(&self) -> impl Iterator<Item = &Action> {
        self.steps.iter().filter_map(|(_, action)| action.as_deref())
    }

    /// The names, in lower case, of the functions that its queries call.
    pub fn calls(&self) -> BTreeSet<String> {
        let queries = self
            .actions()
            .filter_map(|action| if let Action::Query { sql, .. } = action { Some(sql) } else { None });
        queries.flat_map(|sql| udftwin_query::called_functions(sql)).collect()
    }

    pub fn has_own_steps(&self) -> bool {
        self.steps.iter().any(|(_, action)| action.is_none())
    }

    pub fn expected_rows(&self) -> usize {
        self.actions()
            .map(|action| if let Action::Expect(table) = action { table.rows.num_rows() } else { 0 })
            .sum()
    }

    /// The widest that it allows.
    pub fn tolerance(&self) -> Option<f64> {
        let given = self.actions().filter_map(|action| {
            if let Action::Tolerance(relative) = action { Some(*relative) } else { None }
        });
        given.reduce(f64::max)
    }

    /// Runs the steps in turn, up to the first that fails. `own` does those of the caller.
    pub async fn run(
        &self,
        store: &Store,
        udfs: &[ScalarUDF],
        mut own: impl AsyncFnMut(&Step) -> Result<(), String>,
    ) -> Result<(), Failure> {
        let mut tolerance = None;
        for (step, action) in &self.steps {
            let differs = |Diff { summary, rows }| Failure {
                kind: FailureKind::Differs,
                line: step.line,
                message: summary,
                rows,
            };
            match action.as_deref() {
                None => own(step).await.map_err(|summary| differs(Diff { summary, rows: None }))?,
                Some(Action::Version) => {}
                Some(Action::Tolerance(relative)) => tolerance = Some(*relative),
                Some(Action::Give { format, table, rows }) => store.add(format, table, rows.clone()),
                Some(Action::Query { format, table, sql }) => {
                    let rows = query::run(sql, store, udfs)
                        .await
                        .map_err(|error| Failure::of_query(error, step.line))?;
                    store.write(format, table, rows);
                }
                Some(Action::Expect(expectation)) => {
                    check(expectation, store, tolerance).map_or(Ok(()), Err).map_err(differs)?
                }
            }
        }
        Ok(())
    }
}

fn check(expectation: &Expectation, store: &Store, tolerance: Option<f64>) -> Option<Diff> {
    let Expectation { format, table, rows, lines, written, ordered } = expectation;
    let actual = match if *written { store.written(format, table) } else { store.read(format, table) } {
        Ok(actual) => actual,
        Err(absent) => return Some(Diff { summary: absent.message().into(), rows: None }),
    };
    let diff = Diff::between(rows, &actual, Rules { ordered: *ordered, tolerance, lines: Some(lines) })?;
    Some(Diff { summary: format!("in the {format} table `{table}`, {}", diff.summary), ..diff })
}
