//! Where a method's blocks start, and which locals each needs on entry.

use std::collections::{BTreeMap, BTreeSet};

use crate::java::bytecode::{Code, Insn};

/// By the index of each block's first instruction.
pub type Live = BTreeMap<usize, BTreeSet<u16>>;

pub fn live_locals(code: &Code) -> Live {
    let mut starts = BTreeSet::from([0]);
    starts.extend(code.handlers.iter().map(|handler| handler.target));
    for (at, insn) in code.insns.iter().enumerate() {
        let (targets, goes_on) = insn.successors();
        starts.extend((!targets.is_empty() || !goes_on).then_some(at + 1).into_iter().chain(targets));
    }
    starts.retain(|start| *start < code.insns.len());
    let mut live: Live = starts.iter().map(|start| (*start, BTreeSet::new())).collect();
    loop {
        let (mut changed, mut needed) = (false, BTreeSet::new());
        for (at, insn) in code.insns.iter().enumerate().rev() {
            let (targets, goes_on) = insn.successors();
            if !goes_on {
                needed.clear();
            }
            needed.extend(targets.iter().filter_map(|target| live.get(target)).flatten());
            match insn {
                Insn::Store(local) => _ = needed.remove(local),
                Insn::Load(local) | Insn::Increment(local, _) => _ = needed.insert(*local),
                _ => {}
            }
            let handlers = code.handlers.iter().filter(|handler| handler.covers.contains(&at));
            needed.extend(handlers.filter_map(|handler| live.get(&handler.target)).flatten());
            if let Some(known) = live.get_mut(&at).filter(|known| **known != needed) {
                known.clone_from(&needed);
                changed = true;
            }
        }
        if !changed {
            return live;
        }
    }
}
