//! What can be told of an object with no address: its class, and whether it is another.

use super::Evaluator;
use super::arithmetic::Traits;
use super::builder::Question;
use super::values::{Local, ONE, Point, Val, ZERO};
use crate::heap::Origin;
use crate::ir::{BlockId, ClassFact, ClassId, Op, Ty};

impl Evaluator<'_, '_> {
    pub(super) fn give_traits(&mut self, block: BlockId, value: Val, traits: Traits) {
        if let Val::Var(var) = value {
            self.unit.code.give_traits(block, var, traits);
        }
    }

    pub(super) fn traits_of(&self, at: &Point, value: Val) -> Traits {
        let code = &self.unit.code;
        match code.resolve(at.block, value) {
            Val::Var(var) => {
                let [is_zero, class, is_shared, _] = code.traits_of(at.block, var);
                [is_zero, class, is_shared, code.flag_trait(at.block, value)]
            }
            bits @ Val::Bits(_) => {
                [Some(Val::flag(bits == ZERO)), None, None, code.flag_trait(at.block, bits)]
            }
            Val::Class(_) => [Some(ZERO), None, None, None],
            Val::Object(object) => {
                [Some(ZERO), Some(Val::Class(self.program.heap[object].class)), Some(ONE), None]
            }
            Val::Local(id) => {
                let Local { class, address, .. } = *at.locals[&id];
                let is_shared = if address == ZERO { Some(ZERO) } else { self.traits_of(at, address)[2] };
                [Some(ZERO), Some(Val::Class(class)), is_shared.filter(|is_shared| *is_shared == ZERO), None]
            }
            Val::Either { local, otherwise: None, .. } => {
                [None, Some(Val::Class(at.locals[&local].class)), None, None]
            }
            Val::Either { .. } => [Some(ZERO), None, None, None],
        }
    }

    /// That which it has unless it is null.
    pub(super) fn known_class(&self, at: &Point, value: Val) -> Option<ClassId> {
        if let Val::Class(class) = self.traits_of(at, value)[1]? { Some(class) } else { None }
    }

    pub(super) fn is_never_null(&self, at: &Point, value: Val) -> bool {
        self.traits_of(at, value)[0] == Some(ZERO)
    }

    /// Whether it is known not to be the snapshot's.
    pub(super) fn is_own(&self, block: BlockId, address: Val) -> bool {
        self.unit.code.answer(block, &Question::Result(Op::IsShared, vec![address])) == Some(ZERO)
    }

    /// Asks the same of each of the two things that the value may be.
    fn of_either(
        &mut self,
        at: &mut Point,
        value: Val,
        ask: impl Fn(&mut Self, &mut Point, Val) -> Val,
    ) -> Option<Val> {
        let Val::Either { flag, local, otherwise } = value else { return None };
        let answers =
            [Val::Local(local), otherwise.map_or(ZERO, Val::Object)].map(|value| ask(self, at, value));
        Some(self.unit.code.select(at.block, Val::Var(flag), answers, Ty::Int))
    }

    /// Compares two references.
    pub(super) fn same(&mut self, at: &mut Point, left: Val, right: Val) -> Val {
        if left == right {
            return ONE;
        }
        for (one, other) in [(left, right), (right, left)] {
            if let Some(answer) = self.of_either(at, one, |this, at, one| this.same(at, one, other)) {
                return answer;
            }
        }
        let traits = [left, right].map(|value| self.traits_of(at, value));
        let differ_in =
            |at: usize| traits[0][at].zip(traits[1][at]).is_some_and(|(left, right)| left != right);
        let is_either_an_object = traits.iter().any(|traits| traits[0] == Some(ZERO));
        if differ_in(0) || is_either_an_object && (differ_in(1) || differ_in(2)) {
            return ZERO;
        }
        let so_far = [left, right].map(|value| value.local().map_or(value, |id| at.locals[&id].address));
        let are_same = self.unit.code.equals(at.block, so_far[0], so_far[1], Ty::Reference);
        // A local that has no address is no other object.
        match [left, right].iter().position(|value| value.local().is_some()) {
            Some(_)
                if [left, right]
                    .iter()
                    .zip(so_far)
                    .any(|(value, address)| value.local().is_some() && address == ZERO) =>
            {
                ZERO
            }
            Some(local) => {
                let is_absent = self.unit.code.equals(at.block, so_far[local], ZERO, Ty::Reference);
                self.unit.code.select(at.block, is_absent, [ZERO, are_same], Ty::Int)
            }
            None => are_same,
        }
    }

    pub(super) fn class_of(&mut self, at: &mut Point, object: Val) -> Val {
        let known = self.known_class(at, object).map(Val::Class);
        known.or_else(|| self.of_either(at, object, Self::class_of)).unwrap_or_else(|| {
            self.unit.code.emit_once(at.block, Op::ClassOf, &[(object, Ty::Reference)], Some(Ty::Int))
        })
    }

    /// Whether each instance of the class has just that class.
    pub(super) fn is_exact(&self, class: ClassId) -> bool {
        let class = &self.program.classes[class];
        class.component.map_or(class.is_final, |component| class.name.len() == 2 || self.is_exact(component))
    }

    pub(super) fn is_instance(&mut self, at: &mut Point, object: Val, class: ClassId, if_null: Val) -> Val {
        if let Some(answer) =
            self.of_either(at, object, |this, at, object| this.is_instance(at, object, class, if_null))
        {
            return answer;
        }
        match self.known_class(at, object) {
            _ if object == ZERO => if_null,
            Some(own) => {
                let (fits, is_null) =
                    (Val::flag(self.program.classes.is_subtype(own, class)), self.same(at, object, ZERO));
                self.unit.code.select(at.block, is_null, [if_null, fits], Ty::Int)
            }
            None => {
                let args = [(object, Ty::Reference), (Val::Class(class), Ty::Int), (if_null, Ty::Int)];
                self.unit.code.emit_once(at.block, Op::IsInstance, &args, Some(Ty::Int))
            }
        }
    }

    /// After a test has been passed: if it was of a class that has no subclass, that is the object's.
    pub(super) fn note_class(&mut self, block: BlockId, mut condition: Val) {
        while let Some((op, args)) = self.unit.code.source_of(condition) {
            match (op, args) {
                (Op::Primitive(test), &[inner, ZERO]) if test.get().name == "ieq" => condition = inner,
                (Op::IsInstance, &[object, Val::Class(class), _])
                    if self.is_exact(class) && self.unit.code.resolve(block, condition) == ONE =>
                {
                    return self.give_traits(block, object, [None, Some(Val::Class(class)), None, None]);
                }
                _ => return,
            }
        }
    }

    pub(super) fn is_subtype(&mut self, block: BlockId, class: Val, of: Val) -> Val {
        let is_of_object = self.unit.code.source_of(class).is_some_and(|(op, _)| *op == Op::ClassOf);
        match (class, of) {
            (Val::Class(class), Val::Class(of)) => Val::flag(self.program.classes.is_subtype(class, of)),
            (_, Val::Class(of)) if is_of_object && &*self.program.classes[of].name == "java/lang/Object" => {
                ONE
            }
            _ => self.unit.code.emit_once(
                block,
                Op::IsSubtype,
                &[(class, Ty::Int), (of, Ty::Int)],
                Some(Ty::Int),
            ),
        }
    }

    pub(super) fn fact(&mut self, block: BlockId, fact: ClassFact, class: Val) -> Option<Val> {
        let Val::Class(class) = class else {
            let ty = if fact == ClassFact::Mirror { Ty::Reference } else { Ty::Int };
            let answer = self.unit.code.emit_once(block, Op::Fact(fact), &[(class, Ty::Int)], Some(ty));
            let is_missing =
                if ty == Ty::Reference { self.unit.code.equals(block, answer, ZERO, ty) } else { ZERO };
            return self.unit.code.bail_if(block, is_missing).map(|()| answer);
        };
        match fact {
            ClassFact::Size => Some(Val::Bits(self.program.classes[class].size.into())),
            ClassFact::Component => Some(self.program.classes[class].component.map_or(ZERO, Val::Class)),
            ClassFact::Mirror => {
                let mirror = self.program.heap.name(Origin::Mirror(class));
                self.program.fetch(mirror).ok().map(Val::Object)
            }
        }
    }
}
