//! Chooses the rows that each tier of lean code is made for.

use udftwin_values::{Outcome, Row, Signature, Value};

use crate::interpret::Interpreter;
use crate::lean::{Tier, tier};

fn is_ascii(value: &Value) -> bool {
    match value {
        Value::Text(text) => text.is_ascii(),
        Value::List(values) | Value::Struct(values) => values.iter().all(is_ascii),
        Value::Map(entries) => entries.iter().all(|(key, value)| is_ascii(key) && is_ascii(value)),
        _ => true,
    }
}

/// One for rows whose text is ASCII, and one for all if others need more. Where a shortcut changes a row's outcome,
/// that is added, so that it is held against the JVM's too.
pub fn make(interpreter: &mut Interpreter, signature: &Signature, outcomes: &mut Vec<(Row, Outcome)>) -> Vec<Tier> {
    interpreter.program.turn_lean();
    let (mut tiers, mut changed) = (Vec::new(), Vec::new());
    for wants_ascii in [true, false] {
        let before = interpreter.program.discoveries;
        for (row, outcome) in outcomes.iter().filter(|(row, _)| row.iter().all(is_ascii) == wants_ascii) {
            if let Outcome::Value(general) = outcome
                && let Ok(value) = interpreter.run_row(row, &signature.returns)
                && value != *general
            {
                changed.push((row.clone(), Outcome::Value(value)));
            }
        }
        if std::env::var("DBG").is_ok() { let mut m = std::collections::BTreeMap::<String, usize>::new(); for (row, o) in outcomes.iter().filter(|(row, _)| row.iter().all(is_ascii) == wants_ascii) { if let Outcome::Value(_) = o { *m.entry(match interpreter.run_row(row, &signature.returns) { Err(crate::interpret::Unwind::Deferred(why, chain)) => format!("{why} {:?}", chain.iter().take(4).map(|(m, l)| format!("{}:{l}", interpreter.program.classes.label(*m))).collect::<Vec<_>>()), _ => "ok".into() }).or_default() += 1; } } eprintln!("{m:#?}"); } // DBG
        interpreter.reset();
        if interpreter.program.discoveries > before {
            tiers.extend(tier(&mut interpreter.program, signature));
        }
    }
    outcomes.extend(changed);
    tiers
}
