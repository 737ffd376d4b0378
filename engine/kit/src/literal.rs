//! `table!`.

use arrow::array::RecordBatch;
use udftwin_values::{Column, Columns, IntoValue, Row, Type, Value, batch_from_rows, parse_written};

/// A `RecordBatch` from a header and rows. It panics, naming the cell, if a value does not fit its column.
///
/// ```
/// let users = udftwin_kit::table![
///     ["active", "name", "born DATE", "tags"],
///     [true, "Ada", "1815-12-10", vec!["maths"]],
///     [false, null, null, null],
/// ];
/// assert_eq!((users.num_rows(), users.num_columns()), (2, 4));
/// ```
#[macro_export]
macro_rules! table {
    ([$($header:expr),+ $(,)?] $(, [$($cell:expr),+ $(,)?])* $(,)?) => {{
        #[allow(non_upper_case_globals, dead_code)]
        const null: $crate::Null = $crate::Null;
        $crate::table_of(&[$($header),+], ::std::vec![$(::std::vec![$($crate::Literal::of($cell)),+]),*])
    }};
}

pub struct Null;

impl IntoValue for Null {
    fn into_value(self) -> Value {
        Value::Null
    }
}

/// A cell, and the type that Rust's suggests.
pub struct Literal(Value, Option<Type>);

impl Literal {
    pub fn of<T: IntoValue>(cell: T) -> Self {
        Self(cell.into_value(), T::usual_type())
    }
}

/// A Rust value as one of `ty`, if no digit is lost on the way.
pub(crate) fn fit(value: Value, ty: &Type) -> Result<Value, String> {
    let text = match (value, ty) {
        (value @ Value::Null, _)
        | (value @ Value::Bool(_), Type::Boolean)
        | (value @ Value::Float(_), Type::Float)
        | (value @ Value::Double(_), Type::Double)
        | (value @ Value::Text(_), Type::String)
        | (value @ Value::Bytes(_), Type::Binary) => return Ok(value),
        (Value::Text(text), Type::Binary) if text.is_empty() => return Ok(Value::Bytes(Vec::new())),
        (Value::Int(count), Type::Date | Type::Timestamp | Type::TimestampNtz) => {
            return ty.integer(count).ok_or(format!("{count} is outside {ty}"));
        }
        (Value::List(items), Type::Binary) => {
            let byte = |item| if let Value::Int(number) = item { u8::try_from(number).ok() } else { None };
            return items
                .into_iter()
                .map(byte)
                .collect::<Option<_>>()
                .map(Value::Bytes)
                .ok_or("expected bytes".into());
        }
        (Value::List(items), Type::Array(item)) => {
            return items
                .into_iter()
                .map(|value| fit(value, item))
                .collect::<Result<_, _>>()
                .map(Value::List);
        }
        (Value::List(pairs), Type::Map(..)) => {
            let pair = |pair| {
                if let Value::Struct(pair) = pair {
                    <[_; 2]>::try_from(pair).ok().map(Into::into)
                } else {
                    None
                }
            };
            return fit(
                Value::Map(pairs.into_iter().map(pair).collect::<Option<_>>().ok_or("expected pairs")?),
                ty,
            );
        }
        (Value::Map(entries), Type::Map(key_type, value_type)) => {
            let entry = |(key, value)| match fit(key, key_type)? {
                Value::Null => Err("a map's key is null".to_owned()),
                key => Ok((key, fit(value, value_type)?)),
            };
            return entries.into_iter().map(entry).collect::<Result<_, _>>().map(Value::Map);
        }
        (Value::Struct(values), Type::Struct(fields)) if values.len() == fields.len() => {
            let fitted = values.into_iter().zip(fields).map(|(value, field)| fit(value, &field.ty));
            return fitted.collect::<Result<_, _>>().map(Value::Struct);
        }
        (Value::Text(text), _) => text,
        (Value::Int(number), _) if ty.is_fixed_width() && *ty != Type::Boolean => number.to_string(),
        (Value::Float(bits), _) if ty.is_fixed_width() => f32::from_bits(bits).to_string(),
        (Value::Double(bits), _) if ty.is_fixed_width() => f64::from_bits(bits).to_string(),
        (other, _) => return Err(format!("expected {ty}, found {other:?}")),
    };
    parse_written(&text, ty).map_err(|error| error.to_string())
}

pub(crate) fn fit_rows(columns: &Columns, rows: impl Iterator<Item = Row>) -> Result<RecordBatch, String> {
    let row = |(row, number): (Row, usize)| {
        if row.len() != columns.0.len() {
            return Err(format!("row {number} has {} cells for {} columns", row.len(), columns.0.len()));
        }
        let cell = |(value, Column { name, ty }): (Value, &Column)| {
            fit(value, ty).map_err(|why| format!("in row {number}, column `{name}`: {why}"))
        };
        row.into_iter().zip(&columns.0).map(cell).collect()
    };
    Ok(batch_from_rows(columns, &rows.zip(1..).map(row).collect::<Result<Vec<_>, _>>()?))
}

fn build(header: &[&str], rows: Vec<Vec<Literal>>) -> Result<RecordBatch, String> {
    let column = |(at, text): (usize, &&str)| {
        let name = text.trim();
        if name.contains([' ', ':']) {
            return name.parse().map_err(|error| format!("in the header `{name}`: {error}"));
        }
        let ty = rows.iter().find_map(|row| row.get(at)?.1.clone());
        Ok(Column {
            name: name.into(),
            ty: ty.ok_or(format!("no cell shows the type of `{name}`; write \"{name} TYPE\""))?,
        })
    };
    let columns = Columns::of_table(header.iter().enumerate().map(column).collect::<Result<_, String>>()?);
    let columns = columns.map_err(|error| error.to_string())?;
    fit_rows(&columns, rows.into_iter().map(|row| row.into_iter().map(|cell| cell.0).collect()))
}

#[track_caller]
pub fn table_of(header: &[&str], rows: Vec<Vec<Literal>>) -> RecordBatch {
    match build(header, rows) {
        Ok(batch) => batch,
        Err(why) => panic!("this is no table: {why}"),
    }
}
