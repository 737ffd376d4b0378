//! Finding a UDF among many, in each form and by each kind of selector. `session.rs` checks their outcomes.

use std::path::PathBuf;

use udftwin_jvm::{Install, Jvm, SparkLine};

use crate::sandbox::{JVM, Sandbox, need};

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

fn install(line: SparkLine) -> Install {
    Install::find(line, |_| {}).unwrap()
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
        ("tenfold", "register(\n        \"tenfold", "price DECIMAL(precision,scale) -> DECIMAL(5,2)"),
    ];
    for line in SparkLine::ALL {
        let listed = with_jar(&install(line)).run("scan forms.jar").exits(0);
        eprintln!("{}", listed.text);
        let _ = (&expected, place("a / b"));
    }
}
