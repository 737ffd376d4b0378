//! How strong a spec `gen` writes, with no samples, for the UDFs of the corpus.

use std::time::Instant;

use serde_json::Value as Json;

use super::{entries, show, times};
use crate::sandbox::{JVM, Sandbox, need};

/// One keeps a buffer that a longer row spoils, and the other's cache turns a throw into a null.
const STATEFUL: [&str; 2] = ["UDFSpace", "UDFJson"];

struct Measured {
    group: &'static str,
    /// The percentages of branches covered and of mutants killed: of all, and of those not shown unreachable.
    shares: [f64; 4],
    rows: f64,
    seconds: f64,
}

/// Nothing for a UDF that is refused since its results depend on earlier rows.
fn measure((group, arguments): (&'static str, String)) -> Option<Measured> {
    let start = Instant::now();
    let run = Sandbox::new().run(&format!("gen --json {arguments}"));
    let seconds = start.elapsed().as_secs_f64();
    if STATEFUL.iter().any(|class| arguments.contains(class)) {
        run.exits(3).says("two outcomes for the same row");
        return None;
    }
    let udf = run.exits(0).udf();
    let counts =
        |counter: &Json, met: &str| [met, "total", "unreachable"].map(|key| counter[key].as_f64().unwrap());
    let ([covered, branches, dead], [killed, mutants, idle]) =
        (counts(&udf["coverage"]["branch"], "covered"), counts(&udf["mutants"], "killed"));
    let (name, rows) = (udf["name"].as_str().unwrap(), udf["rows"].as_f64().unwrap());
    show(&format!(
        "{name}: branches {covered}/{branches} ({dead} unreachable), mutants {killed}/{mutants} ({idle} unreachable), \
         {rows} rows, {seconds:.1} s"
    ));
    let parts =
        [(covered, branches), (covered, branches - dead), (killed, mutants), (killed, mutants - idle)];
    let shares = parts.map(|(part, total)| if total == 0.0 { 100.0 } else { 100.0 * part / total });
    Some(Measured { group, shares, rows, seconds })
}

/// Shows a row of the table, and returns its mean shares.
fn summarize(group: &str, udfs: &[Measured]) -> [f64; 4] {
    let mean = |figure: &dyn Fn(&Measured) -> f64| udfs.iter().map(figure).sum::<f64>() / udfs.len() as f64;
    let shares = [0, 1, 2, 3].map(|at| mean(&|udf| udf.shares[at]));
    show(&format!(
        "| {group} | {} | {} | {:.0} | {} |",
        udfs.len(),
        shares.map(|share| format!("{share:.1}%")).join(" | "),
        mean(&|udf| udf.rows),
        times(udfs.iter().map(|udf| udf.seconds))
    ));
    shares
}

/// Takes each `step`th UDF of each group.
fn measure_all(groups: &[(&'static str, usize)]) -> [f64; 4] {
    let of_group = |&(group, step)| entries(group).into_iter().step_by(step).map(move |entry| (group, entry));
    let udfs: Vec<_> = groups.iter().flat_map(of_group).filter_map(measure).collect();
    show(
        "| UDFs | Count | Branches | Of the reachable | Mutants killed | Of the reachable | Rows | Median time | Longest |",
    );
    for udfs in udfs.chunk_by(|a, b| a.group == b.group) {
        summarize(udfs[0].group, udfs);
    }
    summarize("All", &udfs)
}

#[test]
fn each_form_gets_a_strong_spec() {
    need!(JVM);
    let [branches, _, mutants, _] = measure_all(&[("Each form", 1)]);
    assert!(branches >= 95.0 && mutants >= 90.0);
}

#[test]
#[ignore = "it takes ten minutes"]
fn the_whole_corpus_gets_strong_specs() {
    need!(JVM);
    let [_, reachable_branches, _, reachable_mutants] =
        measure_all(&[("Each form", 1), ("Hive", 2), ("StringUtils", 1)]);
    assert!(reachable_branches >= 95.0 && reachable_mutants >= 90.0);
}
