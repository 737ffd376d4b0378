//! Casts that change no value.

use std::sync::Arc;

use arrow::array::ArrayRef;
use arrow::compute::{CastOptions, cast_with_options};
use arrow::datatypes::{DataType, FieldRef};

use crate::Type;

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
