//! Spark's implicit casts of arguments. A cast gives Spark's value or fails, as in ANSI mode. Arrow's own
//! casts serve only where they are known to agree.

use std::sync::Arc;

use arrow::array::{ArrayRef, AsArray};
use arrow::compute::{CastOptions, cast, cast_with_options};
use arrow::datatypes::{DataType, Decimal128Type, FieldRef, Float64Type, TimeUnit};

use crate::{Column, MICROS_PER_DAY, Type, Value, parse_cell, show_cell, to_array, value_at};

/// Below this, every JDK prints a double in its shortest digits, which Spark's cast to a decimal reads.
const SHORTEST_BELOW: f64 = 1e15;

/// The nearest type that Spark has, as its Parquet reader would choose. `wanted` types any bare nulls.
pub fn as_spark_has_it(given: &DataType, wanted: &Type) -> DataType {
    let field = |field: &FieldRef, wanted: &Type| {
        Arc::new((**field).clone().with_data_type(as_spark_has_it(field.data_type(), wanted)))
    };
    match (given, wanted) {
        (DataType::Null, _) => wanted.to_arrow(),
        _ if Type::from_arrow(given).is_some() => given.clone(),
        (DataType::UInt8, _) => DataType::Int16,
        (DataType::UInt16, _) => DataType::Int32,
        (DataType::UInt32, _) => DataType::Int64,
        (DataType::UInt64, _) => DataType::Decimal128(20, 0),
        (DataType::Float16, _) => DataType::Float32,
        (DataType::Date64, _) => DataType::Date32,
        (DataType::FixedSizeBinary(_), _) => DataType::Binary,
        (DataType::Timestamp(_, zone), _) => DataType::Timestamp(TimeUnit::Microsecond, zone.clone()),
        (DataType::Dictionary(_, values), _) => as_spark_has_it(values, wanted),
        (DataType::RunEndEncoded(_, values), _) => as_spark_has_it(values.data_type(), wanted),
        (
            DataType::List(item) | DataType::LargeList(item) | DataType::FixedSizeList(item, _),
            Type::Array(ty),
        ) => DataType::List(field(item, ty)),
        (DataType::Map(entries, sorted), Type::Map(key, value)) => {
            let columns = [("key", key), ("value", value)];
            let DataType::Struct(entry) = entries.data_type() else { return given.clone() };
            let entry = entry.iter().zip(columns).map(|(part, (_, ty))| field(part, ty)).collect();
            DataType::Map(Arc::new((**entries).clone().with_data_type(DataType::Struct(entry))), *sorted)
        }
        (DataType::Struct(fields), Type::Struct(columns)) => {
            let typed = |part: &FieldRef| {
                position(columns, part.name()).map_or_else(|| part.clone(), |at| field(part, &columns[at].ty))
            };
            DataType::Struct(fields.iter().map(typed).collect())
        }
        _ => given.clone(),
    }
}

fn position(columns: &[Column], name: &str) -> Option<usize> {
    let exact = columns.iter().position(|column| column.name == name);
    exact.or_else(|| columns.iter().position(|column| column.name.eq_ignore_ascii_case(name)))
}

fn is_integer(ty: &Type) -> bool {
    matches!(ty, Type::Byte | Type::Short | Type::Int | Type::Long)
}

fn is_float(ty: &Type) -> bool {
    matches!(ty, Type::Float | Type::Double)
}

fn is_number(ty: &Type) -> bool {
    is_integer(ty) || is_float(ty) || matches!(ty, Type::Decimal { .. })
}

fn is_time(ty: &Type) -> bool {
    matches!(ty, Type::Date | Type::Timestamp | Type::TimestampNtz)
}

/// How a float prints depends on the JDK, and how a timestamp does on the zone, so neither becomes a string.
pub fn can_cast(from: &Type, to: &Type) -> bool {
    match (from, to) {
        _ if from == to => true,
        (Type::Array(from), Type::Array(to)) => can_cast(from, to),
        (Type::Map(from_key, from), Type::Map(to_key, to)) => {
            (from_key == to_key || is_integer(from_key) && is_integer(to_key)) && can_cast(from, to)
        }
        (Type::Struct(from), Type::Struct(to)) => {
            to.iter().all(|to| position(from, &to.name).is_some_and(|at| can_cast(&from[at].ty, &to.ty)))
        }
        (Type::String, _) => is_number(to) || is_time(to) || matches!(to, Type::Binary | Type::Boolean),
        (_, Type::String) => {
            is_integer(from) || matches!(from, Type::Boolean | Type::Date | Type::Decimal { .. })
        }
        _ => is_number(from) && is_number(to) || is_time(from) && is_time(to),
    }
}

/// Whether Arrow's cast gives Spark's value wherever it gives one.
fn arrow_agrees(from: &Type, to: &Type) -> bool {
    match (from, to) {
        (Type::Array(from), Type::Array(to)) => arrow_agrees(from, to),
        (Type::Decimal { scale, .. }, Type::Decimal { scale: finer, .. }) => scale <= finer,
        (_, Type::Decimal { .. } | Type::String) => is_integer(from),
        (Type::Float, Type::Double) => true,
        _ => is_integer(from) && (is_integer(to) || *to == Type::Double),
    }
}

/// A column of prices that was read as doubles, where each has few enough digits to be told from all others.
fn exact_decimals(array: &ArrayRef, to: &Type) -> Option<ArrayRef> {
    let (doubles, &Type::Decimal { scale: scale @ ..=15, .. }) =
        (array.as_primitive_opt::<Float64Type>()?, to)
    else {
        return None;
    };
    let (unit, (_, most)) = (10_u64.pow(scale.into()) as f64, to.integer_bounds()?);
    let limit = SHORTEST_BELOW.min(most as f64 + 1.0);
    let unscale = |number: f64| {
        let unscaled = (number * unit).round();
        (unscaled.abs() < limit && unscaled / unit == number).then_some(i128::from(unscaled as i64)).ok_or(())
    };
    Some(Arc::new(doubles.try_unary::<_, Decimal128Type, _>(unscale).ok()?.with_data_type(to.to_arrow())))
}

pub fn is_utc(zone: &str) -> bool {
    ["UTC", "Etc/UTC", "GMT", "Z", "+00:00", "+00", "+0000"].contains(&zone)
}

/// An argument of `function` in the column's type, or unchanged if it has no cast to that. `in_utc` is whether
/// the session's zone is UTC.
pub fn cast_argument(
    function: &str,
    array: ArrayRef,
    Column { name, ty }: &Column,
    in_utc: bool,
) -> Result<ArrayRef, String> {
    let Some(given) = Type::from_arrow(array.data_type()).filter(|given| given != ty && can_cast(given, ty))
    else {
        return Ok(array);
    };
    cast_array(&array, &given, ty, in_utc).map_err(|value| {
        format!("{function} takes `{name}` as {ty}, and the {given} {value} has no exact cast to that")
    })
}

/// The error names the first value that has no cast.
fn cast_array(array: &ArrayRef, from: &Type, to: &Type, in_utc: bool) -> Result<ArrayRef, String> {
    let strictly = CastOptions { safe: false, ..CastOptions::default() };
    if let Some(Ok(cast)) =
        arrow_agrees(from, to).then(|| cast_with_options(array, &to.to_arrow(), &strictly))
    {
        return Ok(cast);
    }
    if let Some(decimals) = exact_decimals(array, to) {
        return Ok(decimals);
    }
    let plain = cast(array, &from.to_arrow()).map_err(|error| error.to_string())?;
    let one = |row| {
        let value = value_at(&plain, row);
        cast_value(&value, from, to, in_utc).ok_or_else(|| show_cell(&value, from))
    };
    Ok(to_array(to, &(0..plain.len()).map(one).collect::<Result<Vec<_>, _>>()?))
}

fn cast_value(value: &Value, from: &Type, to: &Type, in_utc: bool) -> Option<Value> {
    let inner = |value, from, to| cast_value(value, from, to, in_utc);
    let needs_zone = (*from == Type::Timestamp) != (*to == Type::Timestamp);
    match (value, from, to) {
        _ if from == to || *value == Value::Null => Some(value.clone()),
        (Value::List(items), Type::Array(from), Type::Array(to)) => {
            items.iter().map(|item| inner(item, from, to)).collect::<Option<_>>().map(Value::List)
        }
        (Value::Map(entries), Type::Map(from_key, from), Type::Map(to_key, to)) => {
            let each =
                entries.iter().map(|(key, item)| inner(key, from_key, to_key).zip(inner(item, from, to)));
            each.collect::<Option<_>>().map(Value::Map)
        }
        (Value::Struct(values), Type::Struct(from), Type::Struct(to)) => {
            let each = to
                .iter()
                .map(|to| position(from, &to.name).and_then(|at| inner(&values[at], &from[at].ty, &to.ty)));
            each.collect::<Option<_>>().map(Value::Struct)
        }
        (Value::Text(text), _, Type::Binary) => Some(Value::Bytes(text.clone().into())),
        (Value::Text(text), ..) => from_text(text.trim_matches(|c| c <= ' '), to, in_utc),
        _ if needs_zone && !in_utc => None,
        (_, _, Type::String) => {
            Some(show_cell(value, from)).filter(|text| prints_alike(text, from)).map(Value::Text)
        }
        (Value::Int(days), Type::Date, _) => fitting(days * MICROS_PER_DAY, to),
        (Value::Int(micros), _, Type::Date) => fitting(micros.div_euclid(MICROS_PER_DAY), to),
        (Value::Int(micros), ..) if is_time(to) => fitting(*micros, to),
        _ => number(value, from, to),
    }
}

/// Spark has a sign before a year of five digits, and outside ANSI mode an exponent in a tiny decimal.
fn prints_alike(text: &str, from: &Type) -> bool {
    match from {
        Type::Date => text.len() == "2024-01-31".len(),
        _ => !text.trim_start_matches('-').starts_with("0.000000"),
    }
}

fn fitting(number: i128, to: &Type) -> Option<Value> {
    to.integer_bounds().filter(|(min, max)| (*min..=*max).contains(&number)).map(|_| Value::Int(number))
}

/// A UDF may see a decimal at its column's scale, so one is never rounded.
fn number(value: &Value, from: &Type, to: &Type) -> Option<Value> {
    let scale = if let Type::Decimal { scale, .. } = from { *scale } else { 0 };
    match (value, to) {
        (Value::Int(unscaled), _) if is_integer(to) => fitting(unscaled / 10_i128.pow(scale.into()), to),
        (Value::Int(_), _) => parse_cell(&show_cell(value, from), to).ok(),
        (_, Type::Float) => Some(Value::float(value.as_f64()? as f32)),
        (_, Type::Double) => value.as_f64().map(Value::double),
        (_, Type::Decimal { .. }) => {
            let number = value.as_f64().filter(|number| number.abs() < SHORTEST_BELOW)?;
            parse_cell(&number.to_string(), to).ok()
        }
        _ => fitting(value.as_f64().filter(|number| number.is_finite())? as i128, to),
    }
}

/// Only the plain spellings. Spark takes a few more, such as `2024-1` for a date.
fn from_text(text: &str, to: &Type, in_utc: bool) -> Option<Value> {
    let is_time_text = |text: &str| text.as_bytes().get(4) == Some(&b'-') && !text.starts_with(['+', '-']);
    let midnight = |text: &str| if text.contains(':') { text.to_owned() } else { format!("{text}T00:00:00") };
    let cell = match to {
        _ if is_time(to) && !is_time_text(text) => return None,
        Type::Timestamp if !text.ends_with('Z') => in_utc.then(|| midnight(text) + "Z")?,
        Type::TimestampNtz => midnight(text),
        _ => text.to_owned(),
    };
    let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-.: ".contains(&byte));
    parse_cell(&cell, to).ok().filter(|value| is_plain && *value != Value::Null)
}
