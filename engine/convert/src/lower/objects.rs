//! Fields, arrays, allocation and tests of class.

use udftwin_row::machine::{ELEMENTS_OFFSET, LENGTH_OFFSET};

use super::{DAMAGED, Lowering};
use crate::heap::Origin;
use crate::ir::{ClassId, Kind, Op, Slot, Ty, Var};
use crate::java::bytecode::{ClassRef, Member};
use crate::java::classes::Lack;
use crate::java::descriptor::{OBJECT, STRING};

/// Fields that hold what a snapshot must not pass on, and what that is.
const TAINTED_FIELDS: [(&str, &str, &str); 2] = [
    ("java/text/SimpleDateFormat", "defaultCenturyStart", "the clock, for the century of a two-digit year"),
    (
        "java/text/SimpleDateFormat",
        "defaultCenturyStartYear",
        "the clock, for the century of a two-digit year",
    ),
];

impl Lowering<'_, '_> {
    fn class_number(&mut self, class: ClassId) -> Var {
        self.value(Op::Class(class), &[], Ty::Int)
    }

    pub(super) fn is_instance(&mut self, object: Var, class: &ClassRef, if_null: i32) -> Result<Var, Lack> {
        let class = self.resolve(class)?;
        let operands = [object, self.class_number(class), self.int(if_null)];
        Ok(self.value(Op::IsInstance, &operands, Ty::Int))
    }

    pub(super) fn cast(&mut self, class: &ClassRef) -> Result<Var, Lack> {
        let object = self.pop()?;
        if !matches!(class, ClassRef::Named(name) if &**name == "java/lang/Object") {
            let operands = [self.is_instance(object, class, 1)?, self.int(0)];
            let fails = self.primitive("ieq", &operands);
            self.throw_if(fails, "CLASS_CAST")?;
        }
        Ok(object)
    }

    pub(super) fn length(&mut self, array: Var) -> Var {
        let offset = self.int(LENGTH_OFFSET);
        self.value(Op::Load(Kind::Int, Slot::Element), &[array, offset], Ty::Int)
    }

    fn element_offset(&mut self, array: Var, index: Var, kind: Kind) -> Result<Var, Lack> {
        self.check_not_null(array)?;
        let length = self.length(array);
        let is_outside = self.primitive("outside", &[index, length]);
        self.throw_if(is_outside, "ARRAY_INDEX")?;
        let (bytes, start) = (self.int(kind.bytes() as i32), self.int(ELEMENTS_OFFSET));
        let scaled = if kind == Kind::Byte { index } else { self.primitive("imul", &[index, bytes]) };
        Ok(self.primitive("iadd", &[scaled, start]))
    }

    pub(super) fn load_element(&mut self, kind: Kind) -> Result<Var, Lack> {
        let (index, array) = (self.pop()?, self.pop()?);
        let offset = self.element_offset(array, index, kind)?;
        Ok(self.value(Op::Load(kind, Slot::Element), &[array, offset], kind.ty()))
    }

    pub(super) fn store_element(&mut self, kind: Kind) -> Result<(), Lack> {
        let (value, index, array) = (self.pop()?, self.pop()?, self.pop()?);
        let offset = self.element_offset(array, index, kind)?;
        if kind == Kind::Reference {
            let check = self.program.helper("Memory", "checkElement", &format!("({OBJECT}{OBJECT})V"))?;
            self.call_direct(check, &[array, value])?;
        }
        self.effect(Op::Store(kind, Slot::Element), &[array, offset, value]);
        Ok(())
    }

    pub(super) fn access_field(
        &mut self,
        member: &Member,
        is_static: bool,
        is_write: bool,
    ) -> Result<Option<Var>, Lack> {
        let class = self.resolve(&member.class)?;
        let lack =
            || format!("the field {} of {}", member.name, self.program.classes[class].name.replace('/', "."));
        let (owner, field) =
            self.program.classes.field(class, &member.name, &member.descriptor).ok_or_else(lack)?;
        let (kind, owner_name) = (Kind::of(&field.descriptor), self.program.classes[owner].name.clone());
        let value = is_write.then(|| self.pop()).transpose()?;
        let object = if is_static { self.object(Origin::Statics(owner)) } else { self.pop_not_null()? };
        let (offset, slot) = (self.int(field.offset as i32), Slot::Field(owner));
        if let Some(value) = value {
            self.effect(Op::Store(kind, slot), &[object, offset, value]);
            return Ok(None);
        }
        if let Some((.., what)) =
            TAINTED_FIELDS.iter().find(|(class, name, _)| (*class, *name) == (&*owner_name, &*field.name))
        {
            return Err((*what).into());
        }
        let loaded = self.value(Op::Load(kind, slot), &[object, offset], kind.ty());
        if (&*owner_name, &*field.name) == ("java/lang/Throwable", "detailMessage") {
            let known = self.program.helper("Errors", "known", &format!("({STRING}){STRING}"))?;
            return self.call_direct(known, &[loaded]);
        }
        Ok(Some(loaded))
    }

    pub(super) fn new_object(&mut self, class: &ClassRef) -> Result<Var, Lack> {
        let class = self.resolve(class)?;
        let bytes = Op::Const(self.program.classes[class].size.into());
        let operands = [self.class_number(class), self.value(bytes, &[], Ty::Long)];
        let object = self.value(Op::Allocate, &operands, Ty::Reference);
        self.not_null.insert(object);
        Ok(object)
    }

    fn new_flat_array(&mut self, class: ClassId, length: Var) -> Result<Var, Lack> {
        let helper = self.program.helper("Memory", "newArray", &format!("(III){OBJECT}"))?;
        let operands = [self.class_number(class), length, self.int(self.program.classes[class].size as i32)];
        let array = self.call_direct(helper, &operands)?.ok_or(DAMAGED)?;
        self.not_null.insert(array);
        Ok(array)
    }

    pub(super) fn new_array(&mut self, class: &ClassRef, levels: usize) -> Result<Var, Lack> {
        let (class, lengths) = (self.resolve(class)?, self.pop_all(levels)?);
        if let [length] = lengths[..] {
            return self.new_flat_array(class, length);
        }
        let (ints, count) = (self.program.classes.well_known("[I")?, self.int(levels as i32));
        let list = self.new_flat_array(ints, count)?;
        for (length, at) in lengths.into_iter().zip(0..) {
            let offset = self.int(ELEMENTS_OFFSET + 4 * at);
            self.effect(Op::Store(Kind::Int, Slot::Element), &[list, offset, length]);
        }
        let helper = self.program.helper("Memory", "newArrays", &format!("(I[II){OBJECT}"))?;
        let operands = [self.class_number(class), list, self.int(0)];
        Ok(self.call_direct(helper, &operands)?.ok_or(DAMAGED)?)
    }
}
