//! Bringing a value inside a rule, while keeping as much of it as the rule allows.

use rand::RngExt;
use udftwin_values::Value;

use super::rule::{Limit, Rule};
use crate::edge_pools::float_of;
use crate::pattern::length_of;
use crate::recipe::valid_map;
use crate::{Rng, pick, random_value};

/// One number in this many is clamped. The others are drawn afresh, or most rows would sit on an end.
const CLAMP_ONE_IN: u32 = 16;

impl Rule {
    pub fn repair(&self, value: Value, rng: &mut Rng) -> Value {
        if self.contains(&value) {
            return value;
        }
        match (&self.limit, value) {
            (Limit::Values(values), _) => pick(rng, values).clone(),
            (Limit::Integers(min, max), Value::Int(number)) if rng.random_ratio(1, CLAMP_ONE_IN) => {
                Value::Int(number.clamp(*min, *max))
            }
            (Limit::Integers(min, max), _) => Value::Int(rng.random_range(*min..=*max)),
            (Limit::Floats(min, max), value) => {
                let clamped = value.as_f64().filter(|x| !x.is_nan() && rng.random_ratio(1, CLAMP_ONE_IN));
                float_of(&self.ty, clamped.unwrap_or_else(|| between(*min, *max, rng)).clamp(*min, *max))
            }
            (_, Value::Null) | (Limit::None, _) => self.draw(rng),
            (Limit::Texts { texts, .. }, value) => {
                let len = fitting_length(length_of(&value), texts.length(), rng);
                let resized = match value {
                    Value::Text(text) => Value::Text(text.chars().cycle().take(len).collect()),
                    Value::Bytes(bytes) => Value::Bytes(bytes.into_iter().cycle().take(len).collect()),
                    other => other,
                };
                if texts.contains(&resized) { resized } else { texts.draw([len, len], rng) }
            }
            (Limit::List { length, item }, Value::List(mut items)) => {
                let len = fitting_length(items.len(), *length, rng);
                items.resize_with(len, || random_value(&item.ty, rng));
                Value::List(items.into_iter().map(|value| item.repair(value, rng)).collect())
            }
            (Limit::Map { length, key, item, spare_keys }, Value::Map(mut entries)) => {
                let len = fitting_length(entries.len(), *length, rng);
                entries.resize_with(len, || (key.draw(rng), random_value(&item.ty, rng)));
                entries.extend(spare_keys.iter().map(|key| (key.clone(), random_value(&item.ty, rng))));
                let mut map =
                    valid_map(entries.into_iter().map(|(k, v)| (key.repair(k, rng), item.repair(v, rng))));
                if let Value::Map(entries) = &mut map {
                    entries.truncate(len);
                }
                map
            }
            (Limit::Struct(fields), Value::Struct(values)) => Value::Struct(
                fields.iter().zip(values).map(|(field, value)| field.repair(value, rng)).collect(),
            ),
            _ => self.draw(rng),
        }
    }

    /// Any value inside but null.
    pub fn draw(&self, rng: &mut Rng) -> Value {
        loop {
            let value = random_value(&self.ty, rng);
            if value != Value::Null {
                return self.repair(value, rng);
            }
        }
    }
}

/// `len` if it fits, and otherwise one near the end that it missed.
fn fitting_length(len: usize, [min, max]: [usize; 2], rng: &mut Rng) -> usize {
    match len {
        _ if len < min => rng.random_range(min..=max.min(min + 8)),
        _ if len > max => rng.random_range(min..=max),
        _ => len,
    }
}

/// Evenly spread between finite ends, and over many magnitudes towards an infinite one.
fn between(min: f64, max: f64, rng: &mut Rng) -> f64 {
    let share: f64 = rng.random();
    let away_from = |end: f64| end.abs().max(1.0) * 10_f64.powf(share * 12.0 - 4.0);
    match (min.is_finite(), max.is_finite()) {
        (true, true) => min * (1.0 - share) + max * share,
        (true, false) => min + away_from(min),
        (false, true) => max - away_from(max),
        (false, false) => away_from(0.0),
    }
}
