//! A `byte[]` that is part of another, or of an argument, is read where it is. It is copied once it needs an address.

use udftwin_row::machine::{ELEMENTS_OFFSET, LENGTH_OFFSET};

use super::Evaluator;
use super::builder::Question;
use super::values::{FIXED_SLICE, Form, Point, SOURCE, START, Val, ZERO};
use crate::ir::{BlockId, Kind, Lean, Op, Slot, Ty};

impl Evaluator<'_, '_> {
    /// A `byte[]` of an argument, which is read where it is.
    pub(super) fn borrowed(&mut self, at: &mut Point, pointer: Val, length: Val) -> Val {
        let fields = [
            (SOURCE, (Kind::Long, pointer)),
            (START, (Kind::Int, Val::int(-ELEMENTS_OFFSET))),
            (LENGTH_OFFSET, (Kind::Int, length)),
        ];
        self.new_local(at, self.program.cell_classes[0], Form::Slice { is_fixed: false }, &fields)
    }

    /// `args` are the array, the start and the length.
    pub(super) fn slice(
        &mut self,
        at: &mut Point,
        args: &[Val],
        is_source_fixed: bool,
        is_fixed: bool,
    ) -> Option<Val> {
        let length = self.load(at, Kind::Int, Slot::Element, args[0], Val::int(LENGTH_OFFSET))?;
        let is_slice = self.as_slice(at, args[0]).is_some();
        let (source, start) = self.in_source(at, args[0], args[1]);
        if !is_slice && !is_source_fixed {
            return Some(self.copy_of(at.block, source, start, args[2]));
        }
        let fields = [
            (SOURCE, (Kind::Long, self.pointer(at.block, source))),
            (START, (Kind::Int, start)),
            (LENGTH_OFFSET, (Kind::Int, args[2])),
        ];
        let slice = self.new_local(at, self.program.cell_classes[0], Form::Slice { is_fixed }, &fields);
        if is_fixed && args[1] == ZERO && args[2] == length {
            let whole = args[0].local().filter(|_| is_slice).map(|id| &at.locals[&id]);
            let address =
                whole.map_or(source, |whole| if whole.form == FIXED_SLICE { whole.address } else { ZERO });
            at.local_mut(slice.local()?).address = address;
        }
        Some(slice)
    }

    fn as_slice(&self, at: &Point, array: Val) -> Option<(Val, Val)> {
        let Val::Local(id) = array else { return None };
        let field = |offset| at.locals[&id].fields.get(&offset).map(|(_, value)| *value);
        field(SOURCE).zip(field(START))
    }

    /// Where this offset of the object can be read: at an address, or at a pointer.
    pub(super) fn in_source(&mut self, at: &mut Point, object: Val, offset: Val) -> (Val, Val) {
        match self.as_slice(at, object) {
            Some((source, start)) => {
                let array =
                    self.unit.code.source_of(source).filter(|(op, _)| **op == Op::Lean(Lean::Pointer));
                let source = self.unit.code.resolve(at.block, array.map_or(source, |(_, args)| args[0]));
                (source, self.unit.code.named(at.block, "iadd", &[offset, start]))
            }
            None => (self.address(at, object), offset),
        }
    }

    pub(super) fn is_pointer(&self, source: Val) -> bool {
        matches!(source, Val::Var(var) if self.unit.code.function.ty(var) == Ty::Long)
    }

    /// Takes an address, or a pointer already.
    pub(super) fn pointer(&mut self, block: BlockId, source: Val) -> Val {
        if self.is_pointer(source) {
            return source;
        }
        self.unit.code.emit_once(block, Op::Lean(Lean::Pointer), &[(source, Ty::Reference)], Some(Ty::Long))
    }

    pub(super) fn copy_of(&mut self, block: BlockId, source: Val, start: Val, length: Val) -> Val {
        let (code, elements) = (&mut self.unit.code, Val::int(ELEMENTS_OFFSET));
        let (bytes, from) =
            (code.named(block, "iadd", &[length, elements]), code.named(block, "iadd", &[start, elements]));
        let (bytes, class) = (code.named(block, "i2l", &[bytes]), Val::Class(self.program.cell_classes[0]));
        let array = self.emit_allocation(block, Form::Reserved, class, bytes);
        self.put(block, Kind::Int, array, Val::int(LENGTH_OFFSET), length);
        self.know_length(block, array, length);
        self.emit_writing(block, Lean::Pour, &[source, from, array, elements, length, ZERO, ZERO, ZERO]);
        array
    }

    fn know_length(&mut self, block: BlockId, array: Val, length: Val) {
        let load = Op::Load(Kind::Int, Slot::Element);
        self.unit.code.learn(block, Question::Result(load, vec![array, Val::int(LENGTH_OFFSET)]), length);
    }
}
