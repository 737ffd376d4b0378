//! One UDF's verdict, as text and as JSON.

use std::fmt::{self, Display};
use std::path::PathBuf;

use serde_json::{Map, Value as Json, json};
use udftwin_host::Error;
use udftwin_paths::PathKind;
use udftwin_values::{Outcome, Row, Signature, show_outcome};
use udftwin_verify::{Tally, Verdict};

use crate::conditions::Conditions;
use crate::differences::{Differences, argument_cells};
use crate::output::{count, indent, table};
use crate::status::Status;

/// The paths' names line up from one report to the next, unless one is longer.
const PATH_WIDTH: usize = 8;

#[derive(Default)]
pub struct Report {
    pub name: String,
    pub signature: Option<Signature>,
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
        let verdicts = self.ran.iter().map(|(_, tally)| status_of(&tally.verdict()));
        let missing = self.not_run.iter().map(|(_, why)| Status::from(why));
        let missing = missing.filter(|status| self.paths_were_named || *status != Status::CannotRun);
        let nothing_shown = (!self.paths_were_named && self.no_conversion_ran()).then_some(Status::CannotRun);
        verdicts
            .chain(missing)
            .chain(nothing_shown)
            .chain(self.error.iter().map(Status::from))
            .max()
            .unwrap_or(Status::CannotRun)
    }

    fn no_conversion_ran(&self) -> bool {
        self.ran.iter().all(|(kind, _)| *kind == PathKind::Jvm)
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
    pub fn errors(&self) -> impl Iterator<Item = &Error> {
        let bad_paths =
            self.not_run.iter().map(|(_, why)| why).filter(|why| Status::from(*why) == Status::BadInput);
        self.error.iter().chain(bad_paths)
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
        let not_run = self.not_run.iter().map(|(kind, why)| (kind.to_string(), why.to_string().into()));
        let saved = self.saved.iter().map(|(file, rows)| (file.display().to_string(), (*rows).into()));
        let differences = self.signature.iter().flat_map(|signature| self.differences.to_json(signature));
        self.conditions.add_to(json!({
            "name": self.name,
            "verdict": self.status().word(),
            "error": self.error.as_ref().map(Error::to_string),
            "tolerance": self.tolerance, "paths": self.ran.iter().map(path).collect::<Map<_, _>>(),
            "not_run": not_run.collect::<Map<_, _>>(), "differences": differences.collect::<Vec<_>>(),
            "kinds_not_shown": self.differences.kinds_not_shown, "saved": saved.collect::<Map<_, _>>(),
}))
    }
}

/// The rows on which the original had no outcome, each with why.
pub fn left_out_table(rows: &[(Row, Outcome)], signature: &Signature) -> String {
    let header = signature.args.0.iter().map(|column| column.name.clone()).chain(["the original".into()]);
    let row = |(args, outcome): &(Row, Outcome)| {
        [argument_cells(args, signature), vec![show_outcome(outcome, &signature.returns)]].concat()
    };
    table(header.collect(), rows.iter().map(row))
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
    let verdict = tally.verdict();
    let reason = tally.reason();
    format!(
        "{:12}  {}{}",
        status_of(&verdict).word(),
        parts.join(", "),
        reason.map(|why| format!(": {why}")).unwrap_or_default()
    )
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.status().word())?;
        if self.error.is_none() && !self.paths_were_named && self.no_conversion_ran() {
            f.write_str(", since no conversion ran")?;
        }
        self.scope.iter().try_for_each(|line| write!(f, "\n  {line}"))?;
        self.conditions.lines().try_for_each(|line| write!(f, "\n  {line}"))?;
        if let Some(tolerance) = self.tolerance {
            write!(f, "\n  floats may differ by a relative {tolerance:e}")?;
        }
        self.error_remark().iter().try_for_each(|remark| write!(f, "\n  {remark}"))?;
        let kinds = self.ran.iter().map(|(kind, _)| kind).chain(self.not_run.iter().map(|(kind, _)| kind));
        let width = kinds.map(|kind| kind.name().len()).fold(PATH_WIDTH, usize::max);
        for (kind, tally) in &self.ran {
            write!(f, "\n  {kind:width$}  {}", describe(tally, self.compared_rows(tally), self.tolerance))?;
        }
        for (kind, why) in &self.not_run {
            let why = why.to_string();
            write!(
                f,
                "\n  {kind:width$}  {:12}  {}",
                "not run",
                why.lines().next().unwrap_or_default().trim_end_matches(':')
            )?;
        }
        let Some(signature) = &self.signature else { return Ok(()) };
        if !self.differences.groups.is_empty() {
            write!(f, "\n\n{}\n", indent(&self.differences.to_text(signature), 2).replace("\n  \n", "\n\n"))?;
        }
        if !self.left_out.is_empty() {
            write!(
                f,
                "\n\n  The first rows left out:\n{}\n",
                indent(&left_out_table(&self.left_out, signature), 2)
            )?;
        }
        self.saved.iter().try_for_each(|(file, rows)| match rows {
            0 => write!(f, "\n  {} already has these rows", file.display()),
            _ => write!(f, "\n  Saved {} rows in {}", count(*rows), file.display()),
        })
    }
}
