//! The columns of a table that people write: its header, and the values that fill what it leaves out.

use std::str::FromStr;

use crate::cell::{parse_value, parse_written};
use crate::cursor::{Cursor, Parsed, SyntaxError};
use crate::ddl::{distinct, parse_type};
use crate::{Column, Columns, Type, Value};

/// A column, and the value that was given for it, if any.
pub type Field = (Column, Option<Value>);

/// A bare `DECIMAL` is Spark's, since a cell that it would round is refused.
fn parse_table_type(cursor: &mut Cursor) -> Parsed<Type> {
    let mut ahead = *cursor;
    if ["DECIMAL", "DEC", "NUMERIC"].contains(&&*ahead.word().to_uppercase()) && !ahead.eat("(") {
        *cursor = ahead;
        return Ok(Type::Decimal { precision: 10, scale: 0 });
    }
    parse_type(cursor, 0)
}

impl FromStr for Column {
    type Err = SyntaxError;

    /// `name TYPE`.
    fn from_str(text: &str) -> Parsed<Self> {
        Cursor::whole(text, |cursor| {
            let name = cursor.name()?;
            cursor.eat(":");
            Ok(Self { name, ty: parse_table_type(cursor)? })
        })
    }
}

impl Columns {
    /// Any number of them, each name once in any letter case.
    pub fn of_table(columns: Vec<Column>) -> Parsed<Self> {
        distinct(columns, Cursor { rest: "it twice" }).map(Self)
    }
}

/// Reads `age INT = 18, city STRING`. A name that `type_of` knows needs no type.
pub fn parse_fields(text: &str, type_of: impl Fn(&str) -> Option<Type>) -> Parsed<Vec<Field>> {
    let field = |cursor: &mut Cursor| {
        let name = cursor.name()?;
        cursor.eat(":");
        let next = cursor.rest.trim_start();
        let has_no_type = next.is_empty() || next.starts_with([',', '=']);
        let ty = type_of(&name).filter(|_| has_no_type).map_or_else(|| parse_table_type(cursor), Ok)?;
        let value = cursor.eat("=").then(|| parse_default(cursor, &ty)).transpose()?;
        Ok((Column { name, ty }, value))
    };
    Cursor::whole(text, |cursor| {
        let mut fields = vec![field(cursor)?];
        while cursor.eat(",") {
            fields.push(field(cursor)?);
        }
        Ok(fields)
    })
}

/// Single quotes serve too, since the list itself stands in double ones.
fn parse_default(cursor: &mut Cursor, ty: &Type) -> Parsed<Value> {
    let start = *cursor;
    let text = match cursor.eat("'") {
        true if *ty == Type::String => return cursor.quoted('\'').map(Value::Text),
        true => cursor.quoted('\'')?,
        false if cursor.rest.starts_with(['"', '[', '{']) => return parse_value(cursor, ty),
        false => cursor.take_while(|c| c != ',').to_owned(),
    };
    parse_written(&text, ty).map_err(|_| start.error(format!("a value of {ty}")))
}

impl Type {
    /// What fills a column for which no value is given: false, 0, empty, or the epoch.
    pub fn zero(&self) -> Value {
        match self {
            Self::Boolean => Value::Bool(false),
            Self::Float => Value::float(0.0),
            Self::Double => Value::double(0.0),
            Self::String => Value::text(""),
            Self::Binary => Value::Bytes(Vec::new()),
            Self::Array(_) => Value::List(Vec::new()),
            Self::Map(..) => Value::Map(Vec::new()),
            Self::Struct(fields) => Value::Struct(fields.iter().map(|field| field.ty.zero()).collect()),
            _ => Value::Int(0),
        }
    }
}
