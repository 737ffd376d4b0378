mod tables;

use arrow::array::{Array, ArrayRef, RecordBatch};
use proptest::prelude::*;
use tables::{any_column, any_type, scalar_types, seeded};
use udftwin_values::*;

fn cell(text: &str, ty: &str) -> Value {
    parse_cell(text, &ty.parse().unwrap()).unwrap()
}

fn values_of(array: &ArrayRef) -> Vec<Value> {
    (0..array.len()).map(|row| value_at(array, row)).collect()
}

fn outcomes(ty: &Type, cells: &[&str]) -> Outcomes {
    Outcomes::from_rows(ty, &cells.iter().map(|cell| parse_expected(cell, ty).unwrap()).collect::<Vec<_>>())
}

fn differ(ty: &str, expected: &str, actual: &str, tolerance: Option<f64>) -> bool {
    let ty = ty.parse().unwrap();
    compare(&outcomes(&ty, &[expected]), &outcomes(&ty, &[actual]), tolerance).differing == [0]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn types_survive_ddl_and_arrow(ty in any_type()) {
        prop_assert_eq!(&ty.to_string().parse::<Type>().unwrap(), &ty);
        prop_assert_eq!(Type::from_arrow(&ty.to_arrow()), Some(ty));
    }

    #[test]
    fn values_survive_cells((ty, values) in any_column()) {
        for value in values {
            prop_assert_eq!(parse_cell(&show_cell(&value, &ty), &ty).unwrap(), value);
        }
    }

    #[test]
    fn values_survive_each_encoding((ty, values) in any_column()) {
        let (args, plain) = (Columns(vec![Column { name: "x".into(), ty: ty.clone() }]), to_array(&ty, &values));
        for encoding in Encoding::ALL {
            let encoded = Arguments { columns: vec![Argument::Array(encoding.encode(&plain, &ty).unwrap())], rows: values.len() };
            prop_assert_eq!(&values_of(encoded.plain(&args).unwrap().column(0)), &values, "{:?}", encoding);
        }
    }

    #[test]
    fn outcomes_survive_the_wire((ty, values) in any_column()) {
        let mut rows: Vec<_> = values.into_iter().map(Outcome::Value).collect();
        rows.insert(1, Outcome::Stopped(Stop { message: Some("why".into()), ..Stop::new(StopKind::Threw, "a.B") }));
        let received = wire::decode_outcomes(wire::encode_outcomes(&Outcomes::from_rows(&ty, &rows)).unwrap()).unwrap();
        prop_assert_eq!((0..rows.len()).map(|row| received.get(row)).collect::<Vec<_>>(), rows);
    }

    /// The comparator works on arrays; `normalized` is an independent statement of the same equality.
    #[test]
    fn rows_compare_equal_exactly_when_their_values_are((ty, values) in any_column(), shift in 0..3_usize) {
        let mut others = values.clone();
        others.rotate_left(shift.min(values.len()));
        let expected = Outcomes { values: to_array(&ty, &values), stops: Vec::new() };
        let unequal: Vec<_> = (0..values.len()).filter(|&row| values[row].clone().normalized() != others[row].clone().normalized()).collect();
        for encoding in [Encoding::Plain, Encoding::Sliced, Encoding::JunkUnderNulls] {
            let actual = Outcomes { values: encoding.encode(&to_array(&ty, &others), &ty).unwrap(), stops: Vec::new() };
            let comparison = compare(&expected, &actual, None);
            prop_assert_eq!((&comparison.differing, comparison.equal), (&unequal, values.len() - unequal.len()));
        }
    }
}

#[test]
fn a_planted_value_null_or_exception_is_caught_in_every_type_at_every_depth() {
    for ty in scalar_types() {
        // The first is what a null slot holds, and the second is the nearest other value.
        let (zero, next) = match ty {
            Type::Boolean => (Value::Bool(false), Value::Bool(true)),
            Type::Float => (Value::Float(0), Value::Float(1)),
            Type::Double => (Value::Double(0), Value::Double(1)),
            Type::String => (Value::text(""), Value::text("\0")),
            Type::Binary => (Value::Bytes(vec![]), Value::Bytes(vec![0])),
            _ => (Value::Int(0), Value::Int(1)),
        };
        let (zero, next) = (show_cell(&zero, &ty), show_cell(&next, &ty));
        let places = [
            ("@", "@"),
            ("ARRAY<@>", "[null, @]"),
            ("MAP<INT, @>", "{1 => @}"),
            ("STRUCT<a: INT, b: ARRAY<@>>", "{a: 1, b: [@]}"),
        ];
        for (outer, place) in places {
            let (outer, right) = (outer.replace('@', &ty.to_string()), place.replace('@', &zero));
            assert!(!differ(&outer, &right, &right, None), "{outer}");
            for wrong in
                [place.replace('@', &next), place.replace('@', "null"), "null".into(), "throws a.B".into()]
            {
                assert!(
                    differ(&outer, &right, &wrong, None) && differ(&outer, &wrong, &right, None),
                    "{outer}: {wrong}"
                );
            }
        }
        assert!(
            differ(
                &format!("MAP<{ty}, INT>"),
                &format!("{{{zero} => 1}}"),
                &format!("{{{next} => 1}}"),
                None
            ),
            "{ty}"
        );
    }
}

#[test]
fn exceptions_compare_by_class_and_never_equal_null() {
    assert!(!differ("INT", "throws a.B", "throws a.B", None));
    assert!(differ("INT", "throws a.B", "throws a.C", None));
    assert!(differ("INT", "throws a.B", "null", None));
}

#[test]
fn zeros_differ_by_sign_and_all_nans_are_one() {
    for (ty, odd_nan) in [("FLOAT", "NaN(0xFFC00123)"), ("DOUBLE", "NaN(0xFFF8000000000123)")] {
        for tolerance in [None, Some(0.5)] {
            assert!(differ(ty, "0.0", "-0.0", tolerance));
            assert!(differ(&format!("ARRAY<{ty}>"), "[0.0]", "[-0.0]", tolerance));
            assert!(differ(ty, "NaN", "1.0", tolerance) && differ(ty, "Infinity", "3e38", tolerance));
            assert!(differ(ty, "Infinity", "-Infinity", tolerance) && differ(ty, "0.0", "1e-30", tolerance));
            assert!(!differ(ty, "NaN", odd_nan, tolerance));
        }
    }
}

#[test]
fn a_tolerance_covers_floats_alone_and_reports_the_largest_difference() {
    assert!(differ("DOUBLE", "1.0", "1.0000000000000002", None));
    assert!(differ("DOUBLE", "1.0", "1.000000000002", Some(1e-12)));
    assert!(differ("BIGINT", "1000000000000000", "1000000000000001", Some(1e-12)));
    assert!(differ("MAP<DOUBLE, INT>", "{1.0 => 1}", "{1.0000000000000002 => 1}", Some(1e-12)));
    let ty = Type::Double;
    let comparison = compare(&outcomes(&ty, &["4.0", "1.0"]), &outcomes(&ty, &["3.0", "1.0"]), Some(0.3));
    assert_eq!((comparison.equal, comparison.largest_tolerated), (2, 0.25));
}

#[test]
fn maps_compare_without_order_but_with_every_entry() {
    let map = "MAP<STRING, INT>";
    assert!(!differ(map, r#"{"a" => 1, "b" => 2}"#, r#"{"b" => 2, "a" => 1}"#, None));
    for wrong in [
        r#"{"a" => 2, "b" => 1}"#,
        r#"{"a" => 1}"#,
        r#"{"a" => 1, "a" => 1}"#,
        r#"{"a" => 1, "b" => 2, "b" => 2}"#,
    ] {
        assert!(differ(map, r#"{"a" => 1, "b" => 2}"#, wrong, None), "{wrong}");
    }
    assert!(differ("ARRAY<INT>", "[1, 2]", "[2, 1]", None));
    assert!(differ("ARRAY<ARRAY<INT>>", "[[1], []]", "[[], [1]]", None));
}

#[test]
fn a_sql_error_matches_any_exception_and_nothing_else() {
    let stopped = |kind| Outcomes::all_stopped(&Type::Int, 1, &Stop::new(kind, "why"));
    let (error, thrown) = (stopped(StopKind::SqlError), outcomes(&Type::Int, &["throws a.B"]));
    for (expected, actual) in [(&thrown, &error), (&error, &thrown), (&error, &error)] {
        let comparison = compare(expected, actual, None);
        assert_eq!((comparison.equal, comparison.errors_matched), (1, 1));
    }
    for other in [outcomes(&Type::Int, &["null"]), stopped(StopKind::Crashed), stopped(StopKind::WrongType)] {
        assert_eq!(compare(&other, &error, None).differing, [0]);
        assert_eq!(compare(&error, &other, None).differing, [0]);
    }
    assert_eq!(compare(&thrown, &stopped(StopKind::WrongType), None).differing, [0]);
    assert_eq!(StopKind::from_code(StopKind::SqlError as i64), None, "a row function must not give one");
}

#[test]
fn a_row_is_its_cells_with_commas_between_them() {
    let args = "s STRING, m MAP<INT, STRING>, n INT".parse().unwrap();
    let shown =
        |text| udftwin_values::parse_row(text, &args).map(|row| udftwin_values::show_row(&row, &args));
    assert_eq!(shown(r#""a, ""b""", {1 => ","}, -1"#).unwrap(), r#""a, ""b""", {1 => ","}, -1"#);
    assert_eq!(shown(" null and void ,null,1").unwrap(), r#""null and void", null, 1"#);
    for (text, expected) in [
        ("a, {}", "a value for `n`"),
        ("a, {}, 1, 2", "nothing more"),
        ("a, {1 => null, 1 => null}, 1", "once"),
    ] {
        assert!(shown(text).unwrap_err().to_string().contains(expected), "{text}");
    }
}

#[test]
fn deferred_crashed_and_missing_outcomes_are_never_equal() {
    let stopped = |kind| Outcomes::all_stopped(&Type::Int, 1, &Stop::new(kind, "why"));
    let null = outcomes(&Type::Int, &["null"]);
    assert_eq!(compare(&null, &stopped(StopKind::Deferred), None).deferred, [0]);
    assert_eq!(compare(&stopped(StopKind::NoOutcome), &null, None).left_out, [0]);
    for kind in [StopKind::Deferred, StopKind::Crashed, StopKind::NoOutcome, StopKind::WrongType] {
        assert_eq!(compare(&stopped(kind), &stopped(kind), None).equal, 0);
    }
    assert_eq!(compare(&null, &stopped(StopKind::Crashed), None).differing, [0]);
}

#[test]
fn a_result_of_the_wrong_type_or_row_count_is_refused() {
    let result = outcomes(&Type::Int, &["1", "2"]);
    assert!(result.clone().checked(&Type::Int, 2).is_ok());
    assert!(result.clone().checked(&Type::Int, 3).is_err());
    assert!(result.clone().checked(&Type::Date, 2).is_err());
    assert!(
        outcomes(&"DECIMAL(5,2)".parse().unwrap(), &["1"])
            .checked(&"DECIMAL(5,1)".parse().unwrap(), 1)
            .is_err()
    );
}

#[test]
fn a_long_run_of_one_character_is_shown_by_its_length() {
    let text = Value::Text(format!("a{}{}U+", "é".repeat(65_538), "<".repeat(1025)));
    let shown = show_cell(&text, &Type::String);
    assert_eq!(shown, "\"a<U+00E9*65536>éé<U+003C*1025>U+\"");
    assert_eq!(cell(&shown, "STRING"), text);
    assert!(parse_cell("<U+0020*65537>", &Type::String).is_err());
}

#[test]
fn cells_tell_apart_null_its_name_and_the_empty_string() {
    assert_eq!(cell("null", "STRING"), Value::Null);
    assert_eq!(cell("\"null\"", "STRING"), Value::text("null"));
    assert_eq!(cell("\"\"", "STRING"), Value::text(""));
    assert_eq!(cell("007", "STRING"), Value::text("007"));
    assert_eq!(show_cell(&Value::text(" a\"\t\u{A0}"), &Type::String), "\" a\"\"<U+0009><U+00A0>\"");
    assert_eq!(cell("1400-06-01", "DATE"), Value::Int(-208_037));
    assert_eq!(cell("1969-12-31 23:59:59.5Z", "TIMESTAMP"), Value::Int(-500_000));
    assert_eq!(cell("-1.5", "DECIMAL(4,2)"), Value::Int(-150));
}

#[test]
fn a_cell_that_its_type_cannot_hold_exactly_is_refused() {
    let refused = [
        ("128", "TINYINT"),
        ("1.005", "DECIMAL(5,2)"),
        ("1000", "DECIMAL(5,2)"),
        ("1,5", "DOUBLE"),
        ("01-02-03", "DATE"),
        ("2023-02-29", "DATE"),
        ("2023-01-01T00:00:00", "TIMESTAMP"),
        ("2023-01-01T00:00:00.0000001Z", "TIMESTAMP"),
        ("", "STRING"),
        ("0xA", "BINARY"),
        ("{null => 1}", "MAP<INT, INT>"),
        ("{a: 1}", "STRUCT<a: INT, b: INT>"),
        ("1e39", "FLOAT"),
    ];
    for (text, ty) in refused {
        assert!(parse_cell(text, &ty.parse().unwrap()).is_err(), "{text} as {ty}");
    }
}

#[test]
fn ddl_never_guesses_a_scale_and_states_its_limits() {
    let error = |ddl: &str| ddl.parse::<Columns>().unwrap_err().to_string();
    assert!(error("d DECIMAL").contains("DECIMAL(precision, scale)"));
    assert!(error("STRING, INT").contains("a name before each type"));
    assert!(error("a INT, A INT").contains("only once"));
    assert!(error(&format!("a {}INT", "ARRAY<".repeat(100_000))).contains("16 levels"));
}

/// Adds `amount`, or defers a row that is above `limit`.
struct AddUpTo {
    signature: Signature,
    limit: i128,
    amount: i128,
}

impl Path for AddUpTo {
    fn signature(&self) -> &Signature {
        &self.signature
    }

    fn run(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        let outcome = |value| match value {
            Value::Int(number) if number <= self.limit => Outcome::Value(Value::Int(number + self.amount)),
            _ => Outcome::Stopped(Stop::new(StopKind::Deferred, "too large")),
        };
        let rows: Vec<_> =
            values_of(args.plain(&self.signature.args)?.column(0)).into_iter().map(outcome).collect();
        Ok(Outcomes::from_rows(&Type::Int, &rows))
    }
}

#[test]
fn deferred_rows_go_down_the_ladder_and_fail_at_its_foot() {
    let signature = Signature { args: "n INT".parse().unwrap(), returns: Type::Int };
    let rung = |limit, amount| std::sync::Arc::new(AddUpTo { signature: signature.clone(), limit, amount });
    let batch: RecordBatch = batch_from_rows(&signature.args, &[3, 1, 2, 1].map(|n| vec![Value::Int(n)]));
    let ladder = Ladder { top: rung(1, 10), below: vec![rung(2, 20), rung(3, 30)] };
    assert_eq!(values_of(&ladder.run(&(&batch).into()).unwrap().values), [33, 11, 22, 11].map(Value::Int));
    let short = Ladder { top: rung(1, 10), below: vec![rung(2, 20)] };
    assert!(
        short
            .run(&(&batch).into())
            .unwrap_err()
            .to_string()
            .contains("row 1 of a batch was deferred (too large)")
    );
}
