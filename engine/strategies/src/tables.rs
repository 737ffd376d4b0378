//! Tables: how many rows they have, and how those are split.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use arrow::array::{RecordBatch, RecordBatchOptions, make_array};
use arrow::datatypes::{Field, SchemaRef};
use proptest::strategy::{BoxedStrategy, Strategy};
use rand::RngExt;
use udftwin_generate::{Recipe, Recipes};
use udftwin_values::Value;

use crate::IntoValue;
use crate::arrays::array;
use crate::fields::{Generator, Planner};
use crate::trees::{sequences, towards};

/// Rows and cuts have places on a line this long, so that dropping a row moves no other to another partition.
const WHOLE: i128 = 1 << 32;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "`{path}` is no field, or lies inside one that has its values from elsewhere; there are {known:?}"
    )]
    Path { path: String, known: Vec<String> },
    #[error("in the field `{path}`: {problem}")]
    Field { path: String, problem: String },
    #[error("in the custom rows: {0}")]
    Rows(String),
    #[error("the range of rows or of partitions is empty, or allows no partition")]
    Sizes,
}

impl Error {
    pub(crate) fn at(path: &str) -> impl Fn(String) -> Self {
        move |problem| Self::Field { path: path.into(), problem }
    }
}

#[derive(Clone)]
pub struct Table {
    /// All the rows.
    pub batch: RecordBatch,
    /// Slices of `batch`, in order. They are uneven, and some are empty.
    pub partitions: Vec<RecordBatch>,
}

/// Proptest prints this for a failure, so it has each value once, and no schema.
impl fmt::Debug for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let sizes: Vec<_> = self.partitions.iter().map(RecordBatch::num_rows).collect();
        write!(out, "a table with partitions of {sizes:?} rows")?;
        let mut columns = self.batch.schema_ref().fields().iter().zip(self.batch.columns());
        columns.try_for_each(|(field, column)| write!(out, "\n{}: {column:?}", field.name()))
    }
}

/// Builds a strategy for tables of a schema.
///
/// A path is a column's name, followed by `.NAME` for a struct's field or a union's variant, `.items` for a
/// list's elements or a map's values, and `.keys` for a map's keys.
pub struct Tables {
    schema: SchemaRef,
    rows: RangeInclusive<usize>,
    partitions: RangeInclusive<usize>,
    generators: BTreeMap<String, Generator>,
    custom_rows: Option<BoxedStrategy<Value>>,
}

impl Tables {
    /// Up to 32 rows of any values, in 1 to 4 partitions.
    pub fn of(schema: impl Into<SchemaRef>) -> Self {
        Self {
            schema: schema.into(),
            rows: 0..=32,
            partitions: 1..=4,
            generators: BTreeMap::new(),
            custom_rows: None,
        }
    }

    pub fn rows(self, rows: RangeInclusive<usize>) -> Self {
        Self { rows, ..self }
    }

    pub fn partitions(self, partitions: RangeInclusive<usize>) -> Self {
        Self { partitions, ..self }
    }

    pub fn recipe(mut self, path: &str, recipe: Recipe) -> Self {
        self.generators.insert(path.into(), Generator::Recipe(recipe.into()));
        self
    }

    /// Recipes by their paths, such as a `[bench]` table of `udf.toml`.
    pub fn recipes(self, recipes: Recipes) -> Self {
        recipes.into_iter().fold(self, |tables, (path, recipe)| tables.recipe(&path, recipe))
    }

    pub fn custom(mut self, path: &str, values: impl Strategy<Value: IntoValue> + 'static) -> Self {
        self.generators
            .insert(path.into(), Generator::Custom(values.prop_map(IntoValue::into_value).boxed()));
        self
    }

    /// Whole rows, for columns that depend on each other.
    pub fn custom_rows(self, rows: impl Strategy<Value: IntoValue> + 'static) -> Self {
        Self { custom_rows: Some(rows.prop_map(IntoValue::into_value).boxed()), ..self }
    }

    /// Checks a sample of each field's values against its type. If a later one does not fit, the strategy
    /// panics with the same message.
    pub fn build(self) -> Result<BoxedStrategy<Table>, Error> {
        if self.rows.is_empty() || self.partitions.is_empty() || *self.partitions.end() == 0 {
            return Err(Error::Sizes);
        }
        let rows = Planner::rows(self.schema.fields(), &self.generators, self.custom_rows)?;
        // A cut at an end, or at the same place as another, leaves a partition empty.
        let cut = towards(0, |rng| {
            if rng.random_ratio(1, 4) {
                WHOLE * rng.random_range(0..=2) / 2
            } else {
                rng.random_range(0..=WHOLE)
            }
        });
        let cuts = sequences(cut, self.partitions.start().saturating_sub(1)..=self.partitions.end() - 1);
        let table = move |(mut rows, cuts): (Vec<(i128, Value)>, Vec<i128>)| {
            rows.sort_by_key(|(place, _)| *place);
            let (places, rows): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
            let batch = batch(&self.schema, &rows).unwrap_or_else(|problem| panic!("{problem}"));
            Table { partitions: split(&batch, &places, cuts), batch }
        };
        let placed_rows = ((0..WHOLE).no_shrink(), rows).boxed();
        Ok((sequences(placed_rows, self.rows), cuts).prop_map(table).boxed())
    }
}

fn batch(schema: &SchemaRef, rows: &[Value]) -> Result<RecordBatch, String> {
    let whole =
        array(&Field::new_struct("", schema.fields().clone(), false), &rows.iter().collect::<Vec<_>>())?;
    let columns = whole.child_data().iter().cloned().map(make_array).collect();
    let options = RecordBatchOptions::new().with_row_count(Some(rows.len()));
    RecordBatch::try_new_with_options(schema.clone(), columns, &options).map_err(|error| error.to_string())
}

fn split(batch: &RecordBatch, places: &[i128], mut cuts: Vec<i128>) -> Vec<RecordBatch> {
    cuts.extend([0, WHOLE]);
    cuts.sort_unstable();
    let row = |cut: i128| places.partition_point(|place| *place < cut);
    cuts.windows(2).map(|ends| batch.slice(row(ends[0]), row(ends[1]) - row(ends[0]))).collect()
}
