//! Random values of any type, and small random changes to them.

use rand::RngExt;
use udftwin_values::{Columns, MICROS_PER_DAY, Row, Type, Value};

use crate::edge_pools::{self as pools, float_of};
use crate::recipe::valid_map;
use crate::{Rng, pick};

/// Any value of the type, nulls and extremes included.
pub fn random_value(ty: &Type, rng: &mut Rng) -> Value {
    if rng.random_ratio(1, 16) {
        return Value::Null;
    }
    match ty {
        Type::Boolean => Value::Bool(rng.random()),
        Type::Float | Type::Double => random_float(ty, rng),
        Type::String => {
            let (len, ascii) = (random_length(rng), rng.random_bool(0.5));
            Value::Text(
                (0..len)
                    .map(|_| if ascii || rng.random_bool(0.7) { ascii_char(rng) } else { any_char(rng) })
                    .collect(),
            )
        }
        Type::Binary => Value::Bytes((0..random_length(rng)).map(|_| random_byte(rng)).collect()),
        Type::Array(item) => {
            Value::List((0..random_count(item, rng)).map(|_| random_value(item, rng)).collect())
        }
        Type::Map(key, value) => valid_map(
            (0..random_count(value, rng)).map(|_| (random_value(key, rng), random_value(value, rng))),
        ),
        Type::Struct(fields) => {
            Value::Struct(fields.iter().map(|field| random_value(&field.ty, rng)).collect())
        }
        _ => Value::Int(random_integer(ty, rng)),
    }
}

fn random_length(rng: &mut Rng) -> usize {
    let max = match rng.random_range(0..2000) {
        0 => 3000,
        1..40 => 300,
        40..500 => 70,
        _ => 16,
    };
    rng.random_range(0..=max)
}

/// Containers of containers stay small, since their sizes multiply.
fn random_count(item: &Type, rng: &mut Rng) -> usize {
    let max = match item.preorder().len() {
        1 if rng.random_ratio(1, 10) => 40,
        1 => 5,
        2..5 => 3,
        _ => 2,
    };
    rng.random_range(0..=max)
}

fn ascii_char(rng: &mut Rng) -> char {
    match rng.random_range(0..10) {
        0 => rng.random_range('\0'..='\x7F'),
        1..3 => char::from(*pick(rng, b"  ..--++%%@,_/:")),
        3..6 => rng.random_range('0'..='9'),
        _ => rng.random_range(' '..='~'),
    }
}

fn any_char(rng: &mut Rng) -> char {
    match rng.random_range(0..6) {
        0 => rng.random_range('\u{80}'..='\u{7FF}'),
        1 => rng.random_range('\u{800}'..='\u{FFFF}'),
        2 => rng.random_range('\u{10000}'..='\u{1FFFF}'),
        _ => {
            let chars: Vec<char> = pick(rng, &pools::FRAGMENTS).chars().collect();
            *pick(rng, &chars)
        }
    }
}

/// Often one of the bytes at which UTF-8's rules change.
fn random_byte(rng: &mut Rng) -> u8 {
    const EDGES: &[u8] = b"\0a\x7F\x80\x8F\x90\x9F\xA0\xBF\xC0\xC2\xDF\xE0\xED\xEF\xF0\xF4\xF5\xFF";
    if rng.random() { rng.random() } else { *pick(rng, EDGES) }
}

fn random_float(ty: &Type, rng: &mut Rng) -> Value {
    let number = match rng.random_range(0..8) {
        0 if *ty == Type::Float => return Value::Float(rng.random()),
        0 => return Value::Double(rng.random()),
        1 => *pick(rng, &pools::SPECIAL_FLOATS),
        2 => return pick(rng, &pools::float_bounds(ty)).clone(),
        3 => f64::from(rng.random_range(-400..400)) / 2.0,
        4 => f64::from(rng.random_range(-1_000_000..1_000_000)) / 1000.0,
        _ => rng.random_range(-1.0..1.0) * 10_f64.powi(rng.random_range(-8..20)),
    };
    float_of(ty, number)
}

fn random_integer(ty: &Type, rng: &mut Rng) -> i128 {
    let (min, max) = ty.integer_bounds().unwrap_or_default();
    let number = match (rng.random_range(0..8), ty) {
        (0, _) => *pick(rng, &pools::integer_bounds((min, max))),
        (1..6, Type::Date) => rng.random_range(-150_000..50_000),
        (1..6, Type::Timestamp | Type::TimestampNtz) => {
            rng.random_range(-50_000 * MICROS_PER_DAY..50_000 * MICROS_PER_DAY)
        }
        (1..3, _) => rng.random_range(-10..=100),
        // As likely to have few bits as many.
        _ => rng.random_range(min..=max) >> rng.random_range(0..=max.ilog2()),
    };
    number.clamp(min, max)
}

/// Makes a few changes, or none. `other` gives rows to take an argument from.
pub(crate) fn mutate_row(
    mut row: Row,
    args: &Columns,
    other: impl Fn(&mut Rng) -> Row,
    rng: &mut Rng,
) -> Row {
    for _ in 0..*pick(rng, &[0, 1, 1, 1, 1, 2, 2, 3, 6]) {
        let (at, twin) = (rng.random_range(0..row.len()), rng.random_range(0..row.len()));
        let ty = &args.0[at].ty;
        match rng.random_range(0..8) {
            0 | 1 if at != twin && *ty == args.0[twin].ty => row[at] = row[twin].clone(),
            2 if row.len() > 1 => row[at] = other(rng).swap_remove(at),
            _ => mutate(&mut row[at], ty, rng),
        }
    }
    row
}

/// The text with characters that some code takes for the same kind, and other code does not.
pub(crate) fn lookalike(text: &str, rng: &mut Rng) -> String {
    let kin = |c: char, rng: &mut Rng| match c {
        '0'..='9' => char::from_u32(u32::from(c) + 0x966 - 0x30).unwrap_or(c),
        ' ' => *pick(rng, &['\u{A0}', '\u{2003}', '\t', '\u{1F}', '\u{2}']),
        _ if rng.random_ratio(1, 4) => c.to_uppercase().next().unwrap_or(c),
        _ => *pick(rng, &['é', 'Σ', '\u{130}', 'ß', '\u{FF21}', '\u{1F980}', '\r', '\u{2028}']),
    };
    let at = rng.random_range(0..text.chars().count().max(1));
    match rng.random_range(0..8) {
        0 => text.to_uppercase(),
        1 => text.to_lowercase(),
        2 => text.chars().map(|c| if c.is_ascii_digit() { kin(c, rng) } else { c }).collect(),
        3 => format!("{text}{}", pick(rng, &["\n", "\r\n", " ", "\u{2}", "\u{A0}"])),
        _ => text.chars().enumerate().map(|(index, c)| if index == at { kin(c, rng) } else { c }).collect(),
    }
}

/// Makes one small change, somewhere inside the value.
pub fn mutate(value: &mut Value, ty: &Type, rng: &mut Rng) {
    if rng.random_ratio(1, 12) {
        *value = random_value(ty, rng);
        return;
    }
    match (&mut *value, ty) {
        (Value::Text(text), _) => {
            let mut chars: Vec<char> = text.chars().collect();
            let piece = text_piece(rng);
            edit(&mut chars, piece, rng);
            *text = chars.into_iter().collect();
        }
        (Value::Bytes(bytes), _) => {
            let piece =
                if rng.random() { vec![random_byte(rng)] } else { pick(rng, &pools::BYTE_STRINGS).to_vec() };
            edit(bytes, piece, rng);
        }
        (Value::Int(number), _) => {
            let (min, max) = ty.integer_bounds().unwrap_or_default();
            let changed = match rng.random_range(0..4) {
                0 => -*number,
                1 => number.saturating_mul(10),
                _ => *number + rng.random_range(-3..=3),
            };
            *number = changed.clamp(min, max);
        }
        (Value::Float(bits), _) => {
            *bits = if rng.random() {
                *bits ^ 1 << 31
            } else {
                bits.wrapping_add_signed(rng.random_range(-2..=2))
            }
        }
        (Value::Double(bits), _) => {
            *bits = if rng.random() {
                *bits ^ 1 << 63
            } else {
                bits.wrapping_add_signed(rng.random_range(-2..=2))
            }
        }
        (Value::List(items), Type::Array(item)) if items.is_empty() || rng.random_ratio(1, 4) => {
            edit(items, vec![random_value(item, rng)], rng);
        }
        (Value::List(items), Type::Array(item)) => {
            let at = rng.random_range(0..items.len());
            mutate(&mut items[at], item, rng);
        }
        (Value::Map(entries), Type::Map(key, item)) if !entries.is_empty() => {
            let at = rng.random_range(0..entries.len());
            if rng.random() {
                mutate(&mut entries[at].0, key, rng)
            } else {
                mutate(&mut entries[at].1, item, rng)
            }
            *value = valid_map(std::mem::take(entries));
        }
        (Value::Struct(values), Type::Struct(fields)) if !fields.is_empty() => {
            let at = rng.random_range(0..fields.len());
            mutate(&mut values[at], &fields[at].ty, rng);
        }
        _ => *value = random_value(ty, rng),
    }
}

fn text_piece(rng: &mut Rng) -> Vec<char> {
    let texts: &[&str] = match rng.random_range(0..16) {
        0..8 => return vec![ascii_char(rng)],
        8..10 => return vec![any_char(rng)],
        10 => {
            return (0..rng.random_range(1..5))
                .flat_map(|_| format!("%{:02X}", random_byte(rng)).into_bytes())
                .map(char::from)
                .collect();
        }
        11 => &pools::MALFORMED_TEXTS,
        12 => &pools::SIGNED_TEXTS,
        13 => &pools::BOUND_TEXTS,
        _ => &pools::FRAGMENTS,
    };
    pick(rng, texts).chars().collect()
}

/// Inserts or overwrites with `piece`, or cuts, repeats or swaps some of what is there.
fn edit<T: Clone>(items: &mut Vec<T>, piece: Vec<T>, rng: &mut Rng) {
    let len = items.len();
    let at = match rng.random_range(0..6) {
        0 => 0,
        1 => len,
        _ => rng.random_range(0..=len),
    };
    let end = len.min(at + rng.random_range(1..4));
    match rng.random_range(0..12) {
        0..4 => drop(items.splice(at..at, piece)),
        4..7 => drop(items.splice(at..len.min(at + piece.len()), piece)),
        7 => drop(items.drain(at..end)),
        8 => items.truncate(at),
        9 => items[at..end].reverse(),
        10 => drop(items.splice(at..at, items[at..end].to_vec())),
        _ => items.extend_from_within(at..),
    }
}
