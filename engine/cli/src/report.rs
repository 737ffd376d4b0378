//! The verdict on one UDF or one file of scenarios, as text and as JSON.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::path::PathBuf;

use serde_json::{Map, Value as Json, json};
use udftwin_host::Error;
use udftwin_paths::PathKind;
use udftwin_scenario::{Cell, Grid};
use udftwin_values::{Outcome, Row, Signature, show_outcome};
use udftwin_verify::{MAX_LEFT_OUT_SHOWN, Tally, Verdict};

use crate::conditions::Conditions;
use crate::differences::{Differences, argument_cells};
use crate::output::{count, first_line, indent, printable};
use crate::scenarios::Scenarios;
use crate::status::Status;

/// The paths' names line up from one report to the next, unless one is longer.
const PATH_WIDTH: usize = 8;

#[derive(Default)]
pub struct Report {
    pub name: String,
    pub signature: Option<Signature>,
    /// That of the function, if its rows ran.
    pub spec_file: Option<PathBuf>,
    pub scenarios: Option<Scenarios>,
    /// What the verdict covers, a line each.
    pub scope: Vec<String>,
    pub tolerance: Option<f64>,
    pub conditions: Conditions,
    pub ran: Vec<(PathKind, Tally)>,
    pub not_run: Vec<(PathKind, Error)>,
    /// Whether the user named the paths, so that each of them must run.
    pub paths_were_named: bool,
    /// Whether the rows beyond the spec ran with no other path to compare them with.
    pub other_rows_uncompared: bool,
    /// Whether they were compared with a SQL path.
    pub against_sql: bool,
    pub differences: Differences,
    /// Each file that `--save` added rows to, with how many.
    pub saved: Vec<(PathBuf, usize)>,
    pub left_out: Vec<(Row, Outcome)>,
    /// What stopped the verification.
    pub error: Option<Error>,
}

/// How one path did.
pub struct PathLine {
    pub path: &'static str,
    /// None if it could not run, and did not have to.
    pub status: Option<Status>,
    pub ran: bool,
    pub detail: String,
}

impl PathLine {
    pub fn word(&self) -> &'static str {
        self.status.filter(|_| self.ran).map_or("not run", Status::word)
    }
}

fn status_of(verdict: &Verdict) -> Status {
    match verdict {
        Verdict::Equal => Status::Success,
        Verdict::Differs => Status::Differs,
        Verdict::NotVerified(_) => Status::CannotRun,
    }
}

impl Report {
    pub fn of_error(name: &str, error: Error) -> Self {
        Self { name: name.into(), error: Some(error), ..Self::default() }
    }

    pub fn status(&self) -> Status {
        let paths = self.function_lines().into_iter().filter_map(|line| line.status);
        paths
            .chain(self.scenarios.iter().map(Scenarios::status))
            .chain(self.lacks_conversion().then_some(Status::CannotRun))
            .chain(self.error.iter().map(Status::from))
            .max()
            .unwrap_or(Status::CannotRun)
    }

    pub fn lacks_conversion(&self) -> bool {
        let ran_none = self.ran.iter().all(|(kind, _)| *kind == PathKind::Jvm);
        let in_rows = self.signature.is_some() && !self.paths_were_named && ran_none;
        self.error.is_none() && (in_rows || self.scenarios.as_ref().is_some_and(Scenarios::lacks_conversion))
    }

    /// How each path did on the function's rows.
    pub fn function_lines(&self) -> Vec<PathLine> {
        let ran = self.ran.iter().map(|(kind, tally)| PathLine {
            path: kind.name(),
            status: Some(status_of(&tally.verdict())),
            ran: true,
            detail: describe(tally, self.compared_rows(tally), self.tolerance),
        });
        let not_run = self.not_run.iter().map(|(kind, why)| PathLine {
            path: kind.name(),
            status: Some(Status::from(why))
                .filter(|status| self.paths_were_named || *status != Status::CannotRun),
            ran: false,
            detail: first_line(&why.to_string()),
        });
        ran.chain(not_run).collect()
    }

    /// Those, and then how each did on the scenarios about tables.
    pub fn path_lines(&self) -> Vec<PathLine> {
        let mut lines = self.function_lines();
        for line in self.scenarios.iter().flat_map(Scenarios::path_lines) {
            if !lines.iter().any(|earlier| (earlier.path, &earlier.detail) == (line.path, &line.detail)) {
                lines.push(line);
            }
        }
        lines
    }

    /// What the verdict covers, and what it holds under.
    pub fn coverage_lines(&self) -> Vec<String> {
        let tolerance =
            self.tolerance.map(|tolerance| format!("floats may differ by a relative {tolerance:e}"));
        let lines = self
            .scope
            .iter()
            .cloned()
            .chain(self.conditions.lines())
            .chain(tolerance)
            .chain(self.error_remark());
        lines.chain(self.scenarios.iter().flat_map(Scenarios::scope)).map(|line| printable(&line)).collect()
    }

    /// The rows that a path's verdict rests on.
    fn compared_rows(&self, tally: &Tally) -> usize {
        if self.other_rows_uncompared { tally.spec_rows } else { tally.rows() }
    }

    /// Whether a path's verdict took any error for any exception.
    fn any_error_matches(&self, kind: PathKind) -> bool {
        kind.is_sql() || self.against_sql
    }

    /// Says on which paths it did, if on any.
    fn error_remark(&self) -> Option<String> {
        let kinds = self.ran.iter().map(|(kind, _)| *kind).filter(|kind| self.any_error_matches(*kind));
        let names: Vec<_> = kinds.map(PathKind::name).collect();
        (!names.is_empty())
            .then(|| format!("on {}, any SQL error matches any exception", names.join(" and ")))
    }

    /// The verdict in one line.
    pub fn summary(&self) -> String {
        let path =
            |(kind, tally): &(PathKind, Tally)| format!("{kind} ({} rows)", count(self.compared_rows(tally)));
        let tolerance = self.tolerance.map(|tolerance| {
            let largest = self.ran.iter().map(|(_, tally)| tally.largest_tolerated).fold(0.0, f64::max);
            format!(", within a relative {tolerance:e} (largest {largest:.1e})")
        });
        let paths = self.ran.iter().map(path).collect::<Vec<_>>().join(", ");
        let errors = self.error_remark().map(|remark| format!("; {remark}")).unwrap_or_default();
        let conditions: String = self.conditions.lines().map(|line| format!("; {line}")).collect();
        format!(
            "{}: {} on {paths}{}{errors}{conditions}",
            self.name,
            self.status().word(),
            tolerance.unwrap_or_default()
        )
    }

    /// The errors in the user's input, which go to stderr.
    pub fn errors(&self) -> impl Iterator<Item = String> {
        let bad_paths =
            self.not_run.iter().map(|(_, why)| why).filter(|why| Status::from(*why) == Status::BadInput);
        let of_scenarios = self.scenarios.iter().flat_map(Scenarios::errors);
        let mut seen = HashSet::new();
        self.error
            .iter()
            .chain(bad_paths)
            .map(Error::to_string)
            .chain(of_scenarios)
            .filter(move |error| seen.insert(error.clone()))
    }

    pub fn to_json(&self) -> Json {
        let path = |(kind, tally): &(PathKind, Tally)| {
            let verdict = tally.verdict();
            let reason = tally.reason();
            let entry = json!({
                "verdict": status_of(&verdict).word(), "reason": reason, "rows": self.compared_rows(tally),
                "deferred": tally.deferred(), "differing": tally.differing, "left_out": tally.left_out,
                "largest_tolerated_difference": tally.largest_tolerated,
                "any_error_matches": self.any_error_matches(*kind), "errors_matched": tally.errors_matched,
            });
            (kind.to_string(), entry)
        };
        let mut paths: Map<_, _> = self.ran.iter().map(path).collect();
        let not_run = self.not_run.iter().map(|(kind, why)| (kind.to_string(), why.to_string().into()));
        let mut not_run: Map<_, _> = not_run.collect();
        if let (None, Some(scenarios)) = (&self.signature, &self.scenarios) {
            paths = scenarios.paths_json();
            not_run = scenarios
                .path_lines()
                .filter(|line| !line.ran)
                .map(|line| (line.path.into(), line.detail.into()))
                .collect();
        }
        let saved = self.saved.iter().map(|(file, rows)| (file.display().to_string(), (*rows).into()));
        let differences = self.signature.iter().flat_map(|signature| self.differences.to_json(signature));
        self.conditions.add_to(json!({
            "name": self.name,
            "verdict": self.status().word(),
            "error": self.error.as_ref().map(Error::to_string),
            "tolerance": self.tolerance, "paths": paths,
            "not_run": not_run, "differences": differences.collect::<Vec<_>>(),
            "kinds_not_shown": self.differences.kinds_not_shown, "saved": saved.collect::<Map<_, _>>(),
            "scenarios": self.scenarios.as_ref().map_or(json!([]), Scenarios::to_json),
        }))
    }
}

/// The first rows on which the original had no outcome, each with why.
pub fn left_out_grid(rows: &[(Row, Outcome)], signature: &Signature) -> Grid {
    let header = signature.args.0.iter().map(|column| column.name.clone()).chain(["the original".into()]);
    let row = |(args, outcome): &(Row, Outcome)| {
        let why = show_outcome(outcome, &signature.returns);
        argument_cells(args, signature).into_iter().chain([why]).map(Cell::from).collect()
    };
    Grid { header: header.collect(), rows: rows.iter().take(MAX_LEFT_OUT_SHOWN).map(row).collect() }
}

fn describe(tally: &Tally, rows: usize, tolerance: Option<f64>) -> String {
    let mut parts = vec![format!("{} rows", count(rows))];
    let counts = [
        (tally.differing, "different"),
        (tally.deferred(), "deferred"),
        (tally.left_out, "left out"),
        (tally.errors_matched, "errors matched"),
    ];
    parts.extend(
        counts
            .into_iter()
            .filter(|(rows, _)| *rows > 0)
            .map(|(rows, what)| format!("{} {what}", count(rows))),
    );
    parts.extend(
        tolerance.map(|_| format!("largest difference within the tolerance {:.1e}", tally.largest_tolerated)),
    );
    format!("{}{}", parts.join(", "), tally.reason().map(|why| format!(": {why}")).unwrap_or_default())
}

/// `{:#}` has colours.
impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let colour = f.alternate();
        let style = |status: Option<Status>| {
            anstyle::Style::new().fg_color(status.filter(|_| colour).map(|status| status.colour().into()))
        };
        let (status, verdict) = (self.status(), style(Some(self.status())));
        write!(f, "{}: {verdict}{}{verdict:#}", printable(&self.name), status.word())?;
        if status == Status::CannotRun && self.lacks_conversion() {
            f.write_str(", since no conversion ran")?;
        }
        self.coverage_lines().iter().try_for_each(|line| write!(f, "\n  {line}"))?;
        let lines = self.path_lines();
        let width = lines.iter().map(|line| line.path.len()).fold(PATH_WIDTH, usize::max);
        for line in &lines {
            let style = style(line.status);
            write!(
                f,
                "\n  {:width$}  {style}{:12}{style:#}  {}",
                line.path,
                line.word(),
                printable(&line.detail)
            )?;
        }
        let mut paragraphs = Vec::new();
        if let Some(signature) = &self.signature {
            paragraphs = self.differences.to_text(signature, colour);
            if !self.left_out.is_empty() {
                let rows = left_out_grid(&self.left_out, signature).to_text(colour);
                paragraphs.push(format!("The first rows left out:\n{rows}"));
            }
        }
        paragraphs.extend(self.scenarios.iter().flat_map(Scenarios::failures).map(|failure| {
            let rows = failure.rows.map(|rows| rows.to_text(colour)).unwrap_or_default();
            format!("{}\n{}\n{rows}", failure.heading, failure.message)
        }));
        paragraphs.iter().try_for_each(|paragraph| write!(f, "\n\n{}", indent(paragraph, 2)))?;
        if !paragraphs.is_empty() {
            f.write_str("\n")?;
        }
        self.saved.iter().try_for_each(|(file, rows)| match rows {
            0 => write!(f, "\n  {} already has these rows", file.display()),
            _ => write!(f, "\n  Saved {} rows in {}", count(*rows), file.display()),
        })
    }
}
