use std::collections::HashSet;
use std::sync::Arc;

use arrow::array::{Array, AsArray};
use arrow::compute::concat_batches;
use arrow::datatypes::*;
use arrow::util::display::array_value_to_string;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use udftwin_strategies::{IntoValue, Table, Tables, Value};
use udftwin_values::{Columns, row_of, show_cell};

const UNITS: [TimeUnit; 4] =
    [TimeUnit::Second, TimeUnit::Millisecond, TimeUnit::Microsecond, TimeUnit::Nanosecond];

fn scalar_types() -> Vec<DataType> {
    use DataType::*;
    let mut types =
        vec![Null, Boolean, Int8, Int16, Int32, Int64, UInt8, UInt16, UInt32, UInt64, Date32, Date64];
    types.extend([Float16, Float32, Float64, Utf8, LargeUtf8, Utf8View, Binary, LargeBinary, BinaryView]);
    types.extend([
        FixedSizeBinary(0),
        FixedSizeBinary(5),
        Decimal32(9, 2),
        Decimal64(18, -3),
        Decimal128(38, 38),
    ]);
    types.extend([Decimal256(5, 0), Decimal256(39, 0), Decimal256(76, 50)]);
    types.extend([Time32(UNITS[0]), Time32(UNITS[1]), Time64(UNITS[2]), Time64(UNITS[3])]);
    types.extend([IntervalUnit::YearMonth, IntervalUnit::DayTime, IntervalUnit::MonthDayNano].map(Interval));
    types.extend(
        UNITS
            .into_iter()
            .flat_map(|unit| [Duration(unit), Timestamp(unit, None), Timestamp(unit, Some("+09:00".into()))]),
    );
    types
}

/// Each type that can hold this field.
fn containers(inner: &Field) -> Vec<DataType> {
    use DataType::*;
    let (item, other) = (Arc::new(inner.clone()), Arc::new(Field::new("other", Utf8, false)));
    let variants = UnionFields::from_iter([(7, item.clone()), (3, other.clone())]);
    let entries = Field::new_struct("pairs", vec![other.clone(), item.clone()], false);
    vec![
        List(item.clone()),
        LargeList(item.clone()),
        ListView(item.clone()),
        LargeListView(item.clone()),
        FixedSizeList(item.clone(), 2),
        FixedSizeList(item.clone(), 0),
        Struct(vec![item.clone(), other].into()),
        Map(entries.into(), inner.is_nullable()),
        Union(variants.clone(), UnionMode::Dense),
        Union(variants, UnionMode::Sparse),
        Dictionary(Int8.into(), inner.data_type().clone().into()),
        Dictionary(UInt64.into(), inner.data_type().clone().into()),
        RunEndEncoded(
            Field::new("run_ends", Int16, false).into(),
            item.as_ref().clone().with_name("values").into(),
        ),
    ]
}

fn both_ways(types: Vec<DataType>) -> Vec<Field> {
    types
        .into_iter()
        .flat_map(|ty| [true, false].map(|nullable| Field::new("x", ty.clone(), nullable)))
        .collect()
}

fn samples(tables: Tables, count: usize) -> Vec<Table> {
    let (tables, runner) = (tables.build().unwrap(), &mut TestRunner::deterministic());
    (0..count).map(|_| tables.new_tree(runner).unwrap().current()).collect()
}

fn column(ty: DataType, recipe: &str) -> Tables {
    let recipes = toml::from_str(&format!("x = {{ {recipe} }}")).unwrap();
    Tables::of(Schema::new(vec![Field::new("x", ty, true)])).recipes(recipes)
}

fn spark(ddl: &str, recipes: &str) -> Tables {
    Tables::of(ddl.parse::<Columns>().unwrap().schema()).recipes(toml::from_str(recipes).unwrap())
}

/// The rows of a table of Spark's types, as cells.
fn cells(table: &Table) -> Vec<String> {
    let ty =
        udftwin_values::Type::from_arrow(&DataType::Struct(table.batch.schema().fields().clone())).unwrap();
    (0..table.batch.num_rows()).map(|row| show_cell(&Value::Struct(row_of(&table.batch, row)), &ty)).collect()
}

fn shown(table: &Table) -> Vec<String> {
    (0..table.batch.num_rows())
        .map(|row| array_value_to_string(table.batch.column(0), row).unwrap())
        .collect()
}

fn sizes(table: &Table) -> Vec<usize> {
    table.partitions.iter().map(|partition| partition.num_rows()).collect()
}

/// What proptest, with its default limits, shrinks a failure to.
fn least_failing(tables: Tables, seed: u64, fails: impl Fn(&Table) -> bool) -> Table {
    let config = Config { rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() };
    let test = |table| if fails(&table) { Err(TestCaseError::fail("planted")) } else { Ok(()) };
    match TestRunner::new(config).run(&tables.build().unwrap(), test) {
        Err(TestError::Fail(_, table)) => table,
        other => panic!("{other:?}"),
    }
}

fn assert_valid(fields: Vec<Field>) {
    for field in fields {
        let schema =
            Arc::new(Schema::new(vec![field.clone()]).with_metadata([("k".to_owned(), "v".to_owned())]));
        for table in samples(Tables::of(schema.clone()).rows(0..=12), 4) {
            for batch in table.partitions.iter().chain([&table.batch]) {
                assert_eq!(batch.schema(), schema);
                assert_eq!(batch.column(0).data_type(), field.data_type());
                batch.column(0).to_data().validate_full().unwrap_or_else(|error| panic!("{field}: {error}"));
            }
            if !field.is_nullable() && !field.to_string().contains("Null") {
                assert_eq!(table.batch.column(0).logical_null_count(), 0, "{field}");
            }
        }
    }
}

#[test]
fn every_scalar_type_is_valid_alone_and_in_every_container() {
    let scalars = both_ways(scalar_types());
    assert_valid(both_ways(scalars.iter().flat_map(containers).collect()));
    assert_valid(scalars);
}

#[test]
fn every_container_is_valid_in_every_other() {
    let inner = both_ways(vec![DataType::Int32, DataType::Struct(Fields::empty())]);
    let inner = both_ways(inner.iter().flat_map(containers).collect());
    assert_valid(inner.iter().flat_map(containers).map(|ty| Field::new("x", ty, true)).collect());
}

#[test]
fn default_values_reach_the_limits_of_their_type_and_no_further() {
    let seen = |ty: DataType| -> HashSet<String> {
        let schema = Schema::new(vec![Field::new("x", ty, true)]);
        shown(&samples(Tables::of(schema).rows(1000..=1000), 1)[0]).into_iter().collect()
    };
    let widest = format!("-{}", "9".repeat(76));
    for (ty, expected) in [
        (DataType::UInt64, ["0", "18446744073709551615"]),
        (DataType::Time32(TimeUnit::Millisecond), ["00:00:00", "23:59:59.999"]),
        (DataType::Float16, ["NaN", "-inf"]),
        (DataType::Decimal256(76, 0), ["", &widest]),
    ] {
        let seen = seen(ty);
        assert!(expected.iter().all(|value| seen.contains(*value)), "{expected:?}");
        assert!(seen.iter().all(|value| !value.contains("ERROR") && value.len() <= widest.len()));
    }
    assert_eq!(seen(DataType::Dictionary(DataType::Int8.into(), DataType::Int64.into())).len(), 128 + 1);
}

#[test]
fn sizes_hold_and_partitions_are_uneven_and_sometimes_empty() {
    let tables = samples(spark("n INT", "").rows(10..=20).partitions(3..=5), 200);
    for table in &tables {
        assert_eq!(concat_batches(&table.batch.schema(), &table.partitions).unwrap(), table.batch);
    }
    let seen = |size: fn(&Table) -> usize| tables.iter().map(size).collect::<HashSet<_>>();
    assert_eq!(seen(|table| table.batch.num_rows()), (10..=20).collect());
    assert_eq!(seen(|table| table.partitions.len()), (3..=5).collect());
    let with_empty = tables.iter().filter(|table| sizes(table).contains(&0)).count();
    assert!((40..160).contains(&with_empty), "{with_empty}");
    assert_eq!(samples(Tables::of(Schema::empty()).rows(3..=3), 1)[0].batch.num_rows(), 3);
}

#[test]
fn recipes_speak_in_the_terms_of_each_type() {
    let dictionary = DataType::Dictionary(DataType::UInt8.into(), DataType::Utf8View.into());
    for (ty, recipe, expected) in [
        (DataType::UInt8, "range = [254, 255]", "254 255"),
        (DataType::Float16, "range = [2049, 2052.5]", "2050 2052"),
        (DataType::Decimal256(50, 1), "range = [0.9, 1]", "0.9 1.0"),
        (DataType::Date64, "values = ['2024-02-29']", "2024-02-29T00:00:00"),
        (
            DataType::Timestamp(TimeUnit::Second, None),
            "range = ['2024-01-01T00:00:00', '2024-01-01T00:00:01']",
            "2024-01-01T00:00:00 2024-01-01T00:00:01",
        ),
        (DataType::FixedSizeBinary(2), "pattern = 'a+b?'", "6161 6162"),
        (dictionary, "mix = [{ pattern = '[ab]' }, { values = ['c'], weight = 0 }], nulls = 0.2", " a b"),
        (
            DataType::new_list(DataType::UInt16, false),
            "length = [1, 2], items = { values = [7] }",
            "[7, 7] [7]",
        ),
        (
            DataType::Interval(IntervalUnit::DayTime),
            "fields = { days = { values = [2] }, milliseconds = { values = [5] } }",
            "2 days 0.005 secs",
        ),
    ] {
        let mut seen = shown(&samples(column(ty, recipe).rows(300..=300), 1)[0]);
        seen.sort();
        seen.dedup();
        assert_eq!(seen.join(" "), expected);
    }
}

#[test]
fn weights_nulls_cardinality_and_skew_set_the_shares() {
    let values = |recipe: &str| shown(&samples(column(DataType::UInt32, recipe).rows(4000..=4000), 1)[0]);
    for (recipe, value, expected) in [
        ("nulls = 0.25", "", 1000_usize),
        ("mix = [{ values = [1], weight = 3 }, { values = [2] }]", "1", 3000),
        ("values = [1, 2], skew = 2", "2", 800),
    ] {
        assert!(
            expected.abs_diff(values(recipe).iter().filter(|seen| *seen == value).count()) < 120,
            "{recipe}"
        );
    }
    assert_eq!(values("cardinality = 20, skew = 1").into_iter().collect::<HashSet<_>>().len(), 20);
}

#[test]
fn a_failure_shrinks_to_the_least_table() {
    for seed in 0..8 {
        let tables =
            spark("n INT, s STRING, l ARRAY<BIGINT>", "s = {}\nl = {}").rows(0..=500).partitions(1..=9);
        let least = least_failing(tables, seed, |table| {
            table.batch.column(0).as_primitive::<Int32Type>().iter().any(|n| n > Some(1234))
        });
        assert_eq!((cells(&least), sizes(&least)), (vec!["{n: 1235, s: \"\", l: []}".into()], vec![1]));
    }
}

#[test]
fn a_failure_of_layout_keeps_the_partitions_that_it_needs() {
    let tables = spark("n INT", "n = {}").partitions(1..=8);
    let least = least_failing(tables, 1, |table| sizes(table).contains(&0) && table.batch.num_rows() > 0);
    assert_eq!((cells(&least), sizes(&least)), (vec!["{n: 0}".into()], vec![0, 1]));
}

#[test]
fn a_failure_across_partitions_shrinks_to_a_row_in_each() {
    let distinct = |batch: &arrow::array::RecordBatch| {
        batch.column(0).as_primitive::<Int32Type>().iter().collect::<HashSet<_>>().len()
    };
    for seed in 0..8 {
        let tables = spark("n INT", "n = { values = [7] }").rows(0..=3000).partitions(2..=8);
        let least = least_failing(tables, seed, |table| {
            table.partitions.iter().map(distinct).sum::<usize>() != distinct(&table.batch)
        });
        assert_eq!(sizes(&least), [1, 1]);
        assert!(format!("{least:?}").starts_with("a table with partitions of [1, 1] rows\nn: "));
    }
}

#[test]
fn shrinking_stays_inside_what_was_asked_for() {
    let recipes = "n = { range = [-900, -17] }\nx = { range = [2, 9] }\ns = { pattern = '[A-Z]{2}-[0-9]{3,9}' }\n\
        l = { length = [2, 9], items = { values = [5, 6, 7] } }\n\
        m = { length = [2, 5], keys = { range = [3, 999] }, items = { length = [1, 9] } }";
    let least_row = "{n: -17, x: 2.0, s: \"AA-000\", l: [5, 5], m: {3 => 0x00, 4 => 0x00}}";
    let tables = spark("n INT, x DOUBLE, s STRING, l ARRAY<INT>, m MAP<INT, BINARY>", recipes);
    let least = least_failing(tables.rows(2..=60).partitions(3..=7), 1, |_| true);
    assert_eq!((cells(&least), sizes(&least)), (vec![least_row.into(); 2], vec![0, 0, 2]));
}

#[test]
fn custom_strategies_fill_columns_and_nested_fields_and_shrink() {
    let tables = spark(
        "raw BINARY, m MAP<STRING, ARRAY<STRUCT<a: INT, b: STRING>>>",
        "m = { length = [1, 1], items = { length = [1, 3], items = {} } }",
    )
    .custom("raw", prop::collection::vec(1..9_u8, 2))
    .custom("m.keys", "k[0-9]")
    .custom("m.items.items.a", (10..99).prop_map(|half| 2 * half))
    .custom("m.items.items.b", Just(None::<String>));
    let least = least_failing(tables.rows(1..=9), 1, |_| true);
    assert_eq!(cells(&least), ["{raw: 0x0101, m: {\"k0\" => [{a: 20, b: null}]}}"]);
}

#[derive(Debug)]
struct Stay {
    first: i32,
    nights: i32,
}

impl IntoValue for Stay {
    fn into_value(self) -> Value {
        (self.first, self.first + self.nights).into_value()
    }
}

#[test]
fn rows_come_from_a_struct_and_shrink_as_it_does() {
    let stays = (0..9999, 1..30).prop_map(|(first, nights)| Stay { first, nights });
    let least = least_failing(spark("arrives DATE, leaves DATE", "").custom_rows(stays), 1, |table| {
        let days = |column| table.batch.column(column).as_primitive::<Date32Type>().values().iter();
        days(0).zip(days(1)).any(|(arrives, leaves)| leaves - arrives >= 7)
    });
    assert_eq!(cells(&least), ["{arrives: 1970-01-01, leaves: 1970-01-08}"]);
}

#[test]
fn a_wrong_path_type_or_recipe_is_refused_by_name() {
    let nested = || spark("p STRUCT<a: TINYINT>", "");
    let required = || Tables::of(Schema::new(vec![Field::new("x", DataType::Int32, false)]));
    for (tables, expected) in [
        (
            nested().custom("p.b", 0..9),
            "`p.b` is no field, or lies inside one that has its values from elsewhere; there are [\"p\", \"p.a\"]",
        ),
        (nested().custom("p", (0..9,)).custom("p.a", 0..9), "`p.a` is no field"),
        (nested().custom("p.a", Just("x")), "in the field `p.a`: Text(\"x\") does not fit Int8"),
        (nested().custom("p.a", Just(128)), "Int(128) does not fit Int8"),
        (nested().custom_rows(Just(((1.5,),))), "in the custom rows: in `p`: in `a`: Double"),
        (nested().custom_rows(Just((1, 2))), "in the custom rows: Struct([Int(1), Int(2)]) does not fit"),
        (nested().partitions(0..=0), "allows no partition"),
        (spark("p STRUCT<a: INT>", "p = { fields = { b = {} } }"), "in the field `p`: there is no field `b`"),
        (required().custom("x", Just(None::<i32>)), "in the field `x`: it cannot be null"),
        (required().recipes(toml::from_str("x = { nulls = 0.1 }").unwrap()), "cannot be null"),
        (column(DataType::UInt8, "range = [0, 256]"), "256 does not fit UInt8"),
        (column(DataType::Utf8, "range = [0, 1]"), "does not apply"),
        (column(DataType::Int32, "items = {}"), "does not apply to Int32"),
        (column(DataType::FixedSizeBinary(3), "length = [1, 2]"), "fixed at 3"),
        (column(DataType::Time32(TimeUnit::Nanosecond), ""), "Arrow has no values of type"),
    ] {
        let error = tables.build().unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
