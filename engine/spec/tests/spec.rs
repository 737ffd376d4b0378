#[path = "../../values/tests/tables/mod.rs"]
mod tables;

use std::path::Path;

use proptest::prelude::*;
use tables::{any_column, seeded};
use udftwin_spec::{Example, Recording, Scenario, Spec};
use udftwin_values::{Column, Columns, Outcome, Signature, Stop, StopKind, Type, Value};

const HEAD: &str =
    "Feature: f\n  Background:\n    Given a function of \"s STRING, n INT\" that returns \"STRING\"\n";

fn parse(text: &str) -> Result<Spec, String> {
    Spec::parse(Path::new("f.feature"), text).map_err(|error| error.to_string())
}

/// The table starts on line 6.
fn with_table(table: &str) -> String {
    format!("{HEAD}  Scenario: mine\n    Then each row has its outcome:\n{table}\n")
}

fn identity_spec(ty: &Type, values: &[Value]) -> Spec {
    let example = |(row, value): (usize, &Value)| {
        let thrown = Outcome::Stopped(Stop::new(StopKind::Threw, "a.B$C"));
        Example {
            args: vec![value.clone()],
            outcome: if row % 5 == 4 { thrown } else { Outcome::Value(value.clone()) },
            why: if row % 2 == 0 { "A.java:1: a | b \\n".into() } else { String::new() },
            line: 0,
        }
    };
    let [jdk, spark, timezone, locale, original] =
        ["17.0.1", "4.0.0", "Asia/Tokyo", "tr-TR", "0a1b"].map(String::from);
    Spec {
        signature: Signature {
            args: Columns(vec![Column { name: "Outcome".into(), ty: ty.clone() }]),
            returns: ty.clone(),
        },
        recording: Some(Recording {
            jdk,
            spark,
            timezone,
            locale,
            ansi: false,
            original,
            seed: u64::MAX,
            domain: Some("x: pattern \"a|b\"".into()),
            zone_matters: true,
            locale_matters: true,
        }),
        tolerance: Some(1e-12),
        scenarios: vec![Scenario {
            name: "All".into(),
            examples: values.iter().enumerate().map(example).collect(),
            hand_written: None,
            edited: false,
        }],
    }
}

fn assert_survives(spec: &Spec) {
    let text = spec.to_string();
    let mut read = parse(&text).unwrap();
    read.scenarios
        .iter_mut()
        .flat_map(|scenario| &mut scenario.examples)
        .for_each(|example| example.line = 0);
    assert_eq!(&read, spec);
    let by_another_parser = gherkin::Feature::parse(&text, gherkin::GherkinEnv::default()).unwrap();
    assert_eq!(
        by_another_parser.scenarios[0].steps[0].table.as_ref().unwrap().rows.len(),
        1 + spec.examples().count()
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_table_survives_and_is_gherkin((ty, values) in any_column()) {
        assert_survives(&identity_spec(&ty, &values));
    }

    #[test]
    fn a_damaged_spec_is_read_or_refused_with_a_line(
        (ty, values) in any_column(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, "[|\\\\\"\n{}\\[,:@#é0-9]{0,2}"), 1..4),
    ) {
        let mut text: Vec<char> = identity_spec(&ty, &values).to_string().chars().collect();
        for (at, removed, inserted) in edits {
            let at = at.index(text.len());
            text.splice(at..text.len().min(at + removed), inserted.chars());
        }
        if let Err(message) = parse(&text.iter().collect::<String>()) {
            prop_assert!(message.strip_prefix("f.feature:").unwrap().starts_with(char::is_numeric), "{}", message);
        }
    }
}

#[test]
fn awkward_strings_and_zeros_survive() {
    let texts = [
        " edge ",
        "|",
        "\\",
        "\\|",
        "\\n",
        "\n\r\t\0",
        "null",
        "",
        "\"",
        "throws a.B",
        "<U+0041>",
        "\u{A0}",
        "# @",
    ];
    assert_survives(&identity_spec(&Type::String, &[&texts.map(Value::text)[..], &[Value::Null]].concat()));
    assert_survives(&identity_spec(&Type::Double, &[-0.0, 0.0, -f64::NAN, 5e-324].map(Value::double)));
}

#[test]
fn hand_written_tables_may_be_loose() {
    let spec = parse(&with_table("| N | outcome | s |\n\n# why\n|7|throws a.B|\tplain text|")).unwrap();
    let outcome = Outcome::Stopped(Stop::new(StopKind::Threw, "a.B"));
    assert_eq!(
        spec.scenarios[0].examples,
        [Example {
            args: vec![Value::text("plain text"), Value::Int(7)],
            outcome,
            why: String::new(),
            line: 9
        }]
    );
}

#[test]
fn a_hand_written_scenario_is_written_back_as_it_stands() {
    let mine = "  # a comment\n  @mine\n  Scenario: mine\n    Why.\n    Then each row has its \
        outcome:\n|s|n|outcome|\n|a|1|b|";
    let generated = "  @generated\n  Scenario: g\n    Then each row has its outcome:\n|s|n|outcome|\n|c|2|d|";
    let written = parse(&format!("{HEAD}\n{mine}\n\n{generated}")).unwrap().to_string();
    assert!(written.contains(&format!("\n\n{mine}\n\n  @generated")), "{written}");
    assert!(written.contains("| \"c\" | 2 | \"d\"     |"), "{written}");
}

#[test]
fn each_mistake_names_its_line_and_none_is_skipped() {
    let cases = [
        (with_table("| s | n | outcome |\n| a | 1 | b | c |"), ":7: this row has 4 cells"),
        (with_table("| s | n | outcome |\n| a | 1 | b"), ":7: a table row must end"),
        (with_table("| s | n | outcome |\n| a | 1 | b |\n a | 1 | b |"), ":8: expected a step"),
        (with_table("| s | n | outcome |\n| a | x | b |"), ":7: in the column `n`: expected INT"),
        (with_table("| s | outcome |\n| a | b |"), ":6: expected the header `| s | n | outcome |`"),
        (with_table("| s | n | outcome |"), ":4: this scenario checks nothing"),
        (with_table("").replace("each row", "every row"), ":5: unknown step"),
        (with_table("").replace("Scenario:", "Scenario Outline:"), ":4: this outline checks nothing"),
        (format!("{HEAD}    And a relative tolerance of inf"), ":4: a tolerance must be"),
        (format!("{HEAD}    And spec format 3"), ":4: this udftwin reads specs up to format 2"),
        (HEAD.into(), ":2: this spec has no scenario"),
        (String::new(), ":1: the spec is empty"),
    ];
    for (text, expected) in cases {
        let message = parse(&text).unwrap_err();
        assert!(message.starts_with(&format!("f.feature{expected}")), "{message}");
    }
}

#[test]
fn a_row_put_in_a_generated_scenario_outlives_a_refresh_and_an_old_generated_row_does_not() {
    let generated = |numbers: &[i128]| {
        identity_spec(&Type::Int, &numbers.iter().map(|n| Value::Int(*n)).collect::<Vec<_>>())
    };
    let refreshed = |old: String, mut new: Spec| {
        new.keep_hand_written(parse(&old).unwrap());
        let read = parse(&new.to_string()).unwrap();
        let kept = read.scenarios.into_iter().filter(|scenario| scenario.hand_written.is_some());
        kept.flat_map(|scenario| scenario.examples)
            .map(|example| (example.args, example.outcome))
            .collect::<Vec<_>>()
    };
    assert_eq!(refreshed(generated(&[1, 2]).to_string(), generated(&[1, 3])), []);
    let added = refreshed(format!("{}| 7 | 8 | |", generated(&[1, 2])), generated(&[1, 2]));
    assert_eq!(added, [(vec![Value::Int(7)], Outcome::Value(Value::Int(8)))]);
}
