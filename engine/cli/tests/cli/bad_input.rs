//! Each mistake gets a message with its place and its remedy, and leaves no file behind.

use crate::sandbox::{EMULATOR, JVM, REPOSITORY, Sandbox, need};

#[test]
fn gen_refuses_what_it_cannot_record() {
    need!(JVM);
    let sandbox = Sandbox::new();
    sandbox.write_java("Broken", "String, String", "public String call(String s) { return 1; }");
    sandbox.write_java("Good", "String, String", "public String call(String s) { return s; }");
    sandbox.write_java(
        "Money",
        "java.math.BigDecimal, String",
        "public String call(java.math.BigDecimal d) { return null; }",
    );
    sandbox.write_java(
        "Listed",
        "java.util.List<String>, String",
        "public String call(java.util.List<String> l) { return null; }",
    );
    sandbox.write_java(
        "Needy",
        "String, String",
        "Needy(int n) {} public String call(String s) { return s; }",
    );
    sandbox.write("bad.jar", "not a jar");
    let cases = [
        ("gen Broken.java", "Broken.java:2: error"),
        ("gen Missing.java", "Missing.java: No such file"),
        ("gen Good.java --args 's INT'", "`s` is declared as java.lang.String, which is not INT"),
        ("gen Good.java --args 's STRNG'", "expected a Spark type"),
        ("gen Good.java --name ../out", "cannot name a UDF"),
        ("gen Good.java --timezone Mars/Base", "there is no time zone Mars/Base"),
        ("gen Money.java", "give --args"),
        ("gen Listed.java", "Spark never passes a java.util.List"),
        ("gen Needy.java", "needs arguments for its constructor"),
        ("gen bad.jar", "bad.jar is not a readable jar"),
    ];
    for (command, message) in cases {
        sandbox.run(command).exits(2).says(message);
        assert!(!sandbox.path("udfs").exists() && !sandbox.path("specs").exists(), "{command}");
    }
}

#[test]
fn a_broken_file_is_named_with_its_line() {
    need!(EMULATOR);
    let cases = [
        ("udfs/word_count/cpu.rs", "Ok(words as i32)", "Ok(wordz)", "udfs/word_count/cpu.rs:13"),
        ("udfs/word_count/kernel.cu", "return words;", "return wordz;", "udfs/word_count/kernel.cu:10"),
        ("udfs/word_count/udf.toml", "\"INT\"", "\"INTT\"", "udf.toml:3: expected a Spark type"),
        ("udfs/word_count/udf.toml", "sources", "source", "udf.toml:7: unknown field `source`"),
        ("udfs/word_count/udf.toml", "format = 2", "format = 3\nnew = 1", "up to format 2; upgrade it"),
        (
            "specs/word_count.feature",
            "| null | null ",
            "| null | nil ",
            "word_count.feature:26: in the column `outcome`",
        ),
    ];
    for (file, old, new, message) in cases {
        let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]);
        sandbox.edit(file, old, new);
        sandbox.run("verify --on cpu,emulator").exits(2).says(message);
    }
}

#[test]
fn a_row_function_of_the_wrong_types_is_refused_with_the_right_ones() {
    need!(EMULATOR);
    let sandbox = Sandbox::new();
    sandbox.declare("f", "day DATE", "BIGINT", "| day | outcome |\n| 1970-01-01 | 0 |");
    sandbox.write_cpu("f", "pub fn row(day: Option<i32>) -> Row<i64> { Ok(day.or_null()?.into()) }");
    sandbox
        .run("verify --on cpu")
        .exits(2)
        .says("cpu.rs:2")
        .says("pub fn row(day: Option<Date>) -> Row<i64>");
    for kernel in ["Row<i64> row(Opt<i32> day) { return 0; }", "Row<i32> row(Opt<Date> day) { return 0; }"] {
        sandbox.write_kernel("f", kernel);
        sandbox.run("verify --on emulator").exits(2).says("kernel.cu:1").says("Row<i64> row(Opt<Date> day)");
    }
}

#[test]
fn a_missing_tool_exits_3_and_says_how_to_get_it() {
    let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]);
    let cache = sandbox.path("cache").display().to_string();
    let sandbox =
        sandbox.with("PATH", "").with("JAVA_HOME", "").with("CXX", "c++").with("UDFTWIN_CACHE", &cache);
    sandbox.run("gen word_count").exits(3).says("install a JDK");
    sandbox.run("verify --on cpu --fuzz 10").exits(3).says("install a JDK").says("--against");
    sandbox.run("verify --on emulator").exits(3).says("install g++");
    sandbox.run("doctor").exits(0).says("install a JDK").says("rustup").says("pip install pyspark");
    sandbox.edit("udfs/word_count/cpu.rs", "#[inline(always)]", "");
    sandbox.run("verify --on cpu").exits(3).says("rustup");
}

#[test]
fn a_command_that_would_check_nothing_is_refused() {
    Sandbox::new().run("verify").exits(2).says("there is no UDF in udfs");
    let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]);
    let cases = [
        ("verify words", "the project has word_count"),
        ("verify --fuzz 0", "above 0"),
        ("verify --on tpu", "the paths are jvm, cpu, gpu, emulator"),
        ("verify --on cpu --fuzz 5 --against cpu", "compared with itself"),
        ("bench --on emulator", "never timed"),
        ("bench --rows 1_000_000_000_000", "over 16 GiB"),
        ("-C nowhere verify", "no such folder"),
    ];
    for (command, message) in cases {
        sandbox.run(command).exits(2).says(message);
    }
}
