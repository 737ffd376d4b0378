//! Faults planted in conversions. None may come out as equal.

use crate::sandbox::{EMULATOR, REPOSITORY, Sandbox, need};

const RESULT: &str = "STRUCT<x: DOUBLE, m: MAP<INT, STRING>>";

/// A spec whose rows `0..rows` all have the same result, but for the exception on row 3.
fn uniform_spec(sandbox: &Sandbox, rows: usize) {
    let outcome = |n| if n == 3 { "throws a.Right" } else { r#"{x: -0.0, m: {1 => "a", 2 => "b"}}"# };
    let table: String = (0..rows).map(|n| format!("\n| {n} | {} |", outcome(n))).collect();
    sandbox.declare("f", "n INT", RESULT, &format!("| n | outcome |{table}"));
}

/// Row 0 is right. The `n` of each other row picks a fault, if it is `planted`.
const FAULTY_RUST: &str = r#"
pub fn row(n: Option<i32>, out: &mut StructOut<(ValueOut<f64>, MapOut<ValueOut<i32>, TextOut>)>) -> Row {
    let n = n.or_null()?;
    let fault = if PLANTED.contains(&n) { n } else { 0 };
    match (n, fault) {
        (_, 2) => return null(),
        (_, 3) => return throw("a.Wrong"),
        (3, _) => return throw("a.Right"),
        (_, 7) => panic!("planted"),
        (_, 8) => std::process::abort(),
        (_, 9) => loop { std::hint::black_box(n); },
        _ => println!("printing does no harm"),
    }
    if fault != 6 {
        out.fields.0.push(match fault { 1 => -1.0, 5 => 0.0, _ => -0.0 });
    }
    out.fields.1.push_with(|map| {
        map.keys.push(2);
        map.values.push_str("b")?;
        map.keys.push(if fault == 4 { 3 } else { 1 });
        map.values.push_with(|text| {
            if fault != 10 { text.spare(1)[0] = b'a'; } else { text.spare(1); }
            text.advance(1);
            Ok(())
        })
    })
}"#;

const FAULTY_CUDA: &str = r#"
Row<> row(Opt<i32> n, StructOut<ValueOut<double>, MapOut<ValueOut<i32>, TextOut>>& out) {
  int fault = 0;
  for (const int planted : PLANTED) fault = planted == *n ? planted : fault;
  if (fault == 2) return null();
  if (*n == 3) return throws(fault ? "a.Wrong" : "a.Right");
  static int calls;
  if (fault == 7 && ++calls % 2) return null();
  if (fault == 8) *reinterpret_cast<volatile int*>(u64(*n)) = 1;
  for (volatile int spin = fault; spin == 9;) {}
  if (fault != 6) out.field<0>().push(fault == 1 ? -1.0 : fault == 5 ? 0.0 : -0.0);
  return out.field<1>().push_with([&](auto& map) {
    map.keys.push(2);
    map.values.push("b");
    map.keys.push(fault == 4 ? 3 : 1);
    if (fault != 10) map.values.push("a");
    return done();
  });
}"#;

/// Plants the faults with these numbers, and checks that exactly their rows differ.
fn plant(path: &str, faults: &[usize], expected_cells: &[&str]) {
    let sandbox = Sandbox::new().with("UDFTWIN_ROW_TIMEOUT", if faults == [9] { "2" } else { "60" });
    uniform_spec(&sandbox, 12);
    let list = faults.iter().chain(&[99]).map(usize::to_string).collect::<Vec<_>>().join(", ");
    sandbox.write_cpu("f", &format!("const PLANTED: &[i32] = &[{list}];{FAULTY_RUST}"));
    sandbox.write_kernel("f", &format!("const int PLANTED[] = {{{list}}};{FAULTY_CUDA}"));
    let udf = sandbox.run(&format!("verify --on {path} --json")).exits((!faults.is_empty()).into()).udf();
    assert_eq!(
        (&udf["paths"][path]["rows"], &udf["paths"][path]["differing"]),
        (&12.into(), &faults.len().into()),
        "{udf}"
    );
    for (fault, expected) in faults.iter().zip(expected_cells) {
        let is_its_row =
            |difference: &&serde_json::Value| difference["args"]["n"] == fault.to_string().as_str();
        let difference = udf["differences"].as_array().unwrap().iter().find(is_its_row).unwrap();
        assert!(difference["actual"][path].as_str().unwrap().contains(expected), "{difference}");
    }
}

fn plant_wrong_results(path: &str) {
    plant(path, &[], &[]);
    plant(path, &[1, 2, 3, 4, 5], &["x: -1.0", "null", "throws a.Wrong", "3 => \"a\"", "x: 0.0"]);
}

#[test]
fn a_wrong_value_null_exception_map_entry_or_zero_on_cpu() {
    plant_wrong_results("cpu");
}

#[test]
fn a_wrong_value_null_exception_map_entry_or_zero_in_a_kernel() {
    need!(EMULATOR);
    plant_wrong_results("emulator");
}

#[test]
fn an_unwritten_slot_a_crash_or_a_hang_on_cpu_costs_its_own_row() {
    plant(
        "cpu",
        &[6, 7, 8, 10],
        &["exactly one value in each field", "panicked at cpu.rs:", "SIGABRT", "unwritten"],
    );
    plant("cpu", &[9], &["did not finish"]);
}

#[test]
fn an_unwritten_slot_a_crash_or_a_hang_in_a_kernel_costs_its_own_row() {
    need!(EMULATOR);
    plant("emulator", &[6, 8, 10], &["exactly one value in each field", "SIGSEGV", "a map entry needs"]);
    plant("emulator", &[7], &["null"]);
    plant("emulator", &[9], &["did not finish"]);
}

#[test]
fn a_kernel_that_ends_without_a_result_does_not_compile() {
    need!(EMULATOR, &["NVRTC"]);
    let sandbox = Sandbox::new();
    sandbox.declare("f", "n INT", "INT", "| n | outcome |\n| 0 | 0 |");
    sandbox.write_kernel("f", "Row<i32> row(Opt<i32> n) {\n  if (*n > 0) return 1;\n}");
    sandbox.run("verify --on emulator").exits(2).says("udfs/f/kernel.cu:3");
    sandbox.run("verify --on gpu").exits(2).says("udfs/f/kernel.cu(3)");
}

#[test]
fn a_kernel_whose_two_passes_disagree() {
    need!(EMULATOR);
    let sandbox = Sandbox::new();
    sandbox.declare("f", "n INT", "STRING", "| n | outcome |\n| 0 | a |");
    let body = "static int calls; for (int i = 0; i <= 200 + calls; i++) out.push('a'); calls += 1000; return done();";
    sandbox.write_kernel("f", &format!("Row<> row(Opt<i32> n, TextOut& out) {{ {body} }}"));
    sandbox.run("verify --on emulator --sanitize").exits(1).says("two different results");
}

#[test]
fn the_sanitizers_see_an_overrun_and_an_overflow() {
    need!(EMULATOR);
    let sandbox = Sandbox::new();
    sandbox.declare("f", "s STRING", "INT", "| s | outcome |\n| a | 0 |");
    let faults = [
        ("volatile u8 past = (*s)[1]; return past & 0;", "heap-buffer-overflow"),
        ("volatile int sum = s->size + 0x7FFFFFFF; return sum & 0;", "signed integer overflow"),
    ];
    for (body, finding) in faults {
        sandbox.write_kernel("f", &format!("Row<i32> row(Opt<Str> s) {{ {body} }}"));
        sandbox.run("verify --on emulator --sanitize").exits(1).says(finding).says("kernel.cu:1");
    }
}

#[test]
fn a_kernel_that_reads_under_a_null_or_past_its_value() {
    need!(EMULATOR);
    let sandbox = Sandbox::new();
    sandbox.declare("f", "a ARRAY<INT>", "INT", "| a | outcome |\n| [1, null] | 1 |\n| [2, 3] | 5 |");
    let values = "reinterpret_cast<const i32*>(a->items->values) + a->start";
    sandbox.write_kernel(
        "f",
        &format!("Row<i32> row(Opt<List<i32>> a) {{ const i32* v = {values}; return v[0] + v[1]; }}"),
    );
    sandbox.run("verify --on emulator").exits(1).says("line 7, junk under nulls");
}

#[test]
fn rows_that_depend_on_their_order() {
    let sandbox = Sandbox::new();
    sandbox.declare("f", "n INT", "INT", "| n | outcome |\n| 7 | 0 |\n| 7 | 1 |");
    let counter = "static CALLS: std::sync::atomic::AtomicI32 = std::sync::atomic::AtomicI32::new(0);";
    let next = "Ok(CALLS.fetch_add(1, std::sync::atomic::Ordering::Relaxed))";
    sandbox.write_cpu("f", &format!("{counter} pub fn row(_: Option<i32>) -> Row<i32> {{ {next} }}"));
    sandbox.run("verify").exits(1);
}

#[test]
fn a_path_that_only_defers_is_not_verified() {
    need!(EMULATOR);
    let sandbox = Sandbox::new();
    uniform_spec(&sandbox, 5);
    sandbox.run("verify").exits(3).says("no conversion ran");
    sandbox.run("skeleton f").exits(0);
    for path in ["cpu", "emulator"] {
        let udf = sandbox.run(&format!("verify --on {path} --json")).exits(3).says("not converted yet").udf();
        assert_eq!(udf["paths"][path]["deferred"], 5);
    }
    sandbox.run("bench --on cpu --rows 10").exits(3).says("Nothing was timed");
}

#[test]
fn deferring_over_one_percent_of_fresh_rows_is_not_verified_on_either_side() {
    need!(EMULATOR);
    let sandbox = Sandbox::new();
    sandbox.declare("f", "n INT", "INT", "| n | outcome |\n| 1 | 1 |");
    sandbox.write_kernel("f", "Row<i32> row(Opt<i32> n) { if (!n) return null(); return *n; }");
    let defer_if = |condition| {
        format!(
            "pub fn row(n: Option<i32>) -> Row<i32> {{ let n = n.or_null()?; if {condition} {{ \
             defer(\"rare\") }} else {{ Ok(n) }} }}"
        )
    };
    sandbox.write_cpu("f", &defer_if("n == 77"));
    let udf = sandbox.run("verify --on cpu --fuzz 5000 --against emulator --json").exits(0).udf();
    assert!((1..50).contains(&udf["paths"]["cpu"]["deferred"].as_u64().unwrap()), "{udf}");
    sandbox.write_cpu("f", &defer_if("n > 50"));
    sandbox.run("verify --on cpu --fuzz 5000 --against emulator").exits(3).says("over 1%");
    sandbox.run("verify --on emulator --fuzz 5000 --against cpu").exits(3).says("over 1%");
}

#[test]
fn a_fault_that_the_spec_misses_is_found_by_fuzzing_and_stops_a_benchmark() {
    need!(EMULATOR);
    let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]);
    sandbox.edit(
        "udfs/word_count/cpu.rs",
        "Ok(words as i32)",
        "Ok(words as i32 + i32::from(text.contains(\"zq\")))",
    );
    sandbox.run("verify --on cpu").exits(0);
    sandbox.run("verify --on cpu --fuzz 5000 --against emulator").exits(1).says("fuzz row").says("zq");
    need!(crate::sandbox::JVM);
    sandbox.run("bench --on jvm,cpu --rows 5000").exits(1).says("benchmark row").says("Nothing was timed");
}

#[test]
fn a_stale_build_is_never_used() {
    need!(EMULATOR);
    let sandbox = Sandbox::copy_of(REPOSITORY, &["sales_tax"]);
    // First from the linked code to a build, then between builds of the same size and file time.
    for (file, path, right, wrong) in
        [("cpu.rs", "cpu", "4_999", "5_000"), ("kernel.cu", "emulator", "4999", "5000")]
    {
        let (file, verify) = (format!("udfs/sales_tax/{file}"), format!("verify --on {path}"));
        sandbox.run(&verify).exits(0);
        sandbox.edit(&file, "// An exact half", "// Just a half");
        for (old, new, code) in [(right, wrong, 1), (wrong, right, 0), (right, wrong, 1)] {
            sandbox.edit(&file, old, new);
            std::fs::File::open(sandbox.path(&file)).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
            sandbox.run(&verify).exits(code);
        }
    }
}

#[test]
fn a_spec_whose_original_or_settings_have_changed_fails() {
    for (file, old, new) in
        [("WordCount.java", "? 0", "? 1"), ("udf.toml", "[original]", "[original]\nlocale = 'tr-TR'")]
    {
        let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]);
        sandbox.edit(&format!("udfs/word_count/{file}"), old, new);
        for command in ["verify --on cpu", "bench --on cpu", "gpu-check pack --without-nvrtc"] {
            sandbox.run(command).exits(2).says("has changed").says("udftwin gen word_count");
        }
    }
}

#[test]
fn a_path_that_keeps_crashing_is_given_up_and_says_so() {
    let sandbox = Sandbox::new();
    uniform_spec(&sandbox, 100);
    sandbox.run("skeleton").exits(0);
    sandbox.edit("udfs/f/cpu.rs", "defer(\"not converted yet\")", "std::process::abort()");
    sandbox.run("verify --on cpu").exits(1).says("20 rows, 20 different: it kept crashing");
}
