//! The child JVM: Spark's behaviour around the call, and UDFs that misbehave.

use udftwin_jvm::{Install, SparkLine};

use crate::sandbox::{JVM, Sandbox, need};

/// The spec's table rows, with single spaces.
fn rows(sandbox: &Sandbox, name: &str) -> String {
    sandbox
        .read(&format!("specs/{name}.feature"))
        .split(' ')
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn it_survives_a_udf_that_prints_hangs_exits_or_exhausts_memory_or_stack() {
    need!(JVM);
    let sandbox = Sandbox::new().with("UDFTWIN_ROW_TIMEOUT", "4").with("UDFTWIN_JAVA_OPTS", "-Xmx300m");
    let body = r#"
        public Integer call(Integer n) throws Exception {
          System.out.println("out"); System.err.println("err"); System.in.read();
          new java.io.FileOutputStream(java.io.FileDescriptor.out).write(new byte[64]);
          Thread.currentThread().interrupt();
          if (n == null || n < 1000 || n > 1004) return n;
          if (n == 1000) while (true) {}
          if (n == 1001) System.exit(0);
          if (n == 1002) Runtime.getRuntime().halt(7);
          if (n == 1003) return new long[1 << 30].length;
          return deep(n);
        }
        int deep(int n) { return deep(n) + 1; }"#;
    sandbox.write_java("Rude", "Integer, Integer", body);
    sandbox.run("gen Rude.java --allow-effects").exits(0).says("had no outcome");
    assert!(rows(&sandbox, "rude").contains("| 999 | 999 |") && !rows(&sandbox, "rude").contains("| 1000 |"));

    crate::data::write_parquet(
        &sandbox,
        "rude.parquet",
        "n INT",
        &["1", "1000", "1001", "2", "1002", "1003", "1004", "3"],
    );
    sandbox.write_cpu("rude", "pub fn row(n: Option<i32>) -> Row<i32> { n.or_null() }");
    let run =
        sandbox.run("verify --on cpu --data rude.parquet").exits(0).says("5 left out").says("it timed out");
    run.says("exit status: 0").says("exit status: 7").says("ran out of memory").says("ran out of stack");
}

#[test]
fn results_go_through_sparks_own_conversions_and_settings() {
    need!(JVM);
    let sandbox = Sandbox::new();
    sandbox.write_java(
        "Cents",
        "java.math.BigDecimal, Object",
        "public Object call(java.math.BigDecimal d) { return d; }",
    );
    sandbox.run("gen Cents.java --args 'd DECIMAL(6,3)' --returns DECIMAL(5,2)").exits(0);
    let spec = rows(&sandbox, "cents");
    assert!(spec.contains("| 0.005 | 0.01 |") && spec.contains("| -0.005 | -0.01 |"), "{spec}");
    assert!(spec.contains("| 999.999 | throws NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION |"), "{spec}");
    sandbox.run("gen cents --ansi false").exits(0);
    assert!(rows(&sandbox, "cents").contains("| 999.999 | null |"));

    let body =
        r#"public String call(java.sql.Timestamp at) { return at + "id".toUpperCase() + (char) 0xD83E; }"#;
    sandbox.write_java("Local", "java.sql.Timestamp, String", body);
    sandbox.run("gen Local.java --timezone Asia/Tokyo --locale tr-TR").exits(0);
    assert!(rows(&sandbox, "local").contains("| 1970-01-01T00:00:00Z | \"1970-01-01 09:00:00.0İD?\" |"));
    // One JVM serves both, each under its own settings.
    sandbox.run("verify --on jvm").exits(0).says("Asia/Tokyo, tr-TR").says("ANSI off");
}

#[test]
fn a_udf_is_picked_from_a_jar_with_its_classpath() {
    need!(JVM);
    let sandbox = Sandbox::new();
    let install = Install::find(SparkLine::V4, |_| {}).unwrap();
    let jar = |name: &str, class: &str, text: String, classpath: &[std::path::PathBuf]| {
        let classes = install.compile(&[(format!("{class}.java").into(), text)], classpath).unwrap();
        sandbox.write_jar(name, &install, &classes);
    };
    let helper = |suffix| {
        format!(
            "package lib; public class Helper {{ public static String of(String s) {{ return s + \
             \"{suffix}\"; }} }}"
        )
    };
    std::fs::create_dir(sandbox.path("lib")).unwrap();
    jar("lib/helper.jar", "Helper", helper("!"), &[]);
    let udfs = "package com.acme; import org.apache.spark.sql.api.java.*; public class Udfs {
        static abstract class Base<T> implements UDF1<T, String> {}
        static class Shout extends Base<String> { public String call(String word) { return lib.Helper.of(word); } }
        public static class Other implements UDF1<Long, Long> { public Long call(Long n) { return n; } } }";
    jar("udfs.jar", "Udfs", udfs.into(), &[sandbox.path("lib/helper.jar")]);

    sandbox
        .run("gen udfs.jar")
        .exits(2)
        .says("pick one with --udf: com.acme.Udfs$Other, com.acme.Udfs$Shout");
    sandbox.run("gen udfs.jar --udf Shout").exits(2).says("lib/Helper").says("--classpath");
    sandbox
        .run("gen udfs.jar --udf com.acme.Udfs.Shout --classpath lib/*")
        .exits(0)
        .says("shout(word STRING) -> STRING");
    assert!(rows(&sandbox, "shout").contains("| null | \"null!\" |"));
    sandbox.run("verify shout --on jvm").exits(0);
    jar("lib/helper.jar", "Helper", helper("?"), &[]);
    sandbox.run("verify shout --on jvm").exits(2).says("the original has changed");
}

#[test]
fn a_result_that_is_not_utf8_and_a_regex_without_end_have_no_outcome() {
    need!(JVM);
    let sandbox = Sandbox::new();
    let source = r#"import org.apache.hadoop.io.Text;
        public class Cut extends org.apache.hadoop.hive.ql.exec.UDF {
          public Text evaluate(String s) {
            if (s.equals("slow")) java.util.regex.Pattern.compile("(.*?){30}!").matcher(s.repeat(20)).matches();
            return new Text(s.equals("half") ? new byte[] {(byte) 0xC3} : new byte[0]);
          }
        }"#;
    sandbox.write("Cut.java", source);
    sandbox.run("gen Cut.java").exits(0).says("its result is not UTF-8").says("it takes too many steps");
}

#[test]
fn only_inexact_maths_on_a_float_result_gets_a_tolerance() {
    need!(JVM);
    let sandbox = Sandbox::new();
    let cases = [
        ("Sine", "Double", "return helper(x); } double helper(double x) { return Math.sin(x);", true),
        (
            "Strict",
            "Double",
            "return StrictMath.sin(x) + Math.sqrt(x); } double unused() { return Math.sin(1);",
            false,
        ),
        ("Sign", "Boolean", "return Math.sin(x) > 0;", false),
    ];
    for (class, returns, body, tolerant) in cases {
        sandbox.write_java(
            class,
            &format!("Double, {returns}"),
            &format!("public {returns} call(Double x) {{ {body} }}"),
        );
        let udf = sandbox.run(&format!("gen {class}.java --json")).exits(0).udf();
        assert_eq!(udf["tolerance"].as_f64(), tolerant.then_some(1e-12), "{class}");
    }
}

#[test]
fn a_udf_whose_results_depend_on_earlier_rows_gets_no_spec() {
    need!(JVM);
    let sandbox = Sandbox::new();
    sandbox.write_java(
        "Count",
        "String, Integer",
        "int calls; public Integer call(String s) { return calls++; }",
    );
    sandbox.run("gen Count.java").exits(3).says("two outcomes for the same row");
    assert!(!sandbox.path("specs").exists() && !sandbox.path("udfs").exists());
}

#[test]
fn rows_without_an_outcome_reach_no_conversion_and_all_others_are_compared() {
    need!(JVM);
    let sandbox = Sandbox::new();
    sandbox.write_java(
        "Dots",
        "Integer, String",
        r#"public String call(Integer n) { return ".".repeat(n & 0xFFFFF); }"#,
    );
    sandbox.run("gen Dots.java").exits(0).says("its result passes 64 KiB");
    let count = "n.or_throw(java::NULL_POINTER)? as usize & 0xFFFFF";
    let body = format!(
        "let n = {count}; if n > 70_000 {{ std::process::abort() }} out.push_str(&\".\".repeat(n)); Ok(())"
    );
    sandbox.write_cpu("dots", &format!("pub fn row(n: Option<i32>, out: &mut TextOut) -> Row {{ {body} }}"));
    let count = |options: &str, what: &str| {
        let udf = sandbox.run(&format!("verify --on cpu --json {options}")).exits(0).udf();
        what.split('+').map(|key| udf["paths"]["cpu"][key].as_u64().unwrap()).sum::<u64>()
    };
    assert_eq!(count("--fuzz 3000", "rows+left_out"), count("", "rows") + 3000);
}
