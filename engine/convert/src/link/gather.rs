//! Collects the functions that a row can call, each specialized, and makes those that are no method's.

use std::collections::BTreeMap;

use crate::analysis::Findings;
use crate::ir::{BlockId, Callee, ENTRY, Edge, End, Function, Inst, MethodId, Op, Ty, Var};
use crate::java::bytecode::Insn;
use crate::passes::{UNREACHABLE, simplify, specialize};
use crate::program::{Constant, Program};

/// Their calls are all direct, by place.
pub fn gather(program: &mut Program, findings: &Findings) -> Vec<Function> {
    let (entry, receiver) = program.entry;
    let mut row = Function::new("a row".into(), "".into(), &[Ty::Reference], Some(Ty::Reference));
    let args = [row.add_value(ENTRY, Op::Object(receiver), &[], Ty::Reference, 0), row.params()[0]];
    row[ENTRY].end = End::Return(row.add(ENTRY, Op::Call(Callee::Direct(entry)), &args, row.returns, 0));

    let (mut functions, mut places) = (vec![row], BTreeMap::new());
    for at in 0.. {
        let Some(function) = functions.get_mut(at) else { break };
        defer_what_is_left_out(program, findings, function);
        let mut added = Vec::new();
        for inst in function.blocks.iter_mut().flat_map(|block| &mut block.insts) {
            if let Op::Call(callee) = inst.op {
                let next = MethodId(places.len() as u32 + 1);
                let place = *places.entry(callee).or_insert(next);
                added.extend((place == next).then_some(callee));
                inst.op = Op::Call(Callee::Direct(place));
            }
        }
        functions.extend(added.into_iter().map(|callee| function_of(program, findings, callee)));
    }
    functions
}

fn defer_what_is_left_out(program: &Program, findings: &Findings, function: &mut Function) {
    let left_out = |(at, inst): (usize, &Inst)| match inst.op {
        Op::Call(Callee::Direct(method))
            if !findings.methods.contains_key(&method) && !findings.answers.contains_key(&method) =>
        {
            Some((at, End::Defer(program.left_out(method), inst.line)))
        }
        _ => None,
    };
    for block in &mut function.blocks {
        if let Some((at, end)) = block.insts.iter().enumerate().find_map(left_out) {
            block.insts.truncate(at);
            block.end = end;
        }
    }
    simplify(function);
}

fn function_of(program: &mut Program, findings: &Findings, callee: Callee) -> Function {
    match callee {
        Callee::Virtual(named) => dispatcher(program, findings, named),
        Callee::Direct(method) if findings.answers.contains_key(&method) => {
            answers(program, method, &findings.answers[&method])
        }
        Callee::Direct(method) => {
            let mut function = (*program.function(method)).clone();
            specialize(program, &mut function, &findings.methods[&method]);
            function
        }
    }
}

fn with_signature_of(program: &Program, method: MethodId, role: &str) -> Function {
    let (label, method) = (program.classes.label(method), &program.classes[method]);
    Function::new(format!("{label}, {role}").into(), "".into(), &method.parameters(), method.returns())
}

fn pass_on(function: &mut Function, block: BlockId, to: MethodId) {
    let params = function.params().to_vec();
    function[block].end =
        End::Return(function.add(block, Op::Call(Callee::Direct(to)), &params, function.returns, 0));
}

/// Goes on in a new block if the two are equal, and else to `otherwise`.
fn expect(function: &mut Function, block: BlockId, var: Var, expected: Op, otherwise: BlockId) -> BlockId {
    let args = [var, function.add_value(block, expected, &[], function.ty(var), 0)];
    let is_same = function.add_value(block, Op::Primitive(Insn::primitive("ieq")), &args, Ty::Int, 0);
    let matched = function.add_block(&[]);
    function[block].end = End::Branch(is_same, [Edge::to(matched), Edge::to(otherwise)]);
    matched
}

/// Its keys are the classes' ids, until they are resolved.
fn dispatcher(program: &Program, findings: &Findings, named: MethodId) -> Function {
    let mut function = with_signature_of(program, named, "by its receiver's class");
    let (mut blocks, mut cases) = (BTreeMap::new(), Vec::new());
    for (class, target) in findings.receivers.get(&named).into_iter().flatten() {
        let block = *blocks.entry(*target).or_insert_with(|| {
            let block = function.add_block(&[]);
            match target {
                Some(target) => pass_on(&mut function, block, *target),
                None => function[block].end = End::Defer("a method that has no bytecode".into(), 0),
            }
            block
        });
        cases.push((class.0 as i32, Edge::to(block)));
    }
    let (otherwise, receiver) = (function.add_block(&[]), function.params()[0]);
    function[otherwise].end = End::GiveUp(UNREACHABLE.into());
    let class = function.add_value(ENTRY, Op::ClassOf, &[receiver], Ty::Int, 0);
    function[ENTRY].end = End::Switch(class, cases, Edge::to(otherwise));
    function
}

/// For a method that asks the JVM.
pub fn answers(
    program: &mut Program,
    method: MethodId,
    given: &BTreeMap<Vec<Constant>, Constant>,
) -> Function {
    let mut function = with_signature_of(program, method, "as the JVM answered");
    let (params, mut block) = (function.params().to_vec(), ENTRY);
    for (arguments, answer) in given {
        let next = function.add_block(&[]);
        for (param, argument) in params.iter().zip(arguments) {
            block = expect(&mut function, block, *param, (*argument).into(), next);
        }
        function[block].end = End::Return(function.add(block, (*answer).into(), &[], function.returns, 0));
        block = next;
    }
    let real = program.body(method).asked.as_ref().expect("it has answers").real;
    pass_on(&mut function, block, real);
    function
}
