//! What a walk asks about a method's function: its loops, and which variables are still needed where.

use std::collections::BTreeSet;
use std::rc::Rc;

use crate::ir::{BlockId, Callee, End, Function, MethodId, Op, Var};
use crate::program::Program;

pub struct Loop {
    pub blocks: BTreeSet<BlockId>,
    /// The first of them that may leave it.
    pub test: Option<BlockId>,
}

pub struct Shape {
    pub method: MethodId,
    /// Its blocks are in order, each before those that it leads to, loops aside.
    pub function: Rc<Function>,
    /// These are by block. A block's own parameters count as needed there, if they are used.
    pub needed: Vec<Vec<Var>>,
    pub loops: Vec<Option<Loop>>,
    pub is_left_out: Vec<bool>,
}

impl Shape {
    pub fn of(program: &mut Program, method: MethodId, function: Rc<Function>, least_weight: u32) -> Self {
        let (blocks_run, is_own) =
            (program.body(method).blocks_run.clone(), program.classes[program.classes[method].owner].is_own);
        let calls_library = |op: &Op| match *op {
            Op::Call(Callee::Direct(callee)) => {
                !program.is_shortcut(callee) && !program.is_model(callee) || program.is_rare(callee)
            }
            Op::Call(Callee::Virtual(_)) => true,
            _ => false,
        };
        // A branch that no row took stays if it is the user's, or costs little.
        let is_left_out = function.blocks.iter().enumerate().map(|(at, block)| {
            !is_own
                && blocks_run.get(at).is_some_and(|runs| runs.get().weight < least_weight)
                && block.insts.iter().any(|inst| calls_library(&inst.op))
        });
        let mut shape = Self {
            method,
            needed: vec![Vec::new(); function.blocks.len()],
            loops: loops(&function),
            is_left_out: is_left_out.collect(),
            function,
        };
        let mut grew = true;
        while std::mem::take(&mut grew) {
            for block in (0..shape.needed.len() as u32).rev().map(BlockId) {
                let needed = shape.needed_from(block, 0);
                grew |= std::mem::replace(&mut shape.needed[block.index()], needed).len()
                    != shape.needed[block.index()].len();
            }
        }
        shape
    }

    /// Those that are set before this instruction, and used by it or later.
    pub fn needed_from(&self, id: BlockId, first: usize) -> Vec<Var> {
        let (block, mut needed) = (&self.function[id], BTreeSet::new());
        for edge in block.end.edges().into_iter().filter(|_| !self.is_left_out[id.index()]) {
            let params = &self.function[edge.to].params;
            let given =
                |var: &Var| params.iter().position(|param| param == var).map_or(*var, |at| edge.args[at]);
            needed.extend(self.needed[edge.to.index()].iter().map(given));
        }
        needed.extend(block.end.operand());
        for inst in block.insts[first..].iter().rev() {
            inst.result.iter().for_each(|result| _ = needed.remove(result));
            needed.extend(&inst.args);
        }
        needed.into_iter().filter(|_| !self.is_left_out[id.index()]).collect()
    }
}

/// By the block at the head of each.
fn loops(function: &Function) -> Vec<Option<Loop>> {
    let (ids, mut before) =
        ((0..function.blocks.len() as u32).map(BlockId), vec![Vec::new(); function.blocks.len()]);
    ids.clone().for_each(|from| {
        function[from].end.edges().iter().for_each(|edge| before[edge.to.index()].push(from))
    });
    let loop_at = |head: BlockId| {
        let mut pending: Vec<_> = before[head.index()].iter().copied().filter(|from| *from >= head).collect();
        let mut blocks = (!pending.is_empty()).then(|| BTreeSet::from([head]))?;
        while let Some(block) = pending.pop() {
            if blocks.insert(block) {
                pending.extend(&before[block.index()]);
            }
        }
        let leaves = |block: &BlockId| {
            function[*block]
                .end
                .edges()
                .iter()
                .any(|edge| !blocks.contains(&edge.to) && function[edge.to].end != End::Bail)
        };
        Some(Loop { test: blocks.iter().copied().find(leaves), blocks })
    };
    ids.map(loop_at).collect()
}
