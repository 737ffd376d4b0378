//! Realistic values, as the `[bench]` tables of `udf.toml` describe them.

use std::collections::{BTreeMap, HashSet};

use rand::RngExt;
use serde::{Deserialize, Serialize};
use udftwin_values::{Columns, Row, Type, Value, parse_cell};

use crate::Rng;

/// The longest run of a `*` or `+`.
const MAX_REPEAT: u32 = 12;
const MAX_LENGTH: usize = 1 << 20;
pub(crate) const WORDS: &str = "[A-Z]?[a-z]{2,9}( [a-z]{2,9}){0,3}";

/// What a recipe leaves out takes an everyday value of the type.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// A regex, for a string or a binary.
    pub pattern: Option<String>,
    /// The least and greatest value of a number, date or timestamp.
    pub range: Option<[Bound; 2]>,
    /// The least and greatest size of an array or a map.
    pub length: Option<[usize; 2]>,
    /// An array's elements, or a map's values.
    pub items: Option<Box<Recipe>>,
    pub keys: Option<Box<Recipe>>,
    pub fields: Option<Recipes>,
    /// The share of values that are null.
    pub nulls: Option<f64>,
    /// Recipes to choose among by their `weight`, in place of all the above but `nulls`.
    pub mix: Option<Vec<Recipe>>,
    pub weight: Option<u32>,
}

/// By the name of an argument or a field.
pub type Recipes = BTreeMap<String, Recipe>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a number, or a cell in quotes such as \"2024-12-31\"")]
pub enum Bound {
    Integer(i64),
    Float(f64),
    Cell(String),
}

#[derive(Debug, thiserror::Error)]
#[error("in [bench.{column}]: {problem}")]
pub struct RecipeError {
    pub column: String,
    problem: String,
}

/// Draws rows by their recipes.
pub struct Sampler(Vec<Source>);

struct Source {
    nulls: f64,
    shape: Shape,
}

enum Shape {
    Booleans,
    Integers(i128, i128),
    Floats(f64, f64, fn(f64) -> Value),
    Pattern(rand_regex::Regex, fn(String) -> Value),
    List([usize; 2], Box<Source>),
    Map([usize; 2], Box<[Source; 2]>),
    Struct(Sampler),
    /// Each source with the sum of the weights up to it.
    Mix(Vec<(u64, Source)>),
}

impl Sampler {
    pub fn new(args: &Columns, recipes: &Recipes) -> Result<Self, RecipeError> {
        let error = |column: &String, problem| RecipeError { column: column.clone(), problem };
        if let Some(unknown) = recipes.keys().find(|name| args.0.iter().all(|column| column.name != **name)) {
            return Err(error(
                unknown,
                format!("there is no such column in ({args}); rename or remove the table"),
            ));
        }
        let source = |column: &udftwin_values::Column| {
            Source::new(&column.ty, recipes.get(&column.name).unwrap_or(&Recipe::default()))
                .map_err(|problem| error(&column.name, problem))
        };
        args.0.iter().map(source).collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn value(&self, column: usize, rng: &mut Rng) -> Value {
        self.0[column].sample(rng)
    }

    pub fn row(&self, rng: &mut Rng) -> Row {
        self.0.iter().map(|source| source.sample(rng)).collect()
    }
}

impl Source {
    fn new(ty: &Type, recipe: &Recipe) -> Result<Self, String> {
        let nulls = recipe.nulls.unwrap_or(0.0);
        if !(0.0..=1.0).contains(&nulls) {
            return Err("`nulls` must be from 0 to 1".into());
        }
        // Each key is taken as it is used, so what is left does not apply to this type.
        let mut rest = Recipe { nulls: None, weight: None, ..recipe.clone() };
        let inner = |ty: &Type, recipe: Option<Box<Recipe>>| Self::new(ty, &recipe.unwrap_or_default());
        let shape = match (rest.mix.take(), ty) {
            (Some(mix), _) => mixed(ty, &mix)?,
            (_, Type::Boolean) => Shape::Booleans,
            (_, Type::String) => Shape::Pattern(pattern(rest.pattern.take())?, Value::Text),
            (_, Type::Binary) => {
                Shape::Pattern(pattern(rest.pattern.take())?, |text| Value::Bytes(text.into()))
            }
            (_, Type::Array(item)) => {
                Shape::List(length(rest.length.take())?, inner(item, rest.items.take())?.into())
            }
            (_, Type::Map(key, value)) => {
                let sources = [inner(key, rest.keys.take())?, inner(value, rest.items.take())?];
                Shape::Map(length(rest.length.take())?, sources.into())
            }
            (_, Type::Struct(fields)) => {
                let sampler = Sampler::new(&Columns(fields.clone()), &rest.fields.take().unwrap_or_default());
                Shape::Struct(
                    sampler.map_err(|error| format!("in the field `{}`: {}", error.column, error.problem))?,
                )
            }
            _ => range(ty, rest.range.take())?,
        };
        if rest != Recipe::default() {
            return Err(format!("one of its keys does not apply to {ty}, or stands beside `mix`"));
        }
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
pub(crate) fn valid_map(entries: impl IntoIterator<Item = (Value, Value)>) -> Value {
    let mut seen = HashSet::from([Value::Null]);
    let mut is_new = |key: &Value| {
        seen.insert(if key.as_f64() == Some(0.0) { Value::Int(0) } else { key.clone().normalized() })
    };
    Value::Map(entries.into_iter().filter(|(key, _)| is_new(key)).collect())
}

fn mixed(ty: &Type, mix: &[Recipe]) -> Result<Shape, String> {
    let mut total = 0;
    let weighted = |recipe: &Recipe| {
        total += u64::from(recipe.weight.unwrap_or(1));
        Ok((total, Source::new(ty, recipe)?))
    };
    let sources = mix.iter().map(weighted).collect::<Result<_, String>>()?;
    if total == 0 { Err("`mix` needs a recipe with some weight".into()) } else { Ok(Shape::Mix(sources)) }
}

fn pattern(pattern: Option<String>) -> Result<rand_regex::Regex, String> {
    let pattern = pattern.as_deref().unwrap_or(WORDS);
    // As in Java, `\d` and `\w` mean ASCII, unless the pattern cannot be read that way.
    let regex = rand_regex::Regex::compile(&format!("(?-u){pattern}"), MAX_REPEAT)
        .or_else(|_| rand_regex::Regex::compile(pattern, MAX_REPEAT))
        .map_err(|error| format!("`pattern` cannot make strings: {error}"))?;
    if !regex.is_utf8() || regex.capacity() > 16 * MAX_LENGTH {
        return Err("`pattern` must make UTF-8 of at most 16 MiB".into());
    }
    Ok(regex)
}

fn length(length: Option<[usize; 2]>) -> Result<[usize; 2], String> {
    let [min, max] = length.unwrap_or([1, 6]);
    if min <= max && max <= MAX_LENGTH {
        Ok([min, max])
    } else {
        Err(format!("`length` must rise, to at most {MAX_LENGTH}"))
    }
}

fn range(ty: &Type, range: Option<[Bound; 2]>) -> Result<Shape, String> {
    let cells = match (range, ty) {
        (Some(bounds), _) => bounds.map(|bound| match bound {
            Bound::Integer(number) => number.to_string(),
            Bound::Float(number) => number.to_string(),
            Bound::Cell(text) => text,
        }),
        (None, Type::Date) => ["1990-01-01", "2030-12-31"].map(String::from),
        (None, Type::Timestamp) => ["1990-01-01T00:00:00Z", "2030-12-31T00:00:00Z"].map(String::from),
        (None, Type::TimestampNtz) => ["1990-01-01T00:00:00", "2030-12-31T00:00:00"].map(String::from),
        (None, Type::Decimal { precision, scale }) => {
            return Ok(Shape::Integers(0, 10_i128.pow((*precision).min(scale + 3).into()) - 1));
        }
        (None, _) => ["0", "100"].map(String::from),
    };
    let [min, max] = cells.map(|cell| parse_cell(&cell, ty).map_err(|error| format!("in `range`: {error}")));
    let (min, max) = (min?, max?);
    let float: fn(f64) -> Value = if *ty == Type::Float { |x| Value::float(x as f32) } else { Value::double };
    match (&min, &max, min.as_f64().zip(max.as_f64())) {
        (Value::Int(min), Value::Int(max), _) if min <= max => Ok(Shape::Integers(*min, *max)),
        (_, _, Some((min, max))) if min <= max && min.is_finite() && max.is_finite() => {
            Ok(Shape::Floats(min, max, float))
        }
        _ => Err("`range` must be two finite values, the lesser first".into()),
    }
}
