//! Values as text, in specs and reports. `parse_cell(show_cell(v)) == v` for every value.

use std::collections::HashSet;
use std::fmt::Write;
use std::ops::RangeInclusive;

use crate::calendar::{parse_date, parse_timestamp, show_date, show_timestamp};
use crate::cursor::{Cursor, Parsed, SyntaxError};
use crate::ddl::quote_name;
use crate::{Column, Columns, Misread, Outcome, Row, Spelling, Stop, StopKind, Type, Value};

const ESCAPE: &str = "<U+";
/// The runs of one character that are shown by their length. `gen` of format 1 wrote none as long, so its
/// checksums of rows still hold.
const REPEATS: RangeInclusive<usize> = 1025..=65_536;
const THROWS: &str = "throws ";

pub fn show_cell(value: &Value, ty: &Type) -> String {
    let wrap = |open, parts: Vec<String>, close| format!("{open}{}{close}", parts.join(", "));
    match (value, ty) {
        (Value::Null, _) => "null".into(),
        (Value::Bool(flag), _) => flag.to_string(),
        (Value::Int(unscaled), Type::Decimal { scale, .. }) => show_decimal(*unscaled, (*scale).into()),
        (Value::Int(days), Type::Date) => show_date(*days),
        (Value::Int(micros), Type::Timestamp) => show_timestamp(*micros) + "Z",
        (Value::Int(micros), Type::TimestampNtz) => show_timestamp(*micros),
        (Value::Int(number), _) => number.to_string(),
        (&Value::Float(bits), _) => show_float(
            format!("{:?}", f32::from_bits(bits)),
            (bits != f32::NAN.to_bits()).then_some(bits.into()),
        ),
        (&Value::Double(bits), _) => {
            show_float(format!("{:?}", f64::from_bits(bits)), (bits != f64::NAN.to_bits()).then_some(bits))
        }
        (Value::Text(text), _) => show_text(text),
        (Value::Bytes(bytes), _) => bytes.iter().fold("0x".into(), |hex, byte| hex + &format!("{byte:02X}")),
        (Value::List(items), Type::Array(item)) => {
            wrap('[', items.iter().map(|v| show_cell(v, item)).collect(), ']')
        }
        (Value::Map(entries), Type::Map(key, value)) => {
            let entry = |(k, v): &(Value, Value)| format!("{} => {}", show_cell(k, key), show_cell(v, value));
            wrap('{', entries.iter().map(entry).collect(), '}')
        }
        (Value::Struct(values), Type::Struct(fields)) => {
            let field =
                |(v, f): (&Value, &Column)| format!("{}: {}", quote_name(&f.name), show_cell(v, &f.ty));
            wrap('{', values.iter().zip(fields).map(field).collect(), '}')
        }
        _ => format!("{value:?}"),
    }
}

/// The cells with commas between them, as [`parse_row`] reads them.
pub fn show_row(row: &[Value], args: &Columns) -> String {
    row.iter().zip(args.types()).map(|(value, ty)| show_cell(value, ty)).collect::<Vec<_>>().join(", ")
}

pub fn show_outcome(outcome: &Outcome, ty: &Type) -> String {
    match outcome {
        Outcome::Value(value) => show_cell(value, ty),
        Outcome::Stopped(Stop { kind, text, .. }) => match kind {
            StopKind::Threw => format!("{THROWS}{text}"),
            StopKind::Deferred => format!("deferred: {text}"),
            StopKind::Crashed => format!("crashed: {text}"),
            StopKind::NoOutcome => format!("no outcome: {text}"),
            StopKind::SqlError => format!("error: {text}"),
            StopKind::WrongType => format!("wrong type: {text}"),
        },
    }
}

fn show_decimal(unscaled: i128, scale: usize) -> String {
    let digits = format!("{:0width$}", unscaled.unsigned_abs(), width = scale + 1);
    let (whole, fraction) = digits.split_at(digits.len() - scale);
    format!("{}{whole}{}{fraction}", if unscaled < 0 { "-" } else { "" }, if scale > 0 { "." } else { "" })
}

fn show_float(shortest: String, unusual_bits: Option<u64>) -> String {
    match (shortest.as_str(), unusual_bits) {
        ("NaN", Some(bits)) => format!("NaN(0x{bits:X})"),
        _ => shortest.replace("inf", "Infinity"),
    }
}

/// Whether a reader can tell the character from its neighbours. The rule is fixed here, and not
/// taken from Unicode's tables, so that a newer compiler writes the same spec.
fn is_legible(c: char) -> bool {
    matches!(c, ' '..='~' | '\u{A1}'..='\u{AC}' | '\u{AE}'..='\u{24F}')
        || matches!(c, '\u{391}'..='\u{3A1}' | '\u{3A3}'..='\u{3CE}')
        || matches!(c, '\u{400}'..='\u{45F}' | '€' | '\u{3041}'..='\u{3096}' | '\u{4E00}'..='\u{9FA5}')
}

fn show_text(text: &str) -> String {
    let (mut shown, mut rest) = (String::from('"'), text);
    while let Some(c) = rest.chars().next() {
        let count = rest.chars().take(*REPEATS.end()).take_while(|next| *next == c).count();
        if REPEATS.contains(&count) {
            let _ = write!(shown, "{ESCAPE}{:04X}*{count}>", c as u32);
            rest = &rest[count * c.len_utf8()..];
            continue;
        }
        for _ in 0..count {
            match c {
                '"' => shown.push_str("\"\""),
                _ if is_legible(c) && !rest.starts_with(ESCAPE) => shown.push(c),
                _ => drop(write!(shown, "{ESCAPE}{:04X}>", c as u32)),
            }
            rest = &rest[c.len_utf8()..];
        }
    }
    shown + "\""
}

/// Reads a cell. A string needs no quotes unless it is nested, empty, `null` or starts with one.
pub fn parse_cell(text: &str, ty: &Type) -> Parsed<Value> {
    match text {
        "" => Err(Cursor { rest: text }.error("a value (write null for null, and \"\" for an empty string)")),
        _ if text.starts_with(['“', '”']) && *ty == Type::String => {
            Err(Cursor { rest: text }.error("straight quotes (\") around a string"))
        }
        _ if *ty == Type::String && text != "null" && !text.starts_with('"') => unescape(text),
        _ => Cursor::whole(text, |cursor| parse_value(cursor, ty)),
    }
}

/// As [`parse_cell`], and also takes any other spelling of a number, a date or a flag that has one meaning.
pub fn parse_typed(text: &str, ty: &Type) -> Result<Value, Misread> {
    parse_cell(text, ty).or_else(|error| respelled(text, ty, Spelling::default(), error))
}

/// As [`parse_typed`], and as Cucumber's users write: an empty cell is null, a timestamp with no zone is in UTC,
/// and other text for a binary is its bytes.
pub fn parse_written(text: &str, ty: &Type) -> Result<Value, Misread> {
    parse_cell(text, ty).or_else(|error| match ty {
        _ if text.is_empty() => Ok(Value::Null),
        Type::Binary if !text.starts_with("0x") => Ok(Value::Bytes(text.into())),
        _ => respelled(text, ty, Spelling { zone: "+00:00".parse().ok(), ..Spelling::default() }, error),
    })
}

fn respelled(text: &str, ty: &Type, mut spelling: Spelling, error: SyntaxError) -> Result<Value, Misread> {
    if ty.is_fixed_width() && !text.is_empty() { spelling.read(text, ty) } else { Err(error.into()) }
}

/// Reads a cell for each argument, with commas between them. A string that holds one needs its quotes.
pub fn parse_row(text: &str, args: &Columns) -> Parsed<Row> {
    let cell = |cursor: &mut Cursor, position: usize, Column { name, ty }: &Column| {
        if position > 0 && !cursor.eat(",") {
            return Err(cursor.error(format!("`,` and a value for `{name}`")));
        }
        let start = *cursor;
        let is_bare_text = *ty == Type::String && !cursor.rest.trim_start().starts_with('"');
        let value = if is_bare_text {
            parse_cell(cursor.take_while(|c| c != ','), ty)
        } else {
            parse_value(cursor, ty)
        }?;
        if value.has_repeated_key() { Err(start.error("a map with each key once")) } else { Ok(value) }
    };
    Cursor::whole(text, |cursor| {
        args.0.iter().enumerate().map(|(position, column)| cell(cursor, position, column)).collect()
    })
}

/// Reads a cell that may also be `throws CLASS`.
pub fn parse_expected(text: &str, ty: &Type) -> Result<Outcome, Misread> {
    match text.strip_prefix(THROWS) {
        Some(class) => Ok(Outcome::Stopped(Stop::new(StopKind::Threw, class.trim()))),
        None => parse_typed(text, ty).map(Outcome::Value),
    }
}

pub(crate) fn parse_value(cursor: &mut Cursor, ty: &Type) -> Parsed<Value> {
    if cursor.eat("null") {
        return Ok(Value::Null);
    }
    match ty {
        Type::String => cursor.expect("\"").and_then(|()| unescape(&cursor.quoted('"')?)),
        Type::Array(item) => {
            cursor.expect("[")?;
            cursor.list("]", |cursor| parse_value(cursor, item)).map(Value::List)
        }
        Type::Map(key, value) => parse_map(cursor, key, value),
        Type::Struct(fields) => parse_struct(cursor, fields),
        _ => {
            let start = *cursor;
            let token = cursor.take_while(|c| !matches!(c, ',' | ']' | '}' | '='));
            parse_scalar(token, ty).ok_or_else(|| start.error(describe(ty)))
        }
    }
}

fn parse_map(cursor: &mut Cursor, key_type: &Type, value_type: &Type) -> Parsed<Value> {
    cursor.expect("{")?;
    let entry = |cursor: &mut Cursor| {
        let start = *cursor;
        let key = parse_value(cursor, key_type)?;
        if key == Value::Null {
            return Err(start.error("a key that is not null"));
        }
        cursor.expect("=>")?;
        Ok((key, parse_value(cursor, value_type)?))
    };
    cursor.list("}", entry).map(Value::Map)
}

fn parse_struct(cursor: &mut Cursor, fields: &[Column]) -> Parsed<Value> {
    let start = *cursor;
    cursor.expect("{")?;
    let mut values = vec![Value::Null; fields.len()];
    let mut seen = HashSet::new();
    cursor.list("}", |cursor| {
        let (start, name) = (*cursor, cursor.name()?);
        let position = fields.iter().position(|field| field.name == name).filter(|at| seen.insert(*at));
        let position = position.ok_or_else(|| start.error("each of the struct's fields once"))?;
        cursor.expect(":")?;
        values[position] = parse_value(cursor, &fields[position].ty)?;
        Ok(())
    })?;
    match (0..fields.len()).find(|position| !seen.contains(position)) {
        Some(missing) => Err(start.error(format!("a value for the field `{}`", fields[missing].name))),
        None => Ok(Value::Struct(values)),
    }
}

pub(crate) fn parse_scalar(token: &str, ty: &Type) -> Option<Value> {
    let nan_bits =
        token.strip_prefix("NaN(0x").and_then(|hex| u64::from_str_radix(hex.strip_suffix(')')?, 16).ok());
    // Rust reads a number that is too large as an infinity.
    let in_range =
        |value: &Value| !(value.as_f64().is_some_and(f64::is_infinite) && token.contains(char::is_numeric));
    let number = match (ty, nan_bits) {
        (Type::Boolean, _) => return token.to_ascii_lowercase().parse().ok().map(Value::Bool),
        (Type::Float, Some(bits)) => return u32::try_from(bits).ok().map(Value::Float),
        (Type::Float, None) => return token.parse().ok().map(Value::float).filter(in_range),
        (Type::Double, Some(bits)) => return Some(Value::Double(bits)),
        (Type::Double, None) => return token.parse().ok().map(Value::double).filter(in_range),
        (Type::Binary, _) => return parse_hex(token.strip_prefix("0x")?).map(Value::Bytes),
        (Type::Decimal { scale, .. }, _) => parse_decimal(token, (*scale).into())?,
        (Type::Date, _) => parse_date(token)?,
        (Type::Timestamp, _) => parse_timestamp(token.strip_suffix('Z')?)?,
        (Type::TimestampNtz, _) => parse_timestamp(token)?,
        _ => token.parse().ok()?,
    };
    ty.integer(number)
}

/// Refuses digits that the scale cannot hold: rounding them away would change what a spec says.
pub(crate) fn parse_decimal(token: &str, scale: usize) -> Option<i128> {
    let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
    let fraction = fraction.trim_end_matches('0');
    let (is_negative, whole) = (whole.starts_with('-'), whole.strip_prefix(['+', '-']).unwrap_or(whole));
    let padding = std::iter::repeat_n('0', scale.checked_sub(fraction.len())?);
    let mut digits = whole.chars().chain(fraction.chars()).chain(padding);
    let magnitude =
        digits.try_fold(0_i128, |sum, digit| sum.checked_mul(10)?.checked_add(digit.to_digit(10)?.into()))?;
    token.ends_with(|c: char| c.is_ascii_digit()).then_some(if is_negative { -magnitude } else { magnitude })
}

fn parse_hex(hex: &str) -> Option<Vec<u8>> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16).map(|digit| digit as u8);
    hex.as_bytes().chunks(2).map(|pair| Some(digit(pair.first()?)? << 4 | digit(pair.get(1)?)?)).collect()
}

fn unescape(text: &str) -> Parsed<Value> {
    let mut parts = text.split(ESCAPE);
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let escaped = part.split_once('>').and_then(|(inside, rest)| {
            let (hex, count) = inside.split_once('*').unwrap_or((inside, "1"));
            let count = count.parse().ok().filter(|count| count <= REPEATS.end())?;
            Some((char::from_u32(u32::from_str_radix(hex, 16).ok()?)?, count, rest))
        });
        let expected =
            || format!("a code point, as in <U+00A0>, or up to {} of one, as in <U+0020*500>", REPEATS.end());
        let (c, count, rest) = escaped.ok_or_else(|| Cursor { rest: part }.error(expected()))?;
        plain.extend(std::iter::repeat_n(c, count));
        plain.push_str(rest);
    }
    Ok(Value::Text(plain))
}

pub(crate) fn describe(ty: &Type) -> String {
    let example = match ty {
        Type::Boolean => "true",
        Type::Float | Type::Double => "-1.5e3, NaN or Infinity",
        Type::Binary => "0x0AFF",
        Type::Date => "2024-12-31",
        Type::Timestamp => "2024-12-31T23:59:59.5Z",
        Type::TimestampNtz => "2024-12-31T23:59:59.5",
        _ => {
            let (min, max) = ty.integer_bounds().unwrap_or_default();
            return format!(
                "{ty}, from {} to {}",
                show_cell(&Value::Int(min), ty),
                show_cell(&Value::Int(max), ty)
            );
        }
    };
    format!("{ty}, such as {example}")
}
