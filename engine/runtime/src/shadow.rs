//! Holds a batch of real rows against the original, by the same equality as a verdict.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, RecordBatch, StringArray};
use arrow::datatypes::{DataType, Field, Schema};
use udftwin_values::{Argument, Outcomes, Path, Stop, StopKind, Type, compare, rows_not_utf8, show_outcome};

use crate::{CallError, Function};

/// What became of each row in the original, where the caller has run it.
pub struct Observed {
    pub values: ArrayRef,
    /// Strings: the class of what a row threw, and why a row has no outcome.
    pub thrown: ArrayRef,
    pub missing: ArrayRef,
}

/// Each row counts as one of equal, differing, deferred and left out.
pub struct Shadowed {
    pub equal: usize,
    /// Those of the equal rows on which both threw.
    pub threw: usize,
    pub differing: usize,
    pub deferred: usize,
    pub left_out: usize,
    /// The first that differ: their arguments, and then each outcome as a spec's cell.
    pub sample: RecordBatch,
}

impl Observed {
    fn into_outcomes(self, returns: &Type, rows: usize) -> Result<Outcomes, CallError> {
        let outcomes = Outcomes { values: self.values, stops: Vec::new() }.checked(returns, rows);
        let values =
            outcomes.map_err(|why| CallError::Arguments(format!("the original does not fit: {why}")))?.values;
        let [thrown, missing] =
            [self.thrown, self.missing].map(|texts| arrow::compute::cast(&texts, &DataType::Utf8));
        let (thrown, missing, broken) = (thrown?, missing?, rows_not_utf8(std::slice::from_ref(&values)));
        let stop = |kind, texts: &ArrayRef, row| {
            texts.is_valid(row).then(|| Stop::new(kind, texts.as_string::<i32>().value(row)))
        };
        let stop_at = |row| {
            let not_utf8 = || {
                broken
                    .binary_search(&row)
                    .ok()
                    .map(|_| Stop::new(StopKind::NoOutcome, "its result is not UTF-8"))
            };
            Some((
                row,
                stop(StopKind::Threw, &thrown, row)
                    .or_else(|| stop(StopKind::NoOutcome, &missing, row))
                    .or_else(not_utf8)?,
            ))
        };
        Ok(Outcomes { stops: (0..rows).filter_map(stop_at).collect(), values })
    }
}

impl Function {
    /// Without `observed`, it runs the original that the bundle carries.
    pub fn shadow(
        &self,
        columns: Vec<Argument>,
        observed: Option<Observed>,
        sample_rows: usize,
    ) -> Result<Shadowed, CallError> {
        let (args, signature) = (self.arguments(columns)?, self.signature());
        let expected = match observed {
            Some(observed) => observed.into_outcomes(&signature.returns, args.rows)?,
            None => {
                let original = self.placed.loaded.original();
                original
                    .map_err(|why| CallError::Failed(format!("the original cannot run: {why}")))?
                    .run(&args)?
            }
        };
        let actual = self.placed.without_original(&args)?.checked(&signature.returns, args.rows)?;
        let comparison = compare(&expected, &actual, self.bundle().spec.tolerance);
        let both_threw = |(row, stop): &&(usize, Stop)| {
            stop.kind == StopKind::Threw
                && actual.stop_at(*row).is_some_and(|own| (own.kind, &own.text) == (stop.kind, &stop.text))
        };

        let shown = &comparison.differing[..comparison.differing.len().min(sample_rows)];
        let cells = |outcomes: &Outcomes| -> ArrayRef {
            let cell = |row: &usize| show_outcome(&outcomes.get(*row), &signature.returns);
            Arc::new(StringArray::from_iter_values(shown.iter().map(cell)))
        };
        let (schema, mut sample, _) = args.take(shown)?.plain(&signature.args)?.into_parts();
        sample.extend([cells(&expected), cells(&actual)]);
        let outcomes =
            ["the original", "the conversion"].map(|name| Field::new(name, DataType::Utf8, true).into());
        let schema = Schema::new(schema.fields().iter().cloned().chain(outcomes).collect::<Vec<_>>());
        Ok(Shadowed {
            equal: comparison.equal,
            threw: expected.stops.iter().filter(both_threw).count(),
            differing: comparison.differing.len(),
            deferred: comparison.deferred.len(),
            left_out: comparison.left_out.len(),
            sample: RecordBatch::try_new(schema.into(), sample)?,
        })
    }
}
