//! What a custom strategy may make.

use std::collections::BTreeMap;

use udftwin_values::Value;

/// A row or a struct is a tuple of its fields, in the schema's order. Implement this for a struct of your own
/// by way of such a tuple.
pub trait IntoValue {
    fn into_value(self) -> Value;
}

macro_rules! scalars {
    ($($($ty:ty),* => $make:expr;)*) => {$($(
        impl IntoValue for $ty {
            fn into_value(self) -> Value {
                $make(self.into())
            }
        }
    )*)*};
}

scalars! {
    bool => Value::Bool;
    i8, i16, i32, i64, i128, u8, u16, u32, u64 => Value::Int;
    f32 => Value::float;
    f64 => Value::double;
    char, &str, String => Value::Text;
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
}

/// A list, or the bytes of a binary.
impl<T: IntoValue> IntoValue for Vec<T> {
    fn into_value(self) -> Value {
        Value::List(self.into_iter().map(T::into_value).collect())
    }
}

impl<K: IntoValue, V: IntoValue> IntoValue for BTreeMap<K, V> {
    fn into_value(self) -> Value {
        Value::Map(self.into_iter().map(|(key, value)| (key.into_value(), value.into_value())).collect())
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
        }
        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J K L);
