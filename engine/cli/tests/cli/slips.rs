//! A generated spec alone must catch each kind of slip between Java and the obvious native code.
//!
//! Each file of `slips/kinds` is a conversion that is exact on JDK 17, unless `WRONG` is set. Its first line
//! names its original and their types.

use std::fs;
use std::path::Path;

use serde_json::Value as Json;

use crate::sandbox::{JVM, Sandbox, jdk_17, need};

const SLIPS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/slips");
const KINDS: usize = 49;

fn project() -> Sandbox {
    let sandbox = Sandbox::new();
    let read = |file: &str| fs::read_to_string(Path::new(SLIPS).join(file)).unwrap();
    for file in fs::read_dir(format!("{SLIPS}/kinds")).unwrap() {
        let file = file.unwrap().path();
        let (kind, code) = (file.file_stem().unwrap().to_str().unwrap(), fs::read_to_string(&file).unwrap());
        let (class, types) = code.lines().next().unwrap().trim_start_matches("// ").split_once('(').unwrap();
        let (args, returns) = types.split_once(") -> ").unwrap();
        let source = format!("{}.java", class.split_once('$').unwrap().0);
        sandbox.write(&source, &read(&source));
        let original = format!("[original]\nclass = '{class}'\nsources = ['../../{source}']");
        sandbox.write(
            &format!("udfs/{kind}/udf.toml"),
            &format!("args = '{args}'\nreturns = '{returns}'\n{original}"),
        );
        sandbox.write_cpu(kind, &(code.clone() + &read("shared.rs")));
    }
    sandbox
}

/// The kinds whose report, from the spec alone, is not as `expected`.
fn unexpected(sandbox: &Sandbox, expected: impl Fn(&Json) -> bool) -> Vec<String> {
    let reports = sandbox.run("verify --on cpu --json").json()["udfs"].take();
    let reports = reports.as_array().unwrap();
    assert_eq!(reports.len(), KINDS);
    reports
        .iter()
        .filter(|report| !expected(report))
        .map(|report| report["name"].as_str().unwrap().into())
        .collect()
}

#[test]
fn generated_specs_pass_each_right_conversion_and_catch_each_wrong_one() {
    need!(JVM);
    let Some(home) = jdk_17() else { return };
    let sandbox = project().with("JAVA_HOME", &home);
    sandbox.run("gen").exits(0);
    let rejected = unexpected(&sandbox, |report| report["verdict"] == "equal");
    let missed = unexpected(&sandbox.with("SLIP", "1"), |report| {
        report["paths"]["cpu"]["differing"].as_u64() > Some(0)
    });
    assert!(
        rejected.is_empty() && missed.is_empty(),
        "right but rejected: {rejected:?}\nwrong but missed: {missed:?}"
    );
}
