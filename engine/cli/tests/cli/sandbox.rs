use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value as Json;
use tempfile::TempDir;
use udftwin_jvm::{Install, Jdk};

pub const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
pub const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

/// Whether `doctor` finds all these tools. A missing one fails the test in CI, unless it is the GPU;
/// elsewhere the test says that it is skipped.
pub fn has(tools: &[&str]) -> bool {
    static DOCTOR: LazyLock<Json> = LazyLock::new(|| Sandbox::new().run("doctor --json").json());
    let Some(missing) = tools.iter().find(|tool| !DOCTOR["tools"][**tool]["found"].as_bool().unwrap()) else {
        return true;
    };
    skip(&format!("{missing}: {}", DOCTOR["tools"][*missing]["detail"]), *missing == "GPU")
}

/// Whether the JDK is 25, which the catalog's conversions follow. Its `URLDecoder` differs from JDK 17's.
pub fn has_jdk_25() -> bool {
    Jdk::find().is_ok_and(|jdk| jdk.major == 25) || skip("JDK 25", false)
}

/// The home of the oldest JDK that an original may run on.
pub fn jdk_17() -> Option<String> {
    std::env::var("JAVA_17_HOME").ok().or_else(|| skip("JAVA_17_HOME", false).then(String::new))
}

pub fn has_maven() -> bool {
    udftwin_host::Tool::find("mvn", "").is_ok() || skip("Maven", false)
}

fn skip(lacking: &str, allowed_in_ci: bool) -> bool {
    assert!(allowed_in_ci || std::env::var_os("CI").is_none(), "CI lacks {lacking}");
    // Written past the test harness, which would hide it.
    let notice = format!("skipped {} for lack of {lacking}\n", std::thread::current().name().unwrap());
    std::io::stderr().write_all(notice.as_bytes()).unwrap();
    false
}

pub const JVM: &[&str] = &["JDK", "Spark"];
pub const EMULATOR: &[&str] = &["C++ compiler"];

/// Ends the test unless the tools are there.
macro_rules! need {
    ($($tools:expr),*) => {
        if !($($crate::sandbox::has($tools))&&*) {
            return;
        }
    };
}
pub(crate) use need;

fn words(arguments: &str) -> impl Iterator<Item = &str> {
    let parts = arguments.split('\'').enumerate();
    parts.flat_map(|(at, part)| if at % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
}

/// A temporary project.
pub struct Sandbox {
    folder: TempDir,
    variables: Vec<(&'static str, String)>,
}

pub struct Run {
    pub code: i32,
    pub stdout: String,
    /// Both streams.
    pub text: String,
}

impl Sandbox {
    pub fn new() -> Self {
        // A test's JVM lives too briefly for the second compiler to pay off.
        let variables = vec![("UDFTWIN_JAVA_OPTS", "-XX:TieredStopAtLevel=1".into())];
        Self { folder: tempfile::tempdir().unwrap(), variables }
    }

    /// A project with copies of these UDFs of another.
    pub fn copy_of(project: &str, names: &[&str]) -> Self {
        let sandbox = Self::new();
        for name in names {
            let files = std::fs::read_dir(format!("{project}/udfs/{name}")).unwrap();
            let files = files.map(|file| format!("udfs/{name}/{}", file.unwrap().file_name().display()));
            for file in files.chain([format!("specs/{name}.feature")]) {
                sandbox.write(&file, &std::fs::read_to_string(Path::new(project).join(&file)).unwrap());
            }
        }
        sandbox
    }

    pub fn with(mut self, variable: &'static str, value: &str) -> Self {
        self.variables.push((variable, value.into()));
        self
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn write(&self, file: &str, text: &str) {
        udftwin_host::write_atomically(&self.path(file), text).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        std::fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn append(&self, file: &str, text: &str) {
        self.write(file, &(self.read(file) + text));
    }

    pub fn write_jar(&self, file: &str, install: &Install, classes: &Path) {
        let mut jar = Command::new(install.jdk.java.path().canonicalize().unwrap().with_file_name("jar"));
        self.run_command(jar.args(["cf", file, "-C"]).arg(classes).arg(".")).exits(0);
    }

    /// Replaces text that must be there.
    pub fn edit(&self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "{file} lacks {old}");
        self.write(file, &text.replacen(old, new, 1));
    }

    /// A UDF with no original, and a hand-written spec of this table.
    pub fn declare(&self, name: &str, args: &str, returns: &str, table: &str) {
        self.write(&format!("udfs/{name}/udf.toml"), &format!("args = '{args}'\nreturns = '{returns}'\n"));
        let head =
            format!("Feature: f\nBackground:\nGiven a function of \"{args}\" that returns \"{returns}\"");
        self.write(
            &format!("specs/{name}.feature"),
            &format!("{head}\nScenario: s\nThen each row has its outcome:\n{table}\n"),
        );
    }

    pub fn write_cpu(&self, name: &str, code: &str) {
        self.write(&format!("udfs/{name}/cpu.rs"), &format!("use udftwin_row::prelude::*;\n{code}\n"));
    }

    pub fn write_kernel(&self, name: &str, code: &str) {
        self.write(&format!("udfs/{name}/kernel.cu"), code);
    }

    /// Writes `CLASS.java`, a UDF with these type arguments and this body.
    pub fn write_java(&self, class: &str, types: &str, body: &str) {
        let arity = body.split_once("call(").unwrap().1.split_once(')').unwrap().0.split(", ").count();
        let header =
            format!("public class {class} implements org.apache.spark.sql.api.java.UDF{arity}<{types}>");
        self.write(&format!("{class}.java"), &format!("{header} {{\n{body}\n}}\n"));
    }

    /// Runs udftwin. Arguments are split at spaces, except within single quotes.
    pub fn run(&self, arguments: &str) -> Run {
        self.run_command(Command::new(env!("CARGO_BIN_EXE_udftwin")).args(words(arguments)))
    }

    /// Past the limit, its status is 124.
    pub fn run_within(&self, seconds: u32, arguments: &str) -> Run {
        let program = [&seconds.to_string(), env!("CARGO_BIN_EXE_udftwin")];
        self.run_command(Command::new("timeout").args(program).args(words(arguments)))
    }

    pub fn run_command(&self, command: &mut Command) -> Run {
        let output =
            command.current_dir(self.folder.path()).envs(self.variables.iter().cloned()).output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let text = format!("{stdout}{}", String::from_utf8_lossy(&output.stderr));
        assert!(!text.contains("thread 'main'"), "it panicked: {text}");
        Run { code: output.status.code().unwrap(), stdout, text }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}", self.text);
        self
    }

    #[track_caller]
    pub fn says(self, expected: &str) -> Self {
        assert!(self.text.contains(expected), "expected `{expected}` in:\n{}", self.text);
        self
    }

    pub fn json(&self) -> Json {
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// The JSON of the first UDF.
    pub fn udf(&self) -> Json {
        self.json()["udfs"][0].take()
    }
}
