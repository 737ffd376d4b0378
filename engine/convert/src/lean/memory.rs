//! Loads and stores: from a local's variables, from the snapshot, or else in the row's memory.

use udftwin_row::machine::{ELEMENTS_OFFSET, LENGTH_OFFSET};

use super::Evaluator;
use super::locals::STRING;
use super::values::{BYTES, FEW_ELEMENTS, Form, Local, Point, Seen, Val, ZERO};
use crate::heap::read;
use crate::ir::{Kind, Lean, ObjectId, Op, Slot, Ty};
use crate::java::classes::Field;
use crate::java::descriptor::class_name;

/// An array with more elements set is allocated.
pub const MAX_FIELDS: usize = 48;
const MAX_SEEN: usize = 64;

/// Whether the access is to one whole field, or to none.
fn fits(local: &Local, kind: Kind, offset: i32) -> bool {
    let mut near = local.fields.range((offset - 7).max(0)..offset + kind.bytes() as i32);
    near.all(|(start, (held, _))| (*start, *held) == (offset, kind) || start + held.bytes() as i32 <= offset)
}

impl Seen {
    fn survives(&self, store: &Self) -> bool {
        let are_apart =
            self.offset.as_int().zip(store.offset.as_int()).is_some_and(|(own, other)| own != other);
        match (self.slot, store.slot) {
            (Slot::Anywhere, _) | (_, Slot::Anywhere) => false,
            (own, other) => own != other || self.kind != store.kind || are_apart,
        }
    }
}

impl Evaluator<'_, '_> {
    fn field_at(&self, slot: Slot, offset: Val) -> Option<&Field> {
        let (Slot::Field(owner), Some(offset)) = (slot, offset.as_int()) else { return None };
        self.program.classes[owner]
            .fields
            .iter()
            .find(|field| !field.is_static && field.offset as i32 == offset)
    }

    fn is_array(&self, at: &Point, object: Val) -> bool {
        self.known_class(at, object).is_some_and(|class| self.program.classes[class].component.is_some())
    }

    /// None if it cannot be fetched.
    fn constant_in(&mut self, object: ObjectId, kind: Kind, offset: i32) -> Option<Val> {
        let bits = read(&self.program.heap[object].image, offset as usize, kind)?;
        match self.program.heap.target_of(if kind == Kind::Reference { bits as u32 } else { 0 }) {
            Some(target) => self.program.fetch(target).ok().map(Val::Object),
            None => Some(Val::Bits(bits)),
        }
    }

    fn in_variables(&self, local: &Local, kind: Kind, offset: i32) -> Option<Val> {
        let is_whole =
            local.fields.contains_key(&BYTES) && (local.address == ZERO || self.is_immutable(local));
        let held = local.fields.get(&offset).map(|(_, value)| *value);
        held.or(is_whole.then_some(ZERO)).filter(|_| fits(local, kind, offset))
    }

    /// For a short array of numbers that is in variables: whether the offset is each element's, its own, and its value.
    fn few_elements(
        &mut self,
        at: &Point,
        kind: Kind,
        slot: Slot,
        array: Val,
        offset: Val,
    ) -> Option<Vec<(Val, i32, Val)>> {
        let (Val::Local(id), Val::Var(_), Slot::Element) = (array, offset, slot) else { return None };
        let local = Some(&at.locals[&id]).filter(|local| local.address == ZERO && kind != Kind::Reference)?;
        let length = local.fields.get(&LENGTH_OFFSET)?.1.as_int().filter(|length| *length <= FEW_ELEMENTS)?;
        let element = |index| {
            let own = ELEMENTS_OFFSET + index * kind.bytes() as i32;
            let value = self.in_variables(local, kind, own)?;
            Some((self.unit.code.equals(at.block, offset, Val::int(own), Ty::Int), own, value))
        };
        (0..length).map(element).collect()
    }

    pub(super) fn load(
        &mut self,
        at: &mut Point,
        kind: Kind,
        slot: Slot,
        object: Val,
        offset: Val,
    ) -> Option<Val> {
        if let (Val::Local(id), Some(offset)) = (object, offset.as_int())
            && let Some(value) = self.in_variables(&at.locals[&id], kind, offset)
        {
            return Some(value);
        }
        if let Some(elements) = self.few_elements(at, kind, slot, object, offset) {
            let choose = |otherwise, (is_this, _, value)| {
                self.unit.code.select(at.block, is_this, [value, otherwise], kind.ty())
            };
            let first = elements.first()?.2;
            return Some(elements.into_iter().skip(1).fold(first, choose));
        }
        let is_length =
            offset == Val::int(LENGTH_OFFSET) && (slot == Slot::Element || self.is_array(at, object));
        let (object, offset) =
            if is_length { (self.address(at, object), offset) } else { self.in_source(at, object, offset) };
        if self.is_pointer(object) {
            let args = [(object, Ty::Long), (offset, Ty::Int)];
            return Some(self.unit.code.emit_once(
                at.block,
                Op::Lean(Lean::Peek(kind)),
                &args,
                Some(kind.ty()),
            ));
        }
        let slot = if is_length && kind == Kind::Int { Slot::Element } else { slot };
        let holds_statics = matches!(object, Val::Object(id) if self.program.heap[id].statics_of.is_some());
        let field = self.field_at(slot, offset).filter(|_| !holds_statics).cloned();
        let is_final =
            field.as_ref().is_some_and(|field| field.is_final) && !self.unsettled.contains(&(slot, offset));
        let is_fixed =
            is_length || is_final || matches!(object, Val::Object(id) if !self.program.heap[id].is_written);
        let (op, args) = (Op::Load(kind, slot), [(object, Ty::Reference), (offset, Ty::Int)]);
        let value = match (object, offset.as_int()) {
            (ZERO, _) => return None,
            (Val::Object(object), Some(offset)) if is_fixed => return self.constant_in(object, kind, offset),
            _ if is_fixed => self.unit.code.emit_once(at.block, op, &args, Some(kind.ty())),
            _ => {
                let is_same = |seen: &&Seen| {
                    (seen.kind, seen.slot, seen.object, seen.offset) == (kind, slot, object, offset)
                };
                if let Some(seen) = at.seen.iter().find(is_same) {
                    return Some(seen.value);
                }
                let value = self.unit.code.emit(at.block, op, &args, Some(kind.ty()));
                remember(at, Seen { kind, slot, object, offset, value });
                value
            }
        };
        field.into_iter().for_each(|field| self.note_type(at, slot, &field, value));
        Some(value)
    }

    /// The types of the JDK's fields are sure, whoever loads the class.
    fn note_type(&mut self, at: &Point, slot: Slot, field: &Field, value: Val) {
        let is_plain = field.descriptor.len() == 2 || field.descriptor.starts_with("Ljava/lang/");
        if is_plain
            && self.known_class(at, value).is_none()
            && let Ok(class) = self.program.classes.well_known(class_name(&field.descriptor))
            && self.is_exact(class)
        {
            let is_text = matches!(slot, Slot::Field(owner) if &*self.program.classes[owner].name == STRING);
            self.give_traits(at.block, value, [is_text.then_some(ZERO), Some(Val::Class(class)), None, None]);
        }
    }

    /// The object's address, once the row may write there. None if no row may.
    pub(super) fn claim(&mut self, at: &mut Point, object: Val) -> Option<Val> {
        let address = self.address(at, object);
        match address {
            Val::Object(id) if !self.program.heap[id].is_written => return None,
            _ if self.is_own(at.block, address) => {}
            Val::Var(_) | Val::Object(_) => {
                _ = self.unit.code.emit_once(
                    at.block,
                    Op::Lean(Lean::Claim),
                    &[(address, Ty::Reference)],
                    None,
                )
            }
            _ => return None,
        }
        Some(address)
    }

    /// After a write of any bytes of the object.
    pub(super) fn forget_contents(&self, at: &mut Point, object: Val) {
        let is_array = self.is_array(at, object);
        at.seen.retain(|seen| is_array && matches!(seen.slot, Slot::Field(_)));
    }

    pub(super) fn store(
        &mut self,
        at: &mut Point,
        kind: Kind,
        slot: Slot,
        [object, offset, value]: [Val; 3],
    ) -> Option<()> {
        let narrow = |this: &mut Self, at: &Point, value| match kind {
            Kind::Byte => this.unit.code.named(at.block, "i2b", &[value]),
            Kind::Short => this.unit.code.named(at.block, "i2s", &[value]),
            Kind::Char => this.unit.code.named(at.block, "i2c", &[value]),
            _ => value,
        };
        if let (Val::Local(id), Some(offset)) = (object, offset.as_int())
            && let local = &at.locals[&id]
            && local.address == ZERO
            && !matches!(local.form, Form::Slice { .. })
            && local.fields.len() < MAX_FIELDS
            && fits(local, kind, offset)
        {
            let value = narrow(self, at, value);
            at.local_mut(id).fields.insert(offset, (kind, value));
            return Some(());
        }
        if let Some(elements) = self.few_elements(at, kind, slot, object, offset) {
            let value = narrow(self, at, value);
            for (is_this, offset, old) in elements {
                let new = self.unit.code.select(at.block, is_this, [value, old], kind.ty());
                at.local_mut(object.local()?).fields.insert(offset, (kind, new));
            }
            return Some(());
        }
        let (value, address) = (self.address(at, value), self.claim(at, object)?);
        self.put(at.block, kind, address, offset, value);
        if let (Some(id), Some(offset)) = (object.local(), offset.as_int())
            && at.locals[&id].fields.contains_key(&offset)
        {
            at.local_mut(id).fields.insert(offset, (kind, value));
        }
        if self.field_at(slot, offset).is_some_and(|field| field.is_final) {
            self.unsettled.insert((slot, offset));
        }
        if slot == Slot::Anywhere {
            self.forget_contents(at, address);
        } else {
            let stored = Seen { kind, slot, object: address, offset, value: narrow(self, at, value) };
            at.seen.retain(|seen| seen.survives(&stored));
            remember(at, stored);
        }
        Some(())
    }
}

fn remember(at: &mut Point, seen: Seen) {
    if at.seen.len() == MAX_SEEN {
        at.seen.remove(0);
    }
    at.seen.push(seen);
}
