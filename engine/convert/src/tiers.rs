//! Chooses the rows that each tier of lean code is made for.

use std::ops::Range;

use udftwin_values::{Outcome, Row, Signature, Value};

use crate::interpret::Interpreter;
use crate::ir::Function;
use crate::lean::{Tier, tier};

/// For each run of rows.
const MAX_STEPS: u64 = 300_000_000;
/// A likely row counts for so many others.
const LIKELY_WEIGHT: u32 = 400;
/// In instructions. rustc takes about a second for each 2,000.
const WANTED_SIZE: usize = 5000;
const MAX_SIZE: usize = 30_000;

fn is_ascii(value: &Value) -> bool {
    match value {
        Value::Text(text) => text.is_ascii(),
        Value::List(values) | Value::Struct(values) => values.iter().all(is_ascii),
        Value::Map(entries) => entries.iter().all(|(key, value)| is_ascii(key) && is_ascii(value)),
        _ => true,
    }
}

/// Runs as many as it has steps for, and keeps any whose outcome the shortcuts change.
fn run<'r>(
    interpreter: &mut Interpreter,
    signature: &Signature,
    rows: impl Iterator<Item = &'r (Row, Outcome)>,
    changed: &mut Vec<(Row, Outcome)>,
) {
    let last_step = interpreter.steps + MAX_STEPS;
    for (row, general) in rows {
        if interpreter.steps < last_step
            && let Ok(lean) = interpreter.run_row(row, signature).map(Outcome::Value)
            && lean != *general
        {
            changed.push((row.clone(), lean));
        }
    }
    interpreter.reset();
}

fn size(tier: &Tier) -> usize {
    tier.iter().flat_map(Function::insts).filter(|inst| !inst.args.is_empty()).count()
}

/// Leaves out what ever more rows needed, until it is small.
fn trimmed(interpreter: &mut Interpreter, signature: &Signature, weights: [u32; 3]) -> Option<Tier> {
    let mut smallest = None;
    for least_weight in weights {
        smallest = tier(&mut interpreter.program, signature, least_weight).or(smallest);
        if smallest.as_ref().is_some_and(|tier| size(tier) <= WANTED_SIZE) {
            break;
        }
    }
    smallest.filter(|tier| (1..=MAX_SIZE).contains(&size(tier)))
}

/// The first is for the likely rows whose text is ASCII, and the second for all. Any outcome that a shortcut changes is
/// added, so that it is held against the JVM's too.
pub fn make(
    interpreter: &mut Interpreter,
    signature: &Signature,
    outcomes: &mut Vec<(Row, Outcome)>,
    likely: Range<usize>,
) -> Vec<Tier> {
    interpreter.program.turn_lean();
    let (likely, changed) = (&outcomes[likely], &mut Vec::new());
    let has_value = |(_, outcome): &&(Row, Outcome)| matches!(outcome, Outcome::Value(_));
    let is_plain = |(row, _): &&(Row, Outcome)| row.iter().all(is_ascii);
    interpreter.weight = LIKELY_WEIGHT;
    run(interpreter, signature, likely.iter().filter(has_value).filter(is_plain), changed);
    let shares = [1000, 100].map(|share| LIKELY_WEIGHT * (2 + likely.len() as u32 / share));
    let first = trimmed(interpreter, signature, [1, shares[0], shares[1]]);
    run(interpreter, signature, likely.iter().filter(has_value).filter(|row| !is_plain(row)), changed);
    interpreter.weight = 1;
    run(interpreter, signature, outcomes.iter().filter(has_value), changed);
    let second = trimmed(interpreter, signature, [1, LIKELY_WEIGHT / 8, LIKELY_WEIGHT]);
    run(interpreter, signature, outcomes.iter().filter(|row| !has_value(row)), changed);
    outcomes.append(changed);
    let adds_to_first = |second: &Tier| first.as_ref().is_none_or(|first| size(second) != size(first));
    let second = second.filter(adds_to_first);
    first.into_iter().chain(second).collect()
}
