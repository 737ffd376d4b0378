//! How a file's scenarios ended, as a verdict, as text and as JSON.

use std::collections::BTreeMap;

use serde_json::{Map, Value as Json, json};
use udftwin_paths::PathKind;
use udftwin_scenario::{Cell, Failure, FailureKind, Grid};

use crate::output::{count, first_line, plural, printable};
use crate::report::PathLine;
use crate::status::Status;

/// Where a scenario runs that calls no UDF.
const NO_PATH: &str = "datafusion";

pub struct Scenarios {
    pub file: String,
    pub count: usize,
    /// How many more the tags left out.
    pub unselected: usize,
    /// The widest that any scenario allows.
    pub tolerance: Option<f64>,
    pub paths_were_named: bool,
    /// Those of one scenario are together.
    pub runs: Vec<Run>,
}

/// One scenario on one path.
pub struct Run {
    pub name: String,
    pub line: usize,
    /// How many it expects, in all its tables.
    pub rows: usize,
    /// None if it calls no UDF.
    pub path: Option<PathKind>,
    pub end: End,
}

pub enum End {
    Passed,
    Failed(Failure),
    NotRun(Status, String),
}

/// A failure, with every path that failed in just that way.
pub struct Shared<'a> {
    pub heading: String,
    pub message: String,
    pub rows: Option<&'a Grid>,
}

impl Run {
    pub fn path_name(&self) -> &'static str {
        self.path.map_or(NO_PATH, PathKind::name)
    }

    pub fn title(&self) -> String {
        format!("{} (line {})", printable(&self.name), self.line)
    }

    fn failure(&self) -> Option<&Failure> {
        if let End::Failed(failure) = &self.end { Some(failure) } else { None }
    }

    fn ran(&self) -> bool {
        !matches!(self.end, End::NotRun(..))
    }
}

impl Scenarios {
    /// None for a path that could not run, and did not have to.
    pub fn status_of(&self, run: &Run) -> Option<Status> {
        match &run.end {
            End::Passed => Some(Status::Success),
            End::Failed(failure) => Some(match failure.kind {
                FailureKind::Differs => Status::Differs,
                FailureKind::Invalid => Status::BadInput,
                FailureKind::Unverified | FailureKind::Deferred => Status::CannotRun,
            }),
            End::NotRun(status, _) => {
                Some(*status).filter(|status| self.paths_were_named || *status != Status::CannotRun)
            }
        }
    }

    fn by_scenario(&self) -> impl Iterator<Item = &[Run]> {
        self.runs.chunk_by(|a, b| a.line == b.line)
    }

    /// Whether some scenario calls a UDF, and ran on none of its conversions.
    pub fn lacks_conversion(&self) -> bool {
        let shows = |run: &Run| run.ran() && run.path != Some(PathKind::Jvm);
        !self.paths_were_named && self.by_scenario().any(|runs| !runs.iter().any(shows))
    }

    pub fn status(&self) -> Status {
        let each = self.runs.iter().filter_map(|run| self.status_of(run));
        each.chain(self.lacks_conversion().then_some(Status::CannotRun)).max().unwrap_or(Status::CannotRun)
    }

    pub fn scope(&self) -> impl Iterator<Item = String> {
        let unselected = if self.unselected > 0 {
            format!(", without {} that --tags leaves out", count(self.unselected))
        } else {
            String::new()
        };
        let tolerance = self
            .tolerance
            .map(|tolerance| format!("floats in those tables may differ by a relative {tolerance:e}"));
        std::iter::once(format!("{}: {} about tables{unselected}", self.file, plural(self.count, "scenario")))
            .chain(tolerance)
    }

    fn by_path(&self) -> impl Iterator<Item = Vec<&Run>> {
        let mut paths: BTreeMap<_, Vec<_>> = BTreeMap::new();
        self.runs.iter().for_each(|run| paths.entry(run.path).or_default().push(run));
        paths.into_values()
    }

    fn line_of(&self, runs: &[&Run]) -> PathLine {
        let (ran, failed) = (
            runs.iter().filter(|run| run.ran()).count(),
            runs.iter().filter_map(|run| run.failure()).count(),
        );
        let why_not = runs
            .iter()
            .find_map(|run| if let End::NotRun(_, why) = &run.end { Some(first_line(why)) } else { None });
        let parts = [
            (ran > 0).then(|| plural(ran, "scenario")),
            (failed > 0).then(|| format!("{} failed", count(failed))),
            why_not
                .map(|why| if ran > 0 { format!("{} not run: {why}", count(runs.len() - ran)) } else { why }),
        ];
        PathLine {
            path: runs[0].path_name(),
            status: runs.iter().filter_map(|run| self.status_of(run)).max(),
            ran: ran > 0,
            detail: parts.into_iter().flatten().collect::<Vec<_>>().join(", "),
        }
    }

    pub fn path_lines(&self) -> impl Iterator<Item = PathLine> {
        self.by_path().map(|runs| self.line_of(&runs))
    }

    /// The mistakes in the user's input.
    pub fn errors(&self) -> impl Iterator<Item = String> {
        let error = |run: &Run| match &run.end {
            End::NotRun(Status::BadInput, why) => Some(why.clone()),
            End::Failed(Failure { kind: FailureKind::Invalid, line, message, .. }) => {
                Some(format!("{}:{line}: {message}", self.file))
            }
            _ => None,
        };
        self.runs.iter().filter_map(error)
    }

    pub fn failures(&self) -> Vec<Shared<'_>> {
        let mut all = Vec::new();
        for runs in self.by_scenario() {
            let mut failed: Vec<(&Failure, Vec<&str>)> = Vec::new();
            for (run, failure) in runs.iter().filter_map(|run| Some((run, run.failure()?))) {
                let at = failed.iter().position(|(other, _)| *other == failure).unwrap_or_else(|| {
                    failed.push((failure, Vec::new()));
                    failed.len() - 1
                });
                failed[at].1.extend(run.path.map(PathKind::name));
            }
            all.extend(failed.into_iter().map(|(failure, paths)| Shared {
                heading: format!(
                    "Scenario: {}{}{}",
                    runs[0].title(),
                    if paths.is_empty() { "" } else { ", on " },
                    paths.join(", ")
                ),
                message: self.message_of(failure),
                rows: failure.rows.as_ref(),
            }));
        }
        all
    }

    pub fn message_of(&self, failure: &Failure) -> String {
        printable(&format!("{}:{}: {}", self.file, failure.line, failure.message))
    }

    /// As a function's `paths`. A scenario ends at a deferred row, so each that met one counts once.
    pub fn paths_json(&self) -> Map<String, Json> {
        let entry = |runs: Vec<&Run>| {
            let ran = || runs.iter().filter(|run| run.ran());
            let failed =
                |kind| ran().filter(|run| run.failure().is_some_and(|failure| failure.kind == kind)).count();
            let PathLine { path, status, ran: true, .. } = self.line_of(&runs) else { return None };
            let entry = json!({
                "verdict": status?.word(), "scenarios": ran().count(), "rows": ran().map(|run| run.rows).sum::<usize>(),
                "differing": failed(FailureKind::Differs), "deferred": failed(FailureKind::Deferred),
            });
            Some((path.to_owned(), entry))
        };
        self.by_path().filter_map(entry).collect()
    }

    pub fn to_json(&self) -> Json {
        let cell = |Cell { text, differs }: &Cell| json!({"text": text, "differs": differs});
        let grid = |Grid { header, rows }: &Grid| json!({"header": header, "rows": rows.iter().map(|row| row.iter().map(cell).collect()).collect::<Vec<Json>>()});
        let run = |run: &Run| {
            let mut entry = json!({
                "name": run.name, "line": run.line, "path": run.path_name(),
                "verdict": self.status_of(run).filter(|_| run.ran()).map_or("not run", Status::word),
            });
            match &run.end {
                End::Passed => {}
                End::NotRun(_, why) => entry["reason"] = json!(why),
                End::Failed(Failure { line, message, rows, .. }) => {
                    (entry["reason"], entry["step_line"], entry["diff"]) =
                        (json!(message), json!(line), json!(rows.as_ref().map(grid)));
                }
            }
            entry
        };
        self.runs.iter().map(run).collect()
    }
}
