//! Bytecode for calls through a `Method` or a method handle of the snapshot. Each such object gets a class of its own,
//! which calls that one method.

use udftwin_jvm::snapshot::Reflected;

use super::bytecode::{ClassRef, Code, Handler, Insn, Invocation, Member};
use super::classes::{Class, Classes, Lack};
use super::descriptor::{self, OBJECT};
use super::synthetic::{DUPLICATE, locals};
use crate::ir::{ClassId, Kind, MethodId};

pub const METHOD_HANDLE: &str = "java/lang/invoke/MethodHandle";
const WITH_ARGUMENTS: [&str; 2] = ["invokeWithArguments", "([Ljava/lang/Object;)Ljava/lang/Object;"];

/// The first so many elements of the array in this local.
fn elements(array: u16, count: usize) -> impl Iterator<Item = (Vec<Insn>, &'static str)> {
    (0..count as i32)
        .map(move |at| (vec![Insn::Load(array), Insn::int(at), Insn::LoadElement(Kind::Reference)], OBJECT))
}

impl Classes<'_> {
    /// A subclass of the object's own class.
    pub fn reflecting(&mut self, parent: ClassId, reflected: &Reflected) -> Result<ClassId, Lack> {
        let owner = self.of_handle(reflected.owner)?;
        let member = Member::new(ClassRef::Known(owner), &reflected.name, &reflected.descriptor);
        let method = self
            .method(owner, &member.name, &member.descriptor)
            .ok_or("a reflected method with no bytecode")?;
        let target =
            (if self[method].is_static() { Invocation::Static } else { Invocation::Virtual }, member);
        let ([name, signature], code) = if reflected.is_handle {
            let mut insns = self.call_on(&target, elements(1, self[method].parameters().len()).collect())?;
            insns.extend(
                self.adapt(descriptor::split(&reflected.descriptor).1, OBJECT)?
                    .into_iter()
                    .chain([Insn::Return]),
            );
            (WITH_ARGUMENTS, Code { insns, ..Code::default() })
        } else {
            (["invoke", "(Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;"], self.invoke(&target)?)
        };
        let class = Class {
            name: self[parent].name.clone(),
            parent: Some(parent),
            context: reflected.owner,
            ..Class::default()
        };
        let class = self.add(class);
        self.add_code(class, &name.into(), &signature.into(), code);
        Ok(class)
    }

    /// The code of `Method.invoke`.
    fn invoke(&mut self, target: &(Invocation, Member)) -> Result<Code, Lack> {
        let errors = ClassRef::Known(self.well_known("udftwin/model/Errors")?);
        let (parameters, returns) = descriptor::split(&target.1.descriptor);
        let receiver = (target.0 != Invocation::Static).then(|| (vec![Insn::Load(1)], OBJECT));
        let values = receiver.into_iter().chain(elements(2, parameters.len())).collect();

        let illegal = Member::new(errors.clone(), "ILLEGAL_ARGUMENT", "Ljava/lang/RuntimeException;");
        let wrap = Member::new(
            errors,
            "thrownByTarget",
            "(Ljava/lang/Throwable;)Ljava/lang/reflect/InvocationTargetException;",
        );
        let (on_target_failure, on_bad_argument, on_bad_count, start) = (1, 3, 4, 6);
        let mut insns =
            vec![Insn::Goto(start), Insn::Invoke(Invocation::Static, wrap), Insn::Throw, Insn::Pop(1)];
        insns.extend([Insn::Field { member: illegal, is_static: true, is_write: false }, Insn::Throw]);
        // No arguments may be given as null.
        if !parameters.is_empty() {
            let differs = Insn::If { test: Insn::primitive("ine"), operands: 2, target: on_bad_count };
            insns.extend([Insn::Load(2), Insn::Length, Insn::int(parameters.len() as i32), differs]);
        }
        insns.extend(self.call_on(target, values)?);
        let called = insns.len() - 1;
        insns.extend(self.adapt(returns, OBJECT)?.into_iter().chain([Insn::Return]));
        let handlers = vec![
            Handler { covers: start..called, target: on_bad_argument, catches: None },
            Handler { covers: called..called + 1, target: on_target_failure, catches: None },
        ];
        Ok(Code { insns, lines: Vec::new(), handlers })
    }

    /// A static method for one call of a handle's `invoke`, which takes any types.
    pub fn call_of_handle(&mut self, host: ClassId, site: &str) -> Result<MethodId, Lack> {
        let (parameters, returns) = descriptor::split(site);
        let objects = ClassRef::named(&format!("[{OBJECT}"));
        let mut insns = vec![Insn::Load(0), Insn::int(parameters.len() as i32), Insn::NewArray(objects, 1)];
        for ((load, ty), at) in locals(&parameters, 1).into_iter().zip(parameters).zip(0..) {
            insns.extend([DUPLICATE, Insn::int(at), load].into_iter().chain(self.adapt(ty, OBJECT)?));
            insns.push(Insn::StoreElement(Kind::Reference));
        }
        let [name, signature] = WITH_ARGUMENTS;
        insns.push(Insn::Invoke(
            Invocation::Virtual,
            Member::new(ClassRef::named(METHOD_HANDLE), name, signature),
        ));
        insns.extend(self.adapt(OBJECT, returns)?.into_iter().chain([Insn::Return]));
        Ok(self.add_static(host, "invoke", &format!("(L{METHOD_HANDLE};{}", &site[1..]).into(), insns))
    }
}
