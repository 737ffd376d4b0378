//! Whether an outcome depends on anything but its row: on earlier rows, the time zone or the locale.

use udftwin_values::{
    Arguments, Outcome, Path, PathError, Row, Signature, StopKind, batch_from_rows, show_cell, show_outcome,
};

use crate::{Hints, Steered, Subject, Surroundings};

/// They have DST, an offset of quarter hours, and a day that was skipped.
const ZONES: [&str; 3] = ["America/Los_Angeles", "Pacific/Apia", "Asia/Kathmandu"];
/// They have a dotless i, a decimal comma, and digits of their own.
const LOCALES: [&str; 3] = ["tr-TR", "ar-EG", "en-US"];

/// A row whose outcome is another in other surroundings, if there is one.
#[derive(Default)]
pub struct Dependence {
    pub zone: Option<Row>,
    pub locale: Option<Row>,
}

pub(crate) fn outcomes_of(original: &dyn Path, rows: &[Row]) -> Result<Vec<Outcome>, PathError> {
    let outcomes =
        Steered::new(original).run(&Arguments::from(&batch_from_rows(&original.signature().args, rows)))?;
    let normalized = |row| match outcomes.get(row) {
        Outcome::Value(value) => Outcome::Value(value.normalized()),
        stopped => stopped,
    };
    Ok((0..rows.len()).map(normalized).collect())
}

/// The first place at which both have an outcome, and not the same one.
fn first_change<'a>(
    pairs: impl Iterator<Item = (&'a Outcome, &'a Outcome)>,
    signature: &Signature,
) -> Option<(usize, [String; 2])> {
    let is_missing =
        |outcome: &Outcome| matches!(outcome, Outcome::Stopped(stop) if stop.kind == StopKind::NoOutcome);
    let unequal = pairs.enumerate().filter(|(_, (a, b))| a != b && !is_missing(a) && !is_missing(b));
    let mut shown =
        unequal.map(|(at, (a, b))| (at, [a, b].map(|outcome| show_outcome(outcome, &signature.returns))));
    shown.find(|(_, [a, b])| a != b)
}

/// Runs the rows in order, each twice, and backwards on another instance. Returns their outcomes if all agree.
pub(crate) fn stable_outcomes(subject: &dyn Subject, rows: &[Row]) -> Result<Vec<Outcome>, PathError> {
    let (signature, original) = (subject.signature(), subject.plain(Surroundings::Usual)?);
    let outcomes = outcomes_of(&*original, rows)?;
    let doubled: Vec<Row> = rows.iter().flat_map(|row| [row.clone(), row.clone()]).collect();
    let twice = outcomes_of(&*original, &doubled)?;
    let backwards =
        outcomes_of(&*subject.plain(Surroundings::Usual)?, &rows.iter().rev().cloned().collect::<Vec<_>>())?;
    let change = first_change(outcomes.iter().zip(backwards.iter().rev()), signature)
        .or_else(|| first_change(outcomes.iter().zip(twice.iter().step_by(2)), signature))
        .or_else(|| first_change(outcomes.iter().zip(twice.iter().skip(1).step_by(2)), signature));
    let Some((at, [first, second])) = change else { return Ok(outcomes) };
    let cells: Vec<_> =
        rows[at].iter().zip(signature.args.types()).map(|(value, ty)| show_cell(value, ty)).collect();
    Err(PathError::Unavailable(format!(
        "the original gave two outcomes for the same row ({}): {first} and then {second}. No spec can describe a UDF that \
         depends on earlier rows, the clock or chance; pass such values in as arguments",
        cells.join(", ")
    )))
}

/// `outcomes` are those of `rows` in the usual surroundings.
pub(crate) fn dependence(
    subject: &dyn Subject,
    hints: &Hints,
    rows: &[Row],
    outcomes: &[Outcome],
) -> Result<Dependence, PathError> {
    let witness = |others: &mut dyn Iterator<Item = Surroundings>| {
        for surroundings in others.take(2) {
            let there = outcomes_of(&*subject.plain(surroundings)?, rows)?;
            if let Some((at, _)) = first_change(outcomes.iter().zip(&there), subject.signature()) {
                return Ok(Some(rows[at].clone()));
            }
        }
        Ok::<_, PathError>(None)
    };
    Ok(Dependence {
        zone: witness(&mut ZONES.into_iter().filter(|zone| *zone != hints.timezone).map(Surroundings::Zone))?,
        locale: witness(
            &mut LOCALES.into_iter().filter(|locale| *locale != hints.locale).map(Surroundings::Locale),
        )?,
    })
}
