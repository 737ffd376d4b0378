//! Lean code has no exceptions and no deferrals. Where a method has either, the row is left to the next tier.

use super::simplify;
use crate::ir::{End, Function, Lean, Op};

pub fn drop_exceptions(function: &mut Function) {
    for block in &mut function.blocks {
        for inst in block.insts.iter_mut().filter(|inst| inst.op == Op::ThrowIf) {
            inst.op = Op::Lean(Lean::BailIf);
            inst.args.truncate(1);
        }
        match &block.end {
            End::Catch([returned, _]) => block.end = End::Jump(returned.clone()),
            End::Jump(_) | End::Branch(..) | End::Switch(..) | End::Return(_) => {}
            _ => block.end = End::Bail,
        }
    }
    bail_early(function);
}

/// Empties each block from which all ways lead to a bail. The row starts again, so nothing there can matter.
pub fn bail_early(function: &mut Function) {
    let mut may_finish: Vec<_> =
        function.blocks.iter().map(|block| matches!(block.end, End::Return(_) | End::Null)).collect();
    let mut grew = true;
    while std::mem::take(&mut grew) {
        for (at, block) in function.blocks.iter().enumerate().rev() {
            if !may_finish[at] && block.end.edges().iter().any(|edge| may_finish[edge.to.index()]) {
                (may_finish[at], grew) = (true, true);
            }
        }
    }
    for (block, _) in function.blocks.iter_mut().zip(may_finish).filter(|(_, may_finish)| !may_finish) {
        (block.insts, block.end) = (Vec::new(), End::Bail);
    }
    simplify(function);
}
