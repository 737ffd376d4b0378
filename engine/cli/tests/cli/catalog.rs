//! The catalog, and the fixture that holds the row runtimes' Java helpers to the JVM.

use udftwin_paths::Conversion;
use udftwin_project::Project;

use crate::sandbox::{EMULATOR, FIXTURES, JVM, REPOSITORY, Sandbox, has_jdk_25, need};

fn verify_all(project: &str, options: &str, path: &str, more_rows_than: u64) {
    // With both of the JVM's compilers, as users have it.
    let report = Sandbox::new()
        .with("UDFTWIN_JAVA_OPTS", "")
        .run(&format!("-C '{project}' verify --json {options}"))
        .exits(0)
        .json();
    let udfs = report["udfs"].as_array().unwrap();
    assert_eq!(udfs.len(), Project::at(project).names().unwrap().len());
    for udf in udfs {
        assert!(udf["paths"][path]["rows"].as_u64().unwrap() > more_rows_than, "{udf}");
        assert_eq!(udf["paths"][path]["deferred"], 0, "{udf}");
    }
}

#[test]
fn it_verifies_on_cpu_with_no_tool_on_the_path() {
    let sandbox = Sandbox::new().with("PATH", "").with("JAVA_HOME", "");
    sandbox
        .run(&format!("-C '{REPOSITORY}' verify"))
        .exits(0)
        .says("17 of 17 equal")
        .says("jvm       not run");
}

#[test]
fn it_matches_the_live_jvm() {
    need!(JVM, EMULATOR);
    for project in std::iter::once(FIXTURES).chain(has_jdk_25().then_some(REPOSITORY)) {
        verify_all(project, "--on jvm,cpu,emulator --fuzz 10000", "emulator", 10_000);
    }
}

#[test]
fn its_kernels_are_clean_under_asan_and_ubsan() {
    need!(EMULATOR);
    for project in [REPOSITORY, FIXTURES] {
        verify_all(project, "--on emulator --sanitize --fuzz 2000 --against cpu", "emulator", 2000);
    }
}

#[test]
fn nvrtc_compiles_every_kernel_without_spills() {
    need!(&["NVRTC"]);
    for project in [REPOSITORY, FIXTURES].map(Project::at) {
        for name in project.names().unwrap() {
            let cubin = Conversion::cubins(&project.udf(&name).unwrap())
                .unwrap_or_else(|error| panic!("{error}"))
                .remove(0);
            assert!(std::fs::read(&cubin.file).unwrap().starts_with(b"\x7FELF"), "{name}");
            assert!(
                cubin.resources.registers > 0 && cubin.resources.spill_bytes == 0,
                "{name}: {:?}",
                cubin.resources
            );
        }
    }
}

#[test]
fn it_verifies_on_a_gpu() {
    need!(&["GPU", "NVRTC"]);
    for project in [REPOSITORY, FIXTURES] {
        verify_all(project, "--on gpu --fuzz 100000 --against cpu", "gpu", 100_000);
    }
}

#[test]
fn asking_for_a_gpu_that_is_not_there_exits_3() {
    let sandbox = Sandbox::copy_of(REPOSITORY, &["word_count"]).with("CUDA_VISIBLE_DEVICES", "");
    for command in ["verify --on gpu", "verify --on cpu,gpu", "bench --on gpu", "gpu-check run"] {
        sandbox.run(command).exits(3).says("there is no GPU");
    }
}

#[test]
fn its_specs_are_what_gen_writes() {
    need!(JVM);
    let names = ["iso_week", "normalize_tags", "sales_tax"];
    let sandbox = Sandbox::copy_of(REPOSITORY, &names);
    let files = names.map(|name| [format!("specs/{name}.feature"), format!("udfs/{name}/udf.toml")]).concat();
    let contents = || {
        let lines = |file: &String| sandbox.read(file).lines().map(String::from).collect::<Vec<_>>();
        files.iter().flat_map(lines).filter(|line| !line.contains("outcomes from JDK")).collect::<Vec<_>>()
    };
    let before = contents();
    sandbox.run("gen").exits(0);
    assert_eq!(contents(), before);
}

#[test]
fn an_edited_catalog_file_is_built_with_its_dependencies() {
    let sandbox = Sandbox::copy_of(REPOSITORY, &["sha256_hex"]);
    sandbox.edit("udfs/sha256_hex/cpu.rs", "b'a' - 10", "b'A' - 10");
    sandbox.run("verify --on cpu").exits(1).says("✗");
}
