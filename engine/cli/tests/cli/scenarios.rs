//! Hand-written scenarios about tables.

use crate::sandbox::{EMULATOR, JVM, REPOSITORY, Sandbox, need};

const USERS: &str = "spark format: \"jdbc\" for table: \"users\"";
const OUT: &str = "spark format: \"parquet\" for table: \"out\"";
const COPY: &str = "When the query \"SELECT * FROM users\" is written to format \"parquet\" table \"out\"";
const PLAIN: &str = ":\n| name STRING | age INT |\n| Ada | 0 |";
/// Each ending, with a table that is the same as the others.
const ENDINGS: [&str; 5] = [
    PLAIN,
    " with defaults \"age INT\":\n| name STRING |\n| Ada |",
    " as \"com.example.User\":\n| name | age |\n| Ada | 0 |",
    " with defaults \"age\" as \"User\":\n| name |\n| Ada |",
    " with defaults as \"example.User\":\n| name |\n| Ada |",
];

fn with_records() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("specs/records.toml", "format = 1\n[records]\ncom.example.User = 'name STRING, age INT'\n");
    sandbox
}

fn write_scenario(sandbox: &Sandbox, steps: &str) {
    sandbox.write("a.feature", &format!("Feature: f\nScenario: s\n{steps}\n"));
}

#[test]
fn each_step_passes_on_equal_tables_and_fails_on_others() {
    let sandbox = with_records();
    let other = PLAIN.replace("| 0 |", "| 1 |");
    for ending in ENDINGS {
        for (plain, code, says) in [(PLAIN, 0, "a.feature: equal"), (&other, 1, "✗")] {
            let scenarios = [
                format!("Given {USERS} has data{ending}\n{COPY}\nThen {OUT} wrote data{plain}"),
                format!("Given {USERS} has data{plain}\n{COPY}\nThen {OUT} wrote data{ending}"),
                format!("Given {USERS} has data{plain}\n{COPY}\nThen {OUT} has data{ending}"),
                format!(
                    "Given {USERS} has data{plain}\nThen {USERS} has data{plain}\nAnd {USERS} has data{ending}"
                ),
            ];
            for steps in scenarios {
                write_scenario(&sandbox, &steps);
                sandbox.run("verify a.feature").exits(code).says(says);
            }
        }
    }
}

#[test]
fn a_query_step_checks_order_on_request_and_fails_with_its_cause() {
    let sandbox = Sandbox::new();
    let (rows, reversed) = ("| fullName STRING |\n| a |\n| b |", "| fullName STRING |\n| b |\n| a |");
    let sorted = "SELECT firstname AS fullName FROM Users ORDER BY FULLNAME";
    let cases = [
        (sorted, "", reversed, 0, "datafusion  equal"),
        (sorted, " in order", rows, 0, "equal"),
        (sorted, " in order", reversed, 1, "2 are out of order"),
        ("SELECT firstName AS fullName, 1 AS n FROM users", "", rows, 1, "the column `n` (BIGINT) is extra"),
        ("SELECT CAST(firstName AS INT) FROM users", "", rows, 1, "a.feature:7: the query fails"),
        ("SELECT LOWER(`FirstName`) AS fullName FROM jdbc.users", "", rows, 0, "equal"),
        (
            "SELECT CAST('1970-01-02' AS TIMESTAMP) AS t",
            "",
            "| t TIMESTAMP |\n| 1970-01-02 00:00:00 |",
            0,
            "equal",
        ),
        ("SELECT nope FROM users", "", rows, 2, "No field named nope"),
        ("SELECT * FROM '/etc/hostname'", "", rows, 2, "not found"),
        ("COPY users TO 'users.csv'", "", rows, 2, "a.feature:7: the query fails"),
    ];
    for (sql, ending, expected, code, says) in cases {
        let inline = format!("When the query \"{sql}\" is written to format \"parquet\" table \"out\"");
        let below =
            format!("When the query is written to format \"parquet\" table \"out\":\n\"\"\"\n{sql}\n\"\"\"");
        for query in [inline, below] {
            let given = format!("Given {USERS} has data:\n| firstName STRING |\n| b |\n| a |");
            write_scenario(
                &sandbox,
                &format!("{given}\n{query}\nThen {OUT} wrote data{ending}:\n{expected}"),
            );
            sandbox.run("verify a.feature").exits(code).says(says);
        }
    }
}

#[test]
fn a_tolerance_is_printed_and_a_newer_format_is_refused() {
    let sandbox = Sandbox::new();
    let check =
        format!("Given {USERS} has data:\n|x DOUBLE|\n|1.001|\nThen {USERS} has data:\n|x DOUBLE|\n|1|");
    let cases = [
        ("a relative tolerance of 0.01", 0, "may differ by a relative 1e-2"),
        ("a relative tolerance of 1e-4", 1, "✗ 1.001"),
        ("spec format 2", 1, "✗ 1.001"),
        ("spec format 3", 2, "upgrade it"),
    ];
    for (step, code, says) in cases {
        write_scenario(&sandbox, &format!("Given {step}\n{check}"));
        sandbox.run("verify a.feature").exits(code).says(says);
    }
}

#[test]
fn a_scenario_that_would_check_nothing_never_passes() {
    let sandbox = Sandbox::new();
    let given = format!("Given {USERS} has data{PLAIN}");
    let cases = [
        (
            format!("{given}\n{COPY}\nAnd {OUT} has data{PLAIN}"),
            2,
            "a.feature:7: a scenario must end with a check",
        ),
        (String::new(), 2, "a scenario must end with a check"),
        (
            format!("{given}\nThen {USERS} wrote data{PLAIN}"),
            1,
            "nothing was written to the jdbc table `users`",
        ),
        (
            format!("{given}\n{COPY}\nThen {} wrote data{PLAIN}", OUT.replace("parquet", "csv")),
            1,
            "only parquet table `out`",
        ),
        (
            format!("{given}\nThen {USERS} writes data{PLAIN}"),
            2,
            "the nearest is `spark format: \"F\" for table: \"T\" wrote data:`",
        ),
    ];
    for (steps, code, says) in cases {
        write_scenario(&sandbox, &steps);
        sandbox.run("verify a.feature").exits(code).says(says);
    }
    write_scenario(&sandbox, &format!("{given}\nThen {USERS} has data{PLAIN}"));
    sandbox.run("verify a.feature --tags @none").exits(2).says("no scenario has these tags");
    sandbox.run("verify a.feature --fuzz 10").exits(2).says("are for a UDF");
}

/// The first block of this language in the manual.
fn manual_block(language: &str) -> String {
    let manual = std::fs::read_to_string(format!("{REPOSITORY}/docs/scenarios.md")).unwrap();
    manual.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0.into()
}

#[test]
fn the_manuals_scenario_runs_on_each_path_and_fails_on_the_one_that_is_wrong() {
    need!(JVM, EMULATOR);
    let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]);
    sandbox.write("specs/posts.feature", &manual_block("gherkin"));
    sandbox.write("specs/records.toml", &manual_block("toml"));
    let all = sandbox.run("verify --json").exits(0).json();
    assert_eq!(all["udfs"][1]["name"], "specs/posts.feature");
    for path in ["jvm", "cpu", "emulator"] {
        assert_eq!(all["udfs"][1]["paths"][path]["verdict"], "equal");
    }
    sandbox.edit("udfs/word_count/kernel.cu", "return words;", "return words == 3 ? 4 : words;");
    sandbox
        .run("verify specs/posts.feature")
        .exits(1)
        .says("cpu        equal")
        .says("(line 9), on emulator")
        .says("✗ 4");
    sandbox.run("verify specs/posts.feature --on cpu,jvm").exits(0);
}

#[test]
fn a_udf_that_defers_crashes_or_has_no_conversion_is_not_equal() {
    let sandbox = Sandbox::new();
    sandbox.declare("twice", "n INT", "INT", "|n|outcome|\n|1|2|");
    let query = "When the query \"SELECT twice(age) AS twice FROM users\" is written to format \"parquet\" table \"out\"";
    write_scenario(
        &sandbox,
        &format!("Given {USERS} has data{PLAIN}\n{query}\nThen {OUT} wrote data:\n|twice INT|\n|0|"),
    );
    sandbox.run("verify a.feature").exits(3).says("since no conversion ran");
    for (body, code) in [("Ok(0)", 0), ("defer(\"later\")", 3), ("std::process::abort()", 1), ("nonsense", 2)]
    {
        sandbox.write_cpu("twice", &format!("pub fn row(_: Option<i32>) -> Row<i32> {{ {body} }}"));
        sandbox.run("verify a.feature").exits(code);
    }
    sandbox.edit("a.feature", "twice(age)", "age");
    sandbox.run("verify a.feature").exits(0);
}

#[test]
fn a_functions_spec_takes_outlines_tags_and_queries_and_gen_keeps_them() {
    let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]);
    let outline = "  @mine\n  Scenario Outline: o\n    Then each row has its outcome:\n|text|outcome|\n|<t>|<n>|\nExamples:\n|t|n|\n|a|1|\n|a b|2|";
    let query = format!(
        "  @query\n  Scenario: q\nWhen the query \"SELECT word_count('a b') AS n\" is written to format \"parquet\" table \"out\"\n\
         Then {OUT} wrote data:\n|n INT|\n|3|"
    );
    let spec = "specs/word_count.feature";
    sandbox.append(spec, &format!("\n{outline}\n\n{query}\n"));
    assert_eq!(sandbox.run("verify --on cpu --tags @mine --json").exits(0).udf()["paths"]["cpu"]["rows"], 2);
    sandbox.run("verify --on cpu --tags @query").exits(1).says("✗ 2");
    assert_eq!(sandbox.run("verify --on cpu --json").exits(1).udf()["verdict"], "differs");
    need!(JVM);
    sandbox.run("gen").exits(0);
    assert!(sandbox.read(spec).ends_with(&format!("\n{outline}\n\n{query}\n")));
}
