//! DataFusion fails a whole batch at once; a path gives each row its own outcome.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use arrow::array::{ArrayRef, RecordBatch, UInt64Array};
use arrow::compute::{cast, take_record_batch};
use arrow::datatypes::{Field, FieldRef, Schema, SchemaRef};
use arrow::error::ArrowError;
use datafusion::error::DataFusionError;
use datafusion::physical_expr::PhysicalExpr;
use udftwin_host::{Error, Result};
use udftwin_values::{Arguments, Outcomes, Path, PathError, Signature, Stop, StopKind};

use crate::plan::{cause, plan};
use crate::result_type::{check_type, to_declared};
use crate::{Expression, SqlSettings};

pub struct SqlPath {
    signature: Signature,
    schema: SchemaRef,
    planned: Arc<dyn PhysicalExpr>,
    /// The outcome of every row, if the expression's type is not the declared one.
    wrong_type: Option<Stop>,
}

impl SqlPath {
    /// Fails as unavailable where the expression may be sound, but needs something that DataFusion lacks.
    pub fn plan(expression: &Expression, signature: &Signature, settings: &SqlSettings) -> Result<Self> {
        let field = |field: &FieldRef| Field::new(field.name(), settings.in_zone(field.data_type()), true);
        let schema =
            Arc::new(Schema::new(signature.args.schema().fields().iter().map(field).collect::<Vec<_>>()));
        let planned = without_panic(|| plan(expression, &signature.args, &schema, settings))
            .map_err(Error::Unavailable)??;
        Self::of(planned, schema, signature).map_err(|error| Error::Unavailable(cause(&error)))
    }

    pub(crate) fn of(
        planned: Arc<dyn PhysicalExpr>,
        schema: SchemaRef,
        signature: &Signature,
    ) -> datafusion::error::Result<Self> {
        let wrong_type = check_type(&planned.data_type(&schema)?, &signature.returns).err();
        Ok(Self { signature: signature.clone(), schema, planned, wrong_type })
    }

    /// The batch has the schema that was planned for.
    pub(crate) fn run_batch(&self, batch: &RecordBatch) -> Result<Outcomes, PathError> {
        match &self.wrong_type {
            _ if batch.num_rows() == 0 => Ok(Outcomes::from_rows(&self.signature.returns, &[])),
            Some(stop) => Ok(Outcomes::all_stopped(&self.signature.returns, batch.num_rows(), stop)),
            None => self.evaluate(batch),
        }
    }

    /// Halves a batch that fails, until each row that fails is alone.
    fn evaluate(&self, batch: &RecordBatch) -> Result<Outcomes, PathError> {
        let (returns, rows) = (&self.signature.returns, batch.num_rows());
        let stop = match without_panic(|| self.planned.evaluate(batch)?.into_array(rows)) {
            Ok(Ok(values)) => return to_declared(&values, returns),
            Ok(Err(error)) => to_stop(&error)?,
            Err(panic) => Stop::new(StopKind::Crashed, panic),
        };
        if rows == 1 {
            return Ok(Outcomes::all_stopped(returns, 1, &stop));
        }
        // Copies, since a function may look at the items of rows that a slice leaves out.
        let half = |rows: Range<usize>| {
            self.evaluate(&take_record_batch(
                batch,
                &UInt64Array::from_iter_values(rows.map(|row| row as u64)),
            )?)
        };
        let halves = [half(0..rows / 2)?, half(rows / 2..rows)?];
        if halves.iter().all(|half| half.stops.is_empty()) {
            // A query would fail on rows that the original answers.
            let text = format!("DataFusion fails on a batch, though on no row alone: {}", stop.text);
            return Ok(Outcomes::all_stopped(returns, rows, &Stop::new(StopKind::Crashed, text)));
        }
        Outcomes::concat(&halves)
    }
}

/// Only an error that a row's values caused may stand for an exception.
fn to_stop(error: &DataFusionError) -> Result<Stop, PathError> {
    let kind = match error.find_root() {
        DataFusionError::ArrowError(arrow, _) if matches!(**arrow, ArrowError::NotYetImplemented(_)) => None,
        DataFusionError::NotImplemented(_) => None,
        DataFusionError::Internal(_) | DataFusionError::ResourcesExhausted(_) => Some(StopKind::Crashed),
        _ => Some(StopKind::SqlError),
    };
    let unsupported = || PathError::Unavailable(format!("DataFusion cannot evaluate it: {}", cause(error)));
    Ok(Stop::new(kind.ok_or_else(unsupported)?, cause(error)))
}

fn without_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let message =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        format!("DataFusion panicked: {}", message.unwrap_or_default())
    })
}

impl Path for SqlPath {
    fn signature(&self) -> &Signature {
        &self.signature
    }

    fn run(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        let plain = args.plain(&self.signature.args)?;
        let in_zone = |(column, field): (&ArrayRef, &FieldRef)| cast(column, field.data_type());
        let columns =
            plain.columns().iter().zip(self.schema.fields()).map(in_zone).collect::<Result<_, _>>()?;
        self.run_batch(&RecordBatch::try_new(self.schema.clone(), columns)?)
    }
}

#[cfg(test)]
mod tests {
    use arrow::datatypes::DataType;
    use datafusion::logical_expr::{ColumnarValue, Volatility, col, create_udf};
    use udftwin_values::{Type, Value, batch_from_rows, value_at};

    use super::*;

    #[test]
    fn a_fault_of_the_engine_is_a_crash_and_no_error_of_the_row() {
        let faulty = |args: &[ColumnarValue]| {
            let numbers = args[0].to_array(1)?;
            (0..numbers.len()).try_for_each(|row| match value_at(&numbers, row) {
                Value::Int(1) => panic!("planted"),
                Value::Int(2) => Err(DataFusionError::Internal("planted".into())),
                Value::Int(3) => Err(DataFusionError::Execution("planted".into())),
                _ => Ok(()),
            })?;
            Ok(ColumnarValue::Array(numbers))
        };
        let function =
            create_udf("f", vec![DataType::Int32], DataType::Int32, Volatility::Immutable, Arc::new(faulty));
        let signature = Signature { args: "x INT".parse().unwrap(), returns: Type::Int };
        let (schema, batch) = (
            signature.args.schema(),
            batch_from_rows(&signature.args, &[0, 1, 2, 3].map(|n| vec![Value::Int(n)])),
        );
        let session = SqlSettings { timezone: "UTC".into(), ansi: true }.session().unwrap();
        let planned =
            session.create_physical_expr(function.call(vec![col("x")]), &schema.clone().try_into().unwrap());
        let path = SqlPath { signature, schema, planned: planned.unwrap(), wrong_type: None };
        let stops = path.run(&Arguments::from(&batch)).unwrap().stops;
        let kinds: Vec<_> = stops.iter().map(|(row, stop)| (*row, stop.kind)).collect();
        assert_eq!(kinds, [(1, StopKind::Crashed), (2, StopKind::Crashed), (3, StopKind::SqlError)]);
    }
}
