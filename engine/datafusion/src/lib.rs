//! A conversion as a DataFusion scalar function, and a scalar function as a path. It needs DataFusion's
//! expression crates only, and knows nothing of how a conversion runs.

mod function;

use std::fmt;
use std::sync::Arc;

use arrow::datatypes::Field;
use datafusion_common::config::ConfigOptions;
use datafusion_common::{DataFusionError, ScalarValue};
use datafusion_expr::{ColumnarValue, ScalarFunctionArgs, ScalarUDF};
pub use function::{PathFunction, RowsStopped};
use udftwin_values::{Argument, Arguments, Outcomes, Path, PathError, Signature};

/// Makes `path` callable from DataFusion under `name`.
pub fn scalar_udf(name: &str, path: Arc<dyn Path>) -> ScalarUDF {
    ScalarUDF::new_from_impl(PathFunction::new(name, path, None))
}

/// Runs rows through a function from [`scalar_udf`] as DataFusion does, so that what is verified and
/// timed is what a query calls.
pub struct ThroughDataFusion {
    udf: ScalarUDF,
    signature: Signature,
    returns: Arc<Field>,
    config: Arc<ConfigOptions>,
}

impl ThroughDataFusion {
    pub fn new(name: &str, path: Arc<dyn Path>) -> Self {
        let signature = path.signature().clone();
        let returns = Field::new(name, signature.returns.to_arrow(), true).into();
        Self { udf: scalar_udf(name, path), signature, returns, config: Arc::default() }
    }

    fn invoke(&self, args: &Arguments) -> datafusion_common::Result<Outcomes> {
        let value = |argument: &Argument| match argument {
            Argument::Array(array) => Ok(ColumnarValue::Array(array.clone())),
            Argument::Scalar(array) => ScalarValue::try_from_array(array, 0).map(ColumnarValue::Scalar),
        };
        let values: Vec<_> = args.columns.iter().map(value).collect::<Result<_, _>>()?;
        let result = self.udf.invoke_with_args(ScalarFunctionArgs {
            arg_fields: values.iter().map(|value| Field::new("", value.data_type(), true).into()).collect(),
            args: values,
            number_rows: args.rows,
            return_field: self.returns.clone(),
            config_options: self.config.clone(),
        })?;
        Ok(Outcomes { values: result.into_array(args.rows)?, stops: Vec::new() })
    }
}

impl Path for ThroughDataFusion {
    fn signature(&self) -> &Signature {
        &self.signature
    }

    fn run(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        let crashed = |error: &dyn fmt::Display| PathError::Crashed(error.to_string());
        self.invoke(args).or_else(|error| match error {
            DataFusionError::External(error) => match error.downcast::<RowsStopped>() {
                Ok(stopped) => Ok(stopped.outcomes),
                Err(error) => Err(error.downcast().map_or_else(|error| crashed(&error), |error| *error)),
            },
            error => Err(crashed(&error)),
        })
    }
}
