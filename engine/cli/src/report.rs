//! One UDF's verdict, as text and as JSON.

use std::fmt::{self, Display};

use serde_json::{Map, Value as Json, json};
use udftwin_host::Error;
use udftwin_paths::PathKind;
use udftwin_values::{Encoding, Outcome, Row, Signature, Stop, Type, Value, show_cell, show_outcome};
use udftwin_verify::{Difference, Tally, Verdict};

use crate::output::{count, indent, table};
use crate::status::Status;

const MAX_CELL_CHARS: usize = 100;

#[derive(Default)]
pub struct Report {
    pub name: String,
    pub signature: Option<Signature>,
    /// What the verdict covers, a line each.
    pub scope: Vec<String>,
    pub tolerance: Option<f64>,
    pub ran: Vec<(PathKind, Tally)>,
    pub not_run: Vec<(PathKind, Error)>,
    /// Whether the user named the paths, so that each of them must run.
    pub paths_were_named: bool,
    /// Whether the rows beyond the spec ran with no other path to compare them with.
    pub other_rows_uncompared: bool,
    pub differences: Vec<Difference>,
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

    /// The verdict in one line.
    pub fn summary(&self) -> String {
        let path =
            |(kind, tally): &(PathKind, Tally)| format!("{kind} ({} rows)", count(self.compared_rows(tally)));
        let tolerance = self.tolerance.map(|tolerance| {
            let largest = self.ran.iter().map(|(_, tally)| tally.largest_tolerated).fold(0.0, f64::max);
            format!(", within a relative {tolerance:e} (largest {largest:.1e})")
        });
        let paths = self.ran.iter().map(path).collect::<Vec<_>>().join(", ");
        format!("{}: {} on {paths}{}", self.name, self.status().word(), tolerance.unwrap_or_default())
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
            });
            (kind.to_string(), entry)
        };
        let not_run = self.not_run.iter().map(|(kind, why)| (kind.to_string(), why.to_string().into()));
        let differences = self
            .signature
            .iter()
            .flat_map(|signature| self.differences.iter().map(|d| self.difference_json(d, signature)));
        json!({
            "name": self.name,
            "verdict": self.status().word(),
            "error": self.error.as_ref().map(Error::to_string),
            "tolerance": self.tolerance, "paths": self.ran.iter().map(path).collect::<Map<_, _>>(),
            "not_run": not_run.collect::<Map<_, _>>(), "differences": differences.collect::<Vec<_>>(),
        })
    }

    fn difference_json(&self, difference: &Difference, signature: &Signature) -> Json {
        let args = signature.args.0.iter().zip(&difference.args);
        let args = args.map(|(column, value)| (column.name.clone(), show_cell(value, &column.ty).into()));
        let actual = self.ran.iter().zip(&difference.actual).filter_map(|((kind, _), cell)| {
            Some((kind.to_string(), show_outcome(&cell.as_ref()?.0, &signature.returns).into()))
        });
        json!({
            "row": difference.origin,
            "encoding": difference.encoding.name(),
            "args": args.collect::<Map<_, _>>(),
            "expected": show_outcome(&difference.expected, &signature.returns),
            "actual": actual.collect::<Map<_, _>>(),
        })
    }

    fn difference_table(&self, signature: &Signature) -> String {
        let names = signature.args.0.iter().map(|column| column.name.clone());
        let paths = self.ran.iter().map(|(kind, _)| kind.to_string());
        let header = ["row".to_owned()].into_iter().chain(names).chain(["expected".into()]).chain(paths);
        let row = |difference: &Difference| {
            let origin = match difference.encoding {
                Encoding::Plain => difference.origin.clone(),
                encoding => format!("{}, {}", difference.origin, encoding.name()),
            };
            let show = |outcome| with_message(outcome, &signature.returns);
            let expected = show(&difference.expected);
            // Long results are cut around the first place where one departs from the expected.
            let differing = difference.actual.iter().flatten().filter(|(_, differs)| *differs);
            let shared = |(outcome, _): &(Outcome, bool)| {
                with_message(outcome, &signature.returns)
                    .chars()
                    .zip(expected.chars())
                    .take_while(|(a, b)| a == b)
                    .count()
            };
            let focus = differing.map(shared).min().unwrap_or(0);
            let actual = difference.actual.iter().map(|cell| match cell {
                Some((outcome, differs)) => {
                    format!("{}{}", if *differs { "✗ " } else { "" }, shorten(&show(outcome), focus))
                }
                None => "not run".into(),
            });
            let args = argument_cells(&difference.args, signature);
            [origin].into_iter().chain(args).chain([shorten(&expected, focus)]).chain(actual).collect()
        };
        table(header.collect(), self.differences.iter().map(row))
    }
}

fn argument_cells(args: &Row, signature: &Signature) -> Vec<String> {
    args.iter().zip(signature.args.types()).map(|(value, ty)| shorten(&show_cell(value, ty), 0)).collect()
}

/// The rows on which the original had no outcome, each with why.
pub fn left_out_table(rows: &[(Row, Outcome)], signature: &Signature) -> String {
    let header = signature.args.0.iter().map(|column| column.name.clone()).chain(["the original".into()]);
    let row = |(args, outcome): &(Row, Outcome)| {
        [argument_cells(args, signature), vec![show_outcome(outcome, &signature.returns)]].concat()
    };
    table(header.collect(), rows.iter().map(row))
}

fn with_message(outcome: &Outcome, ty: &Type) -> String {
    let shown = show_outcome(outcome, ty).replace(char::is_control, " ");
    match outcome {
        Outcome::Stopped(Stop { message: Some(message), .. }) => {
            format!("{shown} {}", show_cell(&Value::text(&**message), &Type::String))
        }
        _ => shown,
    }
}

/// Cuts a long cell, keeping the part around the character at `focus`.
fn shorten(cell: &str, focus: usize) -> String {
    let length = cell.chars().count();
    if length <= MAX_CELL_CHARS || cell.starts_with("crashed") {
        return cell.into();
    }
    let start = focus.saturating_sub(MAX_CELL_CHARS / 2).min(length - MAX_CELL_CHARS);
    let kept: String = cell.chars().skip(start).take(MAX_CELL_CHARS).collect();
    format!(
        "{}{kept}{}",
        if start > 0 { "…" } else { "" },
        if start + MAX_CELL_CHARS < length { "…" } else { "" }
    )
}

fn describe(tally: &Tally, rows: usize, tolerance: Option<f64>) -> String {
    let mut parts = vec![format!("{} rows", count(rows))];
    let counts =
        [(tally.differing, "different"), (tally.deferred(), "deferred"), (tally.left_out, "left out")];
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
        if let Some(tolerance) = self.tolerance {
            write!(f, "\n  floats may differ by a relative {tolerance:e}")?;
        }
        for (kind, tally) in &self.ran {
            write!(f, "\n  {kind:8}  {}", describe(tally, self.compared_rows(tally), self.tolerance))?;
        }
        for (kind, why) in &self.not_run {
            let why = why.to_string();
            write!(
                f,
                "\n  {kind:8}  {:12}  {}",
                "not run",
                why.lines().next().unwrap_or_default().trim_end_matches(':')
            )?;
        }
        let Some(signature) = &self.signature else { return Ok(()) };
        if !self.differences.is_empty() {
            write!(
                f,
                "\n\n  The smallest rows that differ:\n{}\n",
                indent(&self.difference_table(signature), 2)
            )?;
        }
        if !self.left_out.is_empty() {
            write!(
                f,
                "\n\n  The first rows left out:\n{}\n",
                indent(&left_out_table(&self.left_out, signature), 2)
            )?;
        }
        Ok(())
    }
}
