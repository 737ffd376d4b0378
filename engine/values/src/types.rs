use std::sync::Arc;

use arrow::datatypes::{DataType, Field, Fields, Schema, SchemaRef, TimeUnit};
use serde::{Deserialize, Serialize};

use crate::Value;

/// A Spark SQL type. Nullability and Arrow encoding are no part of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Type {
    Boolean,
    Byte,
    Short,
    Int,
    Long,
    Float,
    Double,
    Decimal { precision: u8, scale: u8 },
    String,
    Binary,
    Date,
    Timestamp,
    TimestampNtz,
    Array(Box<Type>),
    Map(Box<Type>, Box<Type>),
    Struct(Vec<Column>),
}

/// A named argument, or a field of a struct.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Column {
    pub name: String,
    pub ty: Type,
}

/// A UDF's arguments, written as Spark DDL: `s STRING, n INT`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Columns(pub Vec<Column>);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Signature {
    pub args: Columns,
    pub returns: Type,
}

impl Type {
    /// The plain Arrow form, which every path accepts and returns.
    pub fn to_arrow(&self) -> DataType {
        match self {
            Self::Boolean => DataType::Boolean,
            Self::Byte => DataType::Int8,
            Self::Short => DataType::Int16,
            Self::Int => DataType::Int32,
            Self::Long => DataType::Int64,
            Self::Float => DataType::Float32,
            Self::Double => DataType::Float64,
            Self::Decimal { precision, scale } => DataType::Decimal128(*precision, *scale as i8),
            Self::String => DataType::Utf8,
            Self::Binary => DataType::Binary,
            Self::Date => DataType::Date32,
            Self::Timestamp => DataType::Timestamp(TimeUnit::Microsecond, Some("UTC".into())),
            Self::TimestampNtz => DataType::Timestamp(TimeUnit::Microsecond, None),
            Self::Array(item) => DataType::new_list(item.to_arrow(), true),
            Self::Map(key, value) => {
                let entry =
                    [Field::new("key", key.to_arrow(), false), Field::new("value", value.to_arrow(), true)];
                DataType::Map(Arc::new(Field::new_struct("entries", entry.to_vec(), false)), false)
            }
            Self::Struct(fields) => DataType::Struct(arrow_fields(fields)),
        }
    }

    /// The Spark type that an Arrow type encodes, if any.
    pub fn from_arrow(arrow: &DataType) -> Option<Self> {
        Self::with_parts(arrow, &|field| Self::from_arrow(field.data_type()))
    }

    /// `of` gives the type of each part of a container.
    fn with_parts(arrow: &DataType, of: &dyn Fn(&Field) -> Option<Self>) -> Option<Self> {
        use DataType as Arrow;
        Some(match arrow {
            Arrow::Boolean => Self::Boolean,
            Arrow::Int8 => Self::Byte,
            Arrow::Int16 => Self::Short,
            Arrow::Int32 => Self::Int,
            Arrow::Int64 => Self::Long,
            Arrow::Float32 => Self::Float,
            Arrow::Float64 => Self::Double,
            Arrow::Decimal32(precision, scale)
            | Arrow::Decimal64(precision, scale)
            | Arrow::Decimal128(precision, scale) => {
                Self::Decimal { precision: *precision, scale: u8::try_from(*scale).ok()? }
            }
            Arrow::Utf8 | Arrow::LargeUtf8 | Arrow::Utf8View => Self::String,
            Arrow::Binary | Arrow::LargeBinary | Arrow::BinaryView => Self::Binary,
            Arrow::Date32 => Self::Date,
            Arrow::Timestamp(TimeUnit::Microsecond, Some(_)) => Self::Timestamp,
            Arrow::Timestamp(TimeUnit::Microsecond, None) => Self::TimestampNtz,
            Arrow::Dictionary(_, values) => of(&Field::new("", (**values).clone(), true))?,
            Arrow::List(item)
            | Arrow::LargeList(item)
            | Arrow::ListView(item)
            | Arrow::LargeListView(item)
            | Arrow::FixedSizeList(item, _) => Self::Array(of(item)?.into()),
            Arrow::Map(entries, _) => match entries.data_type() {
                Arrow::Struct(entry) if entry.len() == 2 => {
                    Self::Map(of(&entry[0])?.into(), of(&entry[1])?.into())
                }
                _ => return None,
            },
            Arrow::Struct(fields) => {
                let column = |field: &Arc<Field>| Some(Column { name: field.name().clone(), ty: of(field)? });
                Self::Struct(fields.iter().map(column).collect::<Option<_>>()?)
            }
            _ => return None,
        })
    }

    /// The nearest Spark type to any Arrow type, which may not hold all its values. That of bare nulls is a string.
    pub fn nearest(arrow: &DataType) -> Option<Self> {
        use DataType as Arrow;
        let of = |field: &Field| Self::nearest(field.data_type());
        Some(match arrow {
            Arrow::Null => Self::String,
            Arrow::UInt8 => Self::Short,
            Arrow::UInt16 => Self::Int,
            Arrow::UInt32 | Arrow::UInt64 => Self::Long,
            Arrow::Float16 => Self::Float,
            Arrow::FixedSizeBinary(_) => Self::Binary,
            Arrow::Date64 => Self::Date,
            Arrow::Timestamp(_, Some(_)) => Self::Timestamp,
            Arrow::Timestamp(_, None) => Self::TimestampNtz,
            other => return Self::with_parts(other, &of),
        })
    }

    /// The types directly inside this one, in Arrow's order.
    pub fn children(&self) -> Vec<&Self> {
        match self {
            Self::Array(item) => vec![item],
            Self::Map(key, value) => vec![key, value],
            Self::Struct(fields) => fields.iter().map(|field| &field.ty).collect(),
            _ => Vec::new(),
        }
    }

    /// This type and all those inside it, each parent before its children.
    pub fn preorder(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.children().into_iter().flat_map(Self::preorder)).collect()
    }

    /// Whether a row function returns a value of this type, rather than building it in a writer.
    pub fn is_fixed_width(&self) -> bool {
        !matches!(self, Self::String | Self::Binary | Self::Array(_) | Self::Map(..) | Self::Struct(_))
    }

    pub fn holds_floats(&self) -> bool {
        self.preorder().iter().any(|ty| matches!(ty, Self::Float | Self::Double))
    }

    /// `number` as a [`Value::Int`], if it is within this type's bounds.
    pub fn integer(&self, number: i128) -> Option<Value> {
        let (min, max) = self.integer_bounds()?;
        (min..=max).contains(&number).then_some(Value::Int(number))
    }

    /// The least and greatest value of a type that is held in [`Value::Int`](crate::Value::Int).
    pub fn integer_bounds(&self) -> Option<(i128, i128)> {
        let bits = match self {
            Self::Byte => 8,
            Self::Short => 16,
            Self::Int | Self::Date => 32,
            Self::Long | Self::Timestamp | Self::TimestampNtz => 64,
            Self::Decimal { precision, .. } => {
                let max = 10_i128.pow((*precision).into()) - 1;
                return Some((-max, max));
            }
            _ => return None,
        };
        Some((-(1 << (bits - 1)), (1 << (bits - 1)) - 1))
    }
}

fn arrow_fields(columns: &[Column]) -> Fields {
    columns.iter().map(|column| Field::new(&column.name, column.ty.to_arrow(), true)).collect()
}

impl Columns {
    pub fn types(&self) -> impl ExactSizeIterator<Item = &Type> {
        self.0.iter().map(|column| &column.ty)
    }

    /// The names as variables of generated source. One that is not plain, or is among the space-separated
    /// `reserved` words, is replaced.
    pub fn identifiers(&self, reserved: &str) -> Vec<String> {
        let identifier = |(position, column): (usize, &Column)| {
            let name = column.name.to_ascii_lowercase();
            let plain = name.starts_with(|c: char| c.is_ascii_lowercase())
                && !name.ends_with('_')
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            if plain && !reserved.split(' ').any(|word| word == name) {
                name
            } else {
                format!("arg{position}_")
            }
        };
        self.0.iter().enumerate().map(identifier).collect()
    }

    pub fn schema(&self) -> SchemaRef {
        Arc::new(Schema::new(arrow_fields(&self.0)))
    }
}

impl Signature {
    /// Whether both take and return the same types, whatever they call their arguments.
    pub fn has_types_of(&self, other: &Self) -> bool {
        self.args.types().eq(other.args.types()) && self.returns == other.returns
    }
}
