//! Arrow's scalar types. Each is drawn as a Spark type that holds it, within its own limits.

use std::rc::Rc;

use arrow::datatypes::{ArrowPrimitiveType, DataType, Float16Type, IntervalUnit, TimeUnit};
use proptest::strategy::{BoxedStrategy, Strategy};
use rand::RngExt;
use udftwin_generate::{Bound, Constraint, Domain, Recipe, RecipeError, Rng, Sampler, random_value};
use udftwin_values::shrink::{simpler_values, weight};
use udftwin_values::{Column, Columns, Type, Value, show_cell};

use crate::trees::{descending, one_of, towards};

pub(crate) type Half = <Float16Type as ArrowPrimitiveType>::Native;

/// The most digits that a `Value::Int` holds.
const MAX_DIGITS: u8 = 38;
const MICROS_PER_SECOND: i128 = 1_000_000;
const SECONDS_PER_DAY: i128 = 86_400;
/// One value in this many is at or next to a limit.
const EDGE_ONE_IN: u32 = 8;

pub(crate) struct Scalar {
    pub arrow: DataType,
    pub ty: Type,
    /// Of a type that is held in a `Value::Int`.
    pub bounds: Option<(i128, i128)>,
}

impl Scalar {
    pub fn of(arrow: &DataType) -> Option<Self> {
        use DataType::*;
        let up_to =
            |max: i128| (Type::Decimal { precision: max.ilog10() as u8 + 1, scale: 0 }, Some((0, max)));
        let (ty, bounds) = match arrow {
            UInt8 | UInt16 | UInt32 | UInt64 => up_to((1 << (8 * arrow.primitive_width()?)) - 1),
            Time32(unit @ (TimeUnit::Second | TimeUnit::Millisecond))
            | Time64(unit @ (TimeUnit::Microsecond | TimeUnit::Nanosecond)) => {
                up_to(SECONDS_PER_DAY * per_second(unit) - 1)
            }
            Decimal32(precision, scale)
            | Decimal64(precision, scale)
            | Decimal128(precision, scale)
            | Decimal256(precision, scale) => {
                let precision = MAX_DIGITS.min(*precision);
                let scale = u8::try_from(*scale).ok().filter(|scale| *scale <= precision).unwrap_or(0);
                ((precision > 0).then_some(Type::Decimal { precision, scale })?, None)
            }
            Float16 => (Type::Float, None),
            Date64 => (Type::Date, None),
            Interval(IntervalUnit::YearMonth) => (Type::Int, None),
            FixedSizeBinary(0..) => (Type::Binary, None),
            Duration(_) | Timestamp(TimeUnit::Second | TimeUnit::Millisecond | TimeUnit::Nanosecond, _) => {
                (Type::Long, None)
            }
            _ if arrow.is_nested() || matches!(arrow, Dictionary(..)) => return None,
            _ => (Type::from_arrow(arrow)?, None),
        };
        Some(Self { arrow: arrow.clone(), bounds: bounds.or(ty.integer_bounds()), ty })
    }

    /// What an end of a `range`, or one of the `values`, stands for.
    pub fn value(&self, bound: &Bound) -> Result<Value, String> {
        let value = match (&self.arrow, bound) {
            (DataType::Timestamp(unit, zone), Bound::Cell(cell)) => {
                match bound.value(if zone.is_some() { &Type::Timestamp } else { &Type::TimestampNtz })? {
                    Value::Int(micros) if micros * per_second(unit) % MICROS_PER_SECOND == 0 => {
                        Value::Int(micros * per_second(unit) / MICROS_PER_SECOND)
                    }
                    _ => return Err(format!("{cell} is finer than {}", self.arrow)),
                }
            }
            _ => bound.value(&self.ty)?,
        };
        match (&value, self.bounds) {
            (Value::Int(number), Some((min, max))) if !(min..=max).contains(number) => {
                Err(format!("{} does not fit {}", show_cell(&value, &self.ty), self.arrow))
            }
            _ => Ok(value),
        }
    }

    /// Takes the keys that it uses out of the recipe.
    pub fn strategy(&self, rest: &mut Recipe) -> Result<BoxedStrategy<Value>, String> {
        let (pattern, mut length) = (rest.pattern.take(), rest.length.take());
        if let DataType::FixedSizeBinary(size) = self.arrow {
            length = Some(fixed_length(length, size as usize)?);
        }
        let ends = match rest.range.take() {
            Some([min, max]) => Some([self.value(&min)?, self.value(&max)?]),
            None => None,
        };
        let is_wild = pattern.is_none() && ends.is_none();
        let ends = ends.or(self.bounds.map(|(min, max)| [min, max].map(Value::Int)));
        let range =
            ends.as_ref().map(|ends| ends.each_ref().map(|end| Bound::Cell(show_cell(end, &self.ty))));
        let source = Source::new(&self.ty, Recipe { pattern, range, length, ..Recipe::default() }, is_wild);
        let source = Rc::new(source.map_err(|error| error.problem)?);

        let values = match &ends {
            Some([Value::Int(min), Value::Int(max)]) => source.clone().integers(0.clamp(*min, *max)),
            _ => source.clone().values(),
        };
        Ok(match self.arrow {
            DataType::Float16 => {
                let rounded = |value: Value| Value::float(half_of(&value).to_f32());
                let is_inside = move |value: &Value| source.domain.contains_value(0, value);
                values.prop_map(rounded).prop_filter("no Float16 came up in the `range`", is_inside).boxed()
            }
            // Those too wide for a `Value::Int` are drawn as their digits.
            DataType::Decimal256(precision, _) if is_wild && precision > MAX_DIGITS => {
                let pattern =
                    Some(format!("-?[1-9][0-9]{{{MAX_DIGITS},{0}}}|-?9{{{precision}}}", precision - 1));
                let digits = Source::new(&Type::String, Recipe { pattern, ..Recipe::default() }, false);
                one_of(vec![(3.0, values), (1.0, Rc::new(digits.map_err(|error| error.problem)?).values())])
            }
            _ => values,
        })
    }
}

pub(crate) fn half_of(value: &Value) -> Half {
    Half::from_f64(value.as_f64().unwrap_or_default())
}

pub(crate) fn fixed_length(asked: Option<[usize; 2]>, size: usize) -> Result<[usize; 2], String> {
    match asked {
        Some(length) if length != [size; 2] => Err(format!("its `length` is fixed at {size}")),
        _ => Ok([size; 2]),
    }
}

fn per_second(unit: &TimeUnit) -> i128 {
    match unit {
        TimeUnit::Second => 1,
        TimeUnit::Millisecond => 1000,
        TimeUnit::Microsecond => MICROS_PER_SECOND,
        TimeUnit::Nanosecond => 1000 * MICROS_PER_SECOND,
    }
}

/// Values of one Spark type that keep to a recipe's limits, as they are drawn and as they shrink.
struct Source {
    ty: Type,
    domain: Domain,
    edges: Vec<Value>,
    /// `None` for wild values.
    sampler: Option<Sampler>,
}

impl Source {
    fn new(ty: &Type, recipe: Recipe, is_wild: bool) -> Result<Self, RecipeError> {
        let column = Columns(vec![Column { name: String::new(), ty: ty.clone() }]);
        let Recipe { pattern, range, length, .. } = recipe.clone();
        let constraint =
            Constraint { pattern, range, length, nullable: Some(false), ..Constraint::default() };
        let domain = Domain::new(&column, &[(String::new(), constraint)].into())?;
        let sampler =
            (!is_wild).then(|| Sampler::new(&column, &[(String::new(), recipe)].into())).transpose()?;
        let sampler = sampler.map(|sampler| sampler.within(&domain));
        Ok(Self { ty: ty.clone(), edges: domain.edges(0), domain, sampler })
    }

    fn draw(&self, rng: &mut Rng) -> Value {
        match &self.sampler {
            _ if !self.edges.is_empty() && rng.random_ratio(1, EDGE_ONE_IN) => {
                self.edges[rng.random_range(0..self.edges.len())].clone()
            }
            Some(sampler) => sampler.value(0, rng),
            None => self.domain.repair_value(0, random_value(&self.ty, rng), rng),
        }
    }

    fn simpler(&self, value: &Value) -> Vec<Value> {
        let weigh = |value: &Value| weight(std::slice::from_ref(value));
        let lighter_edges = self.edges.iter().filter(|edge| weigh(edge) < weigh(value)).cloned();
        let simpler = lighter_edges.chain(simpler_values(value, &self.ty));
        simpler.filter(|value| self.domain.contains_value(0, value)).collect()
    }

    fn values(self: Rc<Self>) -> BoxedStrategy<Value> {
        let source = self.clone();
        descending(move |rng| source.draw(rng), move |value| self.simpler(value))
    }

    /// Bisection finds the very number at which a test starts to fail, and not just a round one.
    fn integers(self: Rc<Self>, origin: i128) -> BoxedStrategy<Value> {
        let draw = move |rng: &mut Rng| if let Value::Int(number) = self.draw(rng) { number } else { origin };
        towards(origin, draw).prop_map(Value::Int).boxed()
    }
}
