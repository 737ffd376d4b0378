//! What `gen` reports of a spec's strength, and what a user can do about a miss.

use serde_json::{Value as Json, json};

use crate::data::write_parquet;
use crate::sandbox::{JVM, Run, Sandbox, need};

const SOURCE: &str = include_str!("adequacy/Helpers.java");

fn generate(method: &str, options: &str) -> (Sandbox, Run) {
    let sandbox = Sandbox::new();
    sandbox.write("Helpers.java", SOURCE);
    let run = sandbox.run(&format!("gen Helpers.java --udf Helpers#{method} {options}"));
    (sandbox, run)
}

fn place(text: &str) -> String {
    format!("Helpers.java:{}", udftwin_host::line_of(SOURCE, text).unwrap())
}

/// Covered, unreachable, and all.
fn counts(udf: &Json, counter: &str) -> [u64; 3] {
    ["covered", "unreachable", "total"].map(|key| udf["coverage"][counter][key].as_u64().unwrap())
}

#[test]
fn what_no_row_can_reach_is_told_apart_and_stays_in_the_total() {
    need!(JVM);
    let (sandbox, run) = generate("shout", "--json --min-coverage 100");
    let udf = run.exits(0).udf();
    assert_eq!(
        ["branch", "line", "method"].map(|name| counts(&udf, name)),
        [[5, 3, 8], [3, 1, 4], [2, 0, 2]]
    );
    assert_eq!(udf["mutants"]["unreachable"], 1);
    sandbox
        .run("gen shout")
        .exits(0)
        .says(&format!("no row can reach what is missed at {}-", place("instanceof")));
}

#[test]
fn a_miss_is_not_called_unreachable_behind_an_overflow_a_loop_a_handler_or_a_lambda() {
    need!(JVM);
    let udf = generate("hidden", "--json").1.exits(0).udf();
    assert_eq!(["branch", "method"].map(|name| counts(&udf, name)), [[1, 0, 14], [1, 0, 3]]);
    assert_eq!(counts(&udf, "instruction")[1], 0);
}

#[test]
fn a_miss_fails_the_gate_until_it_is_waived_with_a_reason() {
    need!(JVM);
    let (sandbox, run) = generate("parity", "--min-coverage 90");
    let (test, dead) = (place("n * n"), place("no square"));
    run.exits(1)
        .says(&format!("{test}: 1 of 2 branches missed"))
        .says(&format!("{dead}: not covered"))
        .says("75.0% of branches");
    let config = "udfs/parity/udf.toml";
    sandbox.append(
        config,
        &format!(
            "[coverage.waive]\n'{test}' = 'Squares leave 0 or 1'\n'{dead}' = ''\n'Helpers.java:1' = 'Old'\n"
        ),
    );
    sandbox.run("gen parity").exits(2).says("a waiver needs a reason");
    sandbox.edit(config, "= ''", "= 'The same'");
    let run = sandbox
        .run("gen parity --min-coverage 100 --json")
        .exits(0)
        .says("waives Helpers.java:1, where nothing is missed");
    assert_eq!(
        run.udf()["coverage"]["branch"],
        json!({"covered": 3, "total": 4, "unreachable": 0, "waived": 1})
    );
}

#[test]
fn a_branch_with_a_long_result_gets_a_short_row() {
    need!(JVM);
    let (sandbox, run) = generate("padded", "--min-coverage 100");
    run.exits(0);
    assert!(sandbox.read("specs/padded.feature").contains("| \"<U+002D*8193>\""));
    sandbox.run("verify --on jvm").exits(0);
}

#[test]
fn a_library_is_a_gap_until_it_is_included() {
    need!(JVM);
    let (sandbox, run) = generate("capitalized", "");
    run.exits(0).says("a gap: it calls into commons-lang3-").says("branches 0/0");
    let udf = sandbox.run("gen capitalized --include org.apache.commons.lang3 --json").exits(0).udf();
    assert!(counts(&udf, "branch")[0] >= 4 && udf["coverage"]["outside_calls"] == json!({}), "{udf}");
    assert_eq!(sandbox.run("gen capitalized --json").exits(0).udf()["coverage"], udf["coverage"]);
}

#[test]
fn a_sample_reaches_more_and_its_rows_stay_private_unless_kept() {
    need!(JVM);
    let (sandbox, run) = generate("isLicensed", "--min-coverage 100");
    run.exits(1);
    let (spec, private) = ("specs/is_licensed.feature", "specs/is_licensed.private.feature");
    let before = [spec, "udfs/is_licensed/udf.toml"].map(|file| sandbox.read(file));
    write_parquet(&sandbox, "real.parquet", "key STRING", &["a customer", "JK4-QZ7-W"]);
    sandbox
        .run("gen is_licensed --sample real.parquet --min-coverage 100")
        .exits(0)
        .says("which git ignores");
    assert_eq!([spec, "udfs/is_licensed/udf.toml"].map(|file| sandbox.read(file)), before);
    assert!(sandbox.read("specs/.gitignore").contains("*.private.feature"));

    sandbox.run("gen is_licensed --min-coverage 100").exits(0);
    assert!(sandbox.read(private).contains("JK4-QZ7-W") && sandbox.read(spec) == before[0]);
    sandbox.run("gen is_licensed --sample real.parquet --keep-real-rows").exits(0);
    assert!(sandbox.read(spec).contains("JK4-QZ7-W") && !sandbox.path(private).exists());
}

#[test]
fn rows_keep_to_the_domain_and_each_verdict_prints_it() {
    need!(JVM);
    let (sandbox, _) = generate("padded", "");
    sandbox.append("udfs/padded/udf.toml", "[domain]\nwidth = { range = [0, 100], nullable = false }\n");
    sandbox.run("verify --on jvm").exits(2).says("the domain has changed");
    let domain = "width from 0 to 100, not null";
    sandbox.run("gen padded").exits(0).says(domain);
    sandbox.write_cpu(
        "padded",
        "pub fn row(_: Option<i32>, out: &mut TextOut) -> Row { out.push_str(\"+\"); Ok(()) }",
    );
    sandbox.run("verify --on cpu --fuzz 2000").exits(0).says(domain);
}

#[test]
fn it_warns_when_almost_no_row_gives_a_value() {
    need!(JVM);
    let sandbox = Sandbox::new();
    let body = "public String call(String s) { return java.util.UUID.nameUUIDFromBytes(s.getBytes()).hashCode() == 7 ? s : null; }";
    sandbox.write_java("Picky", "String, String", body);
    sandbox.run("gen Picky.java").exits(0).says("0 (0%) give a value").says("few rows gave a value");
}
