//! From a Java file in an empty folder to a verdict and a benchmark.

use crate::sandbox::{EMULATOR, JVM, REPOSITORY, Sandbox, has, need};

const GUIDE: &str = include_str!("../../../../docs/by-hand.md");

fn first_block(language: &str) -> &'static str {
    GUIDE.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0
}

#[test]
fn the_guides_example_works() {
    need!(JVM, EMULATOR);
    let sandbox = Sandbox::new();
    sandbox.write("Initials.java", first_block("java"));
    sandbox
        .run("gen Initials.java")
        .exits(0)
        .says("initials(name STRING) -> STRING")
        .says("udftwin skeleton initials");
    sandbox.run("skeleton initials").exits(0);
    sandbox.run("verify").exits(3).says("not converted yet");
    sandbox.write("udfs/initials/cpu.rs", first_block("rust"));
    sandbox.write("udfs/initials/kernel.cu", first_block("cpp"));
    sandbox.run("skeleton initials").exits(0).says("Kept udfs/initials/cpu.rs");
    sandbox.run("verify --fuzz 20000").exits(0).says("initials: equal");

    let udf = sandbox.run("bench --on jvm,cpu --rows 20000 --threads 2 --json").exits(0).udf();
    assert_eq!((&udf["rows"], &udf["paths"]["jvm"]["threads"]), (&20_000.into(), &2.into()));
    assert!(["jvm", "cpu"].iter().all(|path| udf["paths"][path]["rows_per_s"].as_f64() > Some(0.0)), "{udf}");
    assert!(udf["checked"]["cpu"]["rows"].as_u64() > Some(20_000), "{udf}");
}

#[test]
fn refreshing_keeps_what_the_user_wrote_and_follows_the_original() {
    need!(JVM);
    let (sandbox, spec) = (Sandbox::new(), "specs/twice.feature");
    sandbox.write_java("Twice", "Double, Double", "public Double call(Double x) { return x * 2; }");
    sandbox.run("gen Twice.java --seed 5 --args 'amount DOUBLE'").exits(0);
    let mine = "  # Mine.\n  Scenario: Mine\n    Then each row has its outcome:\n      | amount | outcome \
        |\n      | 2 | 4 |\n";
    sandbox.write(spec, &format!("{}\n{mine}", sandbox.read(spec)));
    sandbox.edit(spec, "\n\n  @generated", "\n    And a relative tolerance of 1e-9\n\n  @generated");
    sandbox.edit("udfs/twice/udf.toml", "[original]", "# Why.\n[original]");
    let before = [spec, "udfs/twice/udf.toml"].map(|file| sandbox.read(file));
    sandbox.run("gen twice").exits(0);
    assert_eq!([spec, "udfs/twice/udf.toml"].map(|file| sandbox.read(file)), before);

    sandbox.edit("Twice.java", "x * 2", "x * 3");
    sandbox.run("verify --on jvm").exits(2).says("the original has changed in");
    sandbox.edit("udfs/twice/Twice.java", "x * 2", "x * 4");
    sandbox.run("gen twice").exits(2).says("it has edits");
    assert_eq!(sandbox.read(spec), before[0]);
    sandbox.edit("udfs/twice/Twice.java", "x * 4", "x * 2");
    sandbox.run("gen twice").exits(0);
    assert!(sandbox.read("udfs/twice/Twice.java").contains("x * 3") && sandbox.read(spec).ends_with(mine));
    sandbox.run("verify --on jvm").exits(1).says("1 different").says("✗ 6.0");
}

#[test]
fn a_spec_checks_any_function_of_its_types() {
    let sandbox = Sandbox::copy_of(REPOSITORY, &["url_decode", "url_encode", "word_count"]);
    sandbox.write("other.feature", &sandbox.read("specs/url_decode.feature"));
    sandbox.run("verify other.feature --udf url_decode --on cpu").exits(0);
    sandbox.run("verify specs/url_decode.feature --on cpu").exits(0);
    sandbox.run("verify other.feature --udf url_encode --on cpu").exits(1).says("| expected").says("| cpu");
    sandbox.run("verify other.feature --udf word_count --on cpu").exits(2).says("this spec is for");
    sandbox.run("verify other.feature").exits(2).says("--udf");
}

#[test]
fn files_saved_with_a_byte_order_mark_and_crlf_give_the_same_verdict() {
    let sandbox = Sandbox::copy_of(REPOSITORY, &["url_encode"]).with("PATH", "").with("JAVA_HOME", "");
    let clean = sandbox.run("verify --on cpu").exits(0).stdout;
    for file in [
        "specs/url_encode.feature",
        "udfs/url_encode/udf.toml",
        "udfs/url_encode/UrlEncode.java",
        "udfs/url_encode/cpu.rs",
    ] {
        sandbox.write(file, &format!("\u{FEFF}{}", sandbox.read(file).replace('\n', "\r\n")));
    }
    assert_eq!(sandbox.run("verify --on cpu").exits(0).stdout, clean);
}

#[test]
fn names_that_are_keywords_or_code_stay_text_in_skeletons() {
    need!(EMULATOR);
    let sandbox = Sandbox::new();
    sandbox.declare(
        "f",
        "type INT, out INT, `a); #error` INT, class INT",
        "STRING",
        "| type | out | a); #error | class | outcome |\n| 1 | 2 | 3 | 4 | a |",
    );
    sandbox.run("skeleton").exits(0);
    let udf = sandbox.run("verify --on cpu,emulator --json").exits(3).udf();
    assert!(["cpu", "emulator"].iter().all(|path| udf["paths"][path]["deferred"] == 1), "{udf}");
}

#[test]
fn a_kernel_gets_a_larger_arena_and_defers_only_past_the_largest() {
    need!(EMULATOR);
    let sandbox = Sandbox::new();
    let table: String = [1, 2000, 0, 100_000, 5, 3_000_000].map(|n| format!("\n| {n} | {n} |")).concat();
    sandbox.declare("f", "n INT", "INT", &format!("| n | outcome |{table}"));
    let body = "u8* room = arena.take<u8>(*n + 1); if (!room) return arena_full(); room[0] = room[*n] = \
        0; return *n;";
    sandbox.write_kernel("f", &format!("Row<i32> row(Opt<i32> n, Arena& arena) {{ {body} }}"));
    sandbox.run("verify --on emulator --sanitize").exits(0);
    sandbox.edit("specs/f.feature", "| 5 | 5 |", "| 20000000 | 20000000 |");
    sandbox.run("verify --on emulator").exits(3).says("deferred 1 of the spec's rows (the arena is full)");
}

#[test]
fn a_benchmark_sends_deferred_rows_down_to_the_jvm_or_names_one() {
    let sandbox = Sandbox::copy_of(REPOSITORY, &["ipv4_to_long"]);
    let deferral = "if ip.ends_with(\".249\") { return defer(\"rare\"); }\n    plain_address(ip).map";
    sandbox.edit("udfs/ipv4_to_long/cpu.rs", "plain_address(ip).map", deferral);
    let bench = "bench --on cpu --rows 5000";
    if has(JVM) {
        sandbox.run(bench).exits(0).says("| ipv4_to_long | 5,000 |");
    }
    sandbox
        .with("JAVA_HOME", "/nowhere")
        .run(bench)
        .exits(3)
        .says("was deferred (rare), and there is no JVM");
}

#[test]
fn a_path_that_is_timed_alone_is_called_equal_on_its_spec_rows_only() {
    let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]);
    let spec_rows = sandbox.run("verify --on cpu --json").exits(0).udf()["paths"]["cpu"]["rows"].take();
    sandbox.run("bench --on cpu --rows 5000").exits(0).says(&format!("equal on cpu ({spec_rows} rows)"));
}
