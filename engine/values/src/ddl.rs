//! Types as Spark DDL.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::str::FromStr;

use crate::cursor::{Cursor, Parsed, SyntaxError};
use crate::{Column, Columns, Signature, Type};

const MAX_NESTING: usize = 16;
/// `UDF22` is Spark's widest.
const MAX_ARGUMENTS: usize = 22;

/// The first name of each type is the one that is printed.
const SCALAR_NAMES: [(Type, &[&str]); 12] = [
    (Type::Boolean, &["BOOLEAN"]),
    (Type::Byte, &["TINYINT", "BYTE"]),
    (Type::Short, &["SMALLINT", "SHORT"]),
    (Type::Int, &["INT", "INTEGER"]),
    (Type::Long, &["BIGINT", "LONG"]),
    (Type::Float, &["FLOAT", "REAL"]),
    (Type::Double, &["DOUBLE"]),
    (Type::String, &["STRING"]),
    (Type::Binary, &["BINARY"]),
    (Type::Date, &["DATE"]),
    (Type::Timestamp, &["TIMESTAMP", "TIMESTAMP_LTZ"]),
    (Type::TimestampNtz, &["TIMESTAMP_NTZ"]),
];

pub(crate) fn parse_type(cursor: &mut Cursor, depth: usize) -> Parsed<Type> {
    let start = *cursor;
    if depth > MAX_NESTING {
        return Err(start.error(format!("at most {MAX_NESTING} levels of nesting")));
    }
    let inner = |cursor: &mut Cursor, close: &str| {
        let ty = parse_type(cursor, depth + 1)?;
        cursor.expect(close).map(|()| Box::new(ty))
    };
    match cursor.word().to_ascii_uppercase().as_str() {
        "DECIMAL" | "DEC" | "NUMERIC" => parse_decimal(cursor).ok_or_else(|| {
            start.error("DECIMAL(precision, scale), with a precision of 1 to 38 and a scale no greater")
        }),
        "ARRAY" => cursor.expect("<").and_then(|()| Ok(Type::Array(inner(cursor, ">")?))),
        "MAP" => cursor.expect("<").and_then(|()| Ok(Type::Map(inner(cursor, ",")?, inner(cursor, ">")?))),
        "STRUCT" => {
            cursor.expect("<")?;
            let fields = cursor.list(">", |cursor| parse_column(cursor, depth + 1))?;
            distinct(fields, start).map(Type::Struct)
        }
        word => SCALAR_NAMES
            .into_iter()
            .find_map(|(ty, names)| names.contains(&word).then_some(ty))
            .ok_or_else(|| start.error("a Spark type such as STRING, INT, DECIMAL(10,2) or ARRAY<DOUBLE>")),
    }
}

fn parse_decimal(cursor: &mut Cursor) -> Option<Type> {
    cursor.expect("(").ok()?;
    let precision = cursor.word().parse().ok()?;
    let scale = if cursor.eat(",") { cursor.word().parse().ok()? } else { 0 };
    cursor.expect(")").ok()?;
    ((1..=38).contains(&precision) && scale <= precision).then_some(Type::Decimal { precision, scale })
}

fn parse_column(cursor: &mut Cursor, depth: usize) -> Parsed<Column> {
    let name = cursor.name()?;
    cursor.eat(":");
    let ty = parse_type(cursor, depth).map_err(|error| match cursor.rest.trim_start() {
        rest if name.parse::<Type>().is_ok() && (rest.is_empty() || rest.starts_with(',')) => {
            Cursor { rest: &name }.error("a name before each type, as in `s STRING`")
        }
        _ => error,
    })?;
    Ok(Column { name, ty })
}

/// Spark matches names in any letter case.
pub(crate) fn distinct(columns: Vec<Column>, start: Cursor) -> Parsed<Vec<Column>> {
    let mut seen = HashSet::new();
    match columns.iter().find(|column| !seen.insert(column.name.to_lowercase())) {
        Some(twice) => Err(start.error(format!("the name `{}` only once", twice.name))),
        None if columns.iter().any(|column| column.name.contains(char::is_control)) => {
            Err(start.error("names without control characters"))
        }
        None => Ok(columns),
    }
}

impl FromStr for Type {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Parsed<Self> {
        Cursor::whole(text, |cursor| parse_type(cursor, 0))
    }
}

impl FromStr for Columns {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Parsed<Self> {
        Cursor::whole(text, |cursor| {
            let start = *cursor;
            let mut columns = vec![parse_column(cursor, 0)?];
            while cursor.eat(",") {
                if columns.len() == MAX_ARGUMENTS {
                    return Err(cursor.error(format!("at most {MAX_ARGUMENTS} arguments")));
                }
                columns.push(parse_column(cursor, 0)?);
            }
            distinct(columns, start).map(Self)
        })
    }
}

pub(crate) fn quote_name(name: &str) -> String {
    let bare = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if bare { name.to_owned() } else { format!("`{}`", name.replace('`', "``")) }
}

fn join(columns: &[Column], between: &str) -> String {
    let show = |column: &Column| format!("{}{between}{}", quote_name(&column.name), column.ty);
    columns.iter().map(show).collect::<Vec<_>>().join(", ")
}

impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Decimal { precision, scale } => write!(f, "DECIMAL({precision},{scale})"),
            Self::Array(item) => write!(f, "ARRAY<{item}>"),
            Self::Map(key, value) => write!(f, "MAP<{key}, {value}>"),
            Self::Struct(fields) => write!(f, "STRUCT<{}>", join(fields, ": ")),
            scalar => f.write_str(SCALAR_NAMES.iter().find(|(ty, _)| ty == scalar).ok_or(fmt::Error)?.1[0]),
        }
    }
}

impl Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&join(&self.0, " "))
    }
}

impl Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}) -> {}", self.args, self.returns)
    }
}

macro_rules! serialize_as_ddl {
    ($($ty:ty),*) => {$(
        impl TryFrom<String> for $ty {
            type Error = SyntaxError;

            fn try_from(text: String) -> Parsed<Self> {
                text.parse()
            }
        }

        impl From<$ty> for String {
            fn from(value: $ty) -> Self {
                value.to_string()
            }
        }
    )*};
}

serialize_as_ddl!(Type, Columns);
