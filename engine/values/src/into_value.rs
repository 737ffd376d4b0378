//! Rust's values as cells.

use std::collections::BTreeMap;

use crate::{Column, Type, Value};

/// A row or a struct is a tuple of its fields, in the schema's order. Implement this for a struct of your own
/// by way of such a tuple.
pub trait IntoValue {
    fn into_value(self) -> Value;

    /// For a column that declares none.
    fn usual_type() -> Option<Type> {
        None
    }
}

macro_rules! scalars {
    ($($($ty:ty: $usual:ident),* => $make:expr;)*) => {$($(
        impl IntoValue for $ty {
            fn into_value(self) -> Value {
                $make(self.into())
            }

            fn usual_type() -> Option<Type> {
                Some(Type::$usual)
            }
        }
    )*)*};
}

scalars! {
    bool: Boolean => Value::Bool;
    i8: Byte, i16: Short, i32: Int, i64: Long, i128: Long, u8: Short, u16: Int, u32: Long, u64: Long => Value::Int;
    f32: Float => Value::float;
    f64: Double => Value::double;
    char: String, &str: String, String: String => Value::Text;
}

impl IntoValue for Value {
    fn into_value(self) -> Value {
        self
    }
}

impl<T: IntoValue> IntoValue for Option<T> {
    fn into_value(self) -> Value {
        self.map_or(Value::Null, T::into_value)
    }

    fn usual_type() -> Option<Type> {
        T::usual_type()
    }
}

/// A list, or the bytes of a binary.
impl<T: IntoValue> IntoValue for Vec<T> {
    fn into_value(self) -> Value {
        Value::List(self.into_iter().map(T::into_value).collect())
    }

    fn usual_type() -> Option<Type> {
        Some(Type::Array(T::usual_type()?.into()))
    }
}

impl<T: IntoValue, const N: usize> IntoValue for [T; N] {
    fn into_value(self) -> Value {
        Vec::from(self).into_value()
    }

    fn usual_type() -> Option<Type> {
        Vec::<T>::usual_type()
    }
}

impl<K: IntoValue, V: IntoValue> IntoValue for BTreeMap<K, V> {
    fn into_value(self) -> Value {
        Value::Map(self.into_iter().map(|(key, value)| (key.into_value(), value.into_value())).collect())
    }

    fn usual_type() -> Option<Type> {
        Some(Type::Map(K::usual_type()?.into(), V::usual_type()?.into()))
    }
}

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: IntoValue, $($rest: IntoValue),*> IntoValue for ($first, $($rest,)*) {
            #[expect(non_snake_case, reason = "each field is named after its type")]
            fn into_value(self) -> Value {
                let ($first, $($rest,)*) = self;
                Value::Struct(vec![$first.into_value(), $($rest.into_value()),*])
            }

            fn usual_type() -> Option<Type> {
                let types = [$first::usual_type()?, $($rest::usual_type()?),*].into_iter().zip(1..);
                Some(Type::Struct(types.map(|(ty, at)| Column { name: format!("_{at}"), ty }).collect()))
            }
        }
        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J K L);
