//! Compiles a live UDF, through the bytecode of all that it calls, into a `cpu.rs` and a `kernel.cu`. It is one
//! more author of those files, and knows no project and no verdict.
//!
//! Methods are lowered to one IR as an interpreter of that IR reaches them, and objects are fetched from the JVM
//! as it reads them. An analysis then finds all else that a row could reach, and that is the
//! general code. The rows then run again with shortcuts, and what they run becomes the lean code that is tried first.

mod analysis;
mod cells;
mod emit;
#[cfg(test)]
mod file_tests;
mod heap;
mod interpret;
mod ir;
mod java;
mod lean;
mod link;
mod lower;
mod passes;
mod profile;
mod program;
mod tiers;

use std::collections::BTreeMap;

pub use emit::{is_closed, is_converted};
pub use profile::Blocker;
use udftwin_jvm::snapshot::Snapshot;
use udftwin_values::{MAX_DEFERRED_SHARE, Outcome, Row, Signature};

use crate::interpret::Interpreter;
use crate::profile::{Profile, blocker};
use crate::program::Program;

/// The profile ends once this many fresh rows in a run have needed nothing new, or at either limit. Steps are
/// counted, and never seconds, so that any machine writes the same files.
const QUIET_ROWS: usize = 20_000;
const MAX_FRESH_ROWS: usize = 100_000;
const MAX_STEPS: u64 = 1_500_000_000;

/// The interpreter recurses as the UDF does.
const STACK_BYTES: usize = 512 << 20;

/// The rows to profile on.
pub struct Rows<'a> {
    /// None of the spec's may be deferred, whether they are made up or derive from real data.
    pub spec: &'a [Row],
    pub private_spec: &'a [Row],
    /// Lean code is made for these two above all.
    pub real: &'a [Row],
    pub realistic: &'a [Row],
    /// As many as are asked for.
    pub fresh: &'a mut (dyn Iterator<Item = Row> + Send),
}

pub struct Conversion {
    pub cpu: String,
    pub kernel: String,
    pub methods: usize,
    pub lean_tiers: usize,
    pub snapshot_bytes: usize,
    pub rows: usize,
    /// What deferred rows of the profile.
    pub blockers: Vec<Blocker>,
    /// Why other rows may be deferred.
    pub gaps: Vec<Blocker>,
    /// What the rows gave on the IR. The caller must hold these against the JVM.
    pub outcomes: Vec<(Row, Outcome)>,
}

/// Fails with all that keeps the UDF from being converted. `progress` gets the number of rows so far.
pub fn convert(
    snapshot: &Snapshot,
    signature: &Signature,
    rows: Rows,
    progress: &(dyn Fn(usize) + Sync),
) -> Result<Conversion, Vec<Blocker>> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, || convert_here(snapshot, signature, rows, progress));
        thread
            .map_err(|error| unplaced(&error.to_string()))?
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn unplaced(why: &str) -> Vec<Blocker> {
    vec![Blocker::new(why)]
}

fn convert_here(
    snapshot: &Snapshot,
    signature: &Signature,
    rows: Rows,
    progress: &dyn Fn(usize),
) -> Result<Conversion, Vec<Blocker>> {
    let (mut interpreter, mut profile) =
        (Interpreter::new(Program::new(snapshot).map_err(|why| unplaced(&why))?), Profile::default());
    for (rows, is_real) in [(rows.spec, false), (rows.private_spec, true)] {
        rows.iter().for_each(|row| profile.run(&mut interpreter, row.clone(), signature, is_real));
    }
    let is_blocked = profile.deferred > 0;
    let first_likely = profile.outcomes.len();
    for (rows, is_real) in [(rows.real, true), (rows.realistic, false)] {
        let last_step = interpreter.steps + MAX_STEPS;
        for row in rows.iter().filter(|_| !is_blocked) {
            if interpreter.steps < last_step {
                profile.run(&mut interpreter, row.clone(), signature, is_real);
            }
        }
    }
    let likely = first_likely..profile.outcomes.len();
    let last_step = interpreter.steps + MAX_STEPS;
    profile.quiet_rows = 0;
    for row in rows.fresh.take(if is_blocked { 0 } else { MAX_FRESH_ROWS }) {
        if profile.quiet_rows >= QUIET_ROWS || interpreter.steps > last_step {
            break;
        }
        profile.run(&mut interpreter, row, signature, false);
        progress(profile.rows);
    }
    let blockers: Vec<_> = profile.blockers.into_values().collect();
    if is_blocked || profile.deferred as f64 > MAX_DEFERRED_SHARE * profile.rows as f64 {
        return Err(blockers);
    }
    interpreter.reset();
    let program = &mut interpreter.program;
    let findings = analysis::analyse(program).map_err(|why| unplaced(&why))?;
    let general = link::gather(program, &findings);
    let tiers = tiers::make(&mut interpreter, signature, &mut profile.outcomes, likely);
    let program = &mut interpreter.program;
    let linked = link::link(program, &findings, general, tiers).map_err(|why| unplaced(&why))?;
    let gaps: BTreeMap<_, _> = findings
        .gaps
        .iter()
        .rev()
        .map(|(why, chain)| blocker(&program.classes, why, chain))
        .map(|gap| ((gap.source.clone(), gap.why.clone()), gap))
        .collect();
    Ok(Conversion {
        cpu: emit::cpu(&linked, signature, blockers.is_empty() && gaps.is_empty()),
        kernel: emit::kernel(&linked, signature),
        methods: findings.methods.len(),
        lean_tiers: linked.tiers.len(),
        snapshot_bytes: linked.image.bytes.len(),
        rows: profile.rows,
        blockers,
        gaps: gaps.into_values().collect(),
        outcomes: profile.outcomes,
    })
}
