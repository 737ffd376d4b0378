//! Any scalar function against a spec.

use std::path::Path;
use std::sync::Arc;

use datafusion::logical_expr::ScalarUDF;
use udftwin_host::{Error, Result};
use udftwin_spec::Spec;
use udftwin_sql::{FunctionPath, SqlSettings};
use udftwin_values::{show_outcome, show_row};
use udftwin_verify::{Runner, Verdict, Verification};

/// Fails, with the rows that differ, unless `function` has the spec's outcomes on columns in every
/// encoding and on literals. Any error matches any exception.
pub fn check_spec(function: ScalarUDF, spec_file: impl AsRef<Path>) -> Result<()> {
    let (name, file) = (function.name().to_owned(), spec_file.as_ref());
    let spec = Spec::read(file)?;
    let (timezone, ansi) =
        spec.recording.as_ref().map_or(("UTC".into(), true), |at| (at.timezone.clone(), at.ansi));
    let path = FunctionPath::new(function, &spec.signature, SqlSettings { timezone, ansi })?;
    let mut verification = Verification::new(vec![Runner::InProcess(Arc::new(path))], spec.tolerance);
    verification.replay(&spec, "line");
    let tally = verification.tallies[0].clone();
    if tally.verdict() == Verdict::Equal {
        return Ok(());
    }
    let mut report = format!("{name} is not equal to this spec. {}", tally.reason().unwrap_or_default());
    let show = |outcome| show_outcome(outcome, &spec.signature.returns);
    let (groups, _) = verification.take_differences(&spec.signature, None);
    for group in &groups {
        for row in &group.examples {
            let actual = row.actual[0].as_ref().map(|(outcome, _)| show(outcome)).unwrap_or_default();
            let (args, expected) = (show_row(&row.args, &spec.signature.args), show(&row.expected));
            let encoding = group.kind.encoding.name();
            report +=
                &format!("\n  {} ({encoding}): on {args} it gives {actual}, and not {expected}", row.origin);
        }
    }
    Err(Error::in_file(file, report))
}
