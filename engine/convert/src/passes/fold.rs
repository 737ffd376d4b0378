//! Computes what is constant. That takes in each field of a snapshot's object that no row wrote to, since
//! converted code defers a row that would.

use super::simplify;
use crate::heap::{Origin, read};
use crate::ir::{BlockId, Callee, ClassFact, End, Function, Inst, Kind, Op, Var};
use crate::java::classes::Lack;
use crate::program::{Constant, Program};

#[derive(Clone, Default)]
enum Known {
    #[default]
    Nothing,
    NotNull,
    /// One of the operations that are constants.
    Is(Op),
}

/// What becomes of an instruction.
enum Folded {
    Stays,
    Goes,
    Is(Op),
    Ends(End),
}

struct Folding<'p, 'a> {
    program: &'p mut Program<'a>,
    known: Vec<Known>,
    changed: bool,
}

/// Each object that is left in the function has been fetched. With `has_receiver`, its first parameter is not null.
pub fn fold(program: &mut Program, function: &mut Function, has_receiver: bool) {
    loop {
        let mut folding =
            Folding { program, known: vec![Known::Nothing; function.types.len()], changed: false };
        if has_receiver {
            folding.known[function.params()[0].index()] = Known::NotNull;
        }
        (0..function.blocks.len() as u32).for_each(|block| folding.fold_block(function, BlockId(block)));
        let changed = folding.changed;
        simplify(function);
        if !changed {
            return;
        }
    }
}

fn flag(holds: bool) -> Folded {
    Folded::Is(Op::Const(holds.into()))
}

impl Folding<'_, '_> {
    fn constant(&self, var: Var) -> Option<&Op> {
        if let Known::Is(op) = &self.known[var.index()] { Some(op) } else { None }
    }

    fn bits(&self, var: Var) -> Option<u64> {
        if let Op::Const(bits) = self.constant(var)? { Some(*bits) } else { None }
    }

    fn fold_block(&mut self, function: &mut Function, id: BlockId) {
        let mut kept = Vec::new();
        let insts = std::mem::take(&mut function[id].insts);
        let last = insts.len().saturating_sub(1);
        for (at, mut inst) in insts.into_iter().enumerate() {
            let was_constant = inst.args.is_empty() && inst.op.is_pure();
            match self.fold_inst(&mut inst).unwrap_or_else(|why| Folded::Ends(End::Defer(why, inst.line))) {
                Folded::Stays => {
                    if let (Op::Allocate | Op::Caught, Some(result)) = (&inst.op, inst.result) {
                        self.known[result.index()] = Known::NotNull;
                    }
                    kept.push(inst);
                }
                Folded::Goes => self.changed = true,
                Folded::Is(op) => {
                    self.changed |= !was_constant;
                    inst.result
                        .into_iter()
                        .for_each(|result| self.known[result.index()] = Known::Is(op.clone()));
                    kept.push(Inst { op, args: Vec::new(), ..inst });
                    if let (End::Catch([returned, _]), true) = (&function[id].end, at == last) {
                        function[id].end = End::Jump(returned.clone());
                    }
                }
                Folded::Ends(end) => {
                    (function[id].end, self.changed) = (end, true);
                    break;
                }
            }
        }
        function[id].insts = kept;
        let taken = match &function[id].end {
            End::Branch(condition, edges) => self.bits(*condition).map(|bits| &edges[usize::from(bits == 0)]),
            End::Switch(key, cases, otherwise) => self.bits(*key).map(|bits| {
                cases.iter().find(|(key, _)| *key == bits as i32).map_or(otherwise, |(_, edge)| edge)
            }),
            _ => None,
        };
        if let Some(edge) = taken.cloned() {
            (function[id].end, self.changed) = (End::Jump(edge), true);
        }
    }

    /// Whether two references, or two numbers of classes, are the same, if that is known.
    fn are_same(&self, a: Var, b: Var) -> Option<bool> {
        match (&self.known[a.index()], &self.known[b.index()]) {
            (Known::Is(a @ Op::Class(_)), Known::Is(b @ (Op::Class(_) | Op::Const(0))))
            | (
                Known::Is(a @ (Op::Object(_) | Op::Const(_))),
                Known::Is(b @ (Op::Object(_) | Op::Const(_))),
            ) => Some(a == b),
            (Known::NotNull, Known::Is(Op::Const(0))) => Some(false),
            _ => None,
        }
    }

    fn fold_inst(&mut self, inst: &mut Inst) -> Result<Folded, Lack> {
        let constants: Vec<_> = inst.args.iter().map(|arg| self.constant(*arg).cloned()).collect();
        let program = &mut *self.program;
        Ok(match (&inst.op, &constants[..]) {
            (Op::Const(_) | Op::Class(_), _) => Folded::Is(inst.op.clone()),
            (Op::Object(object), _) => Folded::Is(Op::Object(program.fetch(*object)?)),
            (Op::Primitive(primitive), _) => {
                let bits: Option<Vec<_>> = inst.args.iter().map(|arg| self.bits(*arg)).collect();
                match (bits, primitive.get().name) {
                    (Some(bits), _) => {
                        Folded::Is(Op::Const((primitive.get().evaluate)([bits[0], bits[bits.len() - 1]])))
                    }
                    (None, name @ ("ieq" | "ine")) => self
                        .are_same(inst.args[0], inst.args[1])
                        .map_or(Folded::Stays, |same| flag(same == (name == "ieq"))),
                    _ => Folded::Stays,
                }
            }
            (Op::Load(kind, _), [Some(Op::Object(object)), Some(Op::Const(offset))])
                if !program.heap[*object].is_written =>
            {
                match (read(&program.heap[*object].image, *offset as usize, *kind), kind) {
                    (None, _) => Folded::Stays,
                    (Some(reference), Kind::Reference) => match program.heap.target_of(reference as u32) {
                        Some(target) => Folded::Is(Op::Object(program.fetch(target)?)),
                        None => Folded::Is(Op::Const(0)),
                    },
                    (Some(bits), _) => Folded::Is(Op::Const(bits)),
                }
            }
            (Op::IsShared, [Some(Op::Object(_))]) => flag(true),
            (Op::ClassOf, [Some(Op::Object(object))]) => Folded::Is(Op::Class(program.heap[*object].class)),
            (Op::ClassIn, [Some(Op::Object(object))]) => {
                program.heap[*object].mirrors.map_or(Folded::Stays, |class| Folded::Is(Op::Class(class)))
            }
            (Op::Fact(ClassFact::Mirror), [Some(Op::Class(class))]) => {
                let mirror = program.heap.name(Origin::Mirror(*class));
                Folded::Is(Op::Object(program.fetch(mirror)?))
            }
            (Op::IsSubtype, [Some(Op::Class(class)), Some(Op::Class(of))]) => {
                flag(program.classes.is_subtype(*class, *of))
            }
            (Op::ThrowIf, [Some(Op::Const(0)), _]) => Folded::Goes,
            (Op::ThrowIf, [Some(Op::Const(_)), _]) => Folded::Ends(End::Throw(inst.args[1])),
            (Op::Call(Callee::Virtual(named)), [Some(Op::Object(receiver)), ..]) => {
                inst.op = Op::Call(Callee::Direct(program.target(*named, program.heap[*receiver].class)?));
                self.changed = true;
                Folded::Stays
            }
            (Op::Call(Callee::Direct(method)), _) => {
                let argument = |constant: &Option<Op>| match constant.as_ref()? {
                    Op::Const(bits) => Some(Constant::Bits(*bits)),
                    Op::Object(object) => Some(Constant::Object(*object)),
                    _ => None,
                };
                let arguments = constants.iter().map(argument).collect::<Option<_>>();
                arguments
                    .and_then(|arguments| program.answer(*method, arguments))
                    .map_or(Folded::Stays, |answer| Folded::Is(answer.into()))
            }
            _ => Folded::Stays,
        })
    }
}

impl From<Constant> for Op {
    fn from(constant: Constant) -> Self {
        match constant {
            Constant::Bits(bits) => Self::Const(bits),
            Constant::Object(object) => Self::Object(object),
        }
    }
}
