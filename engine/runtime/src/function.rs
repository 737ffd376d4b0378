//! A bundle as a function of Arrow arrays.

use std::path::Path as FilePath;
use std::sync::Arc;

use arrow::array::{ArrayRef, StringArray, new_null_array};
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::DataType;
use arrow::error::ArrowError;
use udftwin_bundle::Bundle;
use udftwin_host::Result;
use udftwin_values::coerce::{as_spark_has_it, can_cast, cast_argument, is_utc};
use udftwin_values::{Argument, Arguments, Column, Outcomes, Path, PathError, Signature, StopKind, Type};

use crate::{Options, Placed};

#[derive(Debug, thiserror::Error)]
pub enum CallError {
    /// The caller gave the wrong number, types or lengths of arrays.
    #[error("{0}")]
    Arguments(String),
    /// A value has no exact cast to its argument's type.
    #[error("{0}")]
    Value(String),
    /// The UDF throws on this row, counted from 0, as the original does. `class` may be an error condition of Spark's.
    #[error("{function} threw {class} at index {row}")]
    Threw { function: String, row: usize, class: String },
    #[error("an argument or the result passes 2 GiB; give fewer rows at a time")]
    TooLarge,
    /// A row needs the original, which cannot run here; or the conversion is at fault.
    #[error("{0}")]
    Failed(String),
}

impl From<ArrowError> for CallError {
    fn from(error: ArrowError) -> Self {
        match error {
            ArrowError::OffsetOverflowError(_) => Self::TooLarge,
            // How Arrow's casts say the same.
            ArrowError::ComputeError(why) if why.contains("too large to cast") => Self::TooLarge,
            other => Self::Failed(other.to_string()),
        }
    }
}

impl From<PathError> for CallError {
    fn from(error: PathError) -> Self {
        match error {
            PathError::Arrow(error) => error.into(),
            PathError::BadInput(why) => Self::Arguments(why),
            other => Self::Failed(other.to_string()),
        }
    }
}

/// Threads may share it.
pub struct Function {
    bundle: Arc<Bundle>,
    pub(crate) placed: Placed,
}

impl Function {
    /// It runs the bundle's code, so load only what you would run.
    pub fn load(folder: impl AsRef<FilePath>, options: &Options) -> Result<Self> {
        let bundle = Arc::new(Bundle::open(folder.as_ref(), options.allow_changed)?);
        Ok(Self { placed: Placed::of_bundle(bundle.clone(), options)?, bundle })
    }

    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    pub fn name(&self) -> &str {
        &self.bundle.manifest.name
    }

    pub fn signature(&self) -> &Signature {
        self.placed.signature()
    }

    /// A result for each row. It fails if one throws.
    pub fn call(&self, arrays: &[ArrayRef]) -> Result<ArrayRef, CallError> {
        self.values(arrays.iter().cloned().map(Argument::Array).collect())
    }

    /// As [`Self::call`], but an argument may be one value for all rows.
    pub fn values(&self, columns: Vec<Argument>) -> Result<ArrayRef, CallError> {
        let Outcomes { values, stops } = self.run(columns)?;
        match stops.first() {
            Some((row, stop)) => Err(CallError::Threw {
                function: self.name().into(),
                row: *row,
                class: stop.text.to_string(),
            }),
            None => Ok(values),
        }
    }

    /// The results, and a string array with the class of each exception. A row has a null in one or both.
    pub fn outcomes(&self, columns: Vec<Argument>) -> Result<(ArrayRef, ArrayRef), CallError> {
        let outcomes = self.run(columns)?;
        let class = |row| outcomes.stop_at(row).map(|stop| &*stop.text);
        let classes = match outcomes.stops.is_empty() {
            true => new_null_array(&DataType::Utf8, outcomes.rows()),
            false => Arc::new((0..outcomes.rows()).map(class).collect::<StringArray>()),
        };
        Ok((outcomes.values, classes))
    }

    /// Its only stops are exceptions.
    fn run(&self, columns: Vec<Argument>) -> Result<Outcomes, CallError> {
        let outcomes = self.placed.run(&self.arguments(columns)?)?;
        match outcomes.stops.iter().find(|(_, stop)| stop.kind != StopKind::Threw) {
            Some((row, stop)) => {
                Err(CallError::Failed(format!("{} failed at index {row}: {}", self.name(), stop.text)))
            }
            None => Ok(outcomes),
        }
    }

    pub(crate) fn arguments(&self, columns: Vec<Argument>) -> Result<Arguments, CallError> {
        let (name, args) = (self.name(), &self.signature().args);
        if columns.len() != args.0.len() {
            return Err(CallError::Arguments(format!(
                "{name} takes ({args}), and the call has {}",
                columns.len()
            )));
        }
        let length = |argument: &Argument| {
            if let Argument::Array(array) = argument { Some(array.len()) } else { None }
        };
        let rows = columns.iter().find_map(length).unwrap_or(1);
        if let Some(other) = columns.iter().filter_map(length).find(|other| *other != rows) {
            return Err(CallError::Arguments(format!(
                "{name} was given arrays of {rows} and of {other} rows"
            )));
        }
        let cast = |(argument, column)| match argument {
            Argument::Array(array) => self.cast(array, column).map(Argument::Array),
            Argument::Scalar(array) => self.cast(array, column).map(Argument::Scalar),
        };
        Ok(Arguments { columns: columns.into_iter().zip(&args.0).map(cast).collect::<Result<_, _>>()?, rows })
    }

    /// As Spark casts an argument, in the time zone of the spec.
    fn cast(&self, mut array: ArrayRef, column: &Column) -> Result<ArrayRef, CallError> {
        let nearest = as_spark_has_it(array.data_type(), &column.ty);
        if !Type::from_arrow(&nearest).is_some_and(|given| can_cast(&given, &column.ty)) {
            let Column { name, ty } = column;
            return Err(CallError::Arguments(format!(
                "{} takes `{name}` as {ty}, and not as {}",
                self.name(),
                array.data_type()
            )));
        }
        if nearest != *array.data_type() {
            array = cast_with_options(&array, &nearest, &CastOptions { safe: false, ..Default::default() })?;
        }
        let in_utc = self.bundle.spec.recording.as_ref().is_none_or(|at| is_utc(&at.timezone));
        cast_argument(self.name(), array, column, in_utc).map_err(CallError::Value)
    }
}
