use serde::Deserialize;
use udftwin_kit::{Steps, Store, assert_table_eq};

#[derive(Deserialize)]
struct Item {
    price: i64,
}

fn steps() -> Steps<Vec<i64>> {
    Steps::<Vec<i64>>::default()
        .record::<Item>("shop::Item")
        .step("{string} buys {int} time(s):", async |world, call| {
            assert_eq!(call.arg::<String>(0)?, "Ada \"A\"");
            let times: i64 = call.arg(1)?;
            world.state.extend(call.rows::<Item>()?.iter().map(|item| item.price * times));
            Store::current().write("jdbc", "items", call.table_as("Item")?);
            Ok(())
        })
        .step("the total is {int}", async |world, call| {
            assert_eq!(world.state.iter().sum::<i64>(), call.arg::<i64>(0)?);
            Ok(())
        })
        .step("this gives its table", async |world, call| {
            assert_table_eq(&world.session.sql(call.doc_string()?).await?.collect().await?, &call.table()?);
            Ok(())
        })
}

fn check(steps: &Steps<Vec<i64>>, scenarios: &str) -> Result<usize, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("Feature: f\n{scenarios}")).unwrap();
    steps.check_file(file.path()).map_err(|error| error.to_string())
}

const BUYS: &str = "Scenario: s\nWhen 'Ada \"A\"' buys 2 times:\n|price|\n|3|\n|4|\n";

#[test]
fn own_steps_have_a_state_and_a_store_for_each_scenario() {
    let wrote =
        "And spark format: \"jdbc\" for table: \"items\" wrote data as \"Item\":\n|price|\n|4|\n|3|\n";
    let first = format!("{BUYS}Then the total is 14\n{wrote}");
    assert_eq!(check(&steps(), &first.repeat(2)), Ok(2));
    let failure =
        check(&steps(), &format!("{first}Scenario: next\nThen the total is 0\n{wrote}")).unwrap_err();
    assert!(
        failure.starts_with("Scenario: next (line 12)") && failure.contains(":14: nothing was written"),
        "{failure}"
    );
}

#[test]
fn a_panic_or_an_error_fails_its_scenario_alone() {
    let scenarios = format!("{BUYS}Then the total is 15\nScenario: t\nThen this gives its table\n");
    let failure = check(&steps(), &scenarios).unwrap_err();
    assert!(
        failure.contains(":7: assertion") && failure.contains(":9: this step takes a doc string"),
        "{failure}"
    );
}

#[test]
fn an_unknown_step_is_shown_the_nearest_own_one_unless_tags_leave_it_out() {
    let scenarios = format!("{BUYS}Then the total is 14\n@wip\nScenario: t\nThen the totl is 3\n");
    assert!(check(&steps(), &scenarios).unwrap_err().ends_with("the nearest is `the total is {int}`"));
    assert_eq!(check(&steps().tags("not @wip"), &scenarios), Ok(1));
}

#[test]
fn a_projects_udfs_serve_queries_and_sessions() {
    let scenario = |count: i32| {
        format!(
            "Scenario: s\nThen this gives its table\n```\nSELECT word_count('a b') AS n\n```\n|n INT|\n|{count}|\n"
        )
    };
    let steps = steps().project("../..");
    assert_eq!(check(&steps, &scenario(2)), Ok(1));
    assert!(check(&steps, &scenario(3)).unwrap_err().contains("✗ 2"));
}

#[test]
fn a_functions_spec_fails_for_a_function_that_differs_or_is_missing() {
    let spec = std::path::Path::new("../../specs/word_count.feature");
    assert!(
        Steps::new().check_file(spec).unwrap_err().to_string().contains("there is no function `word_count`")
    );
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("character_length.feature");
    std::fs::copy(spec, &copy).unwrap();
    let length = udftwin_kit::datafusion::functions::unicode::character_length();
    let failure = Steps::new().udf((*length).clone()).check_file(&copy).unwrap_err();
    assert!(failure.to_string().contains("is not equal to this spec"), "{failure}");
}
