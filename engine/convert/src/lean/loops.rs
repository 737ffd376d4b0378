//! A loop is unrolled if its test is the same for every row. Otherwise it is tried on what is known at its start, and
//! tried again on less, until a turn leaves just as much known as it found.

use rustc_hash::FxHashMap;

use super::merge::Meeting;
use super::shape::Shape;
use super::values::{LocalId, Point, Val};
use super::walk::{Walked, Ways};
use super::{Evaluator, Way};
use crate::ir::{BlockId, End, Var};

const MAX_TURNS: usize = 1024;
/// With more turns than these, the unrolled loop must be no larger than this.
const FEW_TURNS: usize = 12;
const MAX_UNROLLED_SIZE: usize = 1500;
/// After so many, locals that change from turn to turn are allocated.
const TRIES_WITH_LOCALS: usize = 5;

/// Pairs what was known before a turn with what is known after it.
struct Pairing<'e, 'p, 'a> {
    evaluator: &'e Evaluator<'p, 'a>,
    before: &'e Point,
    after: &'e Point,
    /// For each parameter of the loop's head, its next value.
    params: FxHashMap<Var, Option<Var>>,
    locals: FxHashMap<LocalId, LocalId>,
}

impl Pairing<'_, '_, '_> {
    fn var(&mut self, old: Var, new: Var) -> bool {
        let traits = |at, var| self.evaluator.traits_of(at, Val::Var(var));
        let are_alike = || traits(self.before, old) == traits(self.after, new);
        self.params.get_mut(&old).map_or(old == new, |next| *next.get_or_insert(new) == new && are_alike())
    }

    fn local(&mut self, old: LocalId, new: LocalId) -> bool {
        if let Some(paired) = self.locals.insert(old, new) {
            return paired == new;
        }
        let (old, new) = (&self.before.locals[&old], &self.after.locals[&new]);
        let mut fields = old.fields.iter().zip(&new.fields);
        (old.class, old.form, old.fields.len()) == (new.class, new.form, new.fields.len())
            && self.value(old.address, new.address)
            && fields.all(|((offset, old), (other, new))| offset == other && self.value(old.1, new.1))
    }

    fn value(&mut self, old: Val, new: Val) -> bool {
        match (old, new) {
            (Val::Var(old), Val::Var(new)) => self.var(old, new),
            (Val::Local(old), Val::Local(new)) => self.local(old, new),
            (
                Val::Either { flag, local, otherwise },
                Val::Either { flag: next, local: other, otherwise: same },
            ) => otherwise == same && self.var(flag, next) && self.local(local, other),
            _ => old == new,
        }
    }
}

impl Evaluator<'_, '_> {
    /// The ways out of it.
    pub(super) fn walk_loop(&mut self, shape: &Shape, head: BlockId, mut way: Way) -> Ways {
        let (types, start) = (shape.types_at(head), self.mark());
        let (mut turn, mut back) = self.try_turn(shape, head, &way);
        if let Some(onward) = self.unroll(shape, head, &mut turn, &back) {
            return onward;
        }
        for tries in 1.. {
            let before =
                (Point { block: self.unit.code.block_after(way.0.block), ..way.0.clone() }, way.1.clone());
            let meeting = if tries < TRIES_WITH_LOCALS { Meeting::Loop } else { Meeting::LastTry };
            let after = self.merge([before].into_iter().chain(back).collect(), &types, meeting);
            if let Some(args) = self.next_turn(&way, &after).filter(|_| tries > 1) {
                self.unit.code.jump(way.0.block, turn.0, &[]);
                self.unit.code.jump(after.0.block, way.0.block, &args);
                break;
            }
            way = after;
            self.go_back_to(start);
            (turn, back) = self.try_turn(shape, head, &way);
            if back.is_empty() {
                break;
            }
        }
        turn.1.onward
    }

    /// The block that it starts with and what it came to, and the ways back to the head.
    fn try_turn(
        &mut self,
        shape: &Shape,
        head: BlockId,
        (at, values): &Way,
    ) -> ((BlockId, Walked), Vec<Way>) {
        let block = self.unit.code.block_after(at.block);
        let mut walked = self.walk_from(shape, head, (Point { block, ..at.clone() }, values.clone()));
        let back = walked.onward.remove(&head).unwrap_or_default();
        ((block, walked), back)
    }

    /// Goes on from the first turn. If that fails, the ways back from the first are as they were.
    fn unroll(
        &mut self,
        shape: &Shape,
        head: BlockId,
        first: &mut (BlockId, Walked),
        back: &[Way],
    ) -> Option<Ways> {
        let test = shape.loops[head.index()].as_ref().and_then(|around| around.test);
        let is_decided = |walked: &Walked| test.is_some_and(|test| walked.decided.contains(&test));
        if !back.is_empty() && !is_decided(&first.1) {
            return None;
        }
        let (size, mut later) = (self.unit.code.size, Walked::default());
        let copy = |(at, values): &Way| {
            (Point { block: self.unit.code.block_after(at.block), ..at.clone() }, values.clone())
        };
        let (mut ways, mut turns): (Vec<_>, _) = (back.iter().map(copy).collect(), 1);
        while let Some(way) = self.join(ways, &shape.types_at(head)) {
            let ((_, walked), next) = self.try_turn(shape, head, &way);
            let is_small =
                turns < FEW_TURNS || turns < MAX_TURNS && self.unit.code.size - size < MAX_UNROLLED_SIZE;
            if !(next.is_empty() || is_decided(&walked) && is_small) {
                back.iter().for_each(|(at, _)| self.unit.code.function[at.block].end = End::Bail);
                return None;
            }
            later.add(walked.onward);
            (ways, turns) = (next, turns + 1);
        }
        later.add(std::mem::take(&mut first.1.onward));
        Some(later.onward)
    }

    /// What the head's parameters get for the next turn, if that starts with all known that this one did.
    fn next_turn(&self, (before, old): &Way, (after, new): &Way) -> Option<Vec<Val>> {
        let params = &self.unit.code.function[before.block].params;
        let mut pairing = Pairing {
            evaluator: self,
            before,
            after,
            params: params.iter().map(|param| (*param, None)).collect(),
            locals: FxHashMap::default(),
        };
        let held = self.unit.held.iter().map(|value| (value, value));
        let is_steady = before.seen == after.seen
            && old.iter().zip(new).chain(held).all(|(old, new)| pairing.value(*old, *new));
        is_steady
            .then(|| params.iter().map(|param| Val::Var(pairing.params[param].unwrap_or(*param))).collect())
    }
}
