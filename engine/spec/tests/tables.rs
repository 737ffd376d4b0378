//! Hand-written scenarios about tables.

#[path = "../../values/tests/tables/mod.rs"]
mod strategies;

use std::path::Path;

use arrow::array::RecordBatch;
use proptest::prelude::*;
use strategies::{any_column, seeded};
use udftwin_spec::{Action, Feature, Record, Records, Spec, Tags, parse_table, show_table};
use udftwin_values::{Column, Columns, Row, batch_from_rows, row_of};

const GIVEN: &str = "Given spark format: \"f\" for table: \"t\" has data";

fn records() -> Records {
    let mut records = Records::default();
    for (name, fields) in
        [("a.User", "name STRING, age INT = 18, at TIMESTAMP"), ("a.b.Twin", "x INT"), ("c::Twin", "y INT")]
    {
        records.add(Record::parse(name, fields).unwrap());
    }
    records
}

/// Those of every case, in one list.
fn actions(text: &str) -> Result<Vec<Action>, String> {
    let feature = Feature::parse(Path::new("f"), text).map_err(|error| error.to_string())?;
    let steps = feature.cases.iter().flat_map(|case| &case.steps);
    let actions = steps.map(|step| step.action(&records()).unwrap_or_else(|| Err(step.unknown(&[]))));
    actions.collect::<Result<_, _>>().map_err(|(line, why)| format!("f:{line}: {why}"))
}

/// The step is on line 3.
fn given(ending: &str, table: &str) -> Result<RecordBatch, String> {
    match actions(&format!("Feature: f\nScenario: s\n{GIVEN}{ending}:\n{table}"))?.remove(0) {
        Action::Give { rows, .. } => Ok(rows),
        other => panic!("{other:?}"),
    }
}

fn rows(batch: &RecordBatch) -> Vec<Row> {
    (0..batch.num_rows()).map(|row| row_of(batch, row)).collect()
}

fn any_table() -> impl Strategy<Value = RecordBatch> {
    let names = ["plain", "a |`b\\n", "null", "名 STRING"];
    (prop::collection::vec(any_column(), 1..=names.len()), 0..30_usize).prop_map(move |(columns, count)| {
        let header =
            columns.iter().zip(names).map(|((ty, _), name)| Column { name: name.into(), ty: ty.clone() });
        let row = |row: usize| columns.iter().map(|(_, values)| values[row % values.len()].clone()).collect();
        batch_from_rows(&Columns(header.collect()), &(0..count).map(row).collect::<Vec<_>>())
    })
}

const ALL_OF_GHERKIN: &str = r#"@all
Feature: f
  Words.
  Background:
    Given a relative tolerance of 0.5
  Rule: r
    More words.
    Background:
      Given spark format: "f" for table: "t" has data with defaults "age = 3, at = '2024-01-02 03:04:05'" as "User":
        | name |
        | a    |
    @outline
    Scenario Outline: with <n>
      When the query is written to format "f" table "<table>":
        """sql
        SELECT <n>
          -- | Scenario:
        """
      Then spark format: "f" for table: "<table>" has data in order:
        | n ARRAY<INT> |
        | [<n>]        |
      @first
      Examples: some
        | n | table |
        | 1 | <n>   |
      Examples:
        | table | n |
        | u     | 2 |
  Rule: other
    Example: plain
      * the query "SELECT "a" FROM \"t\"" is written to format 'f' table 'it\'s'
"#;

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_table_survives_as_a_step(table in any_table()) {
        let text = show_table(&table).unwrap();
        for read in [given("", &text).unwrap(), parse_table(&text, None).unwrap()] {
            prop_assert_eq!(read.schema(), table.schema());
            prop_assert_eq!(rows(&read), rows(&table));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, ..seeded() })]

    #[test]
    fn a_damaged_feature_is_read_or_refused_with_a_line(
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), 0..30_usize, "([|\\\\\"'\n<>\\[,:@#=`é\u{A0}\r 0-9]|\n(Examples|Rule|Background|Scenario):|\"\"\"|\nThen ){0,3}"),
            1..4,
        ),
    ) {
        let mut text: Vec<char> = ALL_OF_GHERKIN.chars().collect();
        for (at, removed, inserted) in edits {
            let at = at.index(text.len());
            text.splice(at..text.len().min(at + removed.saturating_sub(15)), inserted.chars());
        }
        let text: String = text.iter().collect();
        let as_function = text.replace("a relative tolerance of 0.5", "a function of \"n INT\" that returns \"INT\"").replace("Rule:", "#");
        let as_function = Spec::parse(Path::new("f"), &as_function).map_err(|error| error.to_string());
        for message in [actions(&text).err(), as_function.err()].into_iter().flatten() {
            prop_assert!(message.strip_prefix("f:").unwrap().starts_with(char::is_numeric), "{}", message);
        }
    }
}

#[test]
fn backgrounds_rules_outlines_and_tags_make_the_cases() {
    let cases = Feature::parse(Path::new("f"), ALL_OF_GHERKIN).unwrap().cases;
    let outline: Vec<_> = cases.iter().map(|case| (&*case.name, case.line, case.steps.len())).collect();
    assert_eq!(outline, [("with 1", 25, 4), ("with 2", 28, 4), ("plain", 30, 2)]);
    let selected = |tags: &str| {
        let tags: Tags = tags.parse().unwrap();
        cases.iter().filter(|case| tags.select(&case.tags)).map(|case| case.line).collect::<Vec<_>>()
    };
    assert_eq!(selected("not @first and @outline"), [28]);
    assert_eq!(selected("first or @all and not (@outline)"), [25, 30]);
    assert!(["", "@a @b", "(@a", "@a and"].iter().all(|tags| tags.parse::<Tags>().is_err()));
    let queries = actions(ALL_OF_GHERKIN).unwrap().into_iter().filter_map(|action| match action {
        Action::Query { sql, table, .. } => Some(format!("{table}: {sql}")),
        _ => None,
    });
    let expected =
        ["<n>: SELECT 1\n  -- | Scenario:", "u: SELECT 2\n  -- | Scenario:", "it's: SELECT \"a\" FROM \"t\""];
    assert_eq!(queries.collect::<Vec<_>>(), expected);
}

#[test]
fn defaults_and_loose_cells_give_the_plain_table() {
    let cases = [
        (
            " with defaults as \"User\"",
            "|NAME|\n|007|",
            "|name STRING|age INT|at TIMESTAMP|\n|\"007\"|18|1970-01-01T00:00:00Z|",
        ),
        (
            " with defaults \"name = 'a, b', age = null\" as \"a.User\"",
            "|at|\n|2024-01-02 03:04:05|",
            "|name STRING|age INT|at TIMESTAMP|\n|a, b|null|2024-01-02T03:04:05Z|",
        ),
        (" as \"User\"", "|age INT|name|\n|||", "|name STRING|age INT|\n|null|null|"),
        (
            " with defaults \"b BOOLEAN, d DECIMAL(3,1), m MAP<INT, INT>, r STRUCT<s: STRING, t: DATE>, a ARRAY<INT> = [1, 2]\"",
            "|x BINARY|n DECIMAL|day DATE|\n|ab|1,000,000|13/02/2024|",
            "|x BINARY|n DECIMAL(10,0)|day DATE|b BOOLEAN|d DECIMAL(3,1)|m MAP<INT,INT>|r STRUCT<s:STRING,t:DATE>|a ARRAY<INT>|\n\
             |0x6162|1000000|2024-02-13|false|0.0|{}|{s: \"\", t: 1970-01-01}|[1, 2]|",
        ),
    ];
    for (ending, table, plain) in cases {
        assert_eq!(given(ending, table).unwrap(), parse_table(plain, None).unwrap(), "{ending}");
    }
}

#[test]
fn each_mistake_in_a_table_names_its_line_and_cause() {
    let huge = format!("|s STRING|\n|{}|", "<U+0020*65536>".repeat(5000));
    let cases = [
        ("", "|name|", "f:4: in the header `name`: expected a Spark type"),
        ("", "|a INT|A INT|", "f:4: expected the name `A` only once"),
        ("", "|a INT|\n|1|2|", "f:5: this row has 2 cells for 1 columns"),
        ("", "|a INT|\n|1.5|", "f:5: in the column `a`: expected INT"),
        (
            "",
            "|a DATE|\n|01/02/2024|",
            "f:5: in the column `a`: in `01/02/2024`, either the day or the month",
        ),
        ("", "|a DOUBLE|\n|1,234|", "f:5: in the column `a`: in `1,234`, the mark could part"),
        ("", "", "f:3: this step takes a table"),
        ("", &huge, "f:5: by here the spec stands for over 1 GiB"),
        (" with defaults", "|a INT|", "f:3: `with defaults` needs a list"),
        (" with defaults \"a INT\"", "|a INT|", "f:4: expected the name `a` only once"),
        (" with defaults \"b INT = x\"", "|a INT|", "f:3: in the defaults: expected a value of INT"),
        (
            " with defaults \"agee\" as \"User\"",
            "|name|",
            "f:3: a.User has no field `agee`; it has name, age, at",
        ),
        (" as \"User\"", "|age BIGINT|", "f:4: `age` is INT in a.User"),
        (" as \"ser\"", "|name|", "f:3: there is no record type `ser` among"),
        (" as \"Twin\"", "|x|", "f:3: `Twin` could be any of a.b.Twin, c::Twin"),
        (
            " whith defaults as \"U\"",
            "|x|",
            "; the nearest is `spark format: \"F\" for table: \"T\" has data with defaults as \"User\":`",
        ),
    ];
    for (ending, table, expected) in cases {
        let message = given(ending, table).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}
