use std::collections::BTreeMap;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use udftwin_kit::*;

fn panic_of(run: impl FnOnce() + std::panic::UnwindSafe) -> String {
    *std::panic::catch_unwind(run).unwrap_err().downcast().unwrap()
}

#[test]
fn a_literal_takes_any_type_in_any_column() {
    let literal = table![
        [
            "b",
            "t",
            "l",
            "f FLOAT",
            "d DECIMAL(5,2)",
            "s",
            "x BINARY",
            "at TIMESTAMP",
            "a",
            "m",
            "r STRUCT<p: DATE, q: DOUBLE>"
        ],
        [
            true,
            1_i8,
            2_i64,
            0.1,
            1,
            "null",
            [0_u8, 255],
            "2024-01-02 03:04:05",
            vec![Some(1), None],
            BTreeMap::from([(1, "a")]),
            ("2024-02-29", -0.0)
        ],
        [null, null, null, f32::NAN, -1.25, "", "", 1, "[]", null, (null, 7)],
    ];
    let written = from_gherkin(
        r#"|b BOOLEAN|t TINYINT|l BIGINT|f FLOAT|d DECIMAL(5,2)|s STRING|x BINARY|at TIMESTAMP|a ARRAY<INT>|m MAP<INT,STRING>|r STRUCT<p:DATE,q:DOUBLE>|
           |true|1|2|0.1|1.00|"null"|0x00FF|2024-01-02T03:04:05Z|[1, null]|{1 => "a"}|{p: 2024-02-29, q: -0.0}|
           ||||NaN|-1.25|""|0x|1970-01-01T00:00:00.000001Z|[]||{p: null, q: 7}|"#,
    );
    assert_eq!(to_gherkin(&literal).unwrap(), to_gherkin(&written.unwrap()).unwrap());
    assert_eq!(table![["only INT"]].num_rows(), 0);
}

#[test]
fn a_literal_that_does_not_fit_names_its_cell() {
    assert!(panic_of(|| drop(table![["d DECIMAL(5,1)"], [1], [0.25]])).contains("in row 2, column `d`"));
    assert!(panic_of(|| drop(table![["n TINYINT"], [128]])).contains("from -128 to 127"));
    assert!(panic_of(|| drop(table![["s STRING"], [7]])).contains("expected STRING"));
    assert!(panic_of(|| drop(table![["a", "b"], [1, 2], [3]])).contains("row 2 has 1 cells"));
    assert!(panic_of(|| drop(table![["a"], [null]])).contains("no cell shows the type of `a`"));
}

#[test]
fn an_assertion_shows_the_cell_that_differs() {
    let expected = || table![["name", "age"], ["Ada", 36], ["Bob", 18]];
    assert_table_eq(
        &vec![table![["AGE", "name"], [18, "Bob"]], table![["AGE", "name"], [36, "Ada"]]],
        &expected(),
    );
    let message =
        panic_of(|| assert_table_eq(&table![["name", "age"], ["Bob", 19], ["Ada", 36]], &expected()));
    let manual = include_str!("../../../../docs/kit.md");
    assert!(manual.contains(&format!("```text\n{message}\n```")), "{message}");
    let reversed =
        || assert_table_eq_in_order(&table![["name", "age"], ["Bob", 18], ["Ada", 36]], &expected());
    assert!(panic_of(reversed).contains("2 are out of order"));
    assert!(panic_of(|| assert_table_eq(&Vec::new(), &expected())).contains("missing, row 1"));
}

#[derive(Serialize, Deserialize, Debug, PartialEq)]
enum Tier {
    Free,
    Paid,
}

#[derive(Serialize, Deserialize, Debug, PartialEq)]
struct Place {
    lat: f64,
}

#[derive(Serialize, Deserialize, Debug, PartialEq)]
struct Account {
    id: u32,
    tier: Tier,
    tags: Vec<String>,
    home: Option<Place>,
    counts: BTreeMap<String, i64>,
}

#[test]
fn structs_go_to_tables_and_back() {
    let text = r#"| id | tier | tags  | home       | counts     |
                  | 7  | Paid | ["a"] | {lat: 1.5} | {"k" => 2} |
                  | 8  | Free | []    | null       | {}         |"#;
    let accounts: Vec<Account> = rows_from_gherkin(text).unwrap();
    assert_eq!(
        (accounts[0].id, &accounts[0].tier, &accounts[0].home),
        (7, &Tier::Paid, &Some(Place { lat: 1.5 }))
    );
    let shown = to_gherkin(&to_batch(&accounts).unwrap()).unwrap();
    assert!(
        shown.starts_with("| id BIGINT | tier STRING | tags ARRAY<STRING> | home STRUCT<lat: DOUBLE> |"),
        "{shown}"
    );
    assert_eq!(from_batch::<Account>(&from_gherkin(&shown).unwrap()).unwrap(), accounts);
    assert_eq!(to_batch::<Account>(&[]).unwrap().num_columns(), 5);
}

#[derive(Serialize, Deserialize, Debug, PartialEq)]
struct Sale {
    day: NaiveDate,
    price: String,
}

#[test]
fn dates_and_decimals_of_structs_lose_nothing() {
    let sale = |price: &str| [Sale { day: "2024-02-29".parse().unwrap(), price: price.into() }];
    let batch = to_batch_as("day DATE, price DECIMAL(4,2)", &sale("1.25")).unwrap();
    assert_table_eq(&batch, &table![["day DATE", "price DECIMAL(4,2)"], ["2024-02-29", 1.25]]);
    assert_eq!(from_batch::<Sale>(&batch).unwrap(), sale("1.25"));
    assert_eq!(rows_from_gherkin::<Sale>(&to_gherkin(&batch).unwrap()).unwrap(), sale("1.25"));
    assert!(to_batch_as("day DATE, price DECIMAL(4,2)", &sale("1.255")).is_err());
    assert_table_eq(&to_batch(&sale("x")).unwrap(), &table![["day DATE", "price"], ["2024-02-29", "x"]]);
}
