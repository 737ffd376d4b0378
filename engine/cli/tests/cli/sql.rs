//! The `sql` and `spark-sql` paths.

use crate::sandbox::{JVM, REPOSITORY, Run, Sandbox, need};

/// A UDF of one argument `x`, with a spec of these `argument => outcome` rows.
fn project(types: &str, rows: &[&str]) -> Sandbox {
    let (sandbox, (takes, returns)) = (Sandbox::new(), types.split_once(" -> ").unwrap());
    let table: String = rows.iter().map(|row| format!("\n| {} |", row.replacen(" => ", " | ", 1))).collect();
    sandbox.declare("f", &format!("x {takes}"), returns, &format!("| x | outcome |{table}"));
    sandbox
}

fn verify(sandbox: &Sandbox, expression: &str) -> Run {
    sandbox.write("udfs/f/expr.sql", expression);
    sandbox.run("verify --on sql")
}

#[test]
fn a_right_expression_is_equal_and_a_wrong_one_differs() {
    let sandbox = project("INT -> INT", &["1 => 2", "-1 => 2", "null => null"]);
    verify(&sandbox, "ABS(X) + 1").exits(0).says("on sql, any SQL error matches any exception");
    verify(&sandbox, "x + 1").exits(1).says("| line 8 | -1 | 2        | ✗ 0 |");
    verify(&sandbox, "coalesce(abs(x) + 1, 0)").exits(1).says("null is expected, and sql gives a value");
}

#[test]
fn the_file_may_be_dressed_as_a_query() {
    let sandbox = project("STRING -> STRING", &["a => é;A"]);
    let dressed = "\u{feff}-- it's a comment; é\r\n/* so /* is */ this */ SELECT\r\n\
                   'é;' || upper(`X`) AS y; -- end\r\n";
    verify(&sandbox, dressed).exits(0);
}

#[test]
fn literals_and_types_are_read_as_spark_reads_them() {
    let sandbox = project("STRING -> BOOLEAN", &[r#""a<U+0009>'<U+1F980>" => true"#]);
    for truth in [
        r"x = 'a\t\'\uD83E\uDD80'",
        r#"x = "\141" '\u0009' "'\U0001F980""#,
        r"length(r'\t') = 2 AND '\d' = 'd' AND 'a_' LIKE 'a\_' AND 'ab' NOT LIKE 'a\_'",
        "0.1 + 0.2 = 0.3 AND 0.1D + 0.2D > 0.3D AND 1e-1 + 2e-1 > 3e-1 AND 1Y + 1S + 1L = 3BD",
        "CAST(CAST('7' AS LONG) AS STRING) = '7' AND CAST('7' AS SHORT) = CAST('7' AS BYTE)",
        "size(array(x, x)) = 2 AND substring(x, -1) = '🦀' AND concat(x, NULL) IS NULL",
    ] {
        verify(&sandbox, truth).exits(0);
    }
}

#[test]
fn names_match_in_any_letter_case_and_may_be_keywords_or_hold_dots() {
    let sandbox = Sandbox::new();
    let table = "| Date | left | a.b | s | outcome |\n| 1 | 2 | 3 | {Inner: 4} | 10 |";
    sandbox.declare("f", "Date INT, left INT, `a.b` INT, s STRUCT<Inner: INT>", "INT", table);
    verify(&sandbox, "date + LEFT + `A.b` + S.INNER").exits(0);
}

#[test]
fn an_error_matches_a_throw_and_nothing_else() {
    let sandbox = project("INT -> INT", &["5 => 2", "0 => throws a.B", "null => null", "0 => throws a.C"]);
    verify(&sandbox, "10 / x").exits(0).says("2 errors matched");
    let path = sandbox.run("verify --on sql --json").exits(0).udf()["paths"]["sql"].take();
    assert_eq!((&path["any_error_matches"], &path["errors_matched"]), (&true.into(), &2.into()));
    verify(&sandbox, "10 / nullif(x, 0)")
        .exits(1)
        .says("2 different")
        .says("a.B is expected, and sql gives null");
    let lists = project("ARRAY<STRING> -> ARRAY<INT>", &[r#"["1"] => [1]"#, r#"["a"] => throws a.B"#]);
    verify(&lists, "CAST(x AS ARRAY<INT>)").exits(0).says("1 errors matched");
    let sandbox = project("INT -> INT", &["5 => 2", "0 => null"]);
    verify(&sandbox, "10 / x").exits(1).says("1 different").says("✗ error: Divide by zero");
}

#[test]
fn a_row_that_a_branch_excludes_does_not_fail() {
    let sandbox = project("INT -> INT", &["5 => 2", "0 => -1", "2 => 5"]);
    for guarded in ["CASE WHEN x = 0 THEN -1 ELSE 10 / x END", "if(x <> 0, 10 / x, -1)"] {
        verify(&sandbox, guarded).exits(0);
    }
}

#[test]
fn a_batch_that_fails_though_no_row_does_is_a_difference() {
    let sandbox = project("ARRAY<STRING> -> ARRAY<INT>", &[r#"["1"] => [1]"#, "null => null"]);
    // The cast also reads items that belong to no row.
    verify(&sandbox, "CAST(x AS ARRAY<INT>)").exits(1).says("on no row alone");
}

#[test]
fn what_datafusion_lacks_is_not_run() {
    let sandbox = project("INT -> INT", &["1 => 1"]);
    sandbox.write_cpu("f", "pub fn row(x: Option<i32>) -> Row<i32> { x.or_null() }");
    assert!(!sandbox.run("verify").exits(0).text.contains("sql"));
    sandbox.run("verify --on sql").exits(3).says("there is no udfs/f/expr.sql");
    verify(&sandbox, "x DIV 1").exits(3);
    verify(&sandbox, "size(SENTENCES(x))").exits(3).says("DataFusion has no function `sentences`");
    assert!(sandbox.run("verify --json").exits(0).udf()["not_run"]["sql"].to_string().contains("sentences"));
}

#[test]
fn anything_but_one_scalar_expression_is_bad_input_at_its_line() {
    let sandbox = project("INT -> INT", &["1 => 1"]);
    for (text, message) in [
        ("-- nothing\n", "expr.sql:1: expected a Spark SQL expression"),
        ("\nx +\n", "expr.sql:2: expected an expression"),
        ("-- sum\n(x\n+ )\n+ 1", "expr.sql:3: expected an expression, found )"),
        ("x ||\n'open", "expr.sql:2: Unterminated string"),
        ("\nx +\ny", "expr.sql:3: there is no argument `y` among (x INT)"),
        ("SELECT x\nFROM t", "expr.sql:2: expected one expression and nothing more, found `FROM`"),
        ("x, x", "found `,`"),
        ("x;\nx", "expr.sql:2: expected one expression"),
        (
            "1 +\nsum(x)",
            "expr.sql:2: expected a scalar expression of the arguments, found the aggregate `sum`",
        ),
        ("rank() OVER (ORDER BY x)", "the window function `rank`"),
        ("explode(array(x))", "the generator `explode`"),
        ("(SELECT 1)", "a subquery"),
        (r"length('\uD800')", "no character"),
        (&format!("{}x{}", "(".repeat(5000), ")".repeat(5000)), "nests over"),
    ] {
        verify(&sandbox, text).exits(2).says(message);
    }
}

#[test]
fn another_width_is_taken_only_where_the_value_fits() {
    let sandbox = project("INT -> INT", &["1 => 2", "2147483647 => throws a.Overflow"]);
    verify(&sandbox, "x + 1").exits(1).says("1 different").says("wrong type: 2147483648 does not fit INT");
    verify(&sandbox, "CAST(x + 1 AS INT)").exits(0);
    let sandbox = project("DECIMAL(4,1) -> DECIMAL(4,1)", &["0.4 => 0.2", "0.5 => 0.2"]);
    verify(&sandbox, "x * 0.5").exits(1).says("1 different").says("0.25 does not fit DECIMAL(4,1)");
    let sandbox = project("INT -> ARRAY<TINYINT>", &["1 => [1, 7]", "300 => [44, 7]", "null => [null, 7]"]);
    verify(&sandbox, "array(x, 7)").exits(1).says("1 different").says("[300, 7] does not fit");
}

#[test]
fn another_type_differs_and_names_the_missing_cast() {
    let sandbox = project("INT -> STRING", &["1 => 1", "null => null"]);
    verify(&sandbox, "x").exits(1).says("2 different").says("it gives INT; add CAST(… AS STRING)");
    verify(&sandbox, "CAST(x AS STRING)").exits(0);
    verify(&project("FLOAT -> DOUBLE", &["1 => 1"]), "x").exits(1).says("CAST(… AS DOUBLE)");
    verify(&project("INT -> STRING", &["0 => throws a.B"]), "1 / x").exits(1).says("CAST(… AS STRING)");
}

#[test]
fn an_argument_of_any_type_comes_back_unchanged() {
    let nested = "STRUCT<m: MAP<STRING, ARRAY<TIMESTAMP>>, b: BINARY, d: DATE, t: TIMESTAMP_NTZ>";
    let value = r#"{m: {"k" => [2024-01-01T00:00:00Z, null]}, b: 0xFF, d: null, t: 2024-01-01T00:00:00}"#;
    let sandbox = Sandbox::new();
    sandbox.declare(
        "f",
        &format!("x {nested}"),
        nested,
        &format!("| x | outcome |\n| {value} | {value} |\n| null | null |"),
    );
    verify(&sandbox, "x").exits(0);
    verify(&project("INT -> ARRAY<INT>", &["1 => null"]), "NULL").exits(0);
    verify(&project("INT -> ARRAY<INT>", &["1 => []"]), "array()").exits(0);
}

#[test]
fn the_udfs_time_zone_and_ansi_mode_apply() {
    let with = |sandbox: Sandbox, setting: &str| {
        let config = sandbox.read("udfs/f/udf.toml");
        sandbox.write("udfs/f/udf.toml", &format!("{config}[original]\nclass = 'F'\n{setting}\n"));
        sandbox
    };
    let tokyo = with(project("TIMESTAMP -> INT", &["2024-01-01T00:00:00Z => 9"]), "timezone = 'Asia/Tokyo'");
    verify(&tokyo, "hour(x)").exits(0);
    verify(&tokyo, "if(x = CAST('2024-01-01 09:00:00' AS TIMESTAMP), 9, 0)").exits(0);
    let wraps = || project("INT -> INT", &["-2147483648 => -2147483648"]);
    verify(&with(wraps(), "ansi = false"), "abs(x)").exits(0);
    verify(&with(wraps(), "ansi = true"), "abs(x)").exits(1).says("overflow");
}

#[test]
fn the_catalogs_expressions_equal_their_originals() {
    let names = ["sha256_hex", "url_encode", "word_count"];
    let sandbox = Sandbox::copy_of(REPOSITORY, &names);
    sandbox.run("verify --on sql").exits(0);
    need!(JVM);
    sandbox.run("verify --on sql,spark-sql --fuzz 2000").exits(0);
}

#[test]
fn spark_sql_holds_the_expression_to_the_spec_row_by_row() {
    need!(JVM);
    let sandbox = project("INT -> INT", &["5 => 2", "0 => throws a.B", "null => null", "-4 => -2"]);
    let verify = |expression: &str| {
        sandbox.write("udfs/f/expr.sql", expression);
        sandbox.run("verify --on spark-sql")
    };
    verify("\u{feff}-- é\r\nSELECT CAST(10 DIV X AS INT) AS y;").exits(0).says("1 errors matched");
    verify("CAST(10 DIV nullif(x, 0) AS INT)").exits(1).says("a.B is expected, and spark-sql gives null");
    verify("if(x BETWEEN -9 AND 0, CAST(10 / x AS INT), int(raise_error('no')))")
        .exits(1)
        .says("2 different");
    verify("10 DIV x").exits(1).says("add CAST(... AS INT)");
    verify("no_such_function(x)").exits(2).says("expr.sql:1").says("no_such_function");

    let lists = project("BINARY -> ARRAY<STRING>", &[r#"0x61 => ["a"]"#, r#"0xFF => ["<U+FFFD>"]"#]);
    lists.write("udfs/f/expr.sql", "array(CAST(x AS STRING))");
    lists.run("verify --on spark-sql").exits(1).says("1 different").says("its result is not UTF-8");
}

#[test]
fn bench_times_sql_when_it_is_named() {
    let sandbox = Sandbox::copy_of(REPOSITORY, &["sha256_hex"]);
    let udf = sandbox.run("bench --on cpu,sql --rows 100 --json").exits(0).udf();
    assert!(udf["paths"]["sql"]["rows_per_s"].is_f64(), "{udf}");
    sandbox.run("bench --on spark-sql").exits(2).says("never timed");
}
