//! `gen` and `convert` on the UDFs of `corpus/corpus.txt`.

mod conversions;
mod specs;

use std::io::Write;

use udftwin_jvm::{Install, SparkLine};

const CORPUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/corpus");

/// The arguments to `gen` of each UDF in a group.
fn entries(group: &str) -> Vec<String> {
    let jars = udftwin_host::list_folder(&Install::find(SparkLine::V4, |_| {}).unwrap().spark.jars).unwrap();
    let entry = |line: &str| {
        let (file, options) = line.split_once(' ').unwrap();
        let file = file.strip_suffix(".jar").map_or(format!("{CORPUS}/{file}").into(), |name| {
            let is_named = |jar: &&std::path::PathBuf| {
                jar.file_name().unwrap().to_string_lossy().starts_with(&format!("{name}-"))
            };
            jars.iter().find(is_named).unwrap().clone()
        });
        format!("'{}' {options}", file.display())
    };
    let (_, rest) = include_str!("../../corpus/corpus.txt").split_once(&format!("[{group}]\n")).unwrap();
    rest.lines().take_while(|line| !line.is_empty()).map(entry).collect()
}

/// Past the test harness, which would hide it.
fn show(line: &str) {
    std::io::stderr().write_all(format!("{line}\n").as_bytes()).unwrap();
}

/// The median and the longest, as cells of a table.
fn times(seconds: impl Iterator<Item = f64>) -> String {
    let mut seconds: Vec<_> = seconds.collect();
    seconds.sort_by(f64::total_cmp);
    format!("{:.1} s | {:.1} s", seconds[seconds.len() / 2], seconds[seconds.len() - 1])
}
