//! A constraint that has been checked against its type.

use udftwin_values::{Columns, Type, Value};

use super::Constraint;
use crate::pattern::{Texts, plain};
use crate::pool::different;
use crate::recipe::{Bound, MAX_LENGTH, ends, key_identity, listed, per_column};
use crate::{RecipeError, rng};

pub(super) const ANY_LENGTH: [usize; 2] = [0, usize::MAX];

pub(super) struct Rule {
    pub ty: Type,
    pub nullable: bool,
    pub limit: Limit,
}

/// What a value that is not null keeps to.
pub(super) enum Limit {
    None,
    /// Normalized and sorted.
    Values(Vec<Value>),
    Integers(i128, i128),
    Floats(f64, f64),
    /// The pattern and the length are as declared.
    Texts {
        pattern: Option<String>,
        length: [usize; 2],
        texts: Box<Texts>,
    },
    List {
        length: [usize; 2],
        item: Box<Rule>,
    },
    /// `spare_keys` are enough for the shortest map.
    Map {
        length: [usize; 2],
        key: Box<Rule>,
        item: Box<Rule>,
        spare_keys: Vec<Value>,
    },
    Struct(Vec<Rule>),
}

impl Rule {
    pub fn free(ty: &Type) -> Self {
        Self { ty: ty.clone(), nullable: true, limit: Limit::None }
    }

    pub fn is_free(&self) -> bool {
        self.nullable && matches!(self.limit, Limit::None)
    }

    pub fn new(ty: &Type, constraint: &Constraint) -> Result<Self, String> {
        // Each key is taken as it is used, so what is left does not apply to this type.
        let mut rest = Constraint { nullable: None, ..constraint.clone() };
        let limit = limit(ty, &mut rest)?;
        if rest != Constraint::default() {
            return Err(format!("one of its keys does not apply to {ty}, or stands beside `values`"));
        }
        let rule = Self { ty: ty.clone(), nullable: constraint.nullable.unwrap_or(true), limit };
        if rule.least_size() > MAX_LENGTH {
            return Err(format!("its smallest value has over {MAX_LENGTH} parts"));
        }
        Ok(rule)
    }

    pub fn contains(&self, value: &Value) -> bool {
        let fits = |[min, max]: &[usize; 2], len: usize| (*min..=*max).contains(&len);
        match (&self.limit, value) {
            (_, Value::Null) => self.nullable,
            (Limit::None, _) => true,
            (Limit::Values(values), _) => values.binary_search(&value.clone().normalized()).is_ok(),
            (Limit::Integers(min, max), Value::Int(number)) => (min..=max).contains(&number),
            (Limit::Floats(min, max), _) => value.as_f64().is_some_and(|x| (*min..=*max).contains(&x)),
            (Limit::Texts { texts, .. }, _) => texts.contains(value),
            (Limit::List { length, item }, Value::List(items)) => {
                fits(length, items.len()) && items.iter().all(|value| item.contains(value))
            }
            (Limit::Map { length, key, item, .. }, Value::Map(entries)) => {
                fits(length, entries.len())
                    && entries.iter().all(|(k, v)| key.contains(k) && item.contains(v))
            }
            (Limit::Struct(fields), Value::Struct(values)) => {
                fields.iter().zip(values).all(|(field, value)| field.contains(value))
            }
            _ => false,
        }
    }

    fn least_size(&self) -> usize {
        let size = match &self.limit {
            Limit::Texts { texts, .. } => texts.length()[0],
            Limit::List { length, item } => length[0].saturating_mul(item.least_size()),
            Limit::Map { length, key, item, .. } => {
                length[0].saturating_mul(key.least_size().max(item.least_size()))
            }
            Limit::Struct(fields) => fields.iter().map(Self::least_size).sum(),
            _ => 1,
        };
        size.max(1)
    }
}

fn limit(ty: &Type, rest: &mut Constraint) -> Result<Limit, String> {
    if let Some(cells) = rest.values.take() {
        let mut values: Vec<Value> = listed(&cells, ty)?.into_iter().map(Value::normalized).collect();
        values.sort();
        values.dedup();
        return Ok(Limit::Values(values));
    }
    let inner = |name: &str, ty: &Type, constraint: Option<Box<Constraint>>| {
        Rule::new(ty, &constraint.unwrap_or_default())
            .map(Box::new)
            .map_err(|problem| format!("in `{name}`: {problem}"))
    };
    let (limit, is_free) = match ty {
        Type::Boolean => (Limit::None, true),
        Type::String | Type::Binary => {
            let (pattern, length) = (rest.pattern.take(), length(rest)?);
            let texts = Texts::new(ty, pattern.as_deref().map(plain).transpose()?.as_deref(), length)?.into();
            let is_free = pattern.is_none() && length == ANY_LENGTH;
            (Limit::Texts { pattern, length, texts }, is_free)
        }
        Type::Array(item) => {
            let (length, item) = (length(rest)?, inner("items", item, rest.items.take())?);
            let is_free = length == ANY_LENGTH && item.is_free();
            (Limit::List { length, item }, is_free)
        }
        Type::Map(key, item) => {
            let (length, item) = (length(rest)?, inner("items", item, rest.items.take())?);
            // No key is ever null, so saying so narrows nothing.
            let key = Box::new(Rule { nullable: true, ..*inner("keys", key, rest.keys.take())? });
            let rng = &mut rng(0, 0);
            let spare_keys = different(length[0], key_identity, || key.draw(rng));
            if spare_keys.len() < length[0] {
                return Err(format!(
                    "`length` needs {} different keys, and only {} came up",
                    length[0],
                    spare_keys.len()
                ));
            }
            let is_free = length == ANY_LENGTH && key.is_free() && item.is_free();
            (Limit::Map { length, key, item, spare_keys }, is_free)
        }
        Type::Struct(fields) => {
            let constraints = rest.fields.take().unwrap_or_default();
            let rules = per_column("domain", &Columns(fields.clone()), &constraints, Rule::new);
            let rules = rules.map_err(RecipeError::in_field)?;
            let is_free = rules.iter().all(Rule::is_free);
            (Limit::Struct(rules), is_free)
        }
        _ => return rest.range.take().map_or(Ok(Limit::None), |bounds| range(ty, &bounds)),
    };
    Ok(if is_free { Limit::None } else { limit })
}

fn length(rest: &mut Constraint) -> Result<[usize; 2], String> {
    match rest.length.take().unwrap_or(ANY_LENGTH) {
        [min, max] if min <= max && min <= MAX_LENGTH => Ok([min, max]),
        _ => Err(format!("`length` must rise, from at most {MAX_LENGTH}")),
    }
}

fn range(ty: &Type, bounds: &[Bound; 2]) -> Result<Limit, String> {
    let [min, max] = ends(bounds, ty)?;
    match (&min, &max, min.as_f64().zip(max.as_f64())) {
        (Value::Int(min), Value::Int(max), _) if min <= max => Ok(Limit::Integers(*min, *max)),
        // Adding zero turns -0.0 into 0.0, which bounds the same values.
        (_, _, Some((min, max))) if min <= max => Ok(Limit::Floats(min + 0.0, max + 0.0)),
        _ => Err("`range` must be two values, the lesser first".into()),
    }
}
