//! Works out what each variable and field may hold on any row at all, and so which code and objects a row can
//! reach. That chooses what goes into a conversion, finds its constants, and shows whether it is closed.
//!
//! A method is looked at once for each *context*: a group of calls with like arguments. The order of stores is
//! ignored, so a field may hold whatever is ever put there. All that the profile ran goes in. Other methods go in
//! while a budget lasts, and a call to one that is left out is a gap.

mod calls;
mod findings;
mod memory;
mod objects;
mod values;
mod walk;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

pub use findings::{BlockFacts, Facts, Findings};

use self::calls::Grouping;
use self::memory::Memory;
use self::objects::Objects;
use self::values::{Atom, Value};
use self::walk::Shape;
use crate::interpret::Place;
use crate::ir::MethodId;
use crate::java::classes::Lack;
use crate::program::Program;

/// Instructions of libraries' methods that no row ran, in a conversion that stays open.
const SPARE_CODE: usize = 6000;
/// Of any methods that no row ran. Much more would take compilers too long.
const MAX_UNRUN_CODE: usize = 50_000;

type ContextId = usize;

#[derive(Clone)]
struct Context {
    method: MethodId,
    /// The first call that led here, and its line.
    caller: Option<(ContextId, u32)>,
    /// The calls since the last method that a row ran.
    distance: usize,
    /// The calls since the last context that is not one call's own.
    nesting: usize,
    arguments: Vec<Value>,
    /// Any value at all, if it returns none.
    returns: Value,
    throws: Value,
    callers: BTreeSet<ContextId>,
    is_active: bool,
}

struct Analysis<'p, 'a> {
    program: &'p mut Program<'a>,
    findings: Findings,
    objects: Objects,
    memory: Memory,
    contexts: Vec<Context>,
    by_grouping: HashMap<(MethodId, Grouping), ContextId>,
    contexts_of: HashMap<MethodId, Vec<ContextId>>,
    /// Those that read something which has grown since.
    stale: BTreeSet<ContextId>,
    shapes: HashMap<MethodId, Rc<Shape>>,
    /// The contexts that may need any answer of a method that asks the JVM.
    askers: HashMap<MethodId, BTreeSet<ContextId>>,
    /// Methods that are called and have not gone in, the likeliest to be needed first.
    waiting: BTreeSet<(usize, MethodId)>,
    gaps: BTreeMap<(ContextId, u32), Lack>,
}

pub fn analyse(program: &mut Program) -> Result<Findings, Lack> {
    let mut analysis = Analysis {
        program,
        findings: Default::default(),
        objects: Default::default(),
        memory: Default::default(),
        contexts: Default::default(),
        by_grouping: Default::default(),
        contexts_of: Default::default(),
        stale: Default::default(),
        shapes: Default::default(),
        askers: Default::default(),
        waiting: Default::default(),
        gaps: Default::default(),
    };
    let (entry, function) = analysis.program.entry;
    let arguments = vec![analysis.named(function)?.into(), analysis.row_cells()];
    analysis.enter(entry, Grouping::Rest, None, &arguments);
    let findings = analysis.spend_budget();
    match program.methods_run().find(|(method, blocks)| !covers(findings.methods.get(method), blocks)) {
        Some((method, _)) => {
            Err(format!("the converter overlooked code that rows ran, in {}", program.classes.label(method))
                .into())
        }
        None => Ok(findings),
    }
}

fn covers(facts: Option<&Facts>, blocks_run: &[usize]) -> bool {
    blocks_run.iter().all(|block| facts.is_some_and(|facts| facts.blocks[*block].passed.is_some()))
}

impl Analysis<'_, '_> {
    /// Goes past [`SPARE_CODE`] only if that closes the conversion.
    fn spend_budget(mut self) -> Findings {
        let (mut unrun, mut spare, mut open) = (0, 0, None);
        loop {
            while let Some(context) = self.stale.pop_last() {
                self.update(context);
            }
            self.waiting.retain(|(_, method)| !self.findings.methods.contains_key(method));
            let Some(&(cost, method)) = self.waiting.first() else {
                return open.filter(|_| !self.gaps.is_empty()).unwrap_or_else(|| self.findings());
            };
            if unrun >= MAX_UNRUN_CODE || cost > 0 && spare >= SPARE_CODE {
                let findings = open.unwrap_or_else(|| self.findings());
                if unrun >= MAX_UNRUN_CODE || !self.gaps.is_empty() {
                    return findings;
                }
                open = Some(findings);
            }
            let size = self.admit(method);
            (unrun, spare) = (unrun + size, spare + if cost > 0 { size } else { 0 });
        }
    }

    /// Returns its size.
    fn admit(&mut self, method: MethodId) -> usize {
        let function = self.program.function(method);
        self.findings.methods.insert(method, Facts::new(&function));
        self.shapes.insert(method, Shape::of(function.clone()).into());
        self.stale.extend(&self.contexts_of[&method]);
        function.size()
    }

    fn way_to(&self, context: ContextId, line: u32) -> Vec<Place> {
        std::iter::successors(Some((context, line)), |(context, _)| self.contexts[*context].caller)
            .map(|(context, line)| (self.contexts[context].method, line))
            .collect()
    }

    fn findings(&self) -> Findings {
        let left_out = self.waiting.iter().map(|(_, method)| *method).collect::<BTreeSet<_>>().into_iter();
        let left_out =
            left_out.map(|method| ((self.contexts_of[&method][0], 0), self.program.left_out(method)));
        let gaps = self.gaps.clone().into_iter().chain(left_out);
        Findings {
            gaps: gaps.map(|((context, line), why)| (why, self.way_to(context, line))).collect(),
            ..self.findings.clone()
        }
    }

    /// The array of a row's arguments, with any cell in it.
    fn row_cells(&mut self) -> Value {
        let cells = self.program.cell_classes.map(|class| self.fresh(class, None));
        self.memory.fill(cells[2], &cells.into_iter().collect());
        Atom::into(cells[2])
    }
}
