//! The row's own objects: when each must be allocated, and what can be told of an object without that.

use std::collections::BTreeMap;
use std::rc::Rc;

use udftwin_row::machine::{ELEMENTS_OFFSET, LENGTH_OFFSET};

use super::Evaluator;
use super::arithmetic::Traits;
use super::builder::Question;
use super::values::{BYTES, Form, Local, LocalId, ONE, Point, SOURCE, START, Val, ZERO};
use crate::ir::{BlockId, ClassFact, ClassId, Kind, Lean, Op, Slot, Ty};
use crate::java::classes::Field;

const STRING: &str = "java/lang/String";
pub const FIXED_SLICE: Form = Form::Slice { is_fixed: true };

impl Evaluator<'_, '_> {
    pub(super) fn new_id(&mut self) -> LocalId {
        self.locals += 1;
        LocalId(self.locals)
    }

    fn new_local(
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

    fn emit_allocation(&mut self, block: BlockId, form: Form, class: Val, bytes: Val) -> Val {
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

    /// Whether it is known not to be the snapshot's.
    pub(super) fn is_own(&self, block: BlockId, address: Val) -> bool {
        self.unit.code.answer(block, &Question::Result(Op::IsShared, vec![address])) == Some(ZERO)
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

    fn copy_of(&mut self, block: BlockId, source: Val, start: Val, length: Val) -> Val {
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

    pub(super) fn know_length(&mut self, block: BlockId, array: Val, length: Val) {
        let load = Op::Load(Kind::Int, Slot::Element);
        self.unit.code.learn(block, Question::Result(load, vec![array, Val::int(LENGTH_OFFSET)]), length);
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

    /// A `byte[]` of an argument, which is read where it is.
    pub(super) fn borrowed(&mut self, at: &mut Point, pointer: Val, length: Val) -> Val {
        let fields = [
            (SOURCE, (Kind::Long, pointer)),
            (START, (Kind::Int, Val::int(-ELEMENTS_OFFSET))),
            (LENGTH_OFFSET, (Kind::Int, length)),
        ];
        self.new_local(at, self.program.cell_classes[0], Form::Slice { is_fixed: false }, &fields)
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
                let mirror = self.program.heap.name(crate::heap::Origin::Mirror(class));
                self.program.fetch(mirror).ok().map(Val::Object)
            }
        }
    }
}
