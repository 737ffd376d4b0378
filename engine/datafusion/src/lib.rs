//! A conversion as a DataFusion scalar function, and a scalar function as a path. It needs DataFusion's
//! expression crates only, and knows nothing of how a conversion runs.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use arrow::datatypes::{DataType, Field};
use datafusion_common::config::ConfigOptions;
use datafusion_common::{DataFusionError, ScalarValue};
use datafusion_expr::{ColumnarValue, ScalarFunctionArgs, ScalarUDF, ScalarUDFImpl, Volatility};
use udftwin_values::{Argument, Arguments, Outcomes, Path, PathError, Signature, StopKind, Type};

/// Fails a query, as a throwing row does in Spark. It keeps the outcomes of the whole batch.
#[derive(Debug, thiserror::Error)]
pub struct RowsStopped {
    pub function: String,
    pub outcomes: Outcomes,
}

impl fmt::Display for RowsStopped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some((row, stop)) = self.outcomes.stops.first() else { return f.write_str(&self.function) };
        let verb = match stop.kind {
            StopKind::Threw => "threw",
            StopKind::Deferred => "deferred",
            StopKind::Crashed | StopKind::NoOutcome | StopKind::SqlError | StopKind::WrongType => "failed",
        };
        write!(f, "{} {verb} on row {} of a batch: {}", self.function, row + 1, stop.text)
    }
}

/// Makes `path` callable from DataFusion under `name`.
pub fn scalar_udf(name: &str, path: Arc<dyn Path>) -> ScalarUDF {
    let signature = datafusion_expr::Signature::user_defined(Volatility::Immutable);
    ScalarUDF::new_from_impl(Function { name: name.into(), signature, path })
}

struct Function {
    name: String,
    signature: datafusion_expr::Signature,
    path: Arc<dyn Path>,
}

impl fmt::Debug for Function {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.name, self.path.signature())
    }
}

impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && Arc::ptr_eq(&self.path, &other.path)
    }
}

impl Eq for Function {}

impl Hash for Function {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl ScalarUDFImpl for Function {
    fn name(&self) -> &str {
        &self.name
    }

    fn signature(&self) -> &datafusion_expr::Signature {
        &self.signature
    }

    /// Takes any encoding of the declared types as it comes. As for a Java UDF in Spark, nothing is cast.
    fn coerce_types(&self, given: &[DataType]) -> datafusion_common::Result<Vec<DataType>> {
        let args = &self.path.signature().args;
        let fits =
            |(given, ty): (&DataType, &Type)| given.is_null() || Type::from_arrow(given).as_ref() == Some(ty);
        if given.len() != args.0.len() || !given.iter().zip(args.types()).all(fits) {
            return Err(DataFusionError::Plan(format!("{} takes ({args})", self.name)));
        }
        Ok(given.to_vec())
    }

    fn return_type(&self, _: &[DataType]) -> datafusion_common::Result<DataType> {
        Ok(self.path.signature().returns.to_arrow())
    }

    fn invoke_with_args(&self, call: ScalarFunctionArgs) -> datafusion_common::Result<ColumnarValue> {
        let argument = |value| match value {
            ColumnarValue::Array(array) => Ok(Argument::Array(array)),
            ColumnarValue::Scalar(scalar) => scalar.to_array().map(Argument::Scalar),
        };
        let columns = call.args.into_iter().map(argument).collect::<Result<_, _>>()?;
        let outcomes = self.path.run(&Arguments { columns, rows: call.number_rows });
        let outcomes = outcomes.map_err(|error| DataFusionError::External(error.into()))?;
        if !outcomes.stops.is_empty() {
            return Err(DataFusionError::External(
                RowsStopped { function: self.name.clone(), outcomes }.into(),
            ));
        }
        Ok(ColumnarValue::Array(outcomes.values))
    }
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
