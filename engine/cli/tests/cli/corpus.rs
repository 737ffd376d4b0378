//! How strong a spec `gen` writes, with no samples, for the UDFs of `corpus/corpus.txt`.

use std::io::Write;
use std::time::Instant;

use serde_json::Value as Json;
use udftwin_jvm::{Install, SparkLine};

use crate::sandbox::{JVM, Sandbox, need};

const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/corpus");

struct Measured {
    group: &'static str,
    branches: f64,
    mutants: f64,
    rows: f64,
    seconds: f64,
}

/// Each UDF's group, and its arguments to `gen`.
fn entries() -> Vec<(&'static str, String)> {
    let jars = udftwin_host::list_folder(&Install::find(SparkLine::V4, |_| {}).unwrap().spark.jars).unwrap();
    let jar = |name: &str| {
        jars.iter().find(|jar| jar.file_name().unwrap().to_string_lossy().starts_with(name)).unwrap().clone()
    };
    let (mut group, mut entries) = ("", Vec::new());
    for line in include_str!("../corpus/corpus.txt").lines().filter(|line| !line.starts_with('#')) {
        if let Some(name) = line.strip_prefix('[') {
            group = name.trim_end_matches(']');
        } else if let Some((file, options)) = line.split_once(' ') {
            let file = match file {
                "HIVE" => jar("hive-exec-"),
                "LANG3" => jar("commons-lang3-"),
                source => format!("{CORPUS}/{source}").into(),
            };
            entries.push((group, format!("'{}' {options}", file.display())));
        }
    }
    entries
}

fn measure((group, arguments): (&'static str, String)) -> Measured {
    let start = Instant::now();
    let udf = Sandbox::new().run(&format!("gen --json {arguments}")).exits(0).udf();
    let seconds = start.elapsed().as_secs_f64();
    let share = |part: &Json, total: &Json| match total.as_f64().unwrap() {
        0.0 => 100.0,
        total => 100.0 * part.as_f64().unwrap() / total,
    };
    let (branch, mutants) = (&udf["coverage"]["branch"], &udf["mutants"]);
    let counts = [&branch["covered"], &branch["total"], &mutants["killed"], &mutants["total"]];
    let ([covered, branches, killed, all], name, rows) = (counts, &udf["name"], &udf["rows"]);
    show(&format!(
        "{name}: branches {covered}/{branches}, mutants {killed}/{all}, {rows} rows, {seconds:.1} s"
    ));
    Measured {
        group,
        branches: share(covered, branches),
        mutants: share(killed, all),
        rows: rows.as_f64().unwrap(),
        seconds,
    }
}

/// Past the test harness, which would hide it.
fn show(line: &str) {
    writeln!(std::io::stderr(), "{line}").unwrap();
}

fn mean(udfs: &[Measured], figure: fn(&Measured) -> f64) -> f64 {
    udfs.iter().map(figure).sum::<f64>() / udfs.len() as f64
}

fn summarize(group: &str, udfs: &[Measured]) {
    let mut seconds: Vec<_> = udfs.iter().map(|udf| udf.seconds).collect();
    seconds.sort_by(f64::total_cmp);
    show(&format!(
        "| {group} | {} | {:.1}% | {:.1}% | {:.0} | {:.0} s | {:.0} s |",
        udfs.len(),
        mean(udfs, |udf| udf.branches),
        mean(udfs, |udf| udf.mutants),
        mean(udfs, |udf| udf.rows),
        seconds[seconds.len() / 2],
        seconds[seconds.len() - 1]
    ));
}

fn assert_strong(entries: impl Iterator<Item = (&'static str, String)>) {
    let udfs: Vec<_> = entries.map(measure).collect();
    show("| UDFs | Count | Branches | Mutants killed | Rows | Median time | Longest |");
    udfs.chunk_by(|a, b| a.group == b.group).for_each(|udfs| summarize(udfs[0].group, udfs));
    summarize("All", &udfs);
    assert!(mean(&udfs, |udf| udf.branches) >= 95.0 && mean(&udfs, |udf| udf.mutants) >= 90.0);
}

#[test]
fn every_eighth_udf_gets_a_strong_spec() {
    need!(JVM);
    assert_strong(entries().into_iter().step_by(8));
}

#[test]
#[ignore = "it takes a quarter of an hour"]
fn the_whole_corpus_gets_strong_specs() {
    need!(JVM);
    assert_strong(entries().into_iter());
}
