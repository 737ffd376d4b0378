//! From the words of a row's arguments to cells, and from the result's cell to its word. The runtime's `to_words` and
//! `write_word` say what those are.

use udftwin_row::machine::{ELEMENTS_OFFSET, LENGTH_OFFSET, WORD_DIGITS};
use udftwin_values::{Signature, Type};

use super::values::{Form, ONE, Point, Val, ZERO};
use super::{Evaluator, Unit};
use crate::cells::is_flat;
use crate::ir::{End, Kind, Lean, Op, Slot, Ty, Var};

#[derive(PartialEq)]
enum Passing {
    Bits,
    Bytes,
    Cell,
}

fn passing(ty: &Type) -> Passing {
    match ty {
        Type::String | Type::Binary => Passing::Bytes,
        Type::Decimal { precision, .. } if u32::from(*precision) > WORD_DIGITS => Passing::Cell,
        _ if ty.is_fixed_width() => Passing::Bits,
        _ => Passing::Cell,
    }
}

pub(super) fn unit(signature: &Signature) -> Unit {
    let words = |ty| [if passing(ty) == Passing::Cell { Ty::Reference } else { Ty::Int }, Ty::Long];
    Unit::new("a row".into(), &signature.args.types().flat_map(words).collect::<Vec<_>>(), Some(Ty::Long))
}

impl Evaluator<'_, '_> {
    /// `class` is a place in `Program::cell_classes`.
    fn array_of(&mut self, at: &mut Point, class: usize, kind: Kind, elements: &[Val]) -> Option<Val> {
        let offset = |index: usize| ELEMENTS_OFFSET + (index * kind.bytes() as usize) as i32;
        let class = Val::Class(self.program.cell_classes[class]);
        let array = self.allocate(at, Form::Zeroed, class, Val::int(offset(elements.len())));
        self.store(
            at,
            Kind::Int,
            Slot::Anywhere,
            [array, Val::int(LENGTH_OFFSET), Val::int(elements.len() as i32)],
        )?;
        for (index, element) in elements.iter().enumerate() {
            self.store(at, kind, Slot::Element, [array, Val::int(offset(index)), *element])?;
        }
        Some(array)
    }

    fn cell_of(&mut self, at: &mut Point, ty: &Type, words: [Var; 2]) -> Option<Val> {
        let ([first, second], code) = (words.map(Val::Var), &mut self.unit.code);
        let (local, is_present) = match passing(ty) {
            Passing::Bits => {
                code.give_traits(at.block, words[0], [None, None, None, Some(ONE)]);
                (self.array_of(at, 1, Kind::Long, &[second])?, first)
            }
            Passing::Bytes => {
                let is_null = code.equals(at.block, first, ZERO, Ty::Int);
                let (is_present, length) =
                    (code.not(at.block, is_null), code.named(at.block, "iushr", &[first, ONE]));
                (self.borrowed(at, second, length), is_present)
            }
            Passing::Cell => {
                let class = self.program.cell_classes[1 + usize::from(!ty.is_fixed_width() && !is_flat(ty))];
                code.give_traits(at.block, words[0], [None, Some(Val::Class(class)), Some(ZERO), None]);
                return Some(first);
            }
        };
        let Val::Var(flag) = is_present else { return None };
        Some(Val::Either { flag, local: local.local()?, otherwise: None })
    }

    fn word_of(&mut self, at: &mut Point, ty: &Type, cell: Val) -> Option<Val> {
        match passing(ty) {
            Passing::Bits => self.load(at, Kind::Long, Slot::Element, cell, Val::int(ELEMENTS_OFFSET)),
            Passing::Bytes => {
                let length = self.load(at, Kind::Int, Slot::Element, cell, Val::int(LENGTH_OFFSET))?;
                let (source, offset) = self.in_source(at, cell, Val::int(ELEMENTS_OFFSET));
                let words =
                    [self.pointer(at.block, source), self.unit.code.named(at.block, "i2l", &[offset])];
                self.unit.code.emit(at.block, Op::Lean(Lean::SetLength), &[(length, Ty::Int)], None);
                Some(self.unit.code.named(at.block, "ladd", &words))
            }
            Passing::Cell => {
                let cell = [(self.address(at, cell), Ty::Reference)];
                let address = self.unit.code.emit(at.block, Op::Address, &cell, Some(Ty::Int));
                Some(self.unit.code.named(at.block, "i2l", &[address]))
            }
        }
    }

    pub(super) fn enter_row(&mut self, signature: &Signature) -> Option<()> {
        let (mut at, (row, function), mut cells) = (self.unit.start(), self.program.entry, Vec::new());
        for (ty, first) in signature.args.types().zip((0..).step_by(2)) {
            cells.push(self.cell_of(&mut at, ty, [Var(first), Var(first + 1)])?);
        }
        let args = [Val::Object(function), self.array_of(&mut at, 2, Kind::Reference, &cells)?];
        let (mut at, result) = self.call_direct(at, row, &args, true)?;
        let [null, present] = match self.same(&mut at, result[0], ZERO) {
            Val::Var(is_null) => self.branch(at.block, is_null).map(Some),
            is_null => [is_null != ZERO, is_null == ZERO].map(|is_taken| is_taken.then_some(at.block)),
        };
        null.into_iter().for_each(|block| self.unit.code.function[block].end = End::Null);
        at.block = present?;
        let cell = self.unit.code.resolve(at.block, result[0]);
        let word = self.word_of(&mut at, &signature.returns, cell)?;
        self.unit.code.function[at.block].end = End::Return(Some(self.unit.code.var(word, Ty::Long)));
        Some(())
    }
}
