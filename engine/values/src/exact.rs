//! Casts that change no value.

use std::sync::Arc;

use arrow::array::{ArrayRef, RecordBatch, RecordBatchOptions};
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::{DataType, FieldRef};

use crate::{Column, Columns, Type};

/// The plain form of `ty`, unless a value would change on the way.
pub fn cast_exactly(array: &ArrayRef, ty: &Type) -> Option<ArrayRef> {
    let cast = |array: &ArrayRef, to: &DataType| {
        cast_with_options(array, to, &CastOptions { safe: false, ..Default::default() }).ok()
    };
    let array = match array.data_type() {
        DataType::Dictionary(_, values) => &cast(array, values)?,
        _ => array,
    };
    // No cast leads back to the type of nulls.
    let array = &cast(array, &with_nulls_typed(array.data_type(), &ty.to_arrow()))?;
    let plain = cast(array, &ty.to_arrow())?;
    let same_type = Type::from_arrow(array.data_type()).as_ref() == Some(ty);
    (same_type || cast(&plain, array.data_type())?.to_data() == array.to_data()).then_some(plain)
}

/// Any batch in the plain forms of the nearest Spark types, or why it has none.
pub fn plain_table(batch: &RecordBatch) -> Result<(Columns, RecordBatch), String> {
    let plain = |(field, array): (&FieldRef, &ArrayRef)| {
        let (name, arrow) = (field.name(), field.data_type());
        let ty = Type::nearest(arrow).ok_or(format!("`{name}` is {arrow}, which Spark lacks; cast it"))?;
        let array =
            cast_exactly(array, &ty).ok_or(format!("`{name}` has a {arrow} that {ty} cannot hold"))?;
        Ok((Column { name: name.clone(), ty }, array))
    };
    let (columns, arrays): (Vec<_>, _) =
        batch.schema_ref().fields().iter().zip(batch.columns()).map(plain).collect::<Result<_, String>>()?;
    let columns = Columns::of_table(columns).map_err(|error| error.to_string())?;
    let options = RecordBatchOptions::new().with_row_count(Some(batch.num_rows()));
    let plain = RecordBatch::try_new_with_options(columns.schema(), arrays, &options);
    Ok((columns, plain.map_err(|error| error.to_string())?))
}

impl Type {
    /// Whether this is the type nearest to `arrow`, in which bare nulls are of any type.
    pub fn describes(&self, arrow: &DataType) -> bool {
        Self::nearest(&with_nulls_typed(arrow, &self.to_arrow())).as_ref() == Some(self)
    }
}

/// `held`, but with the wanted type wherever it has only nulls, as the items of `array()` do.
fn with_nulls_typed(held: &DataType, wanted: &DataType) -> DataType {
    let field = |(held, wanted): (&FieldRef, &FieldRef)| {
        Arc::new((**held).clone().with_data_type(with_nulls_typed(held.data_type(), wanted.data_type())))
    };
    match (held, wanted) {
        (DataType::Null, _) => wanted.clone(),
        (DataType::List(held), DataType::List(wanted)) => DataType::List(field((held, wanted))),
        (DataType::Map(held, sorted), DataType::Map(wanted, _)) => {
            DataType::Map(field((held, wanted)), *sorted)
        }
        (DataType::Struct(held), DataType::Struct(wanted)) if held.len() == wanted.len() => {
            DataType::Struct(held.iter().zip(wanted).map(field).collect())
        }
        _ => held.clone(),
    }
}
