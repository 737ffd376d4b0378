use std::collections::HashSet;

/// One cell, read beside its [`Type`](crate::Type). `==` compares representations exactly; the
/// equality of verdicts is [`compare`](crate::compare).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Value {
    Null,
    Bool(bool),
    /// An integer, a decimal's unscaled value, a date's days or a timestamp's microseconds.
    Int(i128),
    /// The bits, so that the sign of a zero and the payload of a NaN survive.
    Float(u32),
    Double(u64),
    Text(String),
    Bytes(Vec<u8>),
    List(Vec<Value>),
    Map(Vec<(Value, Value)>),
    Struct(Vec<Value>),
}

/// The arguments of one call.
pub type Row = Vec<Value>;

impl Value {
    pub fn float(number: f32) -> Self {
        Self::Float(number.to_bits())
    }

    pub fn double(number: f64) -> Self {
        Self::Double(number.to_bits())
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Self::Float(bits) => Some(f32::from_bits(bits).into()),
            Self::Double(bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }

    /// The bytes of its strings and binaries, and of the values inside it.
    pub fn payload_bytes(&self) -> usize {
        let part = |value: &Self| size_of::<Self>() + value.payload_bytes();
        match self {
            Self::Text(text) => text.len(),
            Self::Bytes(bytes) => bytes.len(),
            Self::List(values) | Self::Struct(values) => values.iter().map(part).sum(),
            Self::Map(entries) => entries.iter().map(|(key, value)| part(key) + part(value)).sum(),
            _ => 0,
        }
    }

    /// Whether a map, at any depth, holds a key twice. Spark never passes such a map to a UDF.
    pub fn has_repeated_key(&self) -> bool {
        match self {
            Self::List(values) | Self::Struct(values) => values.iter().any(Self::has_repeated_key),
            Self::Map(entries) => {
                let mut keys = HashSet::new();
                entries.iter().any(|(key, value)| {
                    !keys.insert(key.clone().normalized())
                        || key.has_repeated_key()
                        || value.has_repeated_key()
                })
            }
            _ => false,
        }
    }

    /// The one form of all the values that equal this one: a single NaN, and maps in key order.
    pub fn normalized(self) -> Self {
        let each = |values: Vec<Self>| values.into_iter().map(Self::normalized).collect();
        match self {
            Self::Float(bits) if f32::from_bits(bits).is_nan() => Self::float(f32::NAN),
            Self::Double(bits) if f64::from_bits(bits).is_nan() => Self::double(f64::NAN),
            Self::List(items) => Self::List(each(items)),
            Self::Struct(fields) => Self::Struct(each(fields)),
            Self::Map(entries) => {
                let mut entries: Vec<_> =
                    entries.into_iter().map(|(key, value)| (key.normalized(), value.normalized())).collect();
                entries.sort();
                Self::Map(entries)
            }
            other => other,
        }
    }
}
