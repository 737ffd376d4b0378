use std::sync::Arc;

use arrow::array::{Array, ArrayRef, RecordBatch, UInt64Array};
use arrow::compute::{CastOptions, cast_with_options, take};
use arrow::datatypes::DataType;
use arrow::error::ArrowError;

use crate::{Columns, Outcomes, Signature, Type};

/// One way to run a UDF: Arrow arrays in, an outcome for each row out.
pub trait Path: Send + Sync {
    fn signature(&self) -> &Signature;

    fn run(&self, args: &Arguments) -> Result<Outcomes, PathError>;

    /// For generated rows: runs at least the first, and may stop after one that has no outcome or a result
    /// out of all proportion. Such rows are slow, so this lets the caller leave out others like it.
    fn run_prefix(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        self.run(args)
    }
}

/// Why a whole batch has no outcomes.
#[derive(Debug, thiserror::Error)]
pub enum PathError {
    /// The code under test is at fault.
    #[error("{0}")]
    Crashed(String),
    /// This machine cannot run the batch.
    #[error("{0}")]
    Unavailable(String),
    /// The caller is at fault.
    #[error("{0}")]
    BadInput(String),
    #[error(transparent)]
    Arrow(#[from] ArrowError),
}

#[derive(Clone, Debug)]
pub enum Argument {
    Array(ArrayRef),
    /// An array of one slot, which stands for every row.
    Scalar(ArrayRef),
}

/// A batch of calls. Its columns may be in any Arrow encoding of their types.
#[derive(Clone, Debug)]
pub struct Arguments {
    pub columns: Vec<Argument>,
    pub rows: usize,
}

impl From<&RecordBatch> for Arguments {
    fn from(batch: &RecordBatch) -> Self {
        Self {
            columns: batch.columns().iter().cloned().map(Argument::Array).collect(),
            rows: batch.num_rows(),
        }
    }
}

pub(crate) fn to_plain(array: &ArrayRef, ty: &Type) -> Result<ArrayRef, ArrowError> {
    let plain = ty.to_arrow();
    if *array.data_type() == plain {
        return Ok(array.clone());
    }
    let cast = |array: &ArrayRef| {
        cast_with_options(array, &plain, &CastOptions { safe: false, ..CastOptions::default() })
    };
    cast(array).or_else(|error| {
        // A slice from far into a large array has offsets past 32 bits, however short it is.
        let is_short = array.to_data().get_slice_memory_size()? <= i32::MAX as usize;
        if is_short { cast(&take_rows(array, 0..array.len())?) } else { Err(error) }
    })
}

fn take_rows(array: &dyn Array, rows: impl Iterator<Item = usize>) -> Result<ArrayRef, ArrowError> {
    take(array, &UInt64Array::from_iter_values(rows.map(|row| row as u64)), None)
}

impl Arguments {
    /// The columns in their plain form, each with a slot a row, after checking them against `args`.
    pub fn plain(&self, args: &Columns) -> Result<RecordBatch, PathError> {
        Ok(RecordBatch::try_new(args.schema(), self.plain_except(args, |_| false)?)?)
    }

    /// As [`Self::plain`], but leaves alone the encodings that the caller can read itself.
    pub fn plain_except(
        &self,
        args: &Columns,
        readable: fn(&DataType) -> bool,
    ) -> Result<Vec<ArrayRef>, PathError> {
        let wrong = PathError::BadInput;
        if self.columns.len() != args.0.len() {
            return Err(wrong(format!("{} columns for ({args})", self.columns.len())));
        }
        let columns = self.columns.iter().zip(&args.0).map(|(argument, column)| {
            let (array, slots) = match argument {
                Argument::Array(array) => (array, self.rows),
                Argument::Scalar(array) => (array, 1),
            };
            let arrow = array.data_type();
            if array.len() != slots {
                return Err(wrong(format!("`{}` has {} slots for {slots} rows", column.name, array.len())));
            }
            if *arrow != DataType::Null && Type::from_arrow(arrow).as_ref() != Some(&column.ty) {
                return Err(wrong(format!("`{}` is {arrow}, not {}", column.name, column.ty)));
            }
            let array = if readable(arrow) { array.clone() } else { to_plain(array, &column.ty)? };
            Ok(if slots == self.rows { array } else { take_rows(&array, std::iter::repeat_n(0, self.rows))? })
        });
        columns.collect()
    }

    pub fn slice(&self, start: usize, rows: usize) -> Self {
        let slice = |argument: &Argument| match argument {
            Argument::Array(array) => Argument::Array(array.slice(start, rows)),
            scalar => scalar.clone(),
        };
        Self { columns: self.columns.iter().map(slice).collect(), rows }
    }

    pub fn take(&self, rows: &[usize]) -> Result<Self, PathError> {
        let take = |argument: &Argument| match argument {
            Argument::Array(array) => take_rows(array, rows.iter().copied()).map(Argument::Array),
            scalar => Ok(scalar.clone()),
        };
        Ok(Self { columns: self.columns.iter().map(take).collect::<Result<_, _>>()?, rows: rows.len() })
    }
}

/// Paths from the fastest down. Each does the rows that the one above it defers.
pub struct Ladder {
    pub top: Arc<dyn Path>,
    pub below: Vec<Arc<dyn Path>>,
}

impl Path for Ladder {
    fn signature(&self) -> &Signature {
        self.top.signature()
    }

    fn run(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        let mut outcomes = self.top.run(args)?;
        for next in &self.below {
            outcomes = outcomes.passed_down(args, |deferred, _, _| next.run(deferred))?;
        }
        outcomes.passed_down(args, |_, first, cause| {
            Err(PathError::Unavailable(format!(
                "row {} of a batch was deferred ({cause}), and there is no JVM to run it on",
                first + 1
            )))
        })
    }
}
