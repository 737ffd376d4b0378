//! Keeps generated rows away from those on which the original hangs or runs out of memory or stack.
//! Each such row costs seconds, and a loop up to an argument would meet one in every few rows.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};

use udftwin_values::{
    Arguments, Columns, Outcome, Outcomes, Path, PathError, Row, Signature, Stop, StopKind, Value, row_of,
};

const NOT_TRIED: &str = "not tried, since it is like a row that had none";
/// The values remembered for each argument.
const MAX_HARMLESS: usize = 1 << 14;
/// On the scale of [`size`], about 1,500.
const LARGE: f64 = 8.0;
const ABOUT_AS_LARGE: f64 = 0.8;

/// A path that gives no outcome, without trying, for a row like one that had none.
pub struct Steered<'a> {
    original: &'a dyn Path,
    learned: Mutex<Steering>,
}

pub(crate) struct Steering {
    arguments: Vec<Knowledge>,
    pub bad_rows: Vec<(Row, Outcome)>,
    /// The sizes in each bad row that had a large one, though each is harmless alone.
    large_together: Vec<Vec<f64>>,
    hasher: RandomState,
}

#[derive(Clone)]
struct Knowledge {
    /// The least and greatest [`size`] in rows that had an outcome.
    harmless_sizes: (f64, f64),
    harmless_values: HashSet<u64>,
    allowed_sizes: (f64, f64),
    blamed_values: HashSet<Value>,
}

/// A number's value or a container's length, on a scale that grows with its digits.
fn size(value: &Value) -> f64 {
    let size = match value {
        Value::Int(number) => *number as f64,
        Value::Text(text) => text.len() as f64,
        Value::Bytes(bytes) => bytes.len() as f64,
        Value::List(items) => items.len() as f64,
        Value::Map(entries) => entries.len() as f64,
        other => other.as_f64().filter(|number| !number.is_nan()).unwrap_or(0.0),
    };
    size.clamp(-1e300, 1e300).asinh()
}

impl Steering {
    pub(crate) fn new(args: &Columns) -> Self {
        let nothing = Knowledge {
            harmless_sizes: (0.0, 0.0),
            harmless_values: HashSet::new(),
            allowed_sizes: (f64::MIN, f64::MAX),
            blamed_values: HashSet::new(),
        };
        Self {
            arguments: vec![nothing; args.0.len()],
            bad_rows: Vec::new(),
            large_together: Vec::new(),
            hasher: RandomState::new(),
        }
    }

    pub(crate) fn learn(&mut self, row: &Row, outcome: &Outcome) {
        match outcome {
            // Rows of one batch may have been tried together, and teach the same.
            Outcome::Stopped(stop) if stop.kind == StopKind::NoOutcome => {
                if !self.avoids(row) {
                    self.had_none(row.clone(), outcome.clone());
                }
            }
            _ => self.had_outcome(row),
        }
    }

    pub(crate) fn avoids(&self, row: &Row) -> bool {
        let suspect = |(known, value): (&Knowledge, &Value)| {
            !(known.allowed_sizes.0..=known.allowed_sizes.1).contains(&size(value))
                || known.blamed_values.contains(value)
        };
        let is_about_as_large = |sizes: &Vec<f64>| {
            row.iter().zip(sizes).all(|(value, bad)| *bad == 0.0 || size(value) / bad >= ABOUT_AS_LARGE)
        };
        // One such row may have been bad for its very values.
        let is_too_large = self.large_together.len() > 1 && self.large_together.iter().any(is_about_as_large);
        is_too_large
            || self.arguments.iter().zip(row).any(suspect)
            || self.bad_rows.iter().any(|(bad, _)| bad == row)
    }

    fn had_outcome(&mut self, row: &Row) {
        for (known, value) in self.arguments.iter_mut().zip(row) {
            known.harmless_sizes =
                (known.harmless_sizes.0.min(size(value)), known.harmless_sizes.1.max(size(value)));
            if known.harmless_values.len() < MAX_HARMLESS {
                known.harmless_values.insert(self.hasher.hash_one(value));
            }
        }
    }

    /// Blames the sizes beyond all harmless ones, and meets them halfway; or else the values not seen before,
    /// and the sizes together.
    fn had_none(&mut self, row: Row, outcome: Outcome) {
        let mut blamed_a_size = false;
        for (known, value) in self.arguments.iter_mut().zip(&row) {
            let ((least, greatest), size) = (known.harmless_sizes, size(value));
            if size > greatest {
                known.allowed_sizes.1 = (greatest + size) / 2.0;
            } else if size < least {
                known.allowed_sizes.0 = (least + size) / 2.0;
            }
            blamed_a_size |= !(least..=greatest).contains(&size);
        }
        for (known, value) in self.arguments.iter_mut().zip(&row).filter(|_| !blamed_a_size) {
            if !known.harmless_values.contains(&self.hasher.hash_one(value)) {
                known.blamed_values.insert(value.clone());
            }
        }
        let sizes: Vec<_> = row.iter().map(size).collect();
        if !blamed_a_size && sizes.len() > 1 && sizes.iter().any(|size| size.abs() > LARGE) {
            self.large_together.push(sizes);
        }
        self.bad_rows.push((row, outcome));
    }
}

impl<'a> Steered<'a> {
    pub fn new(original: &'a dyn Path) -> Self {
        Self { original, learned: Mutex::new(Steering::new(&original.signature().args)) }
    }

    fn learned(&self) -> MutexGuard<'_, Steering> {
        self.learned.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Path for Steered<'_> {
    fn signature(&self) -> &Signature {
        self.original.signature()
    }

    fn run(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        let batch = args.plain(&self.signature().args)?;
        let rows: Vec<Row> = (0..args.rows).map(|row| row_of(&batch, row)).collect();
        let mut learned = self.learned();
        let not_tried = Stop::new(StopKind::NoOutcome, NOT_TRIED);
        let mut outcomes = Outcomes::all_stopped(&self.signature().returns, args.rows, &not_tried);
        let mut pending: Vec<usize> = (0..args.rows).collect();
        loop {
            pending.retain(|row| !learned.avoids(&rows[*row]));
            if pending.is_empty() {
                return Ok(outcomes);
            }
            let prefix = self.original.run_prefix(&args.take(&pending)?)?;
            let done: Vec<usize> = pending.drain(..prefix.rows()).collect();
            for (at, row) in done.iter().enumerate() {
                learned.learn(
                    &rows[*row],
                    &prefix.stop_at(at).cloned().map_or(Outcome::Value(Value::Null), Outcome::Stopped),
                );
            }
            outcomes = outcomes.patched(&done, &prefix)?;
        }
    }
}
