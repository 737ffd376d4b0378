//! Applies what the analysis showed of a function: its constants, its calls' only targets, and where no row goes.

use super::simplify::{rename, simplify};
use crate::analysis::{BlockFacts, Facts};
use crate::ir::{BlockId, Callee, ENTRY, Edge, End, Function, Inst, Op, Var};
use crate::program::{Constant, Program};

pub const UNREACHABLE: &str = "code that no row can reach";

/// Each object that is left in the function has been fetched.
pub fn specialize(program: &mut Program, function: &mut Function, facts: &Facts) {
    let count = function.types.len() as u32;
    let (mut names, mut constants): (Vec<_>, _) = ((0..count).map(Var).collect(), Vec::new());
    for (var, op) in (0..count).map(Var).filter_map(|var| Some((var, facts.constant(var)?))) {
        names[var.index()] = function.add_var(function.ty(var));
        names.push(names[var.index()]);
        constants.push(Inst { result: Some(names[var.index()]), op, args: Vec::new(), line: 0 });
    }
    for (id, block) in (0..).map(BlockId).zip(&facts.blocks) {
        cut_short(function, id, block);
        let mut insts = std::mem::take(&mut function[id].insts);
        for (inst, at) in insts.iter_mut().zip(0..) {
            let targets = block.targets.get(&at).filter(|targets| targets.len() == 1);
            match (&inst.op, targets.and_then(|targets| *targets.first()?)) {
                (Op::Object(object), _) => inst.op = program.fetch(*object).map_or(Op::Const(0), Op::Object),
                (_, Some(target)) => inst.op = Op::Call(Callee::Direct(target)),
                _ => {}
            }
        }
        let caught_call = matches!(function[id].end, End::Catch(_)).then(|| insts.pop()).flatten();
        insts.retain(|inst| !is_idle(program, facts, inst));
        insts.extend(caught_call);
        function[id].insts = insts;
    }
    rename(function, &names);
    function[ENTRY].insts.splice(..0, constants);
    simplify(function);
}

fn is_idle(program: &mut Program, facts: &Facts, inst: &Inst) -> bool {
    let argument = |var: &Var| match facts.constant(*var)? {
        Op::Const(bits) => Some(Constant::Bits(bits)),
        Op::Object(object) => Some(Constant::Object(object)),
        _ => None,
    };
    match inst.op {
        Op::ThrowIf => facts.constant(inst.args[0]) == Some(Op::Const(0)),
        Op::Call(Callee::Direct(method)) if inst.result.and_then(|var| facts.constant(var)).is_some() => inst
            .args
            .iter()
            .map(argument)
            .collect::<Option<_>>()
            .and_then(|all| program.answer(method, all))
            .is_some(),
        _ => false,
    }
}

fn cut_short(function: &mut Function, id: BlockId, facts: &BlockFacts) {
    let (passed, unreachable) = (facts.passed.unwrap_or(0), || End::GiveUp(UNREACHABLE.into()));
    let block = &mut function[id];
    if let Some(last) = block.insts.get(passed) {
        block.end = facts.lack.clone().map_or_else(unreachable, |why| End::Defer(why, last.line));
        block.insts.truncate(passed + usize::from(!last.op.is_pure()));
        return;
    }
    let edges = block.end.edges();
    let taken: Vec<_> = facts.taken_edges.iter().map(|at| edges[*at].clone()).collect();
    match (&block.end, &taken[..]) {
        _ if taken.len() == edges.len() => {}
        (_, []) => block.end = unreachable(),
        (End::Catch(_), [threw]) if facts.taken_edges.contains(&1) => {
            let never = function.add_block(&[]);
            function[never].end = unreachable();
            function[id].end = End::Catch([Edge::to(never), threw.clone()]);
        }
        (_, [only]) => block.end = End::Jump(only.clone()),
        (End::Switch(key, cases, _), [.., last]) => {
            let cases = cases.iter().enumerate().filter(|(at, _)| facts.taken_edges.contains(at));
            block.end = End::Switch(*key, cases.map(|(_, case)| case.clone()).collect(), last.clone());
        }
        _ => unreachable!("only a switch has over two edges"),
    }
}
