//! The inputs that a verdict speaks for, as the `[domain]` table of `udf.toml` declares them.

mod examples;
mod repair;
mod rule;
mod show;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use udftwin_values::{Columns, Row, Value};

use self::rule::Rule;
use crate::recipe::{Bound, per_column};
use crate::{RecipeError, Recipes, Rng};

/// What a constraint leaves out is free.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Constraint {
    /// A regex that the whole of a string or a binary matches.
    pub pattern: Option<String>,
    /// The least and greatest value of a number, date or timestamp. NaN is in no range.
    pub range: Option<[Bound; 2]>,
    /// The least and greatest size of an array or a map, the characters of a string or the bytes of a binary.
    pub length: Option<[usize; 2]>,
    /// An array's elements, or a map's values.
    pub items: Option<Box<Constraint>>,
    pub keys: Option<Box<Constraint>>,
    pub fields: Option<Constraints>,
    /// The only cells there are, in place of all the above.
    pub values: Option<Vec<Bound>>,
    /// True unless it says otherwise.
    pub nullable: Option<bool>,
}

/// By the name of an argument or a field.
pub type Constraints = BTreeMap<String, Constraint>;

/// A set of rows, never empty. It prints as one line, and different sets print differently.
#[derive(Clone)]
pub struct Domain {
    args: Columns,
    rules: Arc<[Rule]>,
}

impl Domain {
    pub fn new(args: &Columns, constraints: &Constraints) -> Result<Self, RecipeError> {
        Ok(Self { args: args.clone(), rules: per_column("domain", args, constraints, Rule::new)?.into() })
    }

    pub fn everything(args: &Columns) -> Self {
        Self { args: args.clone(), rules: args.types().map(Rule::free).collect() }
    }

    pub fn is_everything(&self) -> bool {
        self.rules.iter().all(Rule::is_free)
    }

    pub fn contains(&self, row: &[Value]) -> bool {
        row.len() == self.rules.len() && self.rules.iter().zip(row).all(|(rule, value)| rule.contains(value))
    }

    pub fn contains_value(&self, column: usize, value: &Value) -> bool {
        self.rules[column].contains(value)
    }

    /// A row inside. Values that are inside stay as they are, and take nothing from `rng`.
    pub fn repair(&self, row: Row, rng: &mut Rng) -> Row {
        row.into_iter().enumerate().map(|(column, value)| self.repair_value(column, value, rng)).collect()
    }

    pub fn repair_value(&self, column: usize, value: Value, rng: &mut Rng) -> Value {
        self.rules[column].repair(value, rng)
    }

    /// The values at and just inside a column's limits.
    pub fn edges(&self, column: usize) -> Vec<Value> {
        self.rules[column].edges()
    }

    /// Recipes that draw inside, for the columns where the default one would not.
    pub fn recipes(&self) -> Recipes {
        examples::recipes(&self.args.0, &self.rules)
    }
}
