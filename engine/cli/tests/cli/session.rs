//! The oracle has no SparkSession. Here a real one runs each form of UDF, and the oracle is held to its outcomes.

use udftwin_jvm::{Install, SparkLine};

use crate::forms;
use crate::sandbox::{JVM, Sandbox, jdk_17, need};

/// Each UDF's name in `Driver.scala`, its selector, and the value that it captures.
const FORMS: &[(&str, &str, &str)] = &[
    ("quotient", "forms.JavaForms$Quotient", ""),
    ("head", "forms.JavaForms$Head", "length = '2'"),
    ("printed", "forms.JavaForms.PRINTED", ""),
    ("scaled", "JavaForms.scaled(3)", ""),
    ("share_of_int", "forms.JavaForms#share(int)", ""),
    ("share_of_text", "forms.JavaForms#share(String)", ""),
    ("key_value", "key_value", ""),
    ("tenfold", "tenfold", ""),
    ("isStopWord", "isStopWord", ""),
    ("labelled", "labelled", "prefix = '\"id\"'"),
    ("tail", "forms.HiveForms$Tail", ""),
    ("last_digit", "forms.HiveForms$Tail", ""),
    ("digits", "forms.HiveForms$Digits", ""),
    ("inverse", "forms.ScalaForms.inverse", ""),
    ("inverse_of_text", "forms.ScalaForms.inverse", ""),
    ("mean_score", "forms.ScalaForms.mean", ""),
    ("moved", "forms.ScalaForms.moved", ""),
    ("above", "forms.ScalaForms.above", "limit = '40'"),
    ("initial", "forms.ScalaForms.initial", ""),
    ("nth", "forms.ScalaForms#nth", ""),
    ("squared", "forms.Squared", ""),
    ("grade", "forms.Grader.grade", "pass = '0.5'"),
    ("masked", "forms.Privacy.mask", ""),
    ("weight", "weight", "offset = '10'"),
    ("heavy", "forms.Job.heavy", ""),
    ("metres", "metres", ""),
    ("to_usd", "to_usd", ""),
    ("or_zero", "or_zero", ""),
    ("name_of", "nameOf", "names = 'Map(0 -> \"n0\", 1 -> \"n1\")'"),
];

/// Leaves `NAME.rows` for each UDF.
fn run_driver(sandbox: &Sandbox, install: &Install) {
    let forms = forms::compile(install);
    let source = ("Driver.scala".into(), include_str!("session/Driver.scala").into());
    let driver = install.compile(&[source], std::slice::from_ref(&forms)).unwrap();
    let mut java = install.java();
    java.env("SPARK_LOCAL_IP", "127.0.0.1")
        .args(["-XX:TieredStopAtLevel=1", "-Duser.timezone=UTC", "-cp"])
        .arg(std::env::join_paths([install.spark.jars.join("*"), forms, driver]).unwrap());
    sandbox.run_command(java.arg("Driver")).exits(0);
}

fn check(sandbox: &Sandbox, install: &Install) {
    let line = install.spark.line;
    run_driver(sandbox, install);
    let declare = |name: &str, rows_of: &str, selector: &str, with: &str| {
        let rows = sandbox.read(&format!("{rows_of}.rows"));
        let [args, returns, table] = rows.splitn(3, '\n').collect::<Vec<_>>()[..] else { panic!("{rows}") };
        sandbox.declare(name, args, returns, table);
        let (spark, ansi) = (line.name(), line == SparkLine::V4);
        let original =
            format!("udf = '{selector}'\njars = ['../../forms.jar']\nspark = '{spark}'\nansi = {ansi}");
        sandbox.append(
            &format!("udfs/{name}/udf.toml"),
            &format!("[original]\n{original}\n[original.with]\n{with}\n"),
        );
    };
    for (name, selector, with) in FORMS {
        declare(name, name, selector, with);
    }
    // The session has `above(40)`, and so this must differ.
    declare("control", "above", "forms.ScalaForms.above", "limit = '39'");

    let run = sandbox.run("verify --on jvm --json").exits(1);
    let verdicts = run.json()["udfs"].take();
    assert_eq!(verdicts.as_array().unwrap().len(), FORMS.len() + 1);
    for udf in verdicts.as_array().unwrap() {
        assert_eq!(udf["verdict"], if udf["name"] == "control" { "differs" } else { "equal" }, "{udf:#}");
    }
    let rows = sandbox.read("quotient.rows");
    assert!(rows.contains("| 7 | 0 | throws java.lang.ArithmeticException |"), "{rows}");
}

#[test]
fn each_form_has_the_outcomes_of_a_real_session_on_spark_4() {
    need!(JVM);
    let install = forms::install(SparkLine::V4);
    check(&forms::with_jar(&install), &install);
}

#[test]
fn each_form_has_the_outcomes_of_a_real_session_on_spark_3_5() {
    need!(JVM, &["Spark 3.5"]);
    // A real Spark 3.5 starts on no later JDK.
    let Some(home) = jdk_17() else { return };
    let install = forms::install_on(&home, SparkLine::V3_5);
    check(&forms::with_jar(&install).with("JAVA_HOME", &home), &install);
}
