//! A path as DataFusion calls it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use arrow::array::ArrayRef;
use arrow::datatypes::DataType;
use datafusion_common::config::ConfigOptions;
use datafusion_common::{DataFusionError, Result};
use datafusion_expr::{ColumnarValue, ScalarFunctionArgs, ScalarUDFImpl, Signature, Volatility};
use udftwin_values::coerce::{as_spark_has_it, can_cast, cast_argument, is_utc};
use udftwin_values::{Argument, Arguments, Column, Outcomes, Path, StopKind, Type};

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

pub struct PathFunction<P: ?Sized> {
    name: String,
    signature: Signature,
    /// The time zone that its results hold in, if they depend on one.
    zone: Option<String>,
    pub path: Arc<P>,
}

fn session_zone(config: &ConfigOptions) -> &str {
    config.execution.time_zone.as_ref().map_or("UTC", |zone| zone.as_str())
}

impl<P: Path + ?Sized> PathFunction<P> {
    pub fn new(name: &str, path: Arc<P>, zone: Option<String>) -> Self {
        Self { name: name.into(), signature: Signature::user_defined(Volatility::Immutable), zone, path }
    }

    pub fn zone(&self) -> Option<&str> {
        self.zone.as_deref()
    }

    pub fn with_path(&self, path: Arc<P>) -> Self {
        Self::new(&self.name, path, self.zone.clone())
    }

    /// Fails if its results depend on the time zone, and the session has another than its spec.
    pub fn check_zone(&self, config: &ConfigOptions) -> Result<()> {
        let session = session_zone(config);
        match self.zone.as_deref().filter(|zone| *zone != session && !(is_utc(zone) && is_utc(session))) {
            Some(zone) => Err(DataFusionError::Configuration(format!(
                "{} is verified in the time zone {zone}, and its results depend on that, but the session is in {session}",
                self.name
            ))),
            None => Ok(()),
        }
    }

    fn cast(&self, array: ArrayRef, column: &Column, config: &ConfigOptions) -> Result<ArrayRef> {
        cast_argument(&self.name, array, column, is_utc(session_zone(config)))
            .map_err(|why| DataFusionError::Execution(format!("{why}; write a CAST")))
    }
}

impl<P: Path + ?Sized> fmt::Debug for PathFunction<P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.name, self.path.signature())
    }
}

impl<P: ?Sized> PartialEq for PathFunction<P> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && Arc::ptr_eq(&self.path, &other.path)
    }
}

impl<P: ?Sized> Eq for PathFunction<P> {}

impl<P: ?Sized> Hash for PathFunction<P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl<P: Path + ?Sized + 'static> ScalarUDFImpl for PathFunction<P> {
    fn name(&self) -> &str {
        &self.name
    }

    fn signature(&self) -> &Signature {
        &self.signature
    }

    /// Any encoding is taken as it comes. Values are cast when it is called, since DataFusion's casts are not Spark's.
    fn coerce_types(&self, given: &[DataType]) -> Result<Vec<DataType>> {
        let args = &self.path.signature().args;
        let coerce = |(given, ty)| {
            Some(as_spark_has_it(given, ty))
                .filter(|given| Type::from_arrow(given).is_some_and(|given| can_cast(&given, ty)))
        };
        let coerced = given.iter().zip(args.types()).map(coerce).collect::<Option<Vec<_>>>();
        coerced
            .filter(|_| given.len() == args.0.len())
            .ok_or_else(|| DataFusionError::Plan(format!("{} takes ({args})", self.name)))
    }

    fn return_type(&self, _: &[DataType]) -> Result<DataType> {
        Ok(self.path.signature().returns.to_arrow())
    }

    fn invoke_with_args(&self, call: ScalarFunctionArgs) -> Result<ColumnarValue> {
        let (config, signature) = (&*call.config_options, self.path.signature());
        self.check_zone(config)?;
        if call.args.len() != signature.args.0.len() {
            return Err(DataFusionError::Plan(format!("{} takes ({})", self.name, signature.args)));
        }
        let argument = |(value, column)| match value {
            ColumnarValue::Array(array) => self.cast(array, column, config).map(Argument::Array),
            // With no row, not even a literal's cast may fail.
            ColumnarValue::Scalar(scalar) if call.number_rows == 0 => {
                self.cast(scalar.to_array_of_size(0)?, column, config).map(Argument::Array)
            }
            ColumnarValue::Scalar(scalar) => {
                self.cast(scalar.to_array()?, column, config).map(Argument::Scalar)
            }
        };
        let columns = call.args.into_iter().zip(&signature.args.0).map(argument).collect::<Result<_>>()?;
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
