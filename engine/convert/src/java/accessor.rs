//! Bytecode for a shortcut's way to a field or a method that Java would not let it name.

use super::bytecode::{ClassRef, Insn, Invocation, Member};
use super::classes::{Classes, Lack, Method};
use super::descriptor;
use super::synthetic::locals;
use crate::ir::MethodId;

impl Classes<'_> {
    /// `target` is as `Member.java` describes it.
    pub fn accessor(&mut self, stub: &Method, target: &str) -> Result<MethodId, Lack> {
        let lack = || Lack::from(format!("{target}, which this version lacks"));
        let (path, signature) = target.split_at(target.find('(').unwrap_or(target.len()));
        let (class, name) = path.rsplit_once('.').ok_or_else(lack)?;
        let (class, (parameters, returns)) = (self.well_known(class)?, descriptor::split(&stub.descriptor));
        let member = |descriptor: &str| Member::new(ClassRef::Known(class), name, descriptor);
        let mut insns = locals(&parameters, 0);
        if signature.is_empty() {
            let field = self[class].fields.iter().find(|field| *field.name == *name).ok_or_else(lack)?;
            let (member, is_static) = (member(&field.descriptor), field.is_static);
            insns.push(Insn::Field { member, is_static, is_write: returns == "V" });
        } else {
            let method = self.method(class, &name.into(), &signature.into()).ok_or_else(lack)?;
            let invocation = match name {
                "<init>" => Invocation::Special,
                _ if self[method].is_static() => Invocation::Static,
                _ => Invocation::Virtual,
            };
            if name == "<init>" {
                insns.splice(..0, [Insn::New(ClassRef::Known(class)), super::synthetic::DUPLICATE]);
            }
            insns.push(Insn::Invoke(invocation, member(signature)));
        }
        insns.push(Insn::Return);
        Ok(self.add_static(stub.owner, &stub.name, &stub.descriptor, insns))
    }
}
