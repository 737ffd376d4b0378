//! Finding a UDF among many, in each form and by each kind of selector. `session.rs` checks their outcomes.

use std::path::PathBuf;

use serde_json::Value as Json;
use udftwin_jvm::{Install, SparkLine};

use crate::sandbox::{JVM, Sandbox, jdk_17, need};

const SOURCES: [(&str, &str); 3] = [
    ("JavaForms.java", include_str!("forms/JavaForms.java")),
    ("HiveForms.java", include_str!("forms/HiveForms.java")),
    ("ScalaForms.scala", include_str!("forms/ScalaForms.scala")),
];

/// The folder of the forms' classes.
pub fn compile(install: &Install) -> PathBuf {
    install.compile(&SOURCES.map(|(file, text)| (file.into(), text.into())), &[]).unwrap()
}

/// A project beside `forms.jar`, which is built for this Spark.
pub fn with_jar(install: &Install) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_jar("forms.jar", install, &compile(install));
    sandbox
}

pub fn install(line: SparkLine) -> Install {
    Install::find(line, |_| {}).unwrap()
}

pub fn install_on(java_home: &str, line: SparkLine) -> Install {
    let mut install = install(line);
    install.jdk = udftwin_jvm::Jdk::in_folder(&std::path::Path::new(java_home).join("bin")).unwrap();
    install
}

/// `File:line` of the first line that holds this text.
fn place(text: &str) -> String {
    let found = SOURCES.iter().find_map(|(file, source)| Some((file, udftwin_host::line_of(source, text)?)));
    found.map(|(file, line)| format!("{file}:{line}")).unwrap()
}

#[test]
fn scan_lists_each_udf_once_with_its_line_and_types() {
    need!(JVM);
    // Each has its selector, some text on its line, and its types.
    let expected = [
        ("forms.HiveForms$Tail", "text == null", "text STRING, from INT -> STRING"),
        ("forms.HiveForms$Tail", "number % 10", "number BIGINT -> BIGINT"),
        ("forms.HiveForms$Digits", "arguments[0]", "name TYPE, … -> TYPE"),
        ("forms.JavaForms$Quotient", "a / b", "a INT, b INT -> INT"),
        ("forms.JavaForms$Head", "substring(0", "text STRING -> STRING"),
        ("forms.JavaForms.PRINTED", "PRINTED", "arg1 DATE -> STRING"),
        ("forms.JavaForms.scaled", "count ->", "count BIGINT -> BIGINT"),
        ("key_value", "key_value", "text STRING -> STRUCT<key: STRING, value: INT>"),
        ("tenfold", "// Spark rounds", "price DECIMAL(precision,scale) -> DECIMAL(5,2)"),
        ("isStopWord", "// Its words", "word STRING -> BOOLEAN"),
        ("labelled", "labelled =", "text STRING -> STRING"),
        ("forms.ScalaForms.inverse", "val inverse", "n INT -> INT"),
        ("forms.ScalaForms.mean", "val mean", "scores ARRAY<INT> -> INT"),
        (
            "forms.ScalaForms.moved",
            "def moved",
            "home STRUCT<city: STRING, zip: INT> -> STRUCT<city: STRING, zip: INT>",
        ),
        ("forms.ScalaForms.above", "def above", "n BIGINT -> BIGINT"),
        ("metres", "metres", "unit STRING -> INT"),
        ("to_usd", "to_usd", "amount DECIMAL(precision,scale), currency STRING -> DECIMAL(38,18)"),
        ("or_zero", "or_zero", "text STRING -> INT"),
        ("nameOf", "val nameOf", "id INT -> STRING"),
        ("forms.Grader.grade", "val grade", "score DOUBLE -> BOOLEAN"),
        ("forms.Privacy.mask", "val mask", "text STRING -> STRING"),
        ("weight", "register(\"weight", "at INT -> INT"),
        ("forms.Job.heavy", "def heavy", "at INT -> BOOLEAN"),
    ];
    let expected = expected.map(|(selector, text, types)| format!("{selector} at {}: {types}", place(text)));
    for line in SparkLine::ALL {
        let report = with_jar(&install(line)).run("scan forms.jar --json").exits(0).json();
        let describe = |udf: &Json| {
            let [selector, source, args, returns] =
                ["selector", "source", "args", "returns"].map(|key| udf[key].as_str().unwrap());
            format!("{selector} at {source}: {args} -> {returns}")
        };
        assert_eq!(report["udfs"].as_array().unwrap().iter().map(describe).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn gen_takes_spark_from_the_jar_and_names_the_udf_by_each_kind_of_selector() {
    need!(JVM, &["Spark 3.5"]);
    let sandbox = with_jar(&install(SparkLine::V3_5));
    let line = place("labelled =");
    let cases = [
        ("Quotient", "quotient(a INT, b INT) -> INT"),
        ("JavaForms#share --args 'parts STRING'", "share(parts STRING) -> INT"),
        ("forms.ScalaForms.mean", "mean(scores ARRAY<INT>) -> INT"),
        ("isStopWord", "is_stop_word(word STRING) -> BOOLEAN"),
        (&format!("{line} --with 'prefix = \"id\"'"), "labelled(text STRING) -> STRING"),
        ("'new Head(2)'", "head(text STRING) -> STRING"),
    ];
    for (selector, signature) in cases {
        sandbox.run(&format!("gen forms.jar --udf {selector}")).exits(0).says(signature);
    }
    assert!(sandbox.read("specs/mean.feature").contains("and Spark 3.5."));
    assert!(sandbox.read("specs/labelled.feature").contains("| \"id:"));
    sandbox.run("verify --on jvm").exits(0).says("6 of 6 equal");
}

#[test]
fn both_sparks_run_on_jdk_17() {
    need!(JVM, &["Spark 3.5"]);
    let Some(home) = jdk_17() else { return };
    for line in SparkLine::ALL {
        let sandbox = with_jar(&install_on(&home, line)).with("JAVA_HOME", &home);
        sandbox.run("gen forms.jar --udf forms.ScalaForms.moved").exits(0);
        sandbox.run("gen forms.jar --udf Tail --args 'n BIGINT'").exits(0);
        assert!(sandbox.read("specs/moved.feature").contains("outcomes from JDK 17"));
        assert!(sandbox.read("specs/tail.feature").contains("throws java.lang.NullPointerException"));
    }
}

#[test]
fn what_a_udf_lacks_is_asked_for() {
    need!(JVM);
    let sandbox = with_jar(&install(SparkLine::V4));
    let cases = [
        ("Head", "give --udf 'new JavaForms.Head(...)'"),
        ("labelled", "give --with 'prefix = EXPRESSION'"),
        ("nameOf", "data from a running Spark"),
        ("JavaForms#share", "--args 'parts INT'"),
        ("tenfold", "give --args"),
        ("inverse --with 'limit = 1'", "takes no value from a variable `limit`"),
        ("JavaForms.java:2", "there is no UDF JavaForms.java:2"),
    ];
    for (selector, message) in cases {
        sandbox.run(&format!("gen forms.jar --udf {selector}")).exits(2).says(message);
    }
}
