//! Values inside a rule: those at its limits, and recipes for everyday ones.

use udftwin_values::{Column, Type, Value, show_cell};

use super::rule::{Limit, Rule};
use crate::edge_pools::float_of;
use crate::pattern::plain;
use crate::recipe::{Bound, EVERYDAY_LENGTH};
use crate::{Recipe, Recipes, rng};

/// A longer text would not be readable in a spec.
const MAX_EDGE_LENGTH: usize = 1024;
/// How many values are listed where no other recipe would stay inside.
const LISTED: usize = 16;

impl Rule {
    pub fn edges(&self) -> Vec<Value> {
        let mut edges = match &self.limit {
            Limit::Values(values) => values.clone(),
            Limit::Integers(min, max) => [*min, min + 1, max - 1, *max].map(Value::Int).into(),
            Limit::Floats(min, max) => {
                let inner = match self.ty {
                    Type::Float => [(*min as f32).next_up(), (*max as f32).next_down()].map(f64::from),
                    _ => [min.next_up(), max.next_down()],
                };
                let other_zero = (*min == 0.0 || *max == 0.0).then_some(-0.0);
                [*min, inner[0], inner[1], *max]
                    .into_iter()
                    .chain(other_zero)
                    .map(|x| float_of(&self.ty, x))
                    .collect()
            }
            Limit::Texts { texts, .. } => {
                let lengths = texts.length().into_iter().filter(|len| *len <= MAX_EDGE_LENGTH);
                lengths.map(|len| texts.draw([len, len], &mut rng(0, 0))).collect()
            }
            _ => Vec::new(),
        };
        edges.retain(|value| self.contains(value));
        edges.sort();
        edges.dedup();
        edges
    }

    /// `None` where the default recipe stays inside.
    fn recipe(&self) -> Option<Recipe> {
        let cell = |value: &Value| Bound::Cell(show_cell(value, &self.ty));
        let among = |values: &[Value]| Recipe {
            values: Some(values.iter().map(cell).collect()),
            ..Recipe::default()
        };
        let range = |ends: [Value; 2]| Recipe { range: Some(ends.each_ref().map(cell)), ..Recipe::default() };
        let drawn = || among(&(0..LISTED).map(|at| self.draw(&mut rng(0, at as u64))).collect::<Vec<_>>());
        let container = |length: &[usize; 2], item: &Self, keys: Option<Recipe>| Recipe {
            length: (length[0] > EVERYDAY_LENGTH[0] || length[1] < EVERYDAY_LENGTH[1])
                .then(|| [length[0], length[1].min(length[0] + EVERYDAY_LENGTH[1])]),
            items: item.recipe().map(Box::new),
            keys: keys.map(Box::new),
            ..Recipe::default()
        };
        let recipe = match (&self.limit, &self.ty) {
            (Limit::Values(values), _) => among(values),
            (Limit::Integers(min, max), _) => range([*min, *max].map(Value::Int)),
            (Limit::Floats(min, max), _) => {
                let least = if min.is_finite() { *min } else { (max - 100.0).min(0.0) };
                let greatest = if max.is_finite() { *max } else { (least + 100.0).max(100.0) };
                // Rounding can put a draw just outside so narrow a range.
                let is_wide = min < max && greatest - least > 1e-6 * least.abs().max(1e-30);
                if is_wide { range([least, greatest].map(|x| float_of(&self.ty, x))) } else { drawn() }
            }
            (Limit::Texts { pattern, texts, .. }, _) => Recipe {
                pattern: pattern.as_deref().and_then(|pattern| plain(pattern).ok()),
                length: Some(texts.everyday_length()),
                ..Recipe::default()
            },
            (Limit::List { length, item }, _) => container(length, item, None),
            // A recipe's map loses its repeated keys, and might end up too short.
            (Limit::Map { length, .. }, _) if length[0] > 1 => drawn(),
            (Limit::Map { length, key, item, .. }, _) => container(length, item, key.recipe()),
            (Limit::Struct(rules), Type::Struct(fields)) => {
                let fields = Some(recipes(fields, rules)).filter(|fields| !fields.is_empty());
                Recipe { fields, ..Recipe::default() }
            }
            _ => return None,
        };
        (recipe != Recipe::default()).then_some(recipe)
    }
}

pub(super) fn recipes(columns: &[Column], rules: &[Rule]) -> Recipes {
    columns
        .iter()
        .zip(rules)
        .filter_map(|(column, rule)| Some((column.name.clone(), rule.recipe()?)))
        .collect()
}
