//! A fixed set of values, of which the first may be drawn more often than the last.

use std::collections::HashSet;

use rand::RngExt;
use udftwin_values::Value;

use crate::Rng;
use crate::recipe::MAX_LENGTH;

/// A recipe's `values`, or as many different ones as its `cardinality` asks for.
#[derive(Debug)]
pub struct Pool {
    values: Vec<Value>,
    /// For each value, the sum of the weights up to it.
    sums: Vec<f64>,
}

impl Pool {
    /// The nth value has the weight 1 / n^`skew`.
    pub fn new(values: Vec<Value>, skew: Option<f64>) -> Result<Self, String> {
        let skew = skew.unwrap_or(0.0);
        if !(0.0..f64::INFINITY).contains(&skew) {
            return Err("`skew` must be 0 or more".into());
        }
        if values.is_empty() {
            return Err("there is no value to choose".into());
        }
        let mut sum = 0.0;
        let add = |rank: usize| {
            sum += (rank as f64).powf(-skew);
            sum
        };
        Ok(Self { sums: (1..=values.len()).map(add).collect(), values })
    }

    /// The first `count` different values of `draw`.
    pub fn drawn(count: usize, skew: Option<f64>, draw: impl FnMut() -> Value) -> Result<Self, String> {
        if !(1..=MAX_LENGTH).contains(&count) {
            return Err(format!("`cardinality` must be from 1 to {MAX_LENGTH}"));
        }
        let values = different(count, |value| value.clone().normalized(), draw);
        if values.len() < count {
            return Err(format!(
                "`cardinality` is {count}, but only {} different values came up",
                values.len()
            ));
        }
        Self::new(values, skew)
    }

    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// A position in [`Self::values`].
    pub fn draw(&self, rng: &mut Rng) -> usize {
        let drawn = rng.random::<f64>() * self.sums[self.sums.len() - 1];
        self.sums.partition_point(|sum| *sum < drawn)
    }
}

/// Up to `count` values of `draw` that differ in their `identity`, null aside.
pub(crate) fn different(
    count: usize,
    identity: fn(&Value) -> Value,
    draw: impl FnMut() -> Value,
) -> Vec<Value> {
    // Seeing all of n equally likely values takes n (ln n + c) draws, but for a chance of e^-c.
    let tries = 32 * count + 1000;
    let mut seen = HashSet::from([Value::Null]);
    let values = std::iter::repeat_with(draw).take(tries);
    values.filter(|value| seen.insert(identity(value))).take(count).collect()
}
