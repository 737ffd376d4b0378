//! Arrow's types, grouped by the kind of [`Value`](udftwin_values::Value) that stands for them.

use arrow::datatypes::{DataType, Field, FieldRef, Fields, IntervalUnit};

use crate::scalars::Scalar;

pub(crate) enum Layout {
    Null,
    Scalar(Scalar),
    /// Its items, and their number if that is fixed.
    List(FieldRef, Option<usize>),
    Map {
        key: FieldRef,
        item: FieldRef,
    },
    /// Also an interval of several parts.
    Struct(Fields),
    /// A value is a struct of a variant's position and that variant's value.
    Union(Fields),
    /// A dictionary or runs, which hold the values of this field.
    Encoded(Field),
}

impl Layout {
    pub fn of(field: &Field) -> Result<Self, String> {
        let parts = |parts: &[(&str, DataType)]| {
            Self::Struct(parts.iter().map(|(name, ty)| Field::new(*name, ty.clone(), false)).collect())
        };
        // These have no nulls of their own, so one that may not be null may not hold any.
        let inner = |inner: &Field| inner.clone().with_nullable(inner.is_nullable() && field.is_nullable());
        Ok(match field.data_type() {
            DataType::Null => Self::Null,
            DataType::List(item)
            | DataType::LargeList(item)
            | DataType::ListView(item)
            | DataType::LargeListView(item) => Self::List(item.clone(), None),
            DataType::FixedSizeList(item, size @ 0..) => Self::List(item.clone(), Some(*size as usize)),
            DataType::Map(entries, _)
                if let DataType::Struct(entry) = entries.data_type()
                    && let [key, item] = &entry[..] =>
            {
                Self::Map { key: key.clone(), item: item.clone() }
            }
            DataType::Struct(fields) => Self::Struct(fields.clone()),
            DataType::Interval(IntervalUnit::DayTime) => {
                parts(&[("days", DataType::Int32), ("milliseconds", DataType::Int32)])
            }
            DataType::Interval(IntervalUnit::MonthDayNano) => parts(&[
                ("months", DataType::Int32),
                ("days", DataType::Int32),
                ("nanoseconds", DataType::Int64),
            ]),
            DataType::Union(variants, _) if !variants.is_empty() => {
                Self::Union(variants.iter().map(|(_, variant)| inner(variant)).collect())
            }
            DataType::Dictionary(keys, values) if keys.is_dictionary_key_type() => {
                Self::Encoded(field.clone().with_data_type((**values).clone()))
            }
            DataType::RunEndEncoded(ends, values) if ends.data_type().is_run_ends_type() => {
                Self::Encoded(inner(values))
            }
            other => Self::Scalar(Scalar::of(other).ok_or(format!("Arrow has no values of type {other}"))?),
        })
    }
}
