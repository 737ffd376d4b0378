//! Turns each name of an object, a class or an exception into its number in the image.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use petgraph::graph::DiGraph;
use petgraph::visit::{DfsEvent, depth_first_search};

use super::Image;
use crate::analysis::Findings;
use crate::ir::{BlockId, ClassId, ENTRY, Edge, End, Function, Inst, Kind, Lean, Op, Slot, Ty, Var};
use crate::java::bytecode::Insn;
use crate::program::Program;

const MAX_CLASSES_COMPARED: usize = 4;

pub fn resolve(program: &Program, findings: &Findings, image: &Image, functions: &mut [Function]) {
    for function in functions.iter_mut() {
        for id in (0..function.blocks.len() as u32).map(BlockId) {
            resolve_end(program, findings, image, function, id);
        }
        for inst in function.blocks.iter_mut().flat_map(|block| &mut block.insts) {
            match inst.op {
                Op::Object(object) => inst.op = Op::Const(image.addresses[&object].into()),
                Op::Class(class) => inst.op = Op::Const(image.numbers[&class].into()),
                _ => {}
            }
        }
        function.verify().unwrap_or_else(|why| panic!("the converter broke a function {why}"));
    }
    guard_recursion(functions);
}

/// Takes a lean function.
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

/// Takes a lean function. A test for a class that few of its objects have needs no table. The class of null is read as 0.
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

/// A choice by number among blocks that only end.
fn switch_to_stops(function: &mut Function, key: Var, cases: Vec<(u32, Rc<str>)>) -> End {
    let mut ending = |end| {
        let block = function.add_block(&[]);
        function[block].end = end;
        Edge::to(block)
    };
    let cases = cases.into_iter().map(|(key, name)| (key as i32, ending(End::Stop(name)))).collect();
    End::Switch(
        key,
        cases,
        ending(End::Defer("an error condition that is put together as the row runs".into(), 0)),
    )
}

fn resolve_end(program: &Program, findings: &Findings, image: &Image, function: &mut Function, id: BlockId) {
    let block = &mut function[id];
    match &mut block.end {
        End::Switch(key, cases, _)
            if block.insts.last().is_some_and(|inst| inst.op == Op::ClassOf && inst.result == Some(*key)) =>
        {
            cases.iter_mut().for_each(|(key, _)| *key = image.numbers[&ClassId(*key as u32)] as i32);
        }
        &mut End::StopWithClass(class) => {
            let named = |class: &ClassId| {
                (image.numbers[class], program.classes[*class].name.replace('/', ".").into())
            };
            function[id].end =
                switch_to_stops(function, class, findings.exceptions.iter().map(named).collect());
        }
        &mut End::StopWithCondition(text) => {
            let conditions = findings.conditions.iter();
            let cases = conditions
                .filter_map(|(text, name)| Some((*image.addresses.get(text)?, name.clone())))
                .collect();
            let address = function.add_value(id, Op::Address, &[text], Ty::Int, 0);
            function[id].end = switch_to_stops(function, address, cases);
        }
        _ => {}
    }
}

/// One function of each cycle of calls checks the stack.
fn guard_recursion(functions: &mut [Function]) {
    let calls =
        functions.iter().zip(0..).flat_map(|(function, from)| function.callees().map(move |to| (from, to.0)));
    let (graph, mut guarded) = (DiGraph::<(), ()>::from_edges(calls), BTreeSet::new());
    depth_first_search(&graph, graph.node_indices().take(1), |event| {
        if let DfsEvent::BackEdge(_, to) = event {
            guarded.insert(to.index());
        }
    });
    for at in guarded {
        functions[at][ENTRY]
            .insts
            .insert(0, Inst { result: None, op: Op::CheckStack, args: Vec::new(), line: 0 });
    }
}
