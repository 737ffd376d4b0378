//! One method's function, on what is known of its arguments.

use std::collections::BTreeMap;

use super::shape::Shape;
use super::values::{Form, Point, Val, ZERO};
use super::{Evaluator, MAX_STEPS, Way};
use crate::ir::{BlockId, ENTRY, Edge, End, Inst, Lean, Op, Ty, Var};

/// Stands for a function's caller. A way there has the result as its one value.
const RETURN: BlockId = BlockId(u32::MAX);

/// By the block that each leads to, with a value for each variable that is needed there.
pub type Ways = BTreeMap<BlockId, Vec<Way>>;

/// What a walk of some blocks came to.
#[derive(Default)]
pub struct Walked {
    pub onward: Ways,
    /// The blocks whose choice of an edge was the same for every row.
    pub decided: Vec<BlockId>,
}

impl Walked {
    pub fn add(&mut self, ways: Ways) {
        ways.into_iter().for_each(|(to, ways)| self.onward.entry(to).or_default().extend(ways));
    }
}

impl Shape {
    pub fn types_at(&self, block: BlockId) -> Vec<Ty> {
        self.needed[block.index()].iter().map(|var| self.function.ty(*var)).collect()
    }
}

impl Evaluator<'_, '_> {
    /// The ways on which it returns.
    pub(super) fn walk(&mut self, shape: &Shape, at: Point, args: &[Val]) -> Vec<Way> {
        let values = shape.needed[0].iter().map(|param| args[param.index()]).collect();
        self.walk_from(shape, ENTRY, (at, values)).onward.remove(&RETURN).unwrap_or_default()
    }

    /// The whole function from its entry, or one turn of a loop from its head.
    pub(super) fn walk_from(&mut self, shape: &Shape, first: BlockId, way: Way) -> Walked {
        let is_inside = |block: &BlockId| match &shape.loops[first.index()] {
            Some(around) => *block != first && around.blocks.contains(block),
            None => *block != RETURN,
        };
        let mut walked = Walked::default();
        self.walk_block(shape, first, way, &mut walked);
        while let Some(block) = walked.onward.keys().copied().find(is_inside) {
            let ways = walked.onward.remove(&block).unwrap_or_default();
            let way = self.join(ways, &shape.types_at(block)).expect("some way leads to it");
            if shape.loops[block.index()].is_some() {
                walked.add(self.walk_loop(shape, block, way));
            } else {
                self.walk_block(shape, block, way, &mut walked);
            }
        }
        walked
    }

    fn walk_block(
        &mut self,
        shape: &Shape,
        id: BlockId,
        (mut at, given): Way,
        walked: &mut Walked,
    ) -> Option<()> {
        let (function, block) = (&shape.function, &shape.function[id]);
        self.steps += 1 + block.insts.len() as u64;
        (!shape.is_left_out[id.index()] && self.steps <= MAX_STEPS).then_some(())?;
        let mut values = vec![ZERO; function.types.len()];
        shape.needed[id.index()].iter().zip(given).for_each(|(var, value)| values[var.index()] = value);
        for (place, inst) in block.insts.iter().enumerate() {
            self.unit.code.go_to_line(&function.source, inst.line);
            let args: Vec<_> =
                inst.args.iter().map(|arg| self.unit.code.resolve(at.block, values[arg.index()])).collect();
            let result = if let Op::Call(callee) = inst.op {
                let (before, later) = (self.unit.held.len(), shape.needed_from(id, place + 1));
                let later =
                    later.iter().filter(|var| Some(**var) != inst.result).map(|var| values[var.index()]);
                self.unit.held.extend(later.filter(|value| value.local().is_some()));
                let returned = self.call(at, (shape.method, inst.args.first().copied()), callee, &args);
                self.unit.held.truncate(before);
                let (after, result) = returned?;
                at = after;
                result.first().copied().unwrap_or(ZERO)
            } else {
                self.evaluate(&mut at, inst, &args, |var| function.ty(var))?
            };
            inst.result.into_iter().for_each(|var| values[var.index()] = result);
        }
        let operand = block.end.operand().map(|var| self.unit.code.resolve(at.block, values[var.index()]));
        if let End::Return(_) = block.end {
            walked.onward.entry(RETURN).or_default().push((at, operand.into_iter().collect()));
            return Some(());
        }
        walked.decided.extend(operand.is_some_and(Val::is_constant).then_some(id));
        for (edge, block) in self.choose(at.block, &block.end, operand) {
            let params = &function[edge.to].params;
            let value = |var: &Var| {
                values[params.iter().position(|param| param == var).map_or(*var, |at| edge.args[at]).index()]
            };
            let way =
                (Point { block, ..at.clone() }, shape.needed[edge.to.index()].iter().map(value).collect());
            if function[edge.to].end != End::Bail && !shape.is_left_out[edge.to.index()] {
                walked.onward.entry(edge.to).or_default().push(way);
            }
        }
        Some(())
    }

    /// The edges that rows may take, each with the block of the new code where it starts.
    fn choose<'e>(&mut self, block: BlockId, end: &'e End, operand: Option<Val>) -> Vec<(&'e Edge, BlockId)> {
        match (end, operand) {
            (End::Jump(edge), _) => vec![(edge, block)],
            (End::Branch(_, edges), Some(Val::Var(condition))) => {
                edges.iter().zip(self.branch(block, condition)).collect()
            }
            (End::Branch(_, edges), condition) => vec![(&edges[usize::from(condition == Some(ZERO))], block)],
            (End::Switch(_, cases, otherwise), Some(Val::Var(key))) => {
                let (code, mut sides, mut keyed) =
                    (&mut self.unit.code, Vec::<(&Edge, _)>::new(), Vec::new());
                for (case, edge) in cases {
                    let side = sides.iter().find(|(other, _)| *other == edge).map(|(_, side)| *side);
                    let side = side.unwrap_or_else(|| sides.push_mut((edge, code.block_under(block))).1);
                    if cases.iter().filter(|(_, other)| other == edge).count() == 1 {
                        code.assume_value(side, key, Val::int(*case));
                    }
                    keyed.push((*case, Edge::to(side)));
                }
                let rest = sides.push_mut((otherwise, code.block_under(block))).1;
                code.function[block].end = End::Switch(key, keyed, Edge::to(rest));
                sides
            }
            (End::Switch(_, cases, otherwise), key) => {
                let case = cases.iter().find(|(case, _)| Some(Val::int(*case)) == key);
                vec![(case.map_or(otherwise, |(_, edge)| edge), block)]
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn branch(&mut self, block: BlockId, condition: Var) -> [BlockId; 2] {
        let sides = self.unit.code.branch(block, condition);
        sides.iter().for_each(|side| self.note_class(*side, Val::Var(condition)));
        sides
    }

    /// Takes any instruction but a call. None if every row bails.
    fn evaluate(&mut self, at: &mut Point, inst: &Inst, args: &[Val], ty: impl Fn(Var) -> Ty) -> Option<Val> {
        Some(match inst.op {
            Op::Const(bits) => Val::Bits(bits),
            Op::Object(object) => Val::Object(self.program.fetch(object).ok()?),
            Op::Class(class) => Val::Class(class),
            Op::Primitive(test) if ty(inst.args[0]) == Ty::Reference => {
                let are_same = self.same(at, args[0], args[1]);
                if test.get().name == "ieq" { are_same } else { self.unit.code.not(at.block, are_same) }
            }
            Op::Primitive(primitive) => self.unit.code.primitive(at.block, primitive, args),
            Op::Load(kind, slot) => self.load(at, kind, slot, args[0], args[1])?,
            Op::Store(kind, slot) => self.store(at, kind, slot, args.try_into().ok()?).map(|()| ZERO)?,
            Op::Copy => self.copy(at, args.try_into().ok()?).map(|()| ZERO)?,
            Op::Allocate => self.allocate(at, Form::Zeroed, args[0], args[1]),
            Op::Lean(Lean::Reserve) => self.allocate(at, Form::Reserved, args[0], args[1]),
            Op::IsShared if let Some(known) = self.traits_of(at, args[0])[2] => known,
            Op::ClassIn if let Val::Object(mirror) = args[0] => {
                Val::Class(self.program.heap[mirror].mirrors?)
            }
            Op::Address | Op::IsShared | Op::ClassIn => {
                let object = self.address(at, args[0]);
                self.unit.code.emit_once(at.block, inst.op.clone(), &[(object, Ty::Reference)], Some(Ty::Int))
            }
            Op::ClassOf => self.class_of(at, args[0]),
            Op::Fact(fact) => self.fact(at.block, fact, args[0])?,
            Op::IsSubtype => self.is_subtype(at.block, args[0], args[1]),
            Op::IsInstance if let Val::Class(class) = args[1] => {
                self.is_instance(at, args[0], class, args[2])
            }
            Op::Lean(Lean::BailIf) => {
                self.unit.code.bail_if(at.block, args[0])?;
                self.note_class(at.block, args[0]);
                ZERO
            }
            Op::Lean(Lean::Select) => {
                let choices = [self.address(at, args[1]), self.address(at, args[2])];
                self.unit.code.select(at.block, args[0], choices, ty(inst.args[1]))
            }
            Op::Lean(op @ (Lean::Scan(_) | Lean::Word | Lean::AreEqual)) => self.read_range(at, op, args),
            Op::Lean(op @ (Lean::Pour | Lean::Sift | Lean::Widen | Lean::Narrow | Lean::Sha256)) => {
                self.write_range(at, op, args)?
            }
            Op::Lean(Lean::Slice { is_source_fixed, is_fixed }) => {
                self.slice(at, args, is_source_fixed, is_fixed)?
            }
            Op::Lean(Lean::Prefer) => self.prefer(at, args[0], args[1]),
            ref other => unreachable!("{other} is in no lean method"),
        })
    }
}
