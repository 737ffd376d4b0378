//! Removes what a function does not need: blocks that nothing reaches, parameters that always get one value, jumps
//! between blocks that could be one, and values that nothing uses.

use crate::ir::flow::Flow;
use crate::ir::{Block, BlockId, End, Function, Inst, Lean, Op, Var};

pub fn simplify(function: &mut Function) {
    drop_unreachable(function);
    while drop_constant_params(function) {}
    join_blocks(function);
    drop_unreachable(function);
    drop_unused(function);
}

/// Leads each edge past blocks that only jump, and drops the branches that then have one way to go.
pub fn skip_empty_blocks(function: &mut Function) {
    let mut size = usize::MAX;
    while function.size() < std::mem::replace(&mut size, function.size()) {
        for at in (0..function.blocks.len()).rev() {
            let mut end = function.blocks[at].end.clone();
            for edge in end.edges_mut() {
                if let Block { params, insts, end: End::Jump(onward) } = &function[edge.to]
                    && params.is_empty()
                    && insts.is_empty()
                {
                    *edge = onward.clone();
                }
            }
            function.blocks[at].end = match end {
                End::Branch(_, [first, second]) if first == second => End::Jump(first),
                other => other,
            };
        }
        simplify(function);
    }
}

/// The others are left in an order in which each value is set before it is used.
fn drop_unreachable(function: &mut Function) {
    let (order, mut numbers) = (Flow::of(function).order, vec![BlockId(0); function.blocks.len()]);
    order.iter().zip(0..).for_each(|(old, new)| numbers[old.index()] = BlockId(new));
    let mut old: Vec<_> = std::mem::take(&mut function.blocks).into_iter().map(Some).collect();
    function.blocks = order.iter().filter_map(|block| old[block.index()].take()).collect();
    for edge in function.blocks.iter_mut().flat_map(|block| block.end.edges_mut()) {
        edge.to = numbers[edge.to.index()];
    }
}

pub(super) fn rename(function: &mut Function, names: &[Var]) {
    let name = |var: &mut Var| {
        while names[var.index()] != *var {
            *var = names[var.index()];
        }
    };
    for block in &mut function.blocks {
        block.insts.iter_mut().flat_map(|inst| &mut inst.args).for_each(name);
        block.end.operand_mut().into_iter().for_each(name);
        block.end.edges_mut().into_iter().flat_map(|edge| &mut edge.args).for_each(name);
    }
}

/// Keeps the entry's parameters, and of the others those that `keep` holds for.
fn keep_params(function: &mut Function, keep: impl Fn(Var) -> bool) {
    let kept: Vec<Vec<_>> =
        function.blocks.iter().map(|block| block.params.iter().map(|param| keep(*param)).collect()).collect();
    for (at, block) in function.blocks.iter_mut().enumerate() {
        block.params.retain(|param| at == 0 || keep(*param));
        for edge in block.end.edges_mut() {
            let mut kept = kept[edge.to.index()].iter();
            edge.args.retain(|_| kept.next() == Some(&true));
        }
    }
}

/// For each parameter, the values that edges give it.
fn sources(function: &Function) -> Vec<Vec<Var>> {
    let mut sources = vec![Vec::new(); function.types.len()];
    for edge in function.blocks.iter().flat_map(|block| block.end.edges()) {
        function[edge.to]
            .params
            .iter()
            .zip(&edge.args)
            .for_each(|(param, arg)| sources[param.index()].push(*arg));
    }
    sources
}

/// Returns whether there were any.
fn drop_constant_params(function: &mut Function) -> bool {
    let (sources, mut changed) = (sources(function), false);
    let mut names: Vec<_> = (0..function.types.len() as u32).map(Var).collect();
    for param in function.blocks[1..].iter().flat_map(|block| &block.params) {
        let last_name = |var: &Var| {
            std::iter::successors(Some(*var), |var| Some(names[var.index()]).filter(|next| next != var))
                .last()
        };
        let mut others = sources[param.index()].iter().filter_map(last_name).filter(|source| source != param);
        if let Some(only) = others.next().filter(|first| others.all(|other| other == *first)) {
            (names[param.index()], changed) = (only, true);
        }
    }
    keep_params(function, |param| names[param.index()] == param);
    rename(function, &names);
    changed
}

fn join_blocks(function: &mut Function) {
    let mut entries = vec![0; function.blocks.len()];
    function.blocks.iter().flat_map(|block| block.end.edges()).for_each(|edge| entries[edge.to.index()] += 1);
    for at in 0..function.blocks.len() {
        while let End::Jump(edge) = &function.blocks[at].end
            && entries[edge.to.index()] == 1
        {
            let (next, hollow) =
                (edge.to, Block { params: Vec::new(), insts: Vec::new(), end: End::Return(None) });
            let Block { insts, end, .. } = std::mem::replace(&mut function[next], hollow);
            function.blocks[at].insts.extend(insts);
            function.blocks[at].end = end;
        }
    }
}

/// An object that is only written to is unused, and so are the writes.
fn drop_unused(function: &mut Function) {
    let (mut needs, mut pending) = (sources(function), Vec::new());
    let mut is_allocated = vec![false; function.types.len()];
    for inst in function.insts().filter(|inst| matches!(inst.op, Op::Allocate | Op::Lean(Lean::Reserve))) {
        inst.result.into_iter().for_each(|object| is_allocated[object.index()] = true);
    }
    let serves = |inst: &Inst| match inst.op {
        Op::Lean(Lean::Put(_)) => Some(inst.args[0]).filter(|object| is_allocated[object.index()]),
        Op::Lean(Lean::Pour) => Some(inst.args[2]).filter(|object| is_allocated[object.index()]),
        _ => inst.result.filter(|_| inst.op.is_pure()),
    };
    for block in &function.blocks {
        pending.extend(block.end.operand());
        for inst in &block.insts {
            serves(inst).map_or(&mut pending, |served| &mut needs[served.index()]).extend(&inst.args);
        }
    }
    let mut is_used = vec![false; function.types.len()];
    while let Some(var) = pending.pop() {
        if !std::mem::replace(&mut is_used[var.index()], true) {
            pending.extend(&needs[var.index()]);
        }
    }
    keep_params(function, |param| is_used[param.index()]);
    for block in &mut function.blocks {
        block.insts.retain(|inst| serves(inst).is_none_or(|served| is_used[served.index()]));
    }
}
