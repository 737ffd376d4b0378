//! Seeded strategies for types and their values.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use udftwin_values::{Column, Type, Value};

pub fn seeded() -> Config {
    Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn scalar_types() -> Vec<Type> {
    let names = "BOOLEAN TINYINT SMALLINT INT BIGINT FLOAT DOUBLE DECIMAL(38,38) DECIMAL(10,2) DECIMAL(1,0) \
        STRING BINARY DATE TIMESTAMP TIMESTAMP_NTZ";
    names.split_whitespace().map(|name| name.parse().unwrap()).collect()
}

pub fn any_type() -> impl Strategy<Value = Type> {
    let column = |(ty, name): (Type, &str)| Column { name: name.into(), ty };
    prop::sample::select(scalar_types()).prop_recursive(3, 12, 3, move |inner| {
        prop_oneof![
            inner.clone().prop_map(|item| Type::Array(item.into())),
            (inner.clone(), inner.clone()).prop_map(|(key, value)| Type::Map(key.into(), value.into())),
            prop::collection::vec(inner, 0..4).prop_map(move |fields| Type::Struct(
                fields.into_iter().zip(["a", "null", "b |`\"c"]).map(column).collect()
            )),
        ]
    })
}

pub fn any_column() -> impl Strategy<Value = (Type, Vec<Value>)> {
    (any_type(), any::<u64>(), 1..40_usize).prop_map(|(ty, seed, rows)| {
        let rng = &mut udftwin_generate::rng(seed, 0);
        let values = (0..rows).map(|_| udftwin_generate::random_value(&ty, rng)).collect();
        (ty, values)
    })
}
