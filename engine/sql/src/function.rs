//! Any scalar function as a path, planned for each encoding as a query would plan it.

use std::sync::Arc;

use arrow::array::{ArrayRef, RecordBatch};
use arrow::compute::cast;
use datafusion::common::ScalarValue;
use datafusion::execution::SessionState;
use datafusion::logical_expr::{ScalarUDF, ident, lit};
use udftwin_host::Result;
use udftwin_values::{Argument, Arguments, Outcomes, Path, PathError, Signature};

use crate::plan::{cause, to_physical};
use crate::{SqlPath, SqlSettings};

pub struct FunctionPath {
    function: Arc<ScalarUDF>,
    signature: Signature,
    settings: SqlSettings,
    session: SessionState,
}

impl FunctionPath {
    pub fn new(function: ScalarUDF, signature: &Signature, settings: SqlSettings) -> Result<Self> {
        Ok(Self {
            function: function.into(),
            signature: signature.clone(),
            session: settings.session()?,
            settings,
        })
    }

    fn planned(
        &self,
        args: &Arguments,
        columns: Vec<ArrayRef>,
    ) -> datafusion::error::Result<(SqlPath, RecordBatch)> {
        let in_zone = |column: ArrayRef| cast(&column, &self.settings.in_zone(column.data_type()));
        let columns = columns.into_iter().map(in_zone).collect::<Result<Vec<_>, _>>()?;
        let names = || self.signature.args.0.iter().map(|column| &column.name);
        let batch = RecordBatch::try_from_iter_with_nullable(
            names().zip(columns).map(|(name, column)| (name, column, true)),
        )?;
        let operand = |((name, argument), column): ((&String, _), &ArrayRef)| match argument {
            &Argument::Scalar(_) => ScalarValue::try_from_array(column, 0).map(lit),
            Argument::Array(_) => Ok(ident(name)),
        };
        let operands =
            names().zip(&args.columns).zip(batch.columns()).map(operand).collect::<Result<_, _>>()?;
        let planned = to_physical(self.function.call(operands), batch.schema_ref(), &self.session)?;
        Ok((SqlPath::of(planned, batch.schema(), &self.signature)?, batch))
    }
}

impl Path for FunctionPath {
    fn signature(&self) -> &Signature {
        &self.signature
    }

    /// An encoding that the function's signature refuses is one that no query could give it.
    fn run(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        let encoded = args.plain_except(&self.signature.args, |_| true)?;
        let plain = args.plain(&self.signature.args)?.columns().to_vec();
        let (path, batch) =
            self.planned(args, encoded).or_else(|_| self.planned(args, plain)).map_err(|error| {
                PathError::Unavailable(format!(
                    "DataFusion cannot call it on ({}): {}",
                    self.signature.args,
                    cause(&error)
                ))
            })?;
        path.run_batch(&batch)
    }
}
