//! The strategy of a field: a custom one, or one put together from its recipe and those of the fields inside it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use arrow::datatypes::{Field, Fields};
use proptest::strategy::{BoxedStrategy, Just, Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use udftwin_generate::{Bound, Pool, Recipe, Recipes, valid_map};
use udftwin_values::{Type, Value};

use crate::arrays::array;
use crate::layout::Layout;
use crate::scalars::fixed_length;
use crate::tables::Error;
use crate::trees::{one_of, sequences, towards};

const DEFAULT_NULLS: f64 = 1.0 / 16.0;
/// Of a list or a map. It is short, since the sizes of nested ones multiply.
const DEFAULT_LENGTH: [usize; 2] = [0, 4];
/// How many values of a strategy are checked against its field before any test runs.
const CHECKED_VALUES: usize = 32;

type Values = BoxedStrategy<Value>;

pub(crate) enum Generator {
    Recipe(Box<Recipe>),
    Custom(Values),
}

/// Walks a schema, and notes the paths that it passes.
pub(crate) struct Planner<'a> {
    generators: &'a BTreeMap<String, Generator>,
    paths: BTreeSet<String>,
}

impl<'a> Planner<'a> {
    /// Rows of these columns, from `custom` if there is one.
    pub fn rows(
        columns: &Fields,
        generators: &'a BTreeMap<String, Generator>,
        custom: Option<Values>,
    ) -> Result<Values, Error> {
        let mut planner = Self { generators, paths: BTreeSet::new() };
        let rows = match custom {
            Some(rows) => {
                checked(rows, &Field::new_struct("", columns.clone(), false)).map_err(Error::Rows)?
            }
            None => planner.each("", columns, Recipes::new())?.prop_map(Value::Struct).boxed(),
        };
        match generators.keys().find(|path| !planner.paths.contains(*path)) {
            Some(path) => Err(Error::Path { path: path.clone(), known: planner.paths.into_iter().collect() }),
            None => Ok(rows),
        }
    }

    /// `recipe` comes from the one around it, and gives way to a generator for this very path.
    fn field(&mut self, path: &str, field: &Field, recipe: Option<Recipe>) -> Result<Values, Error> {
        self.paths.insert(path.into());
        let values = match self.generators.get(path) {
            Some(Generator::Custom(values)) => values.clone(),
            Some(Generator::Recipe(recipe)) => self.by_recipe(path, field, Some((**recipe).clone()))?,
            None => self.by_recipe(path, field, recipe)?,
        };
        checked(values, field).map_err(Error::at(path))
    }

    fn each(&mut self, path: &str, fields: &Fields, recipes: Recipes) -> Result<Vec<Values>, Error> {
        if let Some(unknown) = recipes.keys().find(|name| fields.find(name).is_none()) {
            return Err(Error::at(path)(format!("there is no field `{unknown}`")));
        }
        let inner = |name: &String| if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
        fields
            .iter()
            .map(|field| self.field(&inner(field.name()), field, recipes.get(field.name()).cloned()))
            .collect()
    }

    fn by_recipe(&mut self, path: &str, field: &Field, recipe: Option<Recipe>) -> Result<Values, Error> {
        let layout = match Layout::of(field).map_err(Error::at(path))? {
            Layout::Encoded(values) => return self.by_recipe(path, &values, recipe),
            layout => layout,
        };
        let has_nulls = field.is_nullable() && !matches!(layout, Layout::Union(_));
        let default = Recipe { nulls: has_nulls.then_some(DEFAULT_NULLS), ..Recipe::default() };
        // Each key is taken as it is used, so what is left does not apply to this type.
        let mut rest = Recipe { weight: None, ..recipe.unwrap_or(default) };
        rest.check().map_err(Error::at(path))?;
        let (nulls, cardinality, skew) =
            (rest.nulls.take().unwrap_or(0.0), rest.cardinality.take(), rest.skew.take());
        if nulls > 0.0 && !has_nulls {
            return Err(Error::at(path)("it has `nulls`, but cannot be null".into()));
        }
        let mut values = if let Some(mix) = rest.mix.take() {
            let weighted = |recipe: Recipe| {
                Ok((recipe.weight.unwrap_or(1).into(), self.by_recipe(path, field, Some(recipe))?))
            };
            one_of(mix.into_iter().map(weighted).collect::<Result<_, Error>>()?)
        } else if let Some(cells) = rest.values.take() {
            listed(&cells, field, &layout)
                .and_then(|values| Pool::new(values, skew))
                .map(pooled)
                .map_err(Error::at(path))?
        } else {
            self.by_layout(path, layout, &mut rest)?
        };
        if rest != Recipe::default() {
            let problem = format!(
                "one of its keys does not apply to {}, or stands beside `mix` or `values`",
                field.data_type()
            );
            return Err(Error::at(path)(problem));
        }
        if let Some(count) = cardinality {
            let runner = &mut TestRunner::deterministic();
            let draw = || values.new_tree(runner).map_or(Value::Null, |tree| tree.current());
            values = pooled(Pool::drawn(count, skew, draw).map_err(Error::at(path))?);
        }
        Ok(if nulls > 0.0 {
            one_of(vec![(1.0 - nulls, values), (nulls, Just(Value::Null).boxed())])
        } else {
            values
        })
    }

    fn by_layout(&mut self, path: &str, layout: Layout, rest: &mut Recipe) -> Result<Values, Error> {
        let mut inner = |name: &str, field: &Field, recipe: Option<Box<Recipe>>| {
            self.field(&format!("{path}.{name}"), field, recipe.map(|recipe| *recipe))
        };
        Ok(match layout {
            Layout::Null => Just(Value::Null).boxed(),
            Layout::Scalar(scalar) => scalar.strategy(rest).map_err(Error::at(path))?,
            Layout::List(item, size) => {
                let [min, max] = match size {
                    Some(size) => fixed_length(rest.length.take(), size).map_err(Error::at(path))?,
                    None => rest.length.take().unwrap_or(DEFAULT_LENGTH),
                };
                sequences(inner("items", &item, rest.items.take())?, min..=max).prop_map(Value::List).boxed()
            }
            Layout::Map { key, item } => {
                let [min, max] = rest.length.take().unwrap_or(DEFAULT_LENGTH);
                let entry =
                    (inner("keys", &key, rest.keys.take())?, inner("items", &item, rest.items.take())?);
                let is_long_enough =
                    move |map: &Value| matches!(map, Value::Map(entries) if entries.len() >= min);
                let maps = sequences(entry.boxed(), min..=max).prop_map(valid_map);
                maps.prop_filter("too few different keys came up for the `length`", is_long_enough).boxed()
            }
            Layout::Struct(fields) => self
                .each(path, &fields, rest.fields.take().unwrap_or_default())?
                .prop_map(Value::Struct)
                .boxed(),
            Layout::Union(variants) => {
                let tagged = |(values, position): (Values, i128)| {
                    (
                        1.0,
                        values
                            .prop_map(move |value| Value::Struct(vec![Value::Int(position), value]))
                            .boxed(),
                    )
                };
                let variants = self.each(path, &variants, rest.fields.take().unwrap_or_default())?;
                one_of(variants.into_iter().zip(0..).map(tagged).collect())
            }
            Layout::Encoded(_) => unreachable!("by_recipe looks through an encoding"),
        })
    }
}

fn listed(cells: &[Bound], field: &Field, layout: &Layout) -> Result<Vec<Value>, String> {
    let value = |cell: &Bound| match (layout, Type::from_arrow(field.data_type())) {
        (Layout::Scalar(scalar), _) => scalar.value(cell),
        (_, Some(ty)) => cell.value(&ty),
        _ => Err(format!("there are no cells of {}; use a custom strategy", field.data_type())),
    };
    cells.iter().map(value).collect::<Result<_, _>>().map_err(|problem| format!("in `values`: {problem}"))
}

/// They shrink towards the first of the pool, so their number never grows.
fn pooled(pool: Pool) -> Values {
    let pool = Rc::new(pool);
    let source = pool.clone();
    towards(0, move |rng| source.draw(rng) as i128)
        .prop_map(move |at| pool.values()[at as usize].clone())
        .boxed()
}

fn checked(values: Values, field: &Field) -> Result<Values, String> {
    let runner = &mut TestRunner::deterministic();
    for _ in 0..CHECKED_VALUES {
        array(field, &[&values.new_tree(runner).map_err(|reason| reason.to_string())?.current()])?;
    }
    Ok(values)
}
