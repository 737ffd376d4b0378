//! How many of the corpus's UDFs convert, verify on both targets and compile under NVRTC.

use std::path::Path;
use std::time::Instant;

use rayon::prelude::*;
use udftwin_paths::Conversion;
use udftwin_project::Project;

use super::{entries, show, times};
use crate::sandbox::{EMULATOR, JVM, REPOSITORY, Run, Sandbox, need};

const FUZZ_ROWS: u64 = 100_000;
const MAX_DEFERRED_SHARE: f64 = 0.0001;
/// For each command.
const MAX_SECONDS: u32 = 180;
const TIMED_OUT: i32 = 124;
const MAX_CAUSE_CHARACTERS: usize = 400;

/// A group's title, and the arguments to `gen` of each of its UDFs.
type Group = (&'static str, Vec<String>);

#[derive(Default)]
struct Tried {
    group: &'static str,
    name: String,
    /// To convert it.
    seconds: Option<f64>,
    is_closed: bool,
    differs: bool,
    failure: Option<String>,
}

fn listed(group: &'static str) -> Group {
    (group, entries(group))
}

fn groups() -> Vec<Group> {
    let catalog = Project::at(REPOSITORY);
    let original = |name: &String| {
        let config = catalog.udf(name).unwrap().config;
        let original = config.original.unwrap();
        let source = format!("{REPOSITORY}/udfs/{name}/{}", original.sources[0].display());
        format!("'{source}' --udf '{}' --args '{}' --returns '{}'", original.udf, config.args, config.returns)
    };
    let mut groups: Vec<_> = ["Hive", "StringUtils", "NumberUtils"].map(listed).into();
    groups.push(("The catalog", catalog.names().unwrap().iter().map(original).collect()));
    for (title, spark) in [("Scala 2.13", "4"), ("Scala 2.12", "3.5")] {
        groups
            .push((title, entries("Scala").iter().map(|entry| format!("{entry} --spark {spark}")).collect()));
    }
    groups
}

fn succeeded(step: &str, run: Run) -> Result<Run, String> {
    let said = run.text.find("error: ").map_or(&*run.text, |at| &run.text[at..]).split_whitespace();
    let cause: String = said.collect::<Vec<_>>().join(" ").chars().take(MAX_CAUSE_CHARACTERS).collect();
    match run.code {
        0 => Ok(run),
        TIMED_OUT => Err(format!("{step} does not end in {MAX_SECONDS} s")),
        code => Err(format!("{step} exits {code}: {cause}")),
    }
}

impl Tried {
    /// A spec that is already in `folder` is used again.
    fn steps(&mut self, arguments: &str, folder: &Path) -> Result<(), String> {
        let sandbox = Sandbox::new();
        let run =
            |command: &str| sandbox.run_within(MAX_SECONDS, &format!("-C '{}' {command}", folder.display()));
        if !folder.join("specs").exists() {
            succeeded("gen", run(&format!("gen {arguments}")))?;
        }
        let start = Instant::now();
        let converted = succeeded("convert", run("convert --force --json"));
        self.seconds = Some(start.elapsed().as_secs_f64());
        self.is_closed = converted?.udf()["closed"] == true;
        let verified = run(&format!("verify --on cpu,emulator --fuzz {FUZZ_ROWS} --json"));
        self.differs = verified.code == 1;
        let paths = succeeded("verify", verified)?.udf()["paths"].take();
        for path in ["cpu", "emulator"] {
            let [rows, deferred] = ["rows", "deferred"].map(|key| paths[path][key].as_f64().unwrap());
            if deferred >= MAX_DEFERRED_SHARE * rows {
                return Err(format!("{path} defers {deferred} of {rows} rows"));
            }
        }
        let project = Project::at(folder);
        Conversion::cubins(&project.udf(&project.names().unwrap()[0]).unwrap()).unwrap();
        Ok(())
    }

    fn of(group: &'static str, arguments: &str, projects: &Path) -> Self {
        let (_, option) = arguments.split_once("--name ").or(arguments.split_once("--udf ")).unwrap();
        let selector = option.split(" --").next().unwrap();
        let name = selector.trim_matches('\'').rsplit('.').next().unwrap().to_owned();
        let folder = format!("{group} {name}").replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let mut tried = Self { group, name, ..Self::default() };
        tried.failure = tried.steps(arguments, &projects.join(folder)).err();
        let passed = if tried.is_closed { "closed" } else { "open" };
        show(&format!("{group}: {}: {}", tried.name, tried.failure.as_deref().unwrap_or(passed)));
        tried
    }
}

/// Shows a row of the table.
fn summarize(group: &str, udfs: &[Tried]) {
    let passed: Vec<_> = udfs.iter().filter(|udf| udf.failure.is_none()).collect();
    let closed = passed.iter().filter(|udf| udf.is_closed).count();
    let times = times(udfs.iter().filter_map(|udf| udf.seconds));
    show(&format!("| {group} | {} | {} | {closed} | {times} |", udfs.len(), passed.len()));
}

/// None may give a wrong value.
fn try_all(groups: &[Group], projects: &Path) -> Vec<Tried> {
    let all: Vec<_> = groups.iter().flat_map(|(group, udfs)| udfs.iter().map(|udf| (*group, udf))).collect();
    let udfs: Vec<_> =
        all.par_iter().with_max_len(1).map(|(group, udf)| Tried::of(group, udf, projects)).collect();
    show("| UDFs | Count | Pass | Of those, closed | Median time to convert | Longest |");
    udfs.chunk_by(|a, b| a.group == b.group).for_each(|udfs| summarize(udfs[0].group, udfs));
    summarize("All", &udfs);
    for Tried { group, name, failure, .. } in &udfs {
        failure.iter().for_each(|failure| show(&format!("{group}: {name}: {failure}")));
    }
    assert!(udfs.iter().all(|udf| !udf.differs));
    udfs
}

fn share_passed(udfs: &[Tried]) -> f64 {
    udfs.iter().filter(|udf| udf.failure.is_none()).count() as f64 / udfs.len() as f64
}

/// Its specs and conversions stay, to be looked at.
fn kept_projects() -> std::path::PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("corpus")
}

#[test]
fn the_first_of_each_group_converts() {
    need!(JVM, EMULATOR, &["NVRTC"]);
    let firsts: Vec<_> = groups().into_iter().map(|(group, udfs)| (group, udfs[..1].to_vec())).collect();
    let udfs = try_all(&firsts, &Sandbox::new().path(""));
    assert_eq!(share_passed(&udfs), 1.0);
    // `abbreviate` calls `String.format`, and the others are plain.
    assert!(udfs.iter().all(|udf| udf.is_closed || udf.name.contains("abbreviate")));
}

#[test]
#[ignore = "it takes 50 minutes"]
fn the_whole_corpus_converts() {
    need!(JVM, EMULATOR, &["NVRTC"]);
    assert!(share_passed(&try_all(&groups(), &kept_projects())) >= 0.9);
}

#[test]
#[ignore = "it takes five minutes"]
fn other_libraries_convert() {
    need!(JVM, EMULATOR, &["NVRTC"]);
    assert!(share_passed(&try_all(&[listed("Other libraries")], &kept_projects())) >= 0.85);
}

fn assert_all_convert(group: &'static str) {
    assert_eq!(share_passed(&try_all(&[listed(group)], &kept_projects())), 1.0);
}

#[test]
#[ignore = "it takes five minutes"]
fn each_form_converts() {
    need!(JVM, EMULATOR, &["NVRTC"]);
    assert_all_convert("Each form");
}

#[test]
#[ignore = "it takes ten minutes"]
fn each_of_sparks_conventions_converts() {
    need!(JVM, EMULATOR, &["NVRTC"]);
    assert_all_convert("Spark's conventions");
}
