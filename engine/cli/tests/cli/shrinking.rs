//! Differences: shrunk, grouped, replayed and saved.

use std::process::Command;

use serde_json::{Value as Json, json};

use crate::data::write_parquet;
use crate::sandbox::{EMULATOR, JVM, REPOSITORY, Run, Sandbox, need};

/// A UDF that gives a string's length. `expr.sql` is right, and `cpu.rs` runs `fault` first.
fn length_with(fault: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.declare("f", "s STRING", "INT", "| s | outcome |\n| ab | 2 |");
    sandbox.write("udfs/f/expr.sql", "octet_length(s)");
    let body = format!("let s = s.or_null()?; {fault} Ok(s.len() as i32)");
    sandbox.write_cpu("f", &format!("pub fn row(s: Option<Str>) -> Row<i32> {{ {body} }}"));
    sandbox
}

const ON_DATA: &str = "verify --on cpu --against sql --data rows.parquet";

fn differences(run: Run) -> Vec<Json> {
    run.exits(1).udf()["differences"].as_array().unwrap().clone()
}

fn replay(sandbox: &Sandbox, difference: &Json) -> Run {
    sandbox.run_command(Command::new("sh").arg("-c").arg(difference["replay"].as_str().unwrap()))
}

#[test]
fn rows_are_grouped_by_kind_and_shrunk_within_it() {
    let sandbox = length_with(
        r#"if s.contains("'$") { return Ok(-1); } if s.starts_with('-') { return null(); }
           if s.contains('!') { std::process::abort(); }"#,
    );
    let rows = ["fine", "it'$ wrong", "so'$ this", "x'$", "and'$ this", "-12 degrees", "stop! now"];
    write_parquet(&sandbox, "rows.parquet", "s STRING", &rows);
    let run = sandbox.run(&format!("{ON_DATA} --json"));
    let tally = run.udf()["paths"]["cpu"].take();
    assert_eq!((&tally["rows"], &tally["differing"]), (&8.into(), &6.into()));
    let found = differences(run);
    let shown: Vec<_> = found.iter().map(|it| json!([it["args"]["s"], it["count"], it["row"]])).collect();
    let expected =
        json!([["\"'$\"", 4, "data row 4"], ["\"-\"", 1, "data row 6"], ["\"!\"", 1, "data row 7"]]);
    assert_eq!(json!(shown), expected);
    for difference in &found {
        let row = format!("| given row 1 | {}", difference["args"]["s"].as_str().unwrap());
        replay(&sandbox, difference).exits(1).says(&row).says(difference["kind"].as_str().unwrap());
    }
    sandbox
        .run(ON_DATA)
        .says("4 data rows where a value is expected, and cpu gives another")
        .says("shrunk from data row 4");
}

#[test]
fn a_row_that_differs_only_after_another_gets_a_minimal_batch() {
    let sandbox = length_with(
        r#"static MARKED: std::sync::atomic::AtomicBool = std::sync::atomic::AtomicBool::new(false);
           if s.contains('#') { MARKED.store(true, std::sync::atomic::Ordering::Relaxed); }
           if s.contains('?') && MARKED.load(std::sync::atomic::Ordering::Relaxed) { return Ok(-1); }"#,
    );
    let mut rows = vec!["plain"; 500];
    (rows[70], rows[400]) = ("number #1", "what now?");
    write_parquet(&sandbox, "rows.parquet", "s STRING", &rows);
    let found = differences(sandbox.run(&format!("{ON_DATA} --json")));
    assert_eq!(found[0]["batch"], json!([{"s": "\"#\""}, {"s": "\"?\""}]));
    replay(&sandbox, &found[0]).exits(1).says("given row 2").says("only in a batch");
    sandbox.run("verify f --on cpu --against sql --row ?").exits(0);
}

#[test]
fn a_row_is_shrunk_in_the_encoding_in_which_it_differs() {
    need!(EMULATOR);
    let sandbox = Sandbox::new();
    sandbox.declare("f", "a ARRAY<INT>", "INT", "| a | outcome |\n| [1] | 1 |");
    sandbox.write("udfs/f/expr.sql", "coalesce(a[1], 0)");
    let first = "reinterpret_cast<const i32*>(a->items->values)[a->start]";
    sandbox.write_kernel("f", &format!("Row<i32> row(Opt<List<i32>> a) {{ return a->size ? {first} : 0; }}"));
    // All zeros, since the Parquet reader leaves other items under a null.
    write_parquet(&sandbox, "rows.parquet", "a ARRAY<INT>", &["[0]", "[null, 0, 0]"]);
    let found = differences(sandbox.run("verify --on emulator --against sql --data rows.parquet --json"));
    assert_eq!(
        (&found[0]["args"]["a"], &found[0]["encoding"]),
        (&"[null]".into(), &"junk under nulls".into())
    );
    replay(&sandbox, &found[0]).exits(1).says("given row 1, junk under nulls");
}

#[test]
fn a_spec_row_replays_without_a_jvm_from_another_folder_and_spec() {
    let sandbox = Sandbox::new();
    sandbox.declare("f", "n INT, s STRING", "INT", "| n | s | outcome |\n| 1 | a | 1 |\n| -2 | b, 'c' | 2 |");
    sandbox.write("udfs/f/expr.sql", "n");
    std::fs::create_dir(sandbox.path("my project")).unwrap();
    std::fs::rename(sandbox.path("udfs"), sandbox.path("my project/udfs")).unwrap();
    let found = differences(sandbox.run("-C 'my project' verify ../specs/f.feature --on sql --json"));
    assert_eq!((&found[0]["row"], &found[0]["shrunk"]), (&"line 8".into(), &false.into()));
    replay(&sandbox, &found[0]).exits(1).says("given: 1 rows").says(r#"| -2 | "b, 'c'" | 2 "#);
}

/// The catalog's `word_count`, with an expression that is wrong in a way that its spec misses.
fn wrong_word_count() -> Sandbox {
    let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]);
    let right = sandbox.read("udfs/word_count/expr.sql");
    sandbox.write("udfs/word_count/expr.sql", &format!("if(text LIKE '%zq%', 9999, 0) +\n{right}"));
    sandbox.run("verify --on sql").exits(0);
    sandbox
}

const SPEC: &str = "specs/word_count.feature";
const PRIVATE: &str = "specs/word_count.private.feature";

#[test]
fn save_appends_a_shrunk_row_once() {
    need!(JVM);
    let sandbox = wrong_word_count();
    let before = format!("\u{feff}{}# the end", sandbox.read(SPEC).replace('\n', "\r\n"));
    sandbox.write(SPEC, &before);
    let found = differences(sandbox.run("verify --on sql --fuzz 3000 --save --json"));
    assert_eq!(found[0]["args"]["text"], "\"zq\"");
    let after = sandbox.read(SPEC);
    let added = after.strip_prefix(&before).unwrap();
    assert!(added.ends_with("| \"zq\" | 1       |\r\n") && !added.contains('@'), "{added}");
    sandbox.run("verify --on sql").exits(1).says("\"zq\"");
    sandbox.run("verify --on sql --fuzz 3000 --save").exits(1).says("already has these rows");
    assert_eq!(sandbox.read(SPEC), after);
}

#[test]
fn rows_from_data_are_saved_where_git_does_not_look() {
    need!(JVM);
    let sandbox = wrong_word_count();
    let before = sandbox.read(SPEC);
    sandbox.write("specs/.gitignore", "*.bak");
    write_parquet(&sandbox, "rows.parquet", "text STRING", &["Mr Vazquez"]);
    let save = "verify --on sql --data rows.parquet --save";
    sandbox.run(save).exits(1).says(&format!("Saved 1 rows in {PRIVATE}"));
    assert_eq!(sandbox.read("specs/.gitignore"), "*.bak\n*.private.feature\n");
    assert_eq!(sandbox.read(SPEC), before);
    for command in ["verify --on sql", "bench --on sql --rows 10"] {
        sandbox
            .run(command)
            .exits(1)
            .says(&format!("{PRIVATE}: 1 rows"))
            .says("word_count.private.feature line");
    }
    sandbox.run(&format!("{save} --keep-real-rows")).exits(1).says(&format!("Saved 1 rows in {SPEC}"));
    sandbox.edit(PRIVATE, "with hash ", "with hash 0");
    sandbox.run("verify --on sql").exits(2).says(&format!("{PRIVATE}: the original has changed"));
}

#[test]
fn the_private_spec_is_not_packed() {
    let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]);
    sandbox.write(PRIVATE, &sandbox.read(SPEC));
    sandbox.run("gpu-check pack --without-nvrtc -o check.tar.gz").exits(0);
    let listing = sandbox.run_command(Command::new("tar").args(["tzf", "check.tar.gz"])).exits(0).says(SPEC);
    assert!(!listing.text.contains("private"), "{}", listing.text);
}

#[test]
fn options_that_do_not_go_together_are_refused() {
    let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]);
    for (options, message) in [
        ("--on sql --fuzz 9 --against cpu --save", "only the original's outcomes"),
        ("--save", "--save applies to"),
        ("--fuzz 9 --save --keep-real-rows", "--data"),
        ("--row a", "the name of one UDF"),
        ("word_count --row a,b", "--row takes (text STRING): expected nothing more"),
        ("word_count --row a --on cpu --against cpu", "compared with itself"),
    ] {
        sandbox.run(&format!("verify {options}")).exits(2).says(message);
    }
}
