//! Drops checks of lean code that the finished image shows to be needless.

use std::collections::BTreeMap;

use super::Image;
use crate::ir::{BlockId, ClassId, Function, Inst, Kind, Lean, Op, Slot, Ty, Var};
use crate::java::bytecode::Insn;
use crate::program::Program;

const MAX_CLASSES_COMPARED: usize = 4;

pub fn trust_loads(image: &Image, function: &mut Function) {
    let offset_of =
        |inst: &Inst| if let Op::Const(bits) = inst.op { inst.result.zip(Some(bits as usize)) } else { None };
    let offsets: BTreeMap<_, _> = function.insts().filter_map(offset_of).collect();
    for inst in function.blocks.iter_mut().flat_map(|block| &mut block.insts) {
        let may_meet_gap = match inst.op {
            Op::Load(Kind::Reference, Slot::Field(_)) => {
                image.lean_gaps.contains(&offsets.get(&inst.args[1]).copied())
            }
            Op::Load(Kind::Reference, Slot::Element) => image.lean_gaps.contains(&None),
            Op::Load(Kind::Reference, Slot::Anywhere) => !image.lean_gaps.is_empty(),
            _ => continue,
        };
        if !may_meet_gap {
            inst.op = Op::Lean(Lean::Get(Kind::Reference));
        }
    }
}

/// A test for a class that few of its objects have needs no table. The class of null is read as 0.
pub fn compare_classes(program: &Program, image: &Image, function: &mut Function) {
    let constants: BTreeMap<_, _> =
        function.insts().filter_map(|inst| Some((inst.result?, inst.op.clone()))).collect();
    for id in (0..function.blocks.len() as u32).map(BlockId) {
        for inst in std::mem::take(&mut function[id].insts) {
            let constant = |at: usize| inst.args.get(at).and_then(|arg| constants.get(arg));
            let (Op::IsInstance, Some(Op::Class(of)), Some(Op::Const(if_null))) =
                (&inst.op, constant(1), constant(2))
            else {
                function[id].insts.push(inst);
                continue;
            };
            let may_meet = |class: &ClassId| {
                image.lean_classes.contains(class) || program.classes[*class].component.is_some()
            };
            let fits = |class: &&ClassId| may_meet(class) && program.classes.is_subtype(**class, *of);
            let numbers = image
                .numbers
                .keys()
                .filter(fits)
                .map(|class| image.numbers[class])
                .chain((*if_null != 0).then_some(0));
            let numbers: Vec<_> = numbers.take(MAX_CLASSES_COMPARED + 1).collect();
            if numbers.len() > MAX_CLASSES_COMPARED {
                function[id].insts.push(inst);
                continue;
            }
            let mut add = |op, args: &[Var]| function.add_value(id, op, args, Ty::Int, inst.line);
            let (class, none) = (add(Op::ClassOf, &inst.args[..1]), add(Op::Const(0), &[]));
            numbers.into_iter().fold(none, |any, number| {
                let number = add(Op::Const(number.into()), &[]);
                let is_this = add(Op::Primitive(Insn::primitive("ieq")), &[class, number]);
                add(Op::Primitive(Insn::primitive("ior")), &[any, is_this])
            });
            function[id].insts.last_mut().expect("one was just added").result = inst.result;
        }
    }
}
