//! A project of the user's own, and `CREATE FUNCTION`.

use datafusion::prelude::SessionContext;
use tempfile::TempDir;
use udftwin_query::{Options, Placement, functions, register, register_project};

use crate::session::{assert_has, cells, has_emulator, run, session, set_rows};

const TWICE: &str = "use udftwin_row::prelude::*;
pub fn row(n: Option<i32>) -> Row<i32> { if n == Some(99) { defer(\"too hard\") } else { Ok(2 * n.or_null()?) } }";
const KERNEL: &str = "__device__ Row<i32> row(Opt<i32> n) { if (!n) return null(); if (*n > 2) return defer(\"large\"); return 2 * *n; }";

/// With one UDF, `Twice`. `steps` go in its spec's background.
fn project(config: &str, steps: &str, outcome: i32) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let spec = format!(
        "Feature: f\nBackground:\nGiven a function of \"n INT\" that returns \"INT\"\n{steps}\n\
         Scenario: s\nThen each row has its outcome:\n| n | outcome |\n| 2 | {outcome} |\n"
    );
    let config = format!("args = 'n INT'\nreturns = 'INT'\n{config}");
    let files = [
        ("udfs/Twice/udf.toml", &*config),
        ("udfs/Twice/cpu.rs", TWICE),
        ("udfs/Twice/kernel.cu", KERNEL),
        ("specs/Twice.feature", &spec),
    ];
    udftwin_host::cache::unpack(folder.path(), files).unwrap();
    folder
}

#[tokio::test]
async fn deferred_rows_go_down_and_are_counted_and_the_last_step_names_its_cause() {
    if !has_emulator() {
        return;
    }
    let (folder, options) = (project("", "", 4), Options::placed(Placement::Gpu).on_emulator());
    let context = session(&[], &options);
    register(&context, functions::project(&folder, &options).unwrap(), &options).unwrap();
    set_rows(&context, "n BIGINT", &["1", "3", "null", "4"]);
    assert_eq!(cells(&context, "SELECT Twice(n) FROM t").await, "2 6 null 8");
    let plan = cells(&context, "EXPLAIN ANALYZE SELECT twice(n) FROM t").await;
    ["emulator_rows=4", "cpu_rows=2", "deferred_rows=2"].iter().for_each(|count| assert_has(&plan, count));
    assert_has(
        &run(&context, "SELECT twice(n + 95) FROM t").await.unwrap_err(),
        "deferred row 4 of a batch (too hard)",
    );
}

#[tokio::test]
async fn no_conversion_gets_a_row_outside_the_domain() {
    let context = SessionContext::new();
    register_project(&context, project("[domain]\nn = { range = [0, 9] }", "", 4)).unwrap();
    assert_eq!(cells(&context, "SELECT twice(9)").await, "18");
    assert_has(
        &run(&context, "SELECT twice(10)").await.unwrap_err(),
        "it is outside the domain n from 0 to 9",
    );
}

#[tokio::test]
async fn a_conversion_that_differs_from_its_spec_is_not_used() {
    if !has_emulator() {
        return;
    }
    let refusal = register_project(&SessionContext::new(), project("", "", 5)).unwrap_err();
    assert_has(
        &refusal.to_string(),
        "cpu.rs: it differs from its spec at line 8; run `udftwin verify Twice`",
    );

    let folder = project("", "", 4);
    std::fs::write(folder.path().join("udfs/Twice/kernel.cu"), KERNEL.replace("2 * *n", "3 * *n")).unwrap();
    let refusal = functions::project(&folder, &Options::placed(Placement::Gpu).on_emulator()).unwrap_err();
    assert_has(&refusal.to_string(), "kernel.cu: it differs from its spec");
    let (context, auto) =
        (SessionContext::new(), Options { break_even_rows: Some(0), ..Options::default().on_emulator() });
    register(&context, functions::project(&folder, &auto).unwrap(), &auto).unwrap();
    set_rows(&context, "n INT", &["1"]);
    assert_eq!(cells(&context, "SELECT twice(n) FROM t").await, "2");
    assert_has(
        &cells(&context, "EXPLAIN ANALYZE SELECT twice(n) FROM t").await,
        "kernel.cu: it differs from its spec",
    );
}

#[tokio::test]
async fn a_udf_that_depends_on_the_zone_is_refused_in_another() {
    let steps = "And outcomes from JDK 17 and Spark 4.0.0, in time zone Asia/Tokyo and locale en-US, with ANSI mode true\n\
        And rows from seed 1, for the original with hash 0\nAnd outcomes that depend on the time zone";
    let (folder, context) = (project("", steps, 4), SessionContext::new());
    assert_has(
        &register_project(&context, &folder).unwrap_err().to_string(),
        "verified in the time zone Asia/Tokyo",
    );
    run(&context, "SET datafusion.execution.time_zone = 'Asia/Tokyo'").await.unwrap();
    register_project(&context, &folder).unwrap();
    assert_eq!(cells(&context, "SELECT twice(1)").await, "2");
    run(&context, "SET datafusion.execution.time_zone = 'UTC'").await.unwrap();
    assert_has(&run(&context, "SELECT twice(1)").await.unwrap_err(), "but the session is in UTC");
}

#[tokio::test]
async fn create_function_loads_a_folder_under_any_name() {
    let (folder, context) = (project("", "", 4), session(&[], &Options::default()));
    let create = |head: &str| format!("CREATE {head} AS '{}'", folder.path().join("udfs/Twice").display());
    run(&context, &create("FUNCTION doubled()")).await.unwrap();
    assert_eq!(cells(&context, "SELECT doubled(21)").await, "42");
    assert_has(
        &run(&context, &create("FUNCTION doubled()")).await.unwrap_err(),
        "already a function doubled",
    );
    run(&context, &create("OR REPLACE FUNCTION doubled(n INT) RETURNS INT")).await.unwrap();
    assert_has(
        &run(&context, &create("FUNCTION f(INT) RETURNS BIGINT")).await.unwrap_err(),
        "f is (n INT) -> INT",
    );
    assert_has(
        &run(&context, "CREATE FUNCTION f() AS 'nowhere'").await.unwrap_err(),
        "a folder that holds a udf.toml",
    );
}

#[tokio::test]
async fn a_udf_shadows_a_built_in_and_the_sessions_tables_stay() {
    let context = SessionContext::new();
    set_rows(&context, "s STRING", &["<U+1F980>"]);
    let query = "SELECT levenshtein(s, '') FROM t";
    assert_eq!(cells(&context, query).await, "1");
    udftwin_query::register_catalog(&context).unwrap();
    assert_eq!(cells(&context, query).await, "2");
}
