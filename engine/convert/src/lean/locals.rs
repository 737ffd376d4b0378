//! The row's own objects, which are allocated only when something needs an address.

use std::collections::BTreeMap;
use std::rc::Rc;

use udftwin_row::machine::LENGTH_OFFSET;

use super::Evaluator;
use super::builder::Question;
use super::values::{BYTES, FIXED_SLICE, Form, Local, LocalId, Point, SOURCE, START, Val, ZERO};
use crate::ir::{BlockId, ClassId, Kind, Lean, Op, Slot, Ty};
use crate::java::classes::Field;

pub const STRING: &str = "java/lang/String";

impl Evaluator<'_, '_> {
    pub(super) fn new_id(&mut self) -> LocalId {
        self.locals += 1;
        LocalId(self.locals)
    }

    pub(super) fn new_local(
        &mut self,
        at: &mut Point,
        class: ClassId,
        form: Form,
        fields: &[(i32, (Kind, Val))],
    ) -> Val {
        let (id, is_array) = (self.new_id(), self.program.classes[class].component.is_some());
        at.locals.insert(
            id,
            Rc::new(Local { class, is_array, form, address: ZERO, fields: fields.iter().copied().collect() }),
        );
        Val::Local(id)
    }

    pub(super) fn allocate(&mut self, at: &mut Point, form: Form, class: Val, bytes: Val) -> Val {
        match class {
            Val::Class(class) => self.new_local(at, class, form, &[(BYTES, (Kind::Long, bytes))]),
            _ => self.emit_allocation(at.block, form, class, bytes),
        }
    }

    pub(super) fn emit_allocation(&mut self, block: BlockId, form: Form, class: Val, bytes: Val) -> Val {
        let op = if form == Form::Zeroed { Op::Allocate } else { Op::Lean(Lean::Reserve) };
        let object =
            self.unit.code.emit(block, op, &[(class, Ty::Int), (bytes, Ty::Long)], Some(Ty::Reference));
        self.give_traits(
            block,
            object,
            [Some(ZERO), Some(class).filter(|class| class.is_constant()), Some(ZERO), None],
        );
        object
    }

    pub(super) fn instance_fields(&self, class: ClassId) -> impl Iterator<Item = (ClassId, &Field)> {
        let classes = &self.program.classes;
        let fields =
            classes.lineage(class).flat_map(|owner| classes[owner].fields.iter().map(move |it| (owner, it)));
        fields.filter(|(_, field)| !field.is_static)
    }

    /// Whether it can never change, and so may be read from its variables on a row that has allocated it. Lean code
    /// keeps no string's hash.
    pub(super) fn is_immutable(&self, local: &Local) -> bool {
        let class = &self.program.classes[local.class];
        let is_settled = |(_, field): (_, &Field)| match field.is_final {
            true => local.fields.contains_key(&(field.offset as i32)),
            false => &*class.name == STRING,
        };
        local.form == FIXED_SLICE || !local.is_array && self.instance_fields(local.class).all(is_settled)
    }

    /// The value as a constant or a variable.
    pub(super) fn address(&mut self, at: &mut Point, value: Val) -> Val {
        match self.unit.code.resolve(at.block, value) {
            Val::Local(id) => self.place(at, id),
            Val::Either { flag, local, otherwise } => {
                let (traits, own) = (self.traits_of(at, value), self.place(at, local));
                let choices = [own, otherwise.map_or(ZERO, Val::Object)];
                let address = self.unit.code.select(at.block, Val::Var(flag), choices, Ty::Reference);
                self.give_traits(at.block, address, traits);
                address
            }
            other => other,
        }
    }

    /// Allocates the local on each row that has not yet.
    fn place(&mut self, at: &mut Point, id: LocalId) -> Val {
        let local = at.locals[&id].clone();
        if !self.is_never_null(at, local.address) && self.is_immutable(&local) {
            local.fields.values().for_each(|(_, field)| _ = self.address(at, *field));
        }
        // A field may have led back here.
        let known = self.unit.code.resolve(at.block, at.locals[&id].address);
        if self.is_never_null(at, known) {
            return known;
        }
        let Val::Var(is_absent) = self.unit.code.equals(at.block, known, ZERO, Ty::Reference) else {
            return self.write_out(at, id);
        };
        let (top, [absent, present]) = (at.block, self.unit.code.branch(at.block, is_absent));
        at.block = absent;
        let (made, join) = (self.write_out(at, id), self.unit.code.block_under(top));
        let address = self.unit.code.function.add_var(Ty::Reference);
        self.unit.code.function[join].params.push(address);
        self.unit.code.jump(at.block, join, &[made]);
        self.unit.code.jump(present, join, &[known]);
        let is_shared = self.traits_of(at, at.locals[&id].address)[2].filter(|_| self.is_own(top, known));
        self.unit.code.give_traits(
            join,
            address,
            [Some(ZERO), Some(Val::Class(local.class)), is_shared, None],
        );
        (at.block, at.local_mut(id).address) = (join, Val::Var(address));
        Val::Var(address)
    }

    fn write_out(&mut self, at: &mut Point, id: LocalId) -> Val {
        let local = at.locals[&id].clone();
        let field = |offset| local.fields[&offset].1;
        let address = match local.form {
            Form::Slice { .. } => self.copy_of(at.block, field(SOURCE), field(START), field(LENGTH_OFFSET)),
            form => self.emit_allocation(at.block, form, Val::Class(local.class), field(BYTES)),
        };
        let slot_of = |this: &Self, offset: i32| match local.is_array {
            true => (offset == LENGTH_OFFSET).then_some(Slot::Element),
            false => this.instance_fields(local.class).find_map(|(owner, field)| {
                (field.is_final && field.offset as i32 == offset).then_some(Slot::Field(owner))
            }),
        };
        let kept: BTreeMap<_, _> = match self.is_immutable(&local) {
            true => local.fields.clone(),
            false => local
                .fields
                .clone()
                .into_iter()
                .filter(|(offset, _)| slot_of(self, *offset).is_some())
                .collect(),
        };
        at.locals.insert(id, Rc::new(Local { address, fields: kept, ..*local }));
        for (offset, (kind, value)) in local.fields.range(0..).filter(|_| local.fields.contains_key(&BYTES)) {
            let value = self.address(at, *value);
            if value != ZERO || local.form != Form::Zeroed {
                self.put(at.block, *kind, address, Val::int(*offset), value);
            }
            if let Some(slot) = slot_of(self, *offset) {
                let question = Question::Result(Op::Load(*kind, slot), vec![address, Val::int(*offset)]);
                self.unit.code.learn(at.block, question, value);
            }
        }
        address
    }

    pub(super) fn put(&mut self, block: BlockId, kind: Kind, object: Val, offset: Val, value: Val) {
        let args = [(object, Ty::Reference), (offset, Ty::Int), (value, kind.ty())];
        self.unit.code.emit(block, Op::Lean(Lean::Put(kind)), &args, None);
    }

    /// `existing` unless that is null. The two are equal in all but identity.
    pub(super) fn prefer(&mut self, at: &mut Point, existing: Val, new: Val) -> Val {
        let existing = self.address(at, existing);
        if let Val::Local(id) = new
            && at.locals[&id].address == ZERO
            && self.is_immutable(&at.locals[&id])
        {
            at.local_mut(id).address = existing;
            return new;
        }
        let (is_absent, new) = (self.same(at, existing, ZERO), self.address(at, new));
        self.unit.code.select(at.block, is_absent, [new, existing], Ty::Reference)
    }
}
