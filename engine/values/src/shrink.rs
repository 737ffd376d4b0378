//! Simpler rows to try in place of one, for whoever wants the least row that still shows something.

use crate::{Columns, MICROS_PER_DAY, Row, Type, Value};

/// A cut is tried in at most this many places, so that a long value has few candidates.
const MAX_PLACES: usize = 24;

/// How hard a row is to read. Each of [`simpler_rows`] weighs less than its source, so shrinking ends.
pub fn weight(row: &[Value]) -> u64 {
    let of_text = |text: &str| text.chars().map(char_weight).sum::<u64>();
    let of_value = |value: &Value| match value {
        Value::Null | Value::Bool(false) => 0,
        Value::Bool(true) => 1,
        Value::Int(number) => of_text(&number.to_string()),
        Value::Float(bits) => of_text(&format!("{:?}", f32::from_bits(*bits))),
        Value::Double(bits) => of_text(&format!("{:?}", f64::from_bits(*bits))),
        Value::Text(text) => of_text(text),
        Value::Bytes(bytes) => bytes.iter().map(|byte| 32 + u64::from(*byte != 0)).sum(),
        Value::List(items) | Value::Struct(items) => 32 * items.len() as u64 + weight(items),
        Value::Map(entries) => {
            entries.iter().map(|(key, value)| 32 + weight(&[key.clone(), value.clone()])).sum()
        }
    };
    row.iter().map(of_value).sum()
}

fn char_weight(c: char) -> u64 {
    32 + match c {
        '0'..='9' => u64::from(c) - u64::from('0'),
        'a' | 'A' => 10,
        'b'..='z' | 'B'..='Z' => 11,
        ' '..='~' => 12,
        _ => 20 + c.len_utf8() as u64,
    }
}

/// Rows that differ from `row` in one argument, the lightest first.
pub fn simpler_rows(row: &[Value], args: &Columns) -> Vec<Row> {
    let each = |(at, ty): (usize, &Type)| {
        simpler_values(&row[at], ty).into_iter().map(move |value| replaced(row, at, value))
    };
    let mut rows: Vec<Row> = args.types().enumerate().flat_map(each).collect();
    rows.sort_by_cached_key(|row| weight(row));
    rows
}

/// Values of the same type that weigh less. A value never shrinks to null, which is a case of its own.
pub fn simpler_values(value: &Value, ty: &Type) -> Vec<Value> {
    let mut values: Vec<Value> = match (value, ty) {
        (Value::Bool(_), _) => vec![Value::Bool(false)],
        (Value::Int(number), _) => simpler_integers(*number, ty).map(Value::Int).collect(),
        (Value::Float(bits), _) => {
            simpler_floats(f32::from_bits(*bits).into()).map(|number| Value::float(number as f32)).collect()
        }
        (Value::Double(bits), _) => simpler_floats(f64::from_bits(*bits)).map(Value::double).collect(),
        (Value::Text(text), _) => {
            let chars: Vec<char> = text.chars().collect();
            let plain = |c: &char| match c {
                '0'..='9' => vec!['0', '1'],
                'A'..='Z' => vec!['A'],
                _ => vec!['a'],
            };
            let all_plain = chars.iter().map(|c| if c.is_ascii_alphabetic() { plain(c)[0] } else { *c });
            let texts = simpler_sequences(&chars, plain).into_iter().chain([all_plain.collect()]);
            texts.map(|chars| Value::Text(chars.into_iter().collect())).collect()
        }
        (Value::Bytes(bytes), _) => {
            simpler_sequences(bytes, |_| vec![0]).into_iter().map(Value::Bytes).collect()
        }
        (Value::List(items), Type::Array(item)) => {
            simpler_sequences(items, |value| simpler_values(value, item))
                .into_iter()
                .map(Value::List)
                .collect()
        }
        (Value::Map(entries), Type::Map(key_type, value_type)) => {
            let simpler_entries = |(key, value): &(Value, Value)| {
                let keys = simpler_values(key, key_type).into_iter().map(|key| (key, value.clone()));
                let values = simpler_values(value, value_type).into_iter().map(|value| (key.clone(), value));
                keys.chain(values).collect()
            };
            simpler_sequences(entries, simpler_entries).into_iter().map(Value::Map).collect()
        }
        (Value::Struct(values), Type::Struct(fields)) => {
            simpler_rows(values, &Columns(fields.clone())).into_iter().map(Value::Struct).collect()
        }
        _ => Vec::new(),
    };
    let weigh = |value: &Value| weight(std::slice::from_ref(value));
    let limit = weigh(value);
    values.retain(|value| weigh(value) < limit && !value.has_repeated_key());
    values.sort_by_cached_key(|value| (weigh(value), value.clone()));
    values.dedup();
    values
}

fn simpler_integers(number: i128, ty: &Type) -> impl Iterator<Item = i128> {
    let (min, max) = ty.integer_bounds().unwrap_or_default();
    let is_time = matches!(ty, Type::Timestamp | Type::TimestampNtz);
    let units = (1..38).map(|digits| 10_i128.pow(digits)).take_while(move |unit| *unit <= number.abs());
    let rounded = units.chain(is_time.then_some(MICROS_PER_DAY)).map(move |unit| number / unit * unit);
    let nearer = [0, 1, -1, -number, number / 10, number / 2, number - number / 10, number - number.signum()];
    nearer.into_iter().chain(rounded).filter(move |number| (min..=max).contains(number))
}

fn simpler_floats(number: f64) -> impl Iterator<Item = f64> {
    let rounded = (0..16).filter_map(move |digits| format!("{number:.digits$e}").parse().ok());
    [0.0, 1.0, -1.0, 0.5, -number, number.trunc(), number % 10.0].into_iter().chain(rounded)
}

/// With a run cut out, from all of it down to one item; or with one item made simpler.
pub fn simpler_sequences<T: Clone>(items: &[T], simpler: impl Fn(&T) -> Vec<T>) -> Vec<Vec<T>> {
    let places = |run: usize| (0..items.len()).step_by(run.max(items.len().div_ceil(MAX_PLACES)).max(1));
    let runs = std::iter::successors(Some(items.len()), |run| (*run > 1).then(|| run.div_ceil(2)));
    let cut = |at: usize, run: usize| [&items[..at], &items[items.len().min(at + run)..]].concat();
    let mut sequences: Vec<_> = runs.flat_map(|run| places(run).map(move |at| cut(at, run))).collect();
    for at in places(1) {
        sequences
            .extend(simpler(&items[at]).into_iter().take(MAX_PLACES).map(|item| replaced(items, at, item)));
    }
    sequences
}

/// A copy with another item at one place.
pub fn replaced<T: Clone>(items: &[T], at: usize, item: T) -> Vec<T> {
    [&items[..at], &[item], &items[at + 1..]].concat()
}
