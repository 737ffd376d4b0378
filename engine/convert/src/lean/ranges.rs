//! Copies, and the operations of shortcuts on ranges of bytes.

use udftwin_row::machine::{ELEMENTS_OFFSET, LENGTH_OFFSET};

use super::Evaluator;
use super::memory::MAX_FIELDS;
use super::values::{BYTES, Point, Val, ZERO};
use crate::heap::word_of;
use crate::ir::{BlockId, Kind, Lean, Op, Slot, Ty};

impl Evaluator<'_, '_> {
    /// What a copy into a local's variables would write, each as its kind, slot and offset from the start.
    fn parts(&self, at: &Point, to: Val, start: i32, count: i32) -> Option<Vec<(Kind, Slot, i32)>> {
        let Val::Local(id) = to else { return None };
        let local = Some(&at.locals[&id])
            .filter(|local| local.address == ZERO && local.fields.contains_key(&BYTES))?;
        let class = &self.program.classes[local.class];
        let mut parts: Vec<_> = match class.component {
            Some(_) => {
                let (kind, first) = (Kind::of(&class.name[1..]), start.max(ELEMENTS_OFFSET));
                let offsets = (first..start + count).step_by(kind.bytes() as usize).take(MAX_FIELDS);
                let is_aligned = first % class.size as i32 == 0 && (start + count) % class.size as i32 == 0;
                let length = is_aligned.then_some((Kind::Int, Slot::Element, LENGTH_OFFSET))?;
                [length].into_iter().chain(offsets.map(|offset| (kind, Slot::Element, offset))).collect()
            }
            None if (start, count) == (LENGTH_OFFSET, class.size as i32 - LENGTH_OFFSET) => self
                .instance_fields(local.class)
                .map(|(owner, field)| (Kind::of(&field.descriptor), Slot::Field(owner), field.offset as i32))
                .collect(),
            None => return None,
        };
        parts.retain(|(.., offset)| *offset >= start);
        parts.iter_mut().for_each(|(.., offset)| *offset -= start);
        (parts.len() + local.fields.len() < MAX_FIELDS).then_some(parts)
    }

    pub(super) fn copy(
        &mut self,
        at: &mut Point,
        [from, from_offset, to, to_offset, count]: [Val; 5],
    ) -> Option<()> {
        if count == ZERO {
            return Some(());
        }
        let parts = to_offset
            .as_int()
            .zip(count.as_int())
            .and_then(|(start, count)| self.parts(at, to, start, count));
        let is_alike = |class| match self.known_class(at, from) {
            Some(own) => {
                own == class || [own, class].iter().all(|class| self.program.classes[*class].name.len() > 2)
            }
            None => false,
        };
        if let Some(parts) = parts.filter(|_| self.known_class(at, to).is_some_and(is_alike)) {
            let mut stores = Vec::new();
            for (kind, slot, past) in parts {
                let [source, target] = [from_offset, to_offset]
                    .map(|start| self.unit.code.named(at.block, "iadd", &[start, Val::int(past)]));
                stores.push((kind, slot, [to, target, self.load(at, kind, slot, from, source)?]));
            }
            return stores.into_iter().try_for_each(|(kind, slot, args)| self.store(at, kind, slot, args));
        }
        // A slice has no header where its bytes are.
        let has_header = from_offset == Val::int(LENGTH_OFFSET);
        let (from, from_offset) = if has_header {
            (self.address(at, from), from_offset)
        } else {
            self.in_source(at, from, from_offset)
        };
        // An empty array of the snapshot may be the target of no bytes.
        let to = self.address(at, to);
        let args = [
            (self.pointer(at.block, from), Ty::Long),
            (from_offset, Ty::Int),
            (to, Ty::Reference),
            (to_offset, Ty::Int),
            (count, Ty::Int),
        ];
        if !self.is_own(at.block, to) {
            let is_empty = self.unit.code.equals(at.block, count, ZERO, Ty::Int);
            let written = self.unit.code.select(at.block, is_empty, [Val::int(i32::MAX), to], Ty::Reference);
            self.unit.code.emit_once(at.block, Op::Lean(Lean::Claim), &[(written, Ty::Reference)], None);
        }
        self.unit.code.emit(at.block, Op::Copy, &args, None);
        self.forget_contents(at, to);
        Some(())
    }

    /// Takes an operation that reads a range of one array, and writes to another from an offset on.
    pub(super) fn emit_writing(&mut self, block: BlockId, op: Lean, args: &[Val]) -> Val {
        let mut typed: Vec<_> = args.iter().map(|arg| (*arg, Ty::Int)).collect();
        (typed[0], typed[2].1) = ((self.pointer(block, args[0]), Ty::Long), Ty::Reference);
        self.unit.code.emit(block, Op::Lean(op), &typed, (op != Lean::Pour).then_some(Ty::Int))
    }

    /// Takes the same.
    pub(super) fn write_range(&mut self, at: &mut Point, op: Lean, args: &[Val]) -> Option<Val> {
        if op == Lean::Pour && args[4] == ZERO {
            return Some(ZERO);
        }
        let mut args = args.to_vec();
        (args[0], args[1]) = self.in_source(at, args[0], args[1]);
        args[2] = self.claim(at, args[2])?;
        at.seen.retain(|seen| matches!(seen.slot, Slot::Field(_)) || seen.kind == Kind::Reference);
        Some(self.emit_writing(at.block, op, &args))
    }

    fn constant_bytes(&self, object: Val, offset: Val, count: Val) -> Option<&[u8]> {
        let Val::Object(id) = object else { return None };
        let object = Some(&self.program.heap[id]).filter(|object| !object.is_written)?;
        object.image.get(offset.as_int()? as usize..)?.get(..count.as_int()? as usize)
    }

    /// Takes a `Scan`, `Word` or `AreEqual`.
    pub(super) fn read_range(&mut self, at: &mut Point, op: Lean, args: &[Val]) -> Val {
        let (mut args, arrays) = (args.to_vec(), if op == Lean::AreEqual { &[0, 2][..] } else { &[0] });
        for first in arrays.iter().copied() {
            (args[first], args[first + 1]) = self.in_source(at, args[first], args[first + 1]);
        }
        let bytes = |first: usize| self.constant_bytes(args[first], args[first + 1], args[2 * arrays.len()]);
        let folded = || match op {
            Lean::Scan(scan) => Some(Val::int(scan.of(bytes(0)?, args[3].as_int()?, args[4].as_int()?))),
            Lean::Word => Some(Val::Bits(word_of(bytes(0)?))),
            _ => Some(Val::flag(bytes(0)? == bytes(2)?)),
        };
        folded().unwrap_or_else(|| {
            let mut typed: Vec<_> = args.iter().map(|arg| (*arg, Ty::Int)).collect();
            arrays.iter().for_each(|first| typed[*first] = (self.pointer(at.block, args[*first]), Ty::Long));
            self.unit.code.emit(
                at.block,
                Op::Lean(op),
                &typed,
                Some(if op == Lean::Word { Ty::Long } else { Ty::Int }),
            )
        })
    }
}
