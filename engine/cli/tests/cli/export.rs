//! `gen --export scalatest`, and Maven on what it writes.

use std::process::Command;

use crate::sandbox::{JVM, Run, Sandbox, has_maven, jdk_17, need};

const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/corpus");
const UNIT_TEST: &str = "src/test/scala/com/udf/UnitTest.scala";
/// The last field's name would be expanded in a Scala string or a template.
const EVERY_TYPE: &str = "STRUCT<a: BOOLEAN, b: TINYINT, c: SMALLINT, d: INT, e: BIGINT, f: FLOAT, g: DOUBLE, \
    h: DECIMAL(38,10), i: STRING, j: BINARY, k: DATE, l: TIMESTAMP, m: TIMESTAMP_NTZ, \
    `$x {{name}}`: MAP<STRING, ARRAY<DOUBLE>>>";

/// Holds conversions to the spec by their registered names.
const COMPARISON: &str = include_str!("export/ComparisonTest.scala");

fn maven(sandbox: &Sandbox, project: &str, options: &[&str]) -> Run {
    sandbox.run_command(Command::new("mvn").args(["-B", "test", "-f", project]).args(options))
}

#[track_caller]
fn assert_covered(sandbox: &Sandbox, project: &str, method: &str) {
    let report = sandbox.read(&format!("{project}/target/site/jacoco/jacoco.xml"));
    let (_, counters) = report.split_once(&format!("<method name=\"{method}")).unwrap();
    let counters = counters.split_once("</method>").unwrap().0;
    assert!(counters.contains("<counter type=\"LINE\" missed=\"0\""), "{counters}");
}

#[test]
fn a_java_class_passes_on_every_type_and_fails_once_changed() {
    need!(JVM);
    if !has_maven() {
        return;
    }
    let sandbox = Sandbox::new();
    let body = r#"public Object call(Object id, String result) {
        if (result.toUpperCase().contains("İ")) throw new IllegalStateException();
        return id;
    }"#;
    sandbox.write_java("SameUDF", "Object, String, Object", body);
    let types = format!("--args 'id {EVERY_TYPE}, result STRING' --returns '{EVERY_TYPE}'");
    let settings = "--timezone Pacific/Apia --locale tr-TR";
    let report =
        sandbox.run(&format!("gen SameUDF.java {types} {settings} --export scalatest --json")).exits(0);
    assert_eq!(report.udf()["export"], "SameUDF");
    assert!(
        sandbox.read(&format!("SameUDF/{UNIT_TEST}")).contains("register(udfName, new SameUDF(), returns)")
    );
    maven(&sandbox, "SameUDF", &["-Pcoverage"]).exits(0).says("Tests: succeeded 1, failed 0");
    assert_covered(&sandbox, "SameUDF", "call");

    sandbox.edit("SameUDF/src/main/java/SameUDF.java", "IllegalState", "IllegalArgument");
    maven(&sandbox, "SameUDF", &[]).exits(1).says(
        "expected throws java.lang.IllegalStateException, got throws java.lang.IllegalArgumentException",
    );
}

#[test]
fn a_scala_method_passes_on_spark_3_and_wrong_conversions_fail() {
    need!(JVM);
    // A real Spark 3.5 starts on no later JDK.
    let Some(home) = jdk_17().filter(|_| has_maven()) else { return };
    let sandbox = Sandbox::new().with("JAVA_HOME", &home);
    sandbox.write("Rates.scala", include_str!("export/Rates.scala"));
    sandbox.run("gen Rates.scala --udf Rates#growth --spark 3.5 --export scalatest").exits(0);
    assert!(
        sandbox.read(&format!("Growth/{UNIT_TEST}")).contains("register(udfName, finance.Rates.growth _)")
    );
    assert!(sandbox.read("Growth/pom.xml").contains("scoverage-maven-plugin"));
    sandbox.write("Growth/src/test/scala/com/udf/ComparisonTest.scala", COMPARISON);
    maven(&sandbox, "Growth", &["-Pcoverage"]).exits(0).says("Tests: succeeded 3, failed 0");
    assert_covered(&sandbox, "Growth", "growth");
}

#[test]
fn a_lambda_in_a_method_is_loaded_with_its_broadcast() {
    need!(JVM);
    if !has_maven() {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.run(&format!("gen '{CORPUS}/JavaUdfs.java' --udf region --export scalatest")).exits(0);
    maven(&sandbox, "Region", &[]).exits(0).says("Tests: succeeded 1, failed 0");
    // What it captures comes from the source, and not from the time of the export.
    sandbox.edit("Region/src/main/java/corpus/JavaUdfs.java", "\"LATAM\"", "\"AMER\"");
    maven(&sandbox, "Region", &[]).exits(1).says("expected \"LATAM\", got \"AMER\"");
}

#[test]
fn exporting_again_keeps_edits_and_leaves_private_rows_out() {
    need!(JVM);
    let sandbox = Sandbox::new();
    sandbox.write_java("Twice", "String, String", "public String call(String s) { return s + s; }");
    sandbox.run("gen Twice.java --export scalatest").exits(0);
    let (unit_test, rows) = (format!("Twice/{UNIT_TEST}"), "Twice/src/test/resources/spec.json");
    let scenario = |word: &str| {
        format!(
            "\nScenario: Mine\nThen each row has its outcome:\n| s | outcome |\n| {word} | {word}{word} |\n"
        )
    };
    let head = "Feature: f\nBackground:\nGiven a function of \"s STRING\" that returns \"STRING\"";
    sandbox.write("specs/twice.private.feature", &format!("{head}{}", scenario("customer")));
    sandbox.write("specs/twice.feature", &(sandbox.read("specs/twice.feature") + &scenario("public")));
    sandbox.edit(&unit_test, "local[2]", "local[3]");
    let report = sandbox.run("gen twice --export scalatest --json").exits(0).says("kept your edits");
    assert_eq!(report.udf()["private_rows"], 1);
    assert!(sandbox.read(&unit_test).contains("local[3]"));
    assert!(sandbox.read(rows).contains("publicpublic") && !sandbox.read(rows).contains("customer"));

    sandbox.edit(rows, "publicpublic", "edited");
    sandbox.edit("Twice.java", "s + s", "s + '-' + s");
    sandbox
        .run("gen twice --export scalatest")
        .exits(2)
        .says("would overwrite your edits to src/test/resources/spec.json");
    assert!(
        sandbox.read(rows).contains("edited")
            && sandbox.read("Twice/src/main/java/Twice.java").contains("s + s")
    );
}
