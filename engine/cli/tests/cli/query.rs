//! `udftwin sql`.

use crate::data::write_parquet;
use crate::sandbox::{JVM, REPOSITORY, Sandbox, need};

const README: &str = include_str!("../../../../README.md");

fn sql(sandbox: &Sandbox, query: &str, options: &str) -> crate::sandbox::Run {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_udftwin"));
    sandbox.run_command(command.args(["sql", query]).args(options.split_whitespace()))
}

fn csv(sandbox: &Sandbox, query: &str) -> String {
    sql(sandbox, query, "--format csv").exits(0).stdout
}

#[test]
fn the_readmes_query_runs_outside_any_project_with_no_tool() {
    let query = README.split_once("udftwin sql \"").unwrap().1.split_once('"').unwrap().0;
    sql(&Sandbox::new().with("PATH", ""), query, "").exits(0).says("| 3232235777 ");
}

#[test]
fn each_format_gives_the_same_rows() {
    let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]);
    write_parquet(&sandbox, "out/day=1/part-0.parquet", "id INT, text STRING", &["1;a b", "2;null"]);
    sandbox.write("out/_SUCCESS", "");
    sandbox.write("My rows.CSV", "\u{feff}id,text\r\n1,\"a\nb\"\r\n2,\r\n");
    sandbox.write("german.csv", "id;text\n1;a, b\n2;\n");
    sandbox.write("rows.tsv", "id\ttext\n1\ta b\n2\t\n");
    sandbox.write("lines.json", &("{\"id\": 2}\n".repeat(1500) + "{\"id\": 1, \"text\": \"a b\"}\n"));
    sandbox
        .write("array.json", "\u{feff}\r\n[{\"id\": 1, \"text\": \"a b\"},\n {\"id\": 2, \"text\": null}]");
    for file in
        ["out", "out/day=1/part-0.parquet", "My rows.CSV", "german.csv", "*.tsv", "lines.json", "array.json"]
    {
        let query = format!("SELECT DISTINCT id, word_count(text) AS n FROM '{file}' ORDER BY id");
        assert_eq!(csv(&sandbox, &query), "id,n\n1,2\n2,\n", "{file}");
    }
    assert_eq!(csv(&sandbox, "SELECT count(*) AS n FROM 'out' WHERE day = '1'"), "n\n2\n");
}

#[test]
fn a_csv_column_has_a_type_only_if_every_value_keeps_its_meaning() {
    let sandbox = Sandbox::new();
    let rows = "12345,1,1,2024-01-31,1.10\n".repeat(2000) + "02134,2.5,12345678901234567890,2024-02-01,1.9\n";
    sandbox.write("t.csv", &format!("zip,price,key,day,version\n{rows}"));
    let last = csv(&sandbox, "SELECT zip, price * 2, key, day + 1 FROM 't.csv' WHERE price > 1");
    assert!(last.ends_with("\n02134,5.0,12345678901234567890,2024-02-02\n"), "{last}");
    let query = "SELECT DISTINCT compare_versions(version, '1.9') AS c FROM 't.csv' ORDER BY c";
    sql(&sandbox, query, "").exits(2).says("compare_versions takes (a STRING, b STRING)");
    assert_eq!(sql(&sandbox, query, "--csv-as-text --format csv").exits(0).stdout, "c\n0\n1\n");
    sandbox.write("spark.csv", "s\n\"say \\\"hi\\\"\"\n");
    assert_eq!(csv(&sandbox, "SELECT s FROM 'spark.csv'"), "s\n\"say \"\"hi\"\"\"\n");
    sandbox.write("ragged.csv", "a,b\n1,2\n3\n");
    sql(&sandbox, "SELECT * FROM 'ragged.csv'", "").exits(2).says("ragged.csv").says("line: 3");
}

#[test]
fn a_result_is_written_in_each_format_and_csv_always_has_a_header() {
    let sandbox = Sandbox::new();
    let query = "SELECT normalize_tags(['A', 'b']) AS tags, NULL AS nothing";
    assert_eq!(csv(&sandbox, query), "tags,nothing\n\"[\"\"a\"\",\"\"b\"\"]\",\n");
    assert_eq!(csv(&sandbox, &format!("{query} WHERE false")), "tags,nothing\n");
    assert_eq!(
        sql(&sandbox, query, "--format json").exits(0).stdout,
        "{\"tags\":[\"a\",\"b\"],\"nothing\":null}\n"
    );
    let floats = sql(
        &sandbox,
        "SELECT [1.5, 'NaN'::DOUBLE, '-inf'::DOUBLE, NULL] AS f, map([1, 2], [3, NULL]) AS m",
        "--format json",
    );
    assert_eq!(
        floats.exits(0).stdout,
        "{\"f\":[1.5,\"NaN\",\"-Infinity\",null],\"m\":{\"1\":3,\"2\":null}}\n"
    );
    let report = sql(&sandbox, query, "--json").exits(0).json();
    assert_eq!(
        (&report["udfs"][0]["name"], &report["rows"][0]["tags"][1]),
        (&"normalize_tags".into(), &"b".into())
    );
    for file in ["r.csv", "r.json", "r.parquet"] {
        sql(&sandbox, "SELECT value AS n FROM range(20000)", &format!("-o {file}")).exits(0);
        assert_eq!(csv(&sandbox, &format!("SELECT sum(n) AS s FROM '{file}'")), "s\n199990000\n");
    }
    assert_eq!(
        sql(&sandbox, "SELECT * FROM range(2500)", "")
            .exits(0)
            .stdout
            .lines()
            .filter(|line| line.starts_with("| "))
            .count(),
        2503
    );
}

#[test]
fn a_failed_query_leaves_no_file_and_spoils_no_old_one() {
    let sandbox = Sandbox::new();
    let query =
        "SELECT ipv4_to_long(CASE WHEN value < 50000 THEN '1.2.3.4' ELSE '1.2.3.x' END) FROM range(60000)";
    sandbox.write("old.csv", "kept");
    for file in ["old.csv", "new.csv"] {
        sql(&sandbox, query, &format!("-o {file}")).exits(2).says("java.lang.NumberFormatException");
    }
    sql(&sandbox, "COPY (SELECT 1) TO 'copy.csv'", "").exits(2).says("give -o FILE");
    assert_eq!(udftwin_host::list_folder(&sandbox.path("")).unwrap(), [sandbox.path("old.csv")]);
    assert_eq!(sandbox.read("old.csv"), "kept");
    sql(&sandbox, "SELECT * FROM 'missing.csv'", "").exits(2).says("missing.csv: there is no such file");
    sql(&sandbox.with("CUDA_VISIBLE_DEVICES", ""), "SELECT word_count('a')", "--placement gpu")
        .exits(3)
        .says("there is no GPU");
}

#[test]
fn rows_that_no_conversion_takes_run_on_the_jvm() {
    let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count", "url_encode"]);
    std::fs::remove_file(sandbox.path("udfs/word_count/cpu.rs")).unwrap();
    // A UDF that the query does not name is not even read.
    sandbox.write("udfs/url_encode/cpu.rs", "broken");
    let query = "SELECT word_count('a b c') AS n";
    let sandbox = sandbox.with("JAVA_HOME", "/nowhere");
    sql(&sandbox, query, "")
        .exits(3)
        .says("word_count deferred row 1 of a batch (there is no cpu.rs)")
        .says("install a JDK");
    need!(JVM);
    let sandbox = sandbox.with("JAVA_HOME", &std::env::var("JAVA_HOME").unwrap_or_default());
    assert_eq!(csv(&sandbox, query), "n\n3\n");
    sandbox.append("udfs/word_count/WordCount.java", "// edited");
    sql(&sandbox, query, "").exits(2).says("the original has changed");
}
