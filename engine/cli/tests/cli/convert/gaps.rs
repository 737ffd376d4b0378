//! What keeps a UDF from being converted, or a conversion from being closed.

use super::assert_converts;
use crate::sandbox::{EMULATOR, JVM, Sandbox, need};

#[test]
fn plain_operations_on_strings_and_numbers_leave_no_gap() {
    need!(JVM, EMULATOR);
    let sandbox = Sandbox::new();
    sandbox.write("Plain.java", include_str!("Plain.java"));
    sandbox.run("gen Plain.java").exits(0);
    assert_converts(&sandbox, 50_000).says("closed: no row can need the JVM");
}

/// A UDF whose second line runs only on the row `RARE`, which no generator finds.
fn with_rare_path(statement: &str, members: &str) -> Sandbox {
    const RARE: i64 = 0x1234_5678_9ABC;
    const FACTOR: i64 = 0x2545_F491_4F6C_DD1D;
    let sandbox = Sandbox::new();
    sandbox.declare("rare", "n BIGINT", "STRING", "|n|outcome|\n|1|usual|");
    let test = format!("n * {FACTOR}L == {}L", RARE.wrapping_mul(FACTOR));
    let body = format!(
        "public String call(Long n) {{ if ({test}) {{ {statement} }} return \"usual\"; }}\n{members}"
    );
    sandbox.write_java("Rare", "Long, String", &body);
    sandbox.append("udfs/rare/udf.toml", "[original]\nudf = 'Rare'\nsources = ['../../Rare.java']\n");
    sandbox.write("rare.csv", &format!("n\n1\n{RARE}\n2\n{RARE}\n"));
    sandbox
}

#[test]
fn a_closed_conversion_runs_what_no_row_of_the_profile_did_and_fills_caches() {
    need!(JVM, EMULATOR);
    let sandbox = with_rare_path(
        "return Double.toString(n / 7e40) + UNITS.keySet().iterator().next() + Long.toString(n, 36).toUpperCase();",
        "static final java.util.Map<String, Integer> UNITS = new java.util.HashMap<>(java.util.Map.of(\"km\", 1000));",
    );
    sandbox.run("convert").exits(0).says("closed");
    sandbox.run("verify --on cpu,emulator --data rare.csv").exits(0);
}

#[test]
fn state_that_no_row_of_the_profile_changed_is_a_gap_and_its_rows_are_deferred() {
    need!(JVM, EMULATOR);
    let sandbox = with_rare_path(
        "SEEN.keySet(); return String.valueOf(SEEN.put(n, 1));",
        "static final java.util.Map<Long, Integer> SEEN = new java.util.HashMap<>();",
    );
    let udf = sandbox.run("convert --json").exits(0).udf();
    let is_the_write = |gap: &serde_json::Value| {
        gap["source"] == "Rare.java:2" && gap["why"] == "a write to a java.util.HashMap that all rows share"
    };
    assert!(udf["closed"] == false && udf["gaps"].as_array().unwrap().iter().any(is_the_write), "{udf}");
    let paths = sandbox.run("verify --on cpu,emulator --data rare.csv --json").exits(3).udf()["paths"].take();
    assert!(paths["cpu"]["deferred"] == 2 && paths["emulator"]["deferred"] == 2, "{paths}");
}

#[test]
fn what_cannot_be_converted_is_listed_by_line_and_nothing_is_written() {
    need!(JVM);
    let sandbox = Sandbox::new();
    let body = "public Long call(Integer n) {\n\
        if (n == 1) return System.nanoTime() * 0;\n\
        if (n == 2) return (long) Math.random();\n\
        if (n == 3) return new java.io.File(\"absent\").length();\n\
        if (n == 2) return nativeCode();\n\
        return 0L; }\n\
        native long nativeCode();";
    sandbox.write_java("Impure", "Integer, Long", body);
    let scanned = sandbox.run("scan Impure.java").exits(0).says("Impure cannot be converted");
    scanned
        .says("Impure.java:3: reads the clock")
        .says("Impure.java:5: does I/O")
        .says("Impure.java:6: calls native code");
    sandbox.run("gen Impure.java --allow-effects").exits(0);
    let run =
        sandbox.run("convert").exits(3).says("Impure.java:3: the clock").says("Impure.java:4: randomness");
    run.says("Impure.java:5: I/O")
        .says("through Impure.call > java.io.File.length")
        .says("Impure.java:6: calls native code");
    assert!(!sandbox.path("udfs/impure/cpu.rs").exists());
}

#[test]
fn state_between_rows_is_refused_even_where_the_spec_does_not_show_it() {
    need!(JVM);
    let sandbox = Sandbox::new();
    sandbox.declare("counter", "n INT", "INT", "|n|outcome|\n|1|0|");
    sandbox.write_java(
        "Counter",
        "Integer, Integer",
        "public Integer call(Integer n) { return seen++ / 100; }\nint seen;",
    );
    sandbox
        .append("udfs/counter/udf.toml", "[original]\nudf = 'Counter'\nsources = ['../../Counter.java']\n");
    sandbox.run("convert").exits(3).says("it may keep state between rows");
}
