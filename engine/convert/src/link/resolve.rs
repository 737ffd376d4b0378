//! Turns each name of an object, a class or an exception into its number in the image.

use std::collections::BTreeSet;
use std::rc::Rc;

use petgraph::graph::DiGraph;
use petgraph::visit::{DfsEvent, depth_first_search};

use super::Image;
use crate::analysis::Findings;
use crate::ir::{BlockId, ClassId, ENTRY, Edge, End, Function, Inst, Op, Ty, Var};
use crate::program::{BUILT_CONDITION, Program};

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

/// A choice by number among blocks that only end.
fn switch_to_stops(function: &mut Function, key: Var, cases: Vec<(u32, Rc<str>)>) -> End {
    let mut ending = |end| {
        let block = function.add_block(&[]);
        function[block].end = end;
        Edge::to(block)
    };
    let cases = cases.into_iter().map(|(key, name)| (key as i32, ending(End::Stop(name)))).collect();
    End::Switch(key, cases, ending(End::Defer(BUILT_CONDITION.into(), 0)))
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
