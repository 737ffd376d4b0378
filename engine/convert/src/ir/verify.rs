//! Checks that each variable is set before it is used, and has the type that its use needs.

use super::flow::Flow;
use super::{BlockId, ClassFact, ENTRY, End, Function, Inst, Lean, Op, Ty, Var};

/// None for a call, whose types are its callee's.
fn signature(inst: &Inst, first: Option<Ty>, result: Option<Ty>) -> Option<(Vec<Ty>, Option<Ty>)> {
    use Ty::{Int, Long, Reference};
    let source = first.filter(|ty| *ty == Long).unwrap_or(Reference);
    Some(match &inst.op {
        Op::Const(_) => (vec![], result.or(Some(Int))),
        Op::Object(_) | Op::Caught => (vec![], Some(Reference)),
        Op::Class(_) => (vec![], Some(Int)),
        Op::Primitive(primitive) => (primitive.parameters().collect(), Some(primitive.returns())),
        Op::Load(kind, _) | Op::Lean(Lean::Get(kind)) => (vec![Reference, Int], Some(kind.ty())),
        Op::Store(kind, _) | Op::Lean(Lean::Put(kind)) => (vec![Reference, Int, kind.ty()], None),
        Op::Copy => (vec![source, Int, Reference, Int, Int], None),
        Op::Allocate | Op::Lean(Lean::Reserve) => (vec![Int, Long], Some(Reference)),
        Op::Address | Op::IsShared | Op::ClassOf | Op::ClassIn => (vec![Reference], Some(Int)),
        Op::Fact(fact) => (vec![Int], Some(if *fact == ClassFact::Mirror { Reference } else { Int })),
        Op::IsSubtype => (vec![Int, Int], Some(Int)),
        Op::IsInstance => (vec![Reference, Int, Int], Some(Int)),
        Op::ThrowIf => (vec![Int, Reference], None),
        Op::CheckStack => (vec![], None),
        Op::Lean(Lean::Pointer) => (vec![Reference], Some(Long)),
        Op::Lean(Lean::Peek(kind)) => (vec![Long, Int], Some(kind.ty())),
        Op::Lean(Lean::Word) => (vec![source, Int, Int], Some(Long)),
        Op::Lean(Lean::AreEqual) => (vec![source, Int, source, Int, Int], Some(Int)),
        Op::Lean(Lean::BailIf | Lean::SetLength) => (vec![Int], None),
        Op::Lean(Lean::Select) => (vec![Int, result?, result?], result),
        Op::Lean(Lean::Claim) => (vec![Reference], None),
        Op::Lean(Lean::Scan(_)) => (vec![source, Int, Int, Int, Int], Some(Int)),
        Op::Lean(Lean::Widen | Lean::Narrow | Lean::Sha256) => {
            (vec![source, Int, Reference, Int, Int], Some(Int))
        }
        Op::Lean(Lean::Pour) => (vec![source, Int, Reference, Int, Int, Int, Int, Int], None),
        Op::Lean(Lean::Sift) => (vec![source, Int, Reference, Int, Int, Int, Int, Int], Some(Int)),
        Op::Lean(Lean::Slice { .. }) => (vec![Reference, Int, Int], Some(Reference)),
        Op::Lean(Lean::Prefer) => (vec![Reference, Reference], Some(Reference)),
        Op::Call(_) => return None,
    })
}

impl Function {
    pub fn verify(&self) -> Result<(), String> {
        let (flow, mut homes) = (Flow::of(self), vec![None; self.types.len()]);
        for id in flow.order.iter().copied() {
            self.verify_block(id, &flow, &mut homes)
                .map_err(|why| format!("in b{}, {why}:\n{self}", id.0))?;
        }
        Ok(())
    }

    fn verify_block(&self, id: BlockId, flow: &Flow, homes: &mut [Option<BlockId>]) -> Result<(), String> {
        let block = &self[id];
        let define = |homes: &mut [Option<BlockId>], var: Var| match homes[var.index()].replace(id) {
            Some(_) => Err(format!("{var} is set twice")),
            None => Ok(()),
        };
        let check_set = |homes: &[Option<BlockId>], var: Var| match homes[var.index()] {
            Some(home) if flow.dominates(home, id) => Ok(()),
            _ => Err(format!("{var} may not be set")),
        };
        let types = |vars: &[Var]| vars.iter().map(|var| self.ty(*var)).collect::<Vec<_>>();
        block.params.iter().try_for_each(|var| define(homes, *var))?;
        for inst in &block.insts {
            inst.args.iter().try_for_each(|var| check_set(homes, *var))?;
            let (given, result) = (types(&inst.args), inst.result.map(|var| self.ty(var)));
            let compares_references = given == [Ty::Reference; 2]
                && matches!(inst.op, Op::Primitive(primitive) if ["ieq", "ine"].contains(&primitive.get().name));
            if !compares_references
                && signature(inst, given.first().copied(), result)
                    .is_some_and(|wanted| wanted != (given, result))
            {
                return Err(format!("`{}` has the wrong types", inst.op));
            }
            inst.result.map_or(Ok(()), |var| define(homes, var))?;
        }
        let operand = block.end.operand();
        operand.map_or(Ok(()), |var| check_set(homes, var))?;
        let wanted = match block.end {
            End::Return(_) => self.returns,
            End::Throw(_) | End::StopWithCondition(_) => Some(Ty::Reference),
            End::Catch(_) if !matches!(block.insts.last(), Some(Inst { op: Op::Call(_), .. })) => {
                return Err("a catch follows no call".into());
            }
            _ => operand.map(|_| Ty::Int),
        };
        if operand.map(|var| self.ty(var)) != wanted {
            return Err(format!("`{}` has the wrong type", block.end));
        }
        for edge in block.end.edges() {
            edge.args.iter().try_for_each(|var| check_set(homes, *var))?;
            if edge.to == ENTRY || types(&edge.args) != types(&self[edge.to].params) {
                return Err(format!("{edge} does not fit its block"));
            }
        }
        Ok(())
    }
}
