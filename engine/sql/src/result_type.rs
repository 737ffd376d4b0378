//! Holds what an expression gives to the type that the UDF declares.

use arrow::array::{Array, ArrayRef, UInt64Array};
use arrow::compute::take;
use arrow::datatypes::{DataType, FieldRef};
use arrow::util::display::array_value_to_string;
use udftwin_values::{Outcomes, PathError, Stop, StopKind, Type, cast_exactly};

/// Fails, with the remedy, unless `given` is the declared type but for its encoding or width.
pub fn check_type(given: &DataType, declared: &Type) -> Result<(), Stop> {
    if differs_in_width_only(given, declared) {
        return Ok(());
    }
    let given = Type::from_arrow(given).map_or_else(|| given.to_string(), |ty| ty.to_string());
    Err(Stop::new(StopKind::WrongType, format!("it gives {given}; add CAST(… AS {declared})")))
}

fn differs_in_width_only(given: &DataType, declared: &Type) -> bool {
    let fits = |field: &FieldRef, ty: &Type| differs_in_width_only(field.data_type(), ty);
    match (given, declared) {
        (DataType::Null, _) => true,
        (DataType::Dictionary(_, values), _) => differs_in_width_only(values, declared),
        (_, Type::Byte | Type::Short | Type::Int | Type::Long) => given.is_integer(),
        (_, Type::Decimal { .. }) => given.is_decimal(),
        (DataType::Timestamp(_, zone), Type::Timestamp) => zone.is_some(),
        (DataType::Timestamp(_, zone), Type::TimestampNtz) => zone.is_none(),
        (DataType::FixedSizeBinary(_), Type::Binary) => true,
        (
            DataType::List(item) | DataType::LargeList(item) | DataType::FixedSizeList(item, _),
            Type::Array(ty),
        ) => fits(item, ty),
        (DataType::Map(entries, _), Type::Map(key, value)) => {
            let DataType::Struct(entry) = entries.data_type() else { return false };
            fits(&entry[0], key) && fits(&entry[1], value)
        }
        (DataType::Struct(fields), Type::Struct(columns)) => {
            fields.len() == columns.len()
                && fields
                    .iter()
                    .zip(columns)
                    .all(|(field, column)| *field.name() == column.name && fits(field, &column.ty))
        }
        _ => Type::from_arrow(given).as_ref() == Some(declared),
    }
}

/// The values in the declared type's plain form. A row whose value that would change has the wrong type.
pub fn to_declared(values: &ArrayRef, declared: &Type) -> Result<Outcomes, PathError> {
    let fitting = |values: &ArrayRef| {
        cast_exactly(values, declared).map(|values| Outcomes { values, stops: Vec::new() })
    };
    if let Err(stop) = check_type(values.data_type(), declared) {
        return Ok(Outcomes::all_stopped(declared, values.len(), &stop));
    }
    if let Some(outcomes) = fitting(values) {
        return Ok(outcomes);
    }
    let row = |row: usize| {
        // A slice would keep the elements of the other rows.
        let value = take(values, &UInt64Array::from(vec![row as u64]), None)?;
        let Some(outcome) = fitting(&value) else {
            let text = format!("{} does not fit {declared}", array_value_to_string(&value, 0)?);
            return Ok(Outcomes::all_stopped(declared, 1, &Stop::new(StopKind::WrongType, text)));
        };
        Ok(outcome)
    };
    Outcomes::concat(&(0..values.len()).map(row).collect::<Result<Vec<_>, PathError>>()?)
}
