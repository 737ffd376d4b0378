#[path = "../../values/tests/tables/mod.rs"]
mod tables;

use proptest::prelude::*;
use tables::{any_column, seeded};
use udftwin_scenario::{Diff, Rules};
use udftwin_spec::parse_table;
use udftwin_values::{Column, Columns, Value, batch_from_rows};

fn diff(header: &str, expected: &str, actual: &str, rules: Rules) -> Option<String> {
    let table = |rows: &str| {
        let rows: String = rows.split(';').map(|row| format!("|{row}|\n")).collect();
        parse_table(&format!("|{header}|\n{rows}"), None).unwrap()
    };
    Diff::between(&table(expected), &table(actual), rules).map(|diff| diff.to_string())
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn tables_are_equal_just_when_they_hold_each_row_as_often(
        (ty, values) in any_column(),
        picks in prop::collection::vec((0..3_usize, 0..3_usize), 0..5),
        ordered: bool,
    ) {
        let columns = Columns(vec![Column { name: "c".into(), ty }]);
        let (expected, actual): (Vec<_>, Vec<_>) =
            picks.iter().map(|(a, b)| (vec![values[a % values.len()].clone()], vec![values[b % values.len()].clone()])).unzip();
        let normal = |rows: &[Vec<Value>]| {
            let mut values: Vec<_> = rows.iter().map(|row| row[0].clone().normalized()).collect();
            if !ordered {
                values.sort();
            }
            values
        };
        let [a, b] = [&expected, &actual].map(|rows| batch_from_rows(&columns, rows));
        let diff = Diff::between(&a, &b, Rules { ordered, ..Rules::default() });
        prop_assert_eq!(diff.is_none(), normal(&expected) == normal(&actual));
        prop_assert!(diff.is_none_or(|diff| diff.to_string().contains('✗')));
    }
}

#[test]
fn duplicates_count_and_zeros_have_signs() {
    let rules = Rules::default();
    assert!(diff("n INT", "1;1;2", "1;2;2", rules).unwrap().contains("| actual          | ✗ 2 |"));
    assert!(diff("n INT", "1", "1;1", rules).unwrap().contains("| ✗ extra | 1 |"));
    assert!(diff("n INT", "1;1", "1", rules).unwrap().contains("| ✗ missing, row 2 | 1 |"));
    assert!(diff("x DOUBLE", "0.0", "-0.0", rules).is_some());
    assert!(diff("s STRING", "null", "\"\"", rules).is_some());
    assert_eq!(
        diff("x DOUBLE|m MAP<INT,INT>", "NaN|{1=>2,3=>4}", "NaN(0xFFF8000000000001)|{3=>4,1=>2}", rules),
        None
    );
}

#[test]
fn a_tolerance_holds_in_any_order_and_for_floats_alone() {
    let rules = Rules { tolerance: Some(1e-3), ..Rules::default() };
    let header = "x DOUBLE|y ARRAY<FLOAT>|n INT";
    assert_eq!(diff(header, "1.0|[5]|1;1.0001|[7]|1", "1.0|[7.001]|1;1.0001|[5]|1", rules), None);
    assert!(
        diff(header, "1.0|[5]|1;1.0|[5]|1", "1.0001|[5]|1;1.01|[5]|1", rules).unwrap().contains("✗ 1.01")
    );
    assert!(diff(header, "1.0|[5]|100000", "1.0|[5]|100001", rules).is_some());
}

#[test]
fn every_column_is_checked_even_with_no_rows() {
    let [expected, actual] =
        ["|a INT|b INT|c INT|", "|C INT|a BIGINT|d STRING|"].map(|header| parse_table(header, None).unwrap());
    assert_eq!(
        Diff::between(&expected, &actual, Rules::default()).unwrap().summary,
        "the column `a` is BIGINT, and not INT; the column `b` is missing; the column `d` (STRING) is extra"
    );
}
