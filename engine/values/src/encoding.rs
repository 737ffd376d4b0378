//! The other shapes in which an engine may hand over the same rows.

use std::sync::Arc;

use arrow::array::{Array, ArrayRef, DictionaryArray, Int32Array, RecordBatch};
use arrow::compute::cast;
use arrow::datatypes::{DataType, FieldRef};
use serde::{Deserialize, Serialize};

use crate::arrays::{UnderNulls, build, junk};
use crate::{Argument, Arguments, Outcomes, Path, PathError, Type, Value, value_at};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Encoding {
    Plain,
    Sliced,
    Dictionary,
    View,
    Large,
    JunkUnderNulls,
    /// Each row is a call of its own, with literals for arguments.
    Scalar,
}

/// Not a multiple of 8, so that a slice starts inside a byte of each bitmap.
const SLICE_START: usize = 3;

impl Encoding {
    pub const ALL: [Self; 7] = [
        Self::Plain,
        Self::Sliced,
        Self::Dictionary,
        Self::View,
        Self::Large,
        Self::JunkUnderNulls,
        Self::Scalar,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Sliced => "sliced",
            Self::Dictionary => "dictionary",
            Self::View => "view",
            Self::Large => "large",
            Self::JunkUnderNulls => "junk under nulls",
            Self::Scalar => "scalar",
        }
    }

    /// Hands the rows of a plain `batch` to `path` in this encoding, and checks the result's shape.
    pub fn run(self, path: &dyn Path, batch: &RecordBatch) -> Result<Outcomes, PathError> {
        let signature = path.signature();
        let run = |args: Arguments| path.run(&args)?.checked(&signature.returns, args.rows);
        if self == Self::Scalar && batch.num_rows() > 0 {
            let scalars =
                |row| batch.columns().iter().map(|column| Argument::Scalar(column.slice(row, 1))).collect();
            let calls = (0..batch.num_rows()).map(|row| {
                // The second of two rows exists only if the scalars were repeated.
                Ok(run(Arguments { columns: scalars(row), rows: 2 })?.slice(1, 1))
            });
            return Outcomes::concat(&calls.collect::<Result<Vec<_>, PathError>>()?);
        }
        let encode = |(array, ty)| self.encode(array, ty).map(Argument::Array);
        let columns =
            batch.columns().iter().zip(signature.args.types()).map(encode).collect::<Result<_, _>>()?;
        run(Arguments { columns, rows: batch.num_rows() })
    }

    /// Re-encodes one plain column.
    pub fn encode(self, array: &ArrayRef, ty: &Type) -> Result<ArrayRef, PathError> {
        let rows = array.len();
        let values = || (0..rows).map(|row| value_at(array, row));
        let rebuild =
            |values: Vec<Value>, under_nulls| build(ty, &values.iter().collect::<Vec<_>>(), under_nulls);
        Ok(match self {
            Self::Plain | Self::Scalar => array.clone(),
            Self::JunkUnderNulls => rebuild(values().collect(), UnderNulls::Junk),
            Self::Sliced => {
                let padding: [_; SLICE_START] = [junk(ty), Value::Null, junk(ty)];
                let padded = padding.iter().cloned().chain(values()).chain(padding.clone());
                rebuild(padded.collect(), UnderNulls::Zeros).slice(SLICE_START, rows)
            }
            Self::Dictionary => {
                // A null is a null key on odd rows, and a key to a null value on even ones.
                let key = |row: usize| {
                    (array.is_valid(row) || row.is_multiple_of(2)).then_some((rows - 1 - row) as i32)
                };
                let keys: Int32Array = (0..rows).map(key).collect();
                Arc::new(DictionaryArray::try_new(
                    keys,
                    rebuild(values().rev().collect(), UnderNulls::Zeros),
                )?)
            }
            Self::View | Self::Large => cast(array, &self.variant_of(array.data_type()))?,
        })
    }

    fn variant_of(self, plain: &DataType) -> DataType {
        let field =
            |field: &FieldRef| Arc::new((**field).clone().with_data_type(self.variant_of(field.data_type())));
        match (plain, self) {
            (DataType::Utf8, Self::View) => DataType::Utf8View,
            (DataType::Utf8, _) => DataType::LargeUtf8,
            (DataType::Binary, Self::View) => DataType::BinaryView,
            (DataType::Binary, _) => DataType::LargeBinary,
            (DataType::List(item), Self::View) => DataType::ListView(field(item)),
            (DataType::List(item), _) => DataType::LargeList(field(item)),
            (DataType::Map(entries, sorted), _) => DataType::Map(field(entries), *sorted),
            (DataType::Struct(fields), _) => DataType::Struct(fields.iter().map(field).collect()),
            _ => plain.clone(),
        }
    }
}
