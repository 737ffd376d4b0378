//! The checks that a JVM makes, and the way from a throw to its handler.

use super::Lowering;
use crate::heap::Origin;
use crate::ir::{BlockId, Edge, End, Kind, Op, Ty, Var};
use crate::java::classes::Lack;

impl Lowering<'_, '_> {
    pub(super) fn has_handler(&self) -> bool {
        self.code.handlers.iter().any(|handler| handler.covers.contains(&self.at))
    }

    /// Ends the present block with a choice of two new ones, and returns both.
    pub(super) fn fork(&mut self, end: impl FnOnce([Edge; 2]) -> End) -> [BlockId; 2] {
        let blocks = [self.function.add_block(&[]), self.function.add_block(&[])];
        self.function[self.block].end = end(blocks.map(Edge::to));
        blocks
    }

    /// The end of a block that throws `exception` here.
    pub(super) fn throw(&mut self, exception: Var) -> Result<End, Lack> {
        let (code, at) = (self.code, self.at);
        for handler in code.handlers.iter().filter(|handler| handler.covers.contains(&at)) {
            let Some(catches) = &handler.catches else {
                return self.edge_with(handler.target, &[exception]).map(End::Jump);
            };
            let (is_caught, next) = (self.is_instance(exception, catches, 0)?, self.function.add_block(&[]));
            self.function[self.block].end =
                End::Branch(is_caught, [self.edge_with(handler.target, &[exception])?, Edge::to(next)]);
            self.block = next;
        }
        Ok(End::Throw(exception))
    }

    /// Throws in `block`, and then goes on in `after`.
    pub(super) fn throw_in(
        &mut self,
        [block, after]: [BlockId; 2],
        exception: impl FnOnce(&mut Self) -> Var,
    ) {
        self.block = block;
        let exception = exception(self);
        let end = self.throw(exception);
        self.finish(end);
        self.block = after;
    }

    /// `name` is that of a field of the model `Errors`.
    pub(super) fn throw_if(&mut self, condition: Var, name: &str) -> Result<(), Lack> {
        let errors = self.program.classes.well_known("udftwin/model/Errors")?;
        let field = self.program.classes[errors].fields.iter().find(|field| *field.name == *name);
        let offset = field.ok_or("a model is missing")?.offset;
        let statics = self.program.heap.name(Origin::Statics(errors));
        let statics = self.program.fetch(statics)?;
        let reference =
            crate::heap::read(&self.program.heap[statics].image, offset as usize, Kind::Reference);
        let object = reference
            .and_then(|reference| self.program.heap.target_of(reference as u32))
            .ok_or("a model is missing")?;
        let exception = |this: &mut Self| this.value(Op::Object(object), &[], Ty::Reference);
        if self.has_handler() {
            let blocks = self.fork(|edges| End::Branch(condition, edges));
            self.throw_in(blocks, exception);
        } else {
            let exception = exception(self);
            self.effect(Op::ThrowIf, &[condition, exception]);
        }
        Ok(())
    }

    pub(super) fn check_not_null(&mut self, object: Var) -> Result<(), Lack> {
        if !self.not_null.insert(object) {
            return Ok(());
        }
        let null = self.zero_like(object);
        let is_null = self.primitive("ieq", &[object, null]);
        self.throw_if(is_null, "NULL_POINTER")
    }

    pub(super) fn pop_not_null(&mut self) -> Result<Var, Lack> {
        let object = self.pop()?;
        self.check_not_null(object).map(|()| object)
    }

    pub(super) fn check_divisor(&mut self, divisor: Var) -> Result<(), Lack> {
        let zero = self.zero_like(divisor);
        let operands = match self.function.ty(divisor) {
            Ty::Long => [self.primitive("lcmp", &[divisor, zero]), self.int(0)],
            _ => [divisor, zero],
        };
        let is_zero = self.primitive("ieq", &operands);
        self.throw_if(is_zero, "DIVISION_BY_ZERO")
    }
}
