//! Runs rows until fresh ones need nothing new, and keeps account of those that could not be run.

use std::collections::BTreeMap;

use udftwin_values::{Outcome, Row, Signature, Stop, StopKind};

use crate::interpret::{Interpreter, Place, Unwind};
use crate::java::classes::Classes;

/// What a native method of these packages or classes stands for.
const KINDS: [(&str, &str); 9] = [
    ("java.io.", "I/O"),
    ("java.nio.", "I/O"),
    ("java.net.", "I/O"),
    ("sun.nio.", "I/O"),
    ("jdk.internal.misc.VM.getNanoTimeAdjustment", "the clock"),
    ("java.lang.Thread.", "a thread"),
    ("java.lang.Class", "reflection"),
    ("jdk.internal.reflect.", "reflection"),
    ("java.lang.StrictMath.", "a function that this JDK has only in native code"),
];

/// Why rows cannot be converted.
#[derive(Clone, Debug)]
pub struct Blocker {
    pub why: String,
    /// The innermost line of the user's code, if any led there.
    pub source: Option<String>,
    /// From that line inwards.
    pub calls: Vec<String>,
    pub rows: usize,
    /// The first of them that is not real data.
    pub example: Option<Row>,
}

impl Blocker {
    /// One that belongs to no line.
    pub fn new(why: &str) -> Self {
        Self { why: why.into(), source: None, calls: Vec::new(), rows: 0, example: None }
    }
}

#[derive(Default)]
pub struct Profile {
    pub rows: usize,
    /// Since the last row that needed something new.
    pub quiet_rows: usize,
    pub deferred: usize,
    pub blockers: BTreeMap<(Option<String>, String), Blocker>,
    /// Each row that had an outcome, to be held against the JVM's.
    pub outcomes: Vec<(Row, Outcome)>,
}

pub fn blocker(classes: &Classes, why: &str, chain: &[Place]) -> Blocker {
    let own = chain.iter().position(|(method, line)| classes[classes[*method].owner].is_own && *line != 0);
    let source = own.map(|at| format!("{}:{}", classes[classes[chain[at].0].owner].source, chain[at].1));
    let calls =
        chain[..own.map_or(chain.len(), |at| at + 1)].iter().rev().map(|(method, _)| classes.label(*method));
    let kind = |native: &str| {
        KINDS.iter().find(|(start, _)| native.starts_with(start)).map(|(_, kind)| format!("{kind}: {native}"))
    };
    Blocker {
        why: why.strip_prefix("native code: ").and_then(kind).unwrap_or(why.into()),
        source,
        calls: calls.filter(|label| !label.starts_with("udftwin.")).collect(),
        rows: 0,
        example: None,
    }
}

impl Profile {
    pub fn run(&mut self, interpreter: &mut Interpreter, row: Row, signature: &Signature, is_real: bool) {
        let before = interpreter.program.discoveries;
        let ended = interpreter.run_row(&row, signature);
        self.rows += 1;
        self.quiet_rows = if interpreter.program.discoveries == before { self.quiet_rows + 1 } else { 0 };
        match ended {
            Ok(value) => self.outcomes.push((row, Outcome::Value(value))),
            Err(Unwind::Stopped(name)) => {
                self.outcomes.push((row, Outcome::Stopped(Stop::new(StopKind::Threw, &*name))))
            }
            Err(Unwind::Exhausted) => {}
            Err(Unwind::Thrown(_)) => unreachable!("the row function catches everything"),
            Err(Unwind::Deferred(why, chain)) => {
                let blocker = blocker(&interpreter.program.classes, &why, &chain);
                self.deferred += 1;
                let known =
                    self.blockers.entry((blocker.source.clone(), blocker.why.clone())).or_insert(blocker);
                known.rows += 1;
                known.example = known.example.take().or((!is_real).then_some(row));
            }
        }
    }
}
