//! `pack`, and what it writes as the Rust library and C load it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use arrow::array::{Array, ArrayRef, AsArray, StringArray};
use arrow::datatypes::Int32Type;
use datafusion::prelude::SessionContext;
use udftwin_runtime::{CallError, Function, Options, Placement};

use crate::sandbox::{EMULATOR, JVM, REPOSITORY, Sandbox, need};

const QUICKLY: &str = "--fuzz 0 --without-kernel";

/// With `word_count` packed in `b`.
fn packed(options: &str) -> Sandbox {
    let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]);
    sandbox.run(&format!("pack word_count -o b {options}")).exits(0);
    sandbox
}

fn load(sandbox: &Sandbox) -> udftwin_runtime::Result<Function> {
    Function::load(sandbox.path("b"), &Options::default())
}

fn refusal(sandbox: &Sandbox) -> String {
    load(sandbox).err().expect("it loads").to_string()
}

fn counts(function: &Function, texts: &[&str]) -> Result<Vec<i32>, CallError> {
    let texts: ArrayRef = Arc::new(StringArray::from(texts.to_vec()));
    Ok(function.call(&[texts])?.as_primitive::<Int32Type>().values().to_vec())
}

/// Makes `word_count` run this statement first.
fn plant(sandbox: &Sandbox, statement: &str) {
    let file = "udfs/word_count/cpu.rs";
    sandbox.edit(file, "pub fn row(", "fn own(");
    sandbox.append(file, &format!("pub fn row(text: Option<Str>) -> Row<i32> {{ {statement} own(text) }}\n"));
}

#[test]
fn a_bundle_has_its_verdict_and_nothing_private() {
    need!(JVM, EMULATOR, &["NVRTC"]);
    let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]);
    sandbox.write("secret.csv", "text\nsecret words\n");
    let head = sandbox.read("specs/word_count.feature").split("  @generated").next().unwrap().to_owned();
    let table = "Scenario: s\nThen each row has its outcome:\n| text | outcome |\n| secret | 1 |\n";
    sandbox.write("specs/word_count.private.feature", &(head + table));
    let entry =
        sandbox.run("pack word_count -o b --fuzz 500 --data secret.csv --arch 80,90 --json").exits(0).udf();
    assert_eq!(
        [&entry["bundle"]["closed"], &entry["bundle"]["kernel"], &entry["bundle"]["original"]],
        [true, true, false]
    );

    let function = load(&sandbox).unwrap();
    let verdict: serde_json::Value = serde_json::from_str(&function.bundle().verdict).unwrap();
    assert_eq!([&verdict["fuzz_rows"], &verdict["data_rows"]], [500, 1]);
    assert_eq!(verdict["paths"]["emulator"]["verdict"], "equal");
    let program = udftwin_paths::programs(&function.bundle().udf).unwrap().remove(0).digest();
    assert_eq!(
        [75, 86, 90].map(|arch| function.bundle().cubin(&program, arch).is_some()),
        [false, true, true]
    );
    for file in function.bundle().files() {
        let text =
            String::from_utf8_lossy(&std::fs::read(sandbox.path("b").join(file)).unwrap()).into_owned();
        assert!(!text.contains("secret") && !text.contains(&*sandbox.path("").to_string_lossy()), "{file}");
    }

    let on_kernel = Options::placed(Placement::Gpu).on_emulator();
    assert_eq!(
        counts(&Function::load(sandbox.path("b"), &on_kernel).unwrap(), &["a b", ""]).unwrap(),
        [2, 0]
    );
}

#[test]
fn only_what_is_equal_is_packed() {
    need!(EMULATOR);
    let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]);
    sandbox.write_kernel("word_count", "__device__ Row<i32> row(Opt<Str> text) { return 1; }");
    sandbox.run("pack word_count -o b --fuzz 0").exits(1).says("--without-kernel packs it");
    plant(&sandbox, "if text.is_none() { return Ok(0); }");
    sandbox.run(&format!("pack word_count -o b {QUICKLY}")).exits(1).says("Nothing was packed");
    sandbox.append("udfs/word_count/WordCount.java", "// Edited.\n");
    sandbox.run(&format!("pack word_count -o b {QUICKLY}")).exits(2).says("the original has changed");
    assert!(!sandbox.path("b").exists());
}

#[test]
fn packing_replaces_only_a_bundle_and_spares_one_that_is_loaded() {
    let sandbox = packed(QUICKLY);
    sandbox.write("udfs/bundle.toml", "of = 'another tool'");
    sandbox.run("pack word_count -o udfs").exits(2).says("this folder has other files");
    let before = load(&sandbox).unwrap();
    sandbox.write("b/NOTES", "mine");
    plant(&sandbox, r#"if text.as_deref() == Some("planted") { return Ok(7); }"#);
    sandbox.run(&format!("pack word_count -o b {QUICKLY}")).exits(0);
    assert_eq!(
        [before, load(&sandbox).unwrap()].map(|function| counts(&function, &["planted"]).unwrap()),
        [[1], [7]]
    );
    assert_eq!(sandbox.read("b/NOTES"), "mine");
}

#[test]
fn any_change_is_refused_unless_allowed() {
    let sandbox = packed(QUICKLY);
    let files: Vec<_> = load(&sandbox).unwrap().bundle().files().map(String::from).collect();
    assert_eq!(files.len(), 6);
    let allowing = Options { allow_changed: true, ..Options::default() };
    for name in files.iter().filter(|name| *name != "SHA256SUMS") {
        let file = sandbox.path("b").join(name);
        let bytes = std::fs::read(&file).unwrap();
        std::fs::write(&file, [&bytes[..], b"\n"].concat()).unwrap();
        assert!(refusal(&sandbox).contains(&format!("changed since it was verified ({name})")));
        assert_eq!(Function::load(sandbox.path("b"), &allowing).unwrap().bundle().changed, [name.as_str()]);
        std::fs::remove_file(&file).unwrap();
        refusal(&sandbox);
        std::fs::write(&file, bytes).unwrap();
    }
    // As git or a file manager may leave it.
    for file in ["b/spec.feature", "b/bundle.toml", "b/SHA256SUMS"] {
        sandbox.write(file, &format!("\u{feff}{}", sandbox.read(file).replace('\n', "\r\n")));
    }
    sandbox.write("b/cubins/.DS_Store", "");
    load(&sandbox).unwrap();

    sandbox.write("b/kernel.cu", "");
    assert!(refusal(&sandbox).contains("(kernel.cu)"));
    std::fs::remove_file(sandbox.path("b/SHA256SUMS")).unwrap();
    assert!(refusal(&sandbox).contains("and 5 more"));
    sandbox.edit("b/bundle.toml", "format = 1", "format = 2");
    assert!(refusal(&sandbox).contains("up to format 1; upgrade it"));
}

#[test]
fn an_open_bundle_falls_back_on_the_original_that_it_carries() {
    need!(JVM);
    let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]);
    plant(&sandbox, r#"if text.as_deref() == Some("ask the JVM") { return defer("it is rare"); }"#);
    sandbox
        .run(&format!("pack word_count -o b {QUICKLY}"))
        .exits(0)
        .says("open: cpu.rs can defer a row; it carries");
    std::fs::remove_dir_all(sandbox.path("udfs")).unwrap();
    let [function, late] = [(); 2].map(|()| load(&sandbox).unwrap());
    assert_eq!(counts(&function, &["one", "ask the JVM"]).unwrap(), [1, 3]);
    sandbox.append("b/original/sources/WordCount.java", "// Edited.\n");
    assert!(counts(&late, &["ask the JVM"]).unwrap_err().to_string().contains("changed since it was loaded"));
}

#[tokio::test]
async fn a_query_calls_a_bundle() {
    let (sandbox, context) = (packed(QUICKLY), SessionContext::new());
    udftwin_query::register_bundle(&context, sandbox.path("b")).unwrap();
    context.sql(&format!("CREATE FUNCTION words() AS '{}'", sandbox.path("b").display())).await.unwrap();
    let rows = context.sql("SELECT word_count('a b') + words('c')").await.unwrap().collect().await.unwrap();
    assert_eq!(rows[0].column(0).as_primitive::<Int32Type>().value(0), 3);
}

#[test]
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
fn a_bundle_of_format_1_runs() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/bundle1");
    let function = Function::load(folder, &Options::default()).unwrap();
    let dates: ArrayRef = Arc::new(StringArray::from(vec![Some("2021-01-03"), None]));
    let weeks = function.call(&[dates]).unwrap();
    assert_eq!((weeks.as_string::<i32>().value(0), weeks.is_null(1)), ("2020-W53", true));
}

/// Builds libudftwin as the manual does, but in debug.
fn c_library() -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--locked", "-p", "udftwin-c", "--message-format=json"]).current_dir(REPOSITORY);
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<serde_json::Value>();
    let library = messages.flatten().find(|message| message["target"]["name"] == "udftwin").unwrap();
    library["filenames"][0].as_str().unwrap().into()
}

fn compile_c(sandbox: &Sandbox, source: &Path) -> PathBuf {
    let (program, mut cc) = (sandbox.path("program"), Command::new("cc"));
    cc.args(["-std=c23", "-Wall", "-Wextra", "-Werror", "-I", &format!("{REPOSITORY}/engine/c/include")]);
    sandbox.run_command(cc.arg(source).arg(c_library()).arg("-o").arg(&program)).exits(0);
    program
}

#[test]
fn the_c_example_runs_bundles_with_no_tools() {
    need!(JVM);
    let sandbox = packed(QUICKLY);
    sandbox.run("convert word_count --force").exits(0);
    sandbox.run(&format!("pack word_count -o converted {QUICKLY}")).exits(0).says("closed: no row");
    let page = include_str!("../../../../docs/c.md");
    sandbox.write("count.c", page.split("```c\n").nth(1).unwrap().split("```").next().unwrap());
    let program = compile_c(&sandbox, &sandbox.path("count.c"));
    let run = |bundle| sandbox.run_command(Command::new(&program).env_clear().args([bundle, "to be or not"]));
    for bundle in ["b", "converted"] {
        assert_eq!(run(bundle).exits(0).stdout, "4\n");
    }
    run("specs").exits(2).says("this is not a bundle");
}

#[test]
fn each_function_of_the_c_header_keeps_its_contract() {
    let sandbox = Sandbox::copy_of(REPOSITORY, &["ipv4_to_long"]);
    for folder in ["b", "changed"] {
        sandbox.run(&format!("pack ipv4_to_long -o {folder} {QUICKLY}")).exits(0);
    }
    sandbox.append("changed/udf.toml", "# Edited.\n");
    let program =
        compile_c(&sandbox, Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/bundles/contract.c")));
    sandbox.run_command(&mut Command::new(program)).exits(0).says("all hold");
}
