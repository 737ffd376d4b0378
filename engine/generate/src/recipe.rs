//! Realistic values, as the `[bench]` tables of `udf.toml` describe them.

use std::collections::{BTreeMap, HashSet};

use rand::RngExt;
use serde::{Deserialize, Serialize};
use udftwin_values::{Column, Columns, Row, Type, Value, parse_cell};

use crate::pattern::{self, Texts};
use crate::{Domain, Pool, Rng, rng};

/// How often a recipe is tried for a value inside the domain, before the last one is repaired.
const TRIES: usize = 4;
pub(crate) const MAX_LENGTH: usize = 1 << 20;
/// Of an array or a map.
pub(crate) const EVERYDAY_LENGTH: [usize; 2] = [1, 6];
pub(crate) const WORDS: &str = "[A-Z]?[a-z]{2,9}( [a-z]{2,9}){0,3}";

/// What a recipe leaves out takes an everyday value of the type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// A regex, for a string or a binary.
    pub pattern: Option<String>,
    /// The least and greatest value of a number, date or timestamp.
    pub range: Option<[Bound; 2]>,
    /// The least and greatest size of an array or a map, the characters of a string or the bytes of a binary.
    pub length: Option<[usize; 2]>,
    /// An array's elements, or a map's values.
    pub items: Option<Box<Recipe>>,
    pub keys: Option<Box<Recipe>>,
    pub fields: Option<Recipes>,
    /// Cells to choose among, in place of all the above.
    pub values: Option<Vec<Bound>>,
    /// How many different values there are, null aside.
    pub cardinality: Option<usize>,
    /// Zipf's exponent: the nth of the `values`, or of the `cardinality`, has the weight 1 / n^skew.
    pub skew: Option<f64>,
    /// The share of values that are null.
    pub nulls: Option<f64>,
    /// Recipes to choose among by their `weight`, in place of `values` and all above it.
    pub mix: Option<Vec<Recipe>>,
    pub weight: Option<u32>,
}

impl Recipe {
    /// Refuses what is wrong whatever the type. The recipes inside it are not looked at.
    pub fn check(&self) -> Result<(), String> {
        let is_weightless = |mix: &Vec<Self>| mix.iter().all(|recipe| recipe.weight == Some(0));
        if self.nulls.is_some_and(|nulls| !(0.0..=1.0).contains(&nulls)) {
            Err("`nulls` must be from 0 to 1".into())
        } else if self.length.is_some_and(|[min, max]| min > max || max > MAX_LENGTH) {
            Err(format!("`length` must rise, to at most {MAX_LENGTH}"))
        } else if self.skew.is_some() && self.values.is_none() && self.cardinality.is_none() {
            Err("`skew` needs `values` or a `cardinality`".into())
        } else if self.mix.as_ref().is_some_and(is_weightless) {
            Err("`mix` needs a recipe with some weight".into())
        } else {
            Ok(())
        }
    }
}

/// By the name of an argument or a field.
pub type Recipes = BTreeMap<String, Recipe>;

/// An end of a `range`, or one of the `values`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a number, or a cell in quotes such as \"2024-12-31\"")]
pub enum Bound {
    Integer(i64),
    Float(f64),
    Boolean(bool),
    Cell(String),
}

impl Bound {
    /// The value that this stands for, which is never null.
    pub fn value(&self, ty: &Type) -> Result<Value, String> {
        let cell = match self {
            Self::Integer(number) => number.to_string(),
            Self::Float(number) => number.to_string(),
            Self::Boolean(flag) => flag.to_string(),
            Self::Cell(text) if text.is_empty() && *ty == Type::String => return Ok(Value::text("")),
            Self::Cell(text) => text.clone(),
        };
        match parse_cell(&cell, ty).map_err(|error| error.to_string())? {
            Value::Null => Err("null has a key of its own".into()),
            value if value.has_repeated_key() => Err("a map has a key twice".into()),
            value => Ok(value),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("in [{table}.{column}]: {problem}")]
pub struct RecipeError {
    /// The table of `udf.toml`: `bench` or `domain`.
    pub table: &'static str,
    pub column: String,
    pub problem: String,
}

impl RecipeError {
    /// This problem as one of the struct that has the column as a field.
    pub(crate) fn in_field(self) -> String {
        format!("in the field `{}`: {}", self.column, self.problem)
    }
}

/// Makes something of each column and its entry in the table. A column without one has the default.
pub(crate) fn per_column<Entry: Default, Made>(
    table: &'static str,
    args: &Columns,
    entries: &BTreeMap<String, Entry>,
    make: impl Fn(&Type, &Entry) -> Result<Made, String>,
) -> Result<Vec<Made>, RecipeError> {
    let error = |column: &String, problem| RecipeError { table, column: column.clone(), problem };
    if let Some(unknown) = entries.keys().find(|name| args.0.iter().all(|column| column.name != **name)) {
        return Err(error(
            unknown,
            format!("there is no such column in ({args}); rename or remove the table"),
        ));
    }
    let each = |column: &Column| {
        make(&column.ty, entries.get(&column.name).unwrap_or(&Entry::default()))
            .map_err(|problem| error(&column.name, problem))
    };
    args.0.iter().map(each).collect()
}

/// Draws rows by their recipes.
pub struct Sampler {
    sources: Vec<Source>,
    domain: Domain,
}

struct Source {
    nulls: f64,
    shape: Shape,
}

enum Shape {
    Booleans,
    Integers(i128, i128),
    Floats(f64, f64, fn(f64) -> Value),
    Pattern(rand_regex::Regex, fn(String) -> Value),
    Sized(Box<Texts>),
    Pool(Pool),
    List([usize; 2], Box<Source>),
    Map([usize; 2], Box<[Source; 2]>),
    Struct(Sampler),
    /// Each source with the sum of the weights up to it.
    Mix(Vec<(u64, Source)>),
}

impl Sampler {
    pub fn new(args: &Columns, recipes: &Recipes) -> Result<Self, RecipeError> {
        Ok(Self {
            sources: per_column("bench", args, recipes, Source::new)?,
            domain: Domain::everything(args),
        })
    }

    /// Keeps to the domain, which must be of the same columns.
    pub fn within(self, domain: &Domain) -> Self {
        Self { domain: domain.clone(), ..self }
    }

    pub(crate) fn domain(&self) -> &Domain {
        &self.domain
    }

    pub fn value(&self, column: usize, rng: &mut Rng) -> Value {
        for _ in 1..TRIES {
            let value = self.sources[column].sample(rng);
            if self.domain.contains_value(column, &value) {
                return value;
            }
        }
        self.domain.repair_value(column, self.sources[column].sample(rng), rng)
    }

    pub fn row(&self, rng: &mut Rng) -> Row {
        (0..self.sources.len()).map(|column| self.value(column, rng)).collect()
    }
}

impl Source {
    fn new(ty: &Type, recipe: &Recipe) -> Result<Self, String> {
        recipe.check()?;
        let nulls = recipe.nulls.unwrap_or(0.0);
        // Each key is taken as it is used, so what is left does not apply to this type.
        let mut rest = Recipe { nulls: None, weight: None, ..recipe.clone() };
        let (cardinality, skew) = (rest.cardinality.take(), rest.skew.take());
        let inner = |ty: &Type, recipe: Option<Box<Recipe>>| Self::new(ty, &recipe.unwrap_or_default());
        let shape = match (rest.mix.take(), ty) {
            (Some(mix), _) => mixed(ty, &mix)?,
            _ if let Some(cells) = rest.values.take() => Shape::Pool(Pool::new(listed(&cells, ty)?, skew)?),
            (_, Type::Boolean) => Shape::Booleans,
            (_, Type::String | Type::Binary) if let Some(length) = rest.length.take() => {
                Shape::Sized(Texts::new(ty, rest.pattern.take().as_deref(), length)?.into())
            }
            (_, Type::String) => Shape::Pattern(pattern(rest.pattern.take())?, Value::Text),
            (_, Type::Binary) => {
                Shape::Pattern(pattern(rest.pattern.take())?, |text| Value::Bytes(text.into()))
            }
            (_, Type::Array(item)) => Shape::List(
                rest.length.take().unwrap_or(EVERYDAY_LENGTH),
                inner(item, rest.items.take())?.into(),
            ),
            (_, Type::Map(key, value)) => {
                let sources = [inner(key, rest.keys.take())?, inner(value, rest.items.take())?];
                Shape::Map(rest.length.take().unwrap_or(EVERYDAY_LENGTH), sources.into())
            }
            (_, Type::Struct(fields)) => {
                let sampler = Sampler::new(&Columns(fields.clone()), &rest.fields.take().unwrap_or_default());
                Shape::Struct(sampler.map_err(RecipeError::in_field)?)
            }
            _ => range(ty, rest.range.take())?,
        };
        if rest != Recipe::default() {
            return Err(format!(
                "one of its keys does not apply to {ty}, or stands beside `mix` or `values`"
            ));
        }
        let shape = match cardinality {
            Some(count) => {
                // The pool is the same under every seed, so that batches share their values.
                let (source, rng) = (Self { nulls: 0.0, shape }, &mut rng(0, 0));
                Shape::Pool(Pool::drawn(count, skew, || source.sample(rng))?)
            }
            None => shape,
        };
        Ok(Self { nulls, shape })
    }

    fn sample(&self, rng: &mut Rng) -> Value {
        if self.nulls > 0.0 && rng.random_bool(self.nulls) {
            return Value::Null;
        }
        match &self.shape {
            Shape::Booleans => Value::Bool(rng.random()),
            Shape::Integers(min, max) => Value::Int(rng.random_range(*min..=*max)),
            Shape::Floats(min, max, value) => {
                let share: f64 = rng.random();
                value(min * (1.0 - share) + max * share)
            }
            Shape::Pattern(regex, value) => value(rng.sample(regex)),
            Shape::Sized(texts) => texts.draw(texts.length(), rng),
            Shape::Pool(pool) => pool.values()[pool.draw(rng)].clone(),
            Shape::List([min, max], item) => {
                Value::List((0..rng.random_range(*min..=*max)).map(|_| item.sample(rng)).collect())
            }
            Shape::Map([min, max], sources) => {
                let entries = (0..rng.random_range(*min..=*max))
                    .map(|_| (sources[0].sample(rng), sources[1].sample(rng)));
                valid_map(entries)
            }
            Shape::Struct(fields) => Value::Struct(fields.row(rng)),
            Shape::Mix(sources) => {
                let drawn = rng.random_range(0..sources[sources.len() - 1].0);
                sources[sources.partition_point(|(up_to, _)| *up_to <= drawn)].1.sample(rng)
            }
        }
    }
}

/// Drops the entries that Spark would not allow: null keys and repeated ones.
pub fn valid_map(entries: impl IntoIterator<Item = (Value, Value)>) -> Value {
    let mut seen = HashSet::from([Value::Null]);
    Value::Map(entries.into_iter().filter(|(key, _)| seen.insert(key_identity(key))).collect())
}

/// Equal for the keys that Spark takes as one, such as the two zeros.
pub(crate) fn key_identity(key: &Value) -> Value {
    if key.as_f64() == Some(0.0) { Value::Int(0) } else { key.clone().normalized() }
}

fn mixed(ty: &Type, mix: &[Recipe]) -> Result<Shape, String> {
    let mut total = 0;
    let weighted = |recipe: &Recipe| {
        total += u64::from(recipe.weight.unwrap_or(1));
        Ok((total, Source::new(ty, recipe)?))
    };
    mix.iter().map(weighted).collect::<Result<_, _>>().map(Shape::Mix)
}

fn pattern(pattern: Option<String>) -> Result<rand_regex::Regex, String> {
    pattern::sampler(&pattern::parse(pattern.as_deref().unwrap_or(WORDS))?)
}

pub(crate) fn listed(cells: &[Bound], ty: &Type) -> Result<Vec<Value>, String> {
    if cells.is_empty() {
        return Err("`values` is empty".into());
    }
    cells.iter().map(|cell| cell.value(ty).map_err(|problem| format!("in `values`: {problem}"))).collect()
}

pub(crate) fn ends([min, max]: &[Bound; 2], ty: &Type) -> Result<[Value; 2], String> {
    let end = |bound: &Bound| bound.value(ty).map_err(|problem| format!("in `range`: {problem}"));
    Ok([end(min)?, end(max)?])
}

fn range(ty: &Type, range: Option<[Bound; 2]>) -> Result<Shape, String> {
    let cells = |cells: [&str; 2]| cells.map(|cell| Bound::Cell(cell.into()));
    let bounds = match (range, ty) {
        (Some(bounds), _) => bounds,
        (None, Type::Date) => cells(["1990-01-01", "2030-12-31"]),
        (None, Type::Timestamp) => cells(["1990-01-01T00:00:00Z", "2030-12-31T00:00:00Z"]),
        (None, Type::TimestampNtz) => cells(["1990-01-01T00:00:00", "2030-12-31T00:00:00"]),
        (None, Type::Decimal { precision, scale }) => {
            return Ok(Shape::Integers(0, 10_i128.pow((*precision).min(scale + 3).into()) - 1));
        }
        (None, _) => cells(["0", "100"]),
    };
    let [min, max] = ends(&bounds, ty)?;
    let float: fn(f64) -> Value = if *ty == Type::Float { |x| Value::float(x as f32) } else { Value::double };
    match (&min, &max, min.as_f64().zip(max.as_f64())) {
        (Value::Int(min), Value::Int(max), _) if min <= max => Ok(Shape::Integers(*min, *max)),
        (_, _, Some((min, max))) if min <= max && min.is_finite() && max.is_finite() => {
            Ok(Shape::Floats(min, max, float))
        }
        _ => Err("`range` must be two finite values, the lesser first".into()),
    }
}
