//! Changes a row so that an operation inside the UDF gets another operand: the one that it was compared
//! with, a text that its regex matches, a constant, or an edge value.

use std::collections::HashMap;

use rand::RngExt;
use rand::seq::IndexedRandom;
use udftwin_values::shrink::replaced;
use udftwin_values::{Columns, MICROS_PER_DAY, Row, Type, Value};

use crate::dimensions::{Dimension, Hints};
use crate::edge_pools::{self as pools, float_of};
use crate::mutate::{lookalike, random_value};
use crate::subject::{Event, Operand, Site};
use crate::{Rng, formats, pattern, pick};

/// The calls that take a regex as a plain string, after the text.
const TAKE_A_REGEX: [&str; 5] = [".matches", ".replaceAll", ".replaceFirst", ".split", ".compile"];
/// Those of a written date and time.
const SECONDS_PER_FIELD: [f64; 6] = [1.0, 60.0, 3600.0, 86_400.0, 2_629_800.0, 31_557_600.0];
const MAX_GROWTH: i128 = 5000;

pub(crate) struct Director<'a> {
    args: &'a Columns,
    hints: &'a Hints,
    regexes: HashMap<String, Option<rand_regex::Regex>>,
}

/// An operand as it was and as it should be.
enum Change {
    Number { seen: Number, wanted: Number },
    Text { seen: String, wanted: String },
}

#[derive(Clone, Copy)]
struct Number {
    real: f64,
    /// Exact where the operand is an integer.
    whole: i128,
}

impl Number {
    fn whole(whole: i128) -> Self {
        Self { real: whole as f64, whole }
    }

    fn real(real: f64) -> Self {
        Self { real, whole: (real.round() as i64).into() }
    }

    fn of(operand: &Operand) -> Option<Self> {
        match *operand {
            Operand::Integer(number) => Some(Self::whole(number.into())),
            Operand::Real(number) => Some(Self::real(number)),
            _ => None,
        }
    }

    fn text(self) -> String {
        if self.real == self.whole as f64 { self.whole.to_string() } else { self.real.to_string() }
    }
}

impl<'a> Director<'a> {
    pub(crate) fn new(args: &'a Columns, hints: &'a Hints) -> Self {
        Self { args, hints, regexes: HashMap::new() }
    }

    pub(crate) fn steer(&mut self, row: &Row, event: &Event, site: &Site, rng: &mut Rng) -> Option<Row> {
        let change = self.change(event, site, rng)?;
        // Where the operand can be found in the row, changing it there is likeliest to work.
        let exact = rng.random_ratio(3, 4).then(|| {
            edit_one(row, self.args, rng, &mut |value, ty, rng| match &change {
                Change::Number { seen, wanted } => swap_number(value, ty, *seen, *wanted, rng),
                Change::Text { seen, wanted } => swap_text(value, seen, wanted, rng),
            })
        });
        exact.flatten().or_else(|| {
            edit_one(row, self.args, rng, &mut |value, ty, rng| match (&change, value) {
                (Change::Number { seen, wanted }, _) => shift(value, ty, *seen, *wanted, self.hints, rng),
                (Change::Text { wanted, .. }, Value::Text(text)) => {
                    Some(Value::Text(blend(text, wanted, rng)))
                }
                (Change::Text { wanted, .. }, Value::Int(_)) => {
                    as_value(ty, Number::whole(wanted.parse().ok()?))
                }
                _ => None,
            })
        })
    }

    /// Puts a constant, a text in one of the code's formats, or a look-alike character somewhere in the row.
    pub(crate) fn season(&mut self, row: &Row, rng: &mut Rng) -> Option<Row> {
        let (hints, text) = (self.hints, self.constant_text(rng));
        edit_one(row, self.args, rng, &mut |value, ty, rng| match value {
            Value::Text(old) if text.is_none() || rng.random_ratio(1, 3) => {
                Some(Value::Text(lookalike(old, rng)))
            }
            Value::Text(old) => Some(Value::Text(blend(old, text.as_ref()?, rng))),
            Value::Null if *ty == Type::String => text.clone().map(Value::Text),
            Value::Bytes(_) => text.clone().map(|text| Value::Bytes(text.into())),
            _ => as_value(ty, near(Number::real(*hints.numbers.choose(rng)?), rng)),
        })
    }

    fn constant_text(&mut self, rng: &mut Rng) -> Option<String> {
        match self.hints.formats.choose(rng).filter(|_| rng.random()) {
            Some(format) => self.matching(format, rng),
            None => self.hints.strings.choose(rng).cloned(),
        }
    }

    fn matching(&mut self, regex: &str, rng: &mut Rng) -> Option<String> {
        let compile = || pattern::sampler(&pattern::parse(&formats::of_java_regex(regex)?).ok()?).ok();
        // A regex that comes from the row is new each time.
        if self.regexes.len() > 1000 {
            self.regexes.clear();
        }
        Some(rng.sample(self.regexes.entry(regex.into()).or_insert_with(compile).as_ref()?))
    }

    fn change(&mut self, event: &Event, site: &Site, rng: &mut Rng) -> Option<Change> {
        let operands = &event.operands;
        let present: Vec<_> =
            (0..3).filter(|at| !matches!(operands[*at], Operand::Nothing | Operand::Regex(_))).collect();
        let at = if site.operation == "lookup" || site.operation == "switch" {
            0
        } else {
            *present.choose(rng)?
        };
        let others: Vec<_> =
            (0..3).filter(|other| *other != at && operands[*other] != Operand::Nothing).collect();
        let other =
            others.choose(rng).filter(|_| rng.random_ratio(3, 4)).map(|other| (*other, &operands[*other]));
        if let Some(seen) = Number::of(&operands[at]) {
            let key = site.keys.choose(rng).map(|key| Number::whole((*key).into()));
            let wanted = key.or(other.and_then(|(_, other)| Number::of(other))).map(|goal| near(goal, rng));
            return Some(Change::Number {
                seen,
                wanted: wanted.unwrap_or_else(|| edge_number(&operands[at], rng)),
            });
        }
        let Operand::Text(seen) = &operands[at] else { return None };
        let takes_regex = TAKE_A_REGEX.iter().any(|call| site.operation.ends_with(call));
        let wanted = match other {
            Some((position, Operand::Text(regex))) if takes_regex && position == 1 => {
                self.matching(regex, rng)
            }
            Some((_, Operand::Regex(regex))) => self.matching(regex, rng),
            Some((_, Operand::Text(text))) => Some(text.clone()),
            Some((_, Operand::Integer(unit))) if rng.random() => {
                char::from_u32(*unit as u32).map(String::from)
            }
            _ if rng.random_ratio(1, 3) => self.constant_text(rng),
            _ => None,
        };
        let wanted = match wanted {
            Some(wanted) if rng.random_ratio(1, 5) => {
                let blended = blend(seen, &wanted, rng);
                lookalike(&blended, rng)
            }
            Some(wanted) => blend(seen, &wanted, rng),
            None => self.edge_text(seen, rng),
        };
        Some(Change::Text { seen: seen.clone(), wanted })
    }

    fn edge_text(&self, seen: &str, rng: &mut Rng) -> String {
        let variants = pick(rng, &Dimension::ALL).0.values(&Type::String, &Value::text(seen), self.hints);
        match variants.choose(rng) {
            Some(Value::Text(text)) => text.clone(),
            _ => lookalike(seen, rng),
        }
    }
}

fn near(goal: Number, rng: &mut Rng) -> Number {
    let is_whole = goal.real == goal.whole as f64;
    match rng.random_range(0..10) {
        0 => Number::real(goal.real.next_up()),
        1 => Number::real(goal.real.next_down()),
        2..4 if is_whole => Number::whole(goal.whole + 1),
        4..6 if is_whole => Number::whole(goal.whole - 1),
        _ => goal,
    }
}

fn edge_number(like: &Operand, rng: &mut Rng) -> Number {
    let ty =
        if matches!(like, Operand::Real(_)) { &Type::Double } else { pick(rng, &[Type::Int, Type::Long]) };
    match (random_value(ty, rng), rng.random_range(0..4)) {
        (_, 3) => Number::whole(pick(rng, &[2_i128, 3, 10, 10]).pow(rng.random_range(1..19))),
        (_, 0) if *ty == Type::Double => Number::real(*pick(rng, &pools::TRICKY_FLOATS)),
        (Value::Int(_), 0) => {
            Number::whole(u32::from(pick(rng, &pools::FRAGMENTS).chars().next().unwrap_or(' ')).into())
        }
        (Value::Int(number), _) => Number::whole(number),
        (other, _) => Number::real(other.as_f64().unwrap_or(0.0)),
    }
}

type Edit<'a> = dyn FnMut(&Value, &Type, &mut Rng) -> Option<Value> + 'a;

/// The row with one of its values, at any depth, changed; chosen evenly among those that `edit` can change.
fn edit_one(row: &Row, args: &Columns, rng: &mut Rng, edit: &mut Edit) -> Option<Row> {
    let each =
        args.types().enumerate().filter_map(|(at, ty)| Some((at, edit_inside(&row[at], ty, rng, edit)?)));
    let (at, value) = each.collect::<Vec<_>>().choose(rng)?.clone();
    Some(replaced(row, at, value))
}

fn edit_inside(value: &Value, ty: &Type, rng: &mut Rng, edit: &mut Edit) -> Option<Value> {
    // The search for a place that can change starts anywhere, and goes round.
    let mut some_item = |items: &[Value], types: &dyn Fn(usize) -> Type| {
        let start = rng.random_range(0..items.len().max(1));
        let mut places = (0..items.len()).map(|turn| (start + turn) % items.len());
        places.find_map(|at| Some(replaced(items, at, edit_inside(&items[at], &types(at), rng, edit)?)))
    };
    let inner = match (value, ty) {
        (Value::List(items), Type::Array(item)) => some_item(items, &|_| (**item).clone()).map(Value::List),
        (Value::Struct(values), Type::Struct(fields)) => {
            some_item(values, &|at| fields[at].ty.clone()).map(Value::Struct)
        }
        (Value::Map(entries), Type::Map(..)) => {
            let flat: Vec<_> = entries.iter().flat_map(|(key, value)| [key.clone(), value.clone()]).collect();
            let edited = some_item(&flat, &|at| ty.children()[at % 2].clone());
            edited.map(|flat| {
                crate::valid_map(flat.chunks(2).map(|entry| (entry[0].clone(), entry[1].clone())))
            })
        }
        _ => None,
    };
    if inner.is_some() && rng.random() { inner } else { edit(value, ty, rng).or(inner) }
}

/// What one unit of a value held as an integer is worth.
fn unit(ty: &Type) -> f64 {
    if let Type::Decimal { scale, .. } = ty { 10_f64.powi((*scale).into()) } else { 1.0 }
}

fn as_value(ty: &Type, number: Number) -> Option<Value> {
    if matches!(ty, Type::Float | Type::Double) {
        return Some(float_of(ty, number.real));
    }
    let (min, max) = ty.integer_bounds()?;
    let whole = if unit(ty) == 1.0 { number.whole } else { (number.real * unit(ty)).round() as i128 };
    Some(Value::Int(whole.clamp(min, max)))
}

fn as_number(value: &Value, ty: &Type) -> Option<Number> {
    match value {
        Value::Int(whole) if unit(ty) == 1.0 => Some(Number::whole(*whole)),
        Value::Int(unscaled) => Some(Number::real(*unscaled as f64 / unit(ty))),
        other => other.as_f64().map(Number::real),
    }
}

/// Replaces the operand where the value is it, spells it, has it as a character, or is that long.
fn swap_number(value: &Value, ty: &Type, seen: Number, wanted: Number, rng: &mut Rng) -> Option<Value> {
    let as_char = |number: Number| u32::try_from(number.whole).ok().and_then(char::from_u32);
    let mut options = Vec::new();
    match value {
        Value::Text(text) => {
            let digits = seen.text();
            if let Some(at) = occurrence(text, &digits, rng).filter(|_| !digits.is_empty()) {
                // Leading zeros are part of a field of fixed width.
                let start = text[..at].trim_end_matches('0').len();
                let width = at + digits.len() - start;
                let padded = format!("{:0>width$}", wanted.text());
                options.push(Value::Text([&text[..start], &padded, &text[at + digits.len()..]].concat()));
            }
            if let (Some(old), Some(new)) = (as_char(seen), as_char(wanted)) {
                options.extend(swap_text(value, &old.to_string(), &new.to_string(), rng));
            }
        }
        Value::Bytes(bytes) => {
            let at = bytes.iter().position(|byte| *byte == seen.whole as u8);
            options.extend(at.map(|at| Value::Bytes(replaced(bytes, at, wanted.whole as u8))));
        }
        _ if as_number(value, ty).is_some_and(|held| held.real == seen.real) => {
            options.extend(as_value(ty, wanted))
        }
        _ => {}
    }
    if length(value) == Some(seen.whole) {
        options.extend(grown(value, ty, wanted.whole - seen.whole, rng));
    }
    options.choose(rng).cloned()
}

fn length(value: &Value) -> Option<i128> {
    Some(match value {
        Value::Text(text) => text.encode_utf16().count(),
        Value::Bytes(bytes) => bytes.len(),
        Value::List(items) => items.len(),
        Value::Map(entries) => entries.len(),
        _ => return None,
    } as i128)
}

/// One place where `part` stands in `text`, in any ASCII case.
fn occurrence(text: &str, part: &str, rng: &mut Rng) -> Option<usize> {
    let places: Vec<_> =
        text.to_ascii_lowercase().match_indices(&part.to_ascii_lowercase()).map(|(at, _)| at).collect();
    places.choose(rng).copied()
}

fn swap_text(value: &Value, seen: &str, wanted: &str, rng: &mut Rng) -> Option<Value> {
    let Value::Text(text) = value else { return None };
    let at = occurrence(text, seen, rng)?;
    Some(Value::Text([&text[..at], wanted, &text[at + seen.len()..]].concat()))
}

/// `piece` alone, or at an end of `text`, or inside it.
fn blend(text: &str, piece: &str, rng: &mut Rng) -> String {
    let chars: Vec<char> = text.chars().collect();
    let (size, anywhere) = (piece.chars().count().min(chars.len()), rng.random_range(0..=chars.len()));
    let (start, end) = match rng.random_range(0..12) {
        0..5 => (0, chars.len()),
        5 => (0, 0),
        6 => (chars.len(), chars.len()),
        7 => (0, size),
        8 => (chars.len() - size, chars.len()),
        9 => (anywhere, chars.len().min(anywhere + size)),
        _ => (anywhere, anywhere),
    };
    chars[..start].iter().copied().chain(piece.chars()).chain(chars[end..].iter().copied()).collect()
}

/// If a number is of the size that a recent date has, in days, seconds, milliseconds or microseconds.
fn ticks_per_second(number: f64) -> Option<f64> {
    [1.0 / 86_400.0, 1.0, 1e3, 1e6].into_iter().find(|ticks| (3e8..5e9).contains(&(number / ticks)))
}

/// Moves a value by as much as the operand should move, or by a multiple of that, in case it is derived.
fn shift(
    value: &Value,
    ty: &Type,
    seen: Number,
    wanted: Number,
    hints: &Hints,
    rng: &mut Rng,
) -> Option<Value> {
    let constant = hints.numbers.choose(rng).copied().filter(|constant| *constant != 0.0).unwrap_or(2.0);
    let factor = match (rng.random_range(0..8), ty) {
        (0..4, Type::Date) => *pick(rng, &[1.0, 7.0, 30.0, 365.25]),
        (0..6, Type::Timestamp | Type::TimestampNtz) => {
            let day = MICROS_PER_DAY as f64;
            *pick(rng, &[1.0, 1e3, 1e6, 6e7, 3.6e9, day, 30.0 * day, 365.25 * day])
        }
        (0..6, Type::String)
            if let Some(per_second) = ticks_per_second(seen.real.abs().max(wanted.real.abs())) =>
        {
            1.0 / (per_second * pick(rng, &SECONDS_PER_FIELD))
        }
        (0..3, _) => 1.0,
        (3 | 4, _) => 1.0 / constant,
        (5, _) => constant,
        _ => 2_f64.powi(rng.random_range(-10..6)),
    } * if rng.random_ratio(1, 4) { -1.0 } else { 1.0 };
    let moved = |held: Number, rng: &mut Rng| match factor {
        _ if rng.random_ratio(1, 8) && seen.real != 0.0 => Number::real(held.real * wanted.real / seen.real),
        1.0 if held.real == held.whole as f64
            && seen.real == seen.whole as f64
            && wanted.real == wanted.whole as f64 =>
        {
            Number::whole(held.whole.saturating_add(wanted.whole - seen.whole))
        }
        _ => Number::real(held.real + (wanted.real - seen.real) * factor),
    };
    let delta = wanted.whole - seen.whole;
    match value {
        Value::Text(text) if rng.random_ratio(2, 3) && !text.is_empty() => {
            let chars: Vec<char> = text.chars().collect();
            let at = rng.random_range(0..chars.len());
            let is_digit = |c: &&char| c.is_ascii_digit();
            let start = at - chars[..at].iter().rev().take_while(is_digit).count();
            let end = at + chars[at..].iter().take_while(is_digit).count();
            let held = chars[start..end].iter().collect::<String>().parse().ok().filter(|_| rng.random());
            let (range, piece) = match held {
                Some(held) => {
                    (start..end, format!("{:0>1$}", moved(Number::whole(held), rng).whole, end - start))
                }
                None => (
                    at..at + 1,
                    char::from_u32(
                        u32::try_from(moved(Number::whole(u32::from(chars[at]).into()), rng).whole).ok()?,
                    )?
                    .into(),
                ),
            };
            Some(Value::Text(
                chars[..range.start]
                    .iter()
                    .copied()
                    .chain(piece.chars())
                    .chain(chars[range.end..].iter().copied())
                    .collect(),
            ))
        }
        Value::Text(_) | Value::Bytes(_) | Value::List(_) | Value::Map(_) => {
            grown(value, ty, delta * *pick(rng, &[1, 1, -1]), rng)
        }
        _ => as_value(ty, moved(as_number(value, ty)?, rng)),
    }
}

/// Longer or shorter by `delta` items, or by that many copies of a short run, such as a field and its comma.
fn grown(value: &Value, ty: &Type, delta: i128, rng: &mut Rng) -> Option<Value> {
    fn resize<T: Clone>(items: &[T], delta: i128, filler: T, rng: &mut Rng) -> Vec<T> {
        let (count, at) = (delta.unsigned_abs() as usize, rng.random_range(0..=items.len()));
        let mut items = items.to_vec();
        if delta < 0 {
            let start = at.min(items.len().saturating_sub(count));
            items.drain(start..items.len().min(start + count));
        } else {
            let run = &items[at.saturating_sub(*pick(rng, &[1, 1, 1, 2, 3]))..at];
            let run = if run.is_empty() { vec![filler] } else { run.to_vec() };
            items.splice(at..at, run.iter().cycle().take(count * run.len()).cloned());
        }
        items
    }
    Some(match (value, ty) {
        _ if delta == 0 || delta.abs() > MAX_GROWTH => return None,
        (Value::Text(text), _) => {
            Value::Text(resize(&text.chars().collect::<Vec<_>>(), delta, 'a', rng).into_iter().collect())
        }
        (Value::Bytes(bytes), _) => Value::Bytes(resize(bytes, delta, 0, rng)),
        (Value::List(items), Type::Array(item)) => {
            Value::List(resize(items, delta, random_value(item, rng), rng))
        }
        (Value::Map(entries), Type::Map(key, item)) => {
            let more = (0..delta).map(|_| (random_value(key, rng), random_value(item, rng)));
            crate::valid_map(entries.iter().skip((-delta).max(0) as usize).cloned().chain(more))
        }
        _ => return None,
    })
}
