//! `convert` and `port`.

mod gaps;
mod lean;
mod programs;
mod regexes;

use crate::sandbox::{EMULATOR, JVM, REPOSITORY, Run, Sandbox, has_jdk_25, jdk_17, need};

/// Converts the project's one UDF, and checks that both targets give the JVM's outcomes and defer next to nothing.
fn assert_converts(sandbox: &Sandbox, rows: usize) -> Run {
    let converted = sandbox.run("convert --force").exits(0);
    let paths =
        sandbox.run(&format!("verify --on cpu,emulator --fuzz {rows} --json")).exits(0).udf()["paths"].take();
    assert!(paths["cpu"]["deferred"].as_u64().unwrap() as usize <= rows / 10_000, "{paths}");
    converted
}

fn assert_semantics_convert(sandbox: &Sandbox) {
    sandbox.write("Semantics.java", include_str!("Semantics.java"));
    sandbox.write("rows.jsonl", include_str!("semantics.jsonl"));
    sandbox.run("gen Semantics.java").exits(0);
    sandbox.run("convert --data rows.jsonl").exits(0);
    let paths =
        sandbox.run("verify --on cpu,emulator --data rows.jsonl --json").exits(0).udf()["paths"].take();
    assert!(paths["cpu"]["deferred"] == 0 && paths["emulator"]["deferred"] == 0, "{paths}");
    sandbox.run("verify --on cpu,emulator --fuzz 20000").exits(0);
}

#[test]
fn each_difference_from_native_code_gives_the_jvms_outcome() {
    need!(JVM, EMULATOR);
    assert_semantics_convert(&Sandbox::new());
}

#[test]
fn so_does_each_on_jdk_17() {
    need!(JVM, EMULATOR);
    if let Some(home) = jdk_17() {
        assert_semantics_convert(&Sandbox::new().with("JAVA_HOME", &home));
    }
}

#[test]
fn switches_on_patterns_give_the_jvms_outcomes() {
    need!(JVM, EMULATOR);
    if has_jdk_25() {
        let sandbox = Sandbox::new();
        sandbox.write("Patterns.java", include_str!("Patterns.java.txt"));
        sandbox.run("gen Patterns.java").exits(0);
        assert_converts(&sandbox, 20_000);
    }
}

#[test]
fn each_part_of_the_language_gives_the_jvms_outcome() {
    need!(JVM, EMULATOR);
    let sandbox = Sandbox::new();
    sandbox.write("Language.java", include_str!("Language.java"));
    sandbox.run("gen Language.java").exits(0);
    assert_converts(&sandbox, 50_000);
}

#[test]
fn whole_powers_and_their_logarithms_are_exact() {
    need!(JVM, EMULATOR);
    let sandbox = Sandbox::new();
    sandbox.declare(
        "powers",
        "base INT, count INT",
        "BIGINT",
        "|base|count|outcome|\n|null|0|throws java.lang.NullPointerException|",
    );
    // Their bits, so that no tolerance applies. Each power of two is exact, or else zero or infinite.
    let body = "long sum = (long) Math.pow(a % 20, b % 13 & 7) + (long) Math.log10(Math.pow(10, Math.abs(b % 23)));\n\
        return 31 * sum + Double.doubleToLongBits(Math.pow((1L << (a & 31)) * (a | 1) / Math.abs(a | 1), b % 1100));";
    sandbox.write_java(
        "Powers",
        "Integer, Integer, Long",
        &format!("public Long call(Integer a, Integer b) {{ {body} }}"),
    );
    sandbox.append("udfs/powers/udf.toml", "[original]\nudf = 'Powers'\nsources = ['../../Powers.java']\n");
    assert_converts(&sandbox, 50_000);
}

#[test]
fn old_dates_method_handles_and_urls_give_the_jvms_outcomes() {
    need!(JVM, EMULATOR);
    let sandbox = Sandbox::new();
    sandbox.write("Indirect.java", include_str!("Indirect.java"));
    sandbox.run("gen Indirect.java --timezone America/Los_Angeles").exits(0);
    assert_converts(&sandbox, 20_000);
}

fn assert_random_methods_convert(seed: u64) {
    let sandbox = Sandbox::new();
    sandbox.declare(
        "random",
        "i INT, l BIGINT, d DOUBLE",
        "BIGINT",
        "|i|l|d|outcome|\n|null|0|0|throws java.lang.NullPointerException|",
    );
    sandbox.write_java("Methods", "Integer, Long, Double, Long", &programs::random_methods(seed, 40));
    sandbox.append("udfs/random/udf.toml", "[original]\nudf = 'Methods'\nsources = ['../../Methods.java']\n");
    assert_converts(&sandbox, 50_000);
}

#[test]
fn random_methods_give_the_jvms_outcomes() {
    need!(JVM, EMULATOR);
    assert_random_methods_convert(0);
}

#[test]
#[ignore = "it takes ten minutes"]
fn many_more_random_methods_give_the_jvms_outcomes() {
    need!(JVM, EMULATOR);
    (1..25).for_each(assert_random_methods_convert);
}

#[test]
fn port_ends_with_a_verdict_and_speeds_and_leaves_what_needs_no_jvm() {
    need!(JVM, EMULATOR, &["NVRTC"]);
    let sandbox = Sandbox::new();
    let ported = sandbox
        .run(&format!("port {REPOSITORY}/udfs/email_mask/EmailMask.java --fuzz 5000 --json"))
        .exits(0)
        .udf();
    assert_eq!(ported["checked"]["emulator"]["rows"], ported["gen"]["rows"].as_u64().unwrap() + 5000);
    assert!(ported["paths"]["cpu"]["rows_per_s"].is_number() && ported["conversion"]["converted"] == true);
    assert!(
        ported["checked"]["gpu"].is_object()
            || ported["not_run"]["gpu"].as_str().unwrap().contains("compiles for sm_90")
    );

    let files = || ["cpu.rs", "kernel.cu"].map(|file| sandbox.read(&format!("udfs/email_mask/{file}")));
    let first = files();
    assert!(
        first.iter().all(|text| text.contains("// EmailMask.call(") && text.contains("// EmailMask.java:"))
    );
    sandbox.run("convert").exits(0);
    assert!(files() == first, "a second conversion differs");
    sandbox.run("gpu-check pack --without-nvrtc -o check.tar.gz").exits(0);
    crate::gpu_check::rehearse(&crate::gpu_check::unpacked(&sandbox))
        .exits(0)
        .says("email_mask in SQL: 5,000 of 5,000");
    let query = "sql --format csv 'SELECT email_mask(email) AS masked FROM \"a.csv\"'";
    sandbox.write("a.csv", "email\nada.lovelace@example.org\n");
    let by_hand = Sandbox::new();
    by_hand.write("a.csv", &sandbox.read("a.csv"));
    let sandbox = sandbox.with("JAVA_HOME", "nowhere");
    assert_eq!(sandbox.run(query).exits(0).stdout, by_hand.run(query).exits(0).stdout);
}

#[test]
fn files_that_someone_wrote_or_edited_stay_without_force() {
    need!(JVM);
    let sandbox = Sandbox::copy_of(REPOSITORY, &["levenshtein"]);
    let (cpu, kernel) = ("udfs/levenshtein/cpu.rs", "udfs/levenshtein/kernel.cu");
    let by_hand = sandbox.read(cpu);
    sandbox.run("convert").exits(2).says("cpu.rs: this was written or edited by hand; give --force");
    assert_eq!(sandbox.read(cpu), by_hand);
    sandbox.run("convert --force").exits(0);
    sandbox.append(kernel, "// Mine.\n");
    sandbox.run("convert").exits(2).says("kernel.cu: this was written or edited by hand");
}

#[test]
fn real_rows_widen_the_profile_and_stay_out_of_the_files() {
    need!(JVM);
    let sandbox = Sandbox::new();
    sandbox.declare("rare", "s STRING", "STRING", "|s|outcome|\n|a|a|");
    let body = "public String call(String s) { return s != null && s.hashCode() == 0x48A3D0B6 ? String.format(\"%8s!\", s) : s; }";
    let secret = "Secret-4711";
    let hash = secret.bytes().fold(0_i32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    sandbox.write_java("Rare", "String, String", &body.replace("0x48A3D0B6", &hash.to_string()));
    sandbox.append("udfs/rare/udf.toml", "[original]\nudf = 'Rare'\nsources = ['../../Rare.java']\n");
    sandbox.write("real.csv", &format!("s\n{secret}\n"));
    sandbox.run("convert").exits(0);
    let without = sandbox.read("udfs/rare/cpu.rs");
    sandbox.run("convert --data real.csv").exits(0);
    let with = sandbox.read("udfs/rare/cpu.rs");
    let first_word = format!("{:#x}", u64::from_le_bytes(*secret.as_bytes().first_chunk().unwrap()));
    assert!(with != without && !with.contains(secret) && !with.contains(&first_word));
    sandbox.run("verify --on cpu --data real.csv").exits(0);
}
