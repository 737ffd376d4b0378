//! The function that is being made, and what each of its blocks knows. A fact holds wherever its block dominates,
//! so a way through the code carries none with it, and a try that is dropped needs no undoing.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::values::Val;
use crate::ir::{BlockId, ENTRY, Edge, End, Function, Op, Ty, Var};
use crate::passes::{bail_early, skip_empty_blocks};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Question {
    Value(Var),
    /// Whether it is always 0 or 1.
    IsFlag(Var),
    Result(Op, Vec<Val>),
}

/// Where ways meet, other than at the head of a loop.
pub struct Join {
    pub block: BlockId,
    pub sides: Vec<BlockId>,
    /// What each side gives each parameter.
    pub params: Vec<(Var, Vec<Val>)>,
}

#[derive(Clone)]
pub enum Source {
    Op(Op, Vec<Val>),
    Join(Rc<Join>, usize),
}

/// A block's place in the tree of dominators.
struct Node {
    parent: BlockId,
    /// An ancestor, so spaced that any other is found in a logarithm of steps.
    leap: BlockId,
    depth: u32,
    learnt: Vec<(Question, Val)>,
}

pub struct Builder {
    pub function: Function,
    pub sources: FxHashMap<Var, Source>,
    /// Of the instructions so far, constants aside.
    pub size: usize,
    /// The line of those to come.
    pub line: u32,
    tree: Vec<Node>,
    answers: FxHashMap<Question, Vec<(BlockId, Val)>>,
    constants: FxHashMap<(Val, Ty), Var>,
    lines: FxHashMap<(Rc<str>, u32), u32>,
}

impl Builder {
    pub fn new(name: Rc<str>, params: &[Ty], returns: Option<Ty>) -> Self {
        Self {
            function: Function::new(name, "".into(), params, returns),
            sources: Default::default(),
            size: 0,
            line: 0,
            tree: vec![Node { parent: ENTRY, leap: ENTRY, depth: 0, learnt: Vec::new() }],
            answers: Default::default(),
            constants: Default::default(),
            lines: Default::default(),
        }
    }

    pub fn finish(mut self) -> Function {
        bail_early(&mut self.function);
        skip_empty_blocks(&mut self.function);
        self.function
    }

    pub fn go_to_line(&mut self, source: &Rc<str>, line: u32) {
        let places = &mut self.function.places;
        if line != 0 {
            self.line = *self.lines.entry((source.clone(), line)).or_insert_with(|| {
                places.push(format!("{source}:{line}").into());
                places.len() as u32
            });
        }
    }

    /// It bails, unless it gets another end.
    pub fn block_under(&mut self, parent: BlockId) -> BlockId {
        let (above, block) = (&self.tree[parent.index()], self.function.add_block(&[]));
        let far = &self.tree[above.leap.index()];
        let is_even = above.depth - far.depth == far.depth - self.tree[far.leap.index()].depth;
        let (leap, depth) = (if is_even { far.leap } else { parent }, above.depth + 1);
        self.tree.push(Node { parent, leap, depth, learnt: Vec::new() });
        self.function[block].end = End::Bail;
        block
    }

    /// A new block, to which this one jumps.
    pub fn block_after(&mut self, block: BlockId) -> BlockId {
        let next = self.block_under(block);
        self.function[block].end = End::Jump(Edge::to(next));
        next
    }

    /// The block that branches to it alone and the condition there, if it is still empty.
    pub fn fork_above(&self, arm: BlockId) -> Option<(BlockId, Var, bool)> {
        let top = self.tree[arm.index()].parent;
        let End::Branch(condition, edges) = &self.function[top].end else { return None };
        let side =
            edges.iter().position(|edge| edge.to == arm).filter(|_| self.function[arm].insts.is_empty())?;
        Some((top, *condition, side == 0))
    }

    fn dominates(&self, above: BlockId, mut below: BlockId) -> bool {
        let depth = |block: BlockId| self.tree[block.index()].depth;
        while depth(below) > depth(above) {
            let Node { parent, leap, .. } = self.tree[below.index()];
            below = if depth(leap) >= depth(above) { leap } else { parent };
        }
        below == above
    }

    pub fn common_dominator(&self, mut block: BlockId, other: BlockId) -> BlockId {
        while !self.dominates(block, other) {
            block = self.tree[block.index()].parent;
        }
        block
    }

    pub fn learn(&mut self, block: BlockId, question: Question, answer: Val) {
        self.answers.entry(question.clone()).or_default().push((block, answer));
        self.tree[block.index()].learnt.push((question, answer));
    }

    pub fn answer(&self, block: BlockId, question: &Question) -> Option<Val> {
        let mut answers = self.answers.get(question)?.iter().rev();
        answers.find(|(home, _)| self.dominates(*home, block)).map(|(_, answer)| self.resolve(block, *answer))
    }

    pub fn resolve(&self, block: BlockId, value: Val) -> Val {
        match value {
            Val::Var(var) => {
                self.answer(block, &Question::Value(var)).unwrap_or_else(|| match self.source_of(value) {
                    Some((Op::Primitive(test), &[inner, Val::Bits(0)])) if test.get().name == "ieq" => {
                        Some(self.resolve(block, inner))
                            .filter(|it| it.is_constant())
                            .map_or(value, |it| Val::flag(it == Val::Bits(0)))
                    }
                    _ => value,
                })
            }
            Val::Either { flag, local, otherwise } => match self.resolve(block, Val::Var(flag)) {
                Val::Bits(0) => otherwise.map_or(Val::Bits(0), Val::Object),
                Val::Bits(_) => Val::Local(local),
                _ => value,
            },
            _ => value,
        }
    }

    /// The constant answers that this side of a join has, and the join itself lacks.
    pub fn learnt_on(&self, join: &Join, side: usize) -> Vec<(Question, Val)> {
        let (end, top) = (join.sides[side], self.tree[join.block.index()].parent);
        let blocks = std::iter::successors(Some(end), |block| Some(self.tree[block.index()].parent));
        let learnt =
            blocks.take_while(|block| *block != top).flat_map(|block| &self.tree[block.index()].learnt);
        learnt
            .map(|(question, answer)| (question.clone(), self.resolve(end, *answer)))
            .filter(|(_, answer)| answer.is_constant())
            .collect()
    }

    /// Takes any value but a local.
    pub fn var(&mut self, value: Val, ty: Ty) -> Var {
        let op = match value {
            Val::Var(var) => return var,
            Val::Bits(bits) => Op::Const(bits),
            Val::Class(class) => Op::Class(class),
            Val::Object(object) => Op::Object(object),
            Val::Local(_) | Val::Either { .. } => unreachable!("a local has no variable"),
        };
        *self.constants.entry((value, ty)).or_insert_with(|| self.function.add_value(ENTRY, op, &[], ty, 0))
    }

    pub fn emit(&mut self, block: BlockId, op: Op, args: &[(Val, Ty)], ty: Option<Ty>) -> Val {
        let args: Vec<_> = args.iter().map(|(value, ty)| self.var(*value, *ty)).collect();
        self.size += 1;
        self.function.add(block, op, &args, ty, self.line).map_or(Val::Bits(0), Val::Var)
    }

    /// For an operation whose result depends on its arguments alone.
    pub fn emit_once(&mut self, block: BlockId, op: Op, args: &[(Val, Ty)], ty: Option<Ty>) -> Val {
        let values: Vec<_> = args.iter().map(|(value, _)| *value).collect();
        let question = Question::Result(op.clone(), values.clone());
        self.answer(block, &question).unwrap_or_else(|| {
            let result = self.emit(block, op.clone(), args, ty);
            if let Val::Var(var) = result {
                self.sources.insert(var, Source::Op(op, values));
            }
            self.learn(block, question, result);
            result
        })
    }

    pub fn jump(&mut self, from: BlockId, to: BlockId, args: &[Val]) {
        let types: Vec<_> = self.function[to].params.iter().map(|param| self.function.ty(*param)).collect();
        let args = args.iter().zip(types).map(|(arg, ty)| self.var(*arg, ty)).collect();
        self.function[from].end = End::Jump(Edge { to, args });
    }
}
