//! Which method a call means, by the JVM's rules.

use std::rc::Rc;

use cafebabe::MethodAccessFlags as Flags;

use super::bytecode::Member;
use super::classes::{Classes, Lack, Method};
use super::descriptor;
use crate::ir::{ClassId, MethodId};

const VAR_HANDLE: &str = "java/lang/invoke/VarHandle";
/// No method of a class file has both.
const ACCESS_MODE: Flags = Flags::NATIVE.union(Flags::ABSTRACT);

type Key = (Rc<str>, Rc<str>);

impl Classes<'_> {
    fn declared(&self, class: ClassId, key: &Key) -> Option<MethodId> {
        self[class].methods.get(key).copied()
    }

    /// That of the most specific interface, with one that has a body before one that has none.
    fn inherited_default(&self, class: ClassId, key: &Key) -> Option<MethodId> {
        let interfaces = self[class].supertypes.iter().filter(|above| self[**above].is_interface);
        let found: Vec<_> = interfaces
            .filter_map(|interface| self.declared(*interface, key))
            .filter(|method| !self[*method].flags.intersects(Flags::STATIC | Flags::PRIVATE))
            .collect();
        let is_hidden = |method: &MethodId| {
            found
                .iter()
                .any(|other| other != method && self.is_subtype(self[*other].owner, self[*method].owner))
        };
        found
            .iter()
            .copied()
            .filter(|method| !is_hidden(method))
            .min_by_key(|method| self[*method].code.is_none())
    }

    /// The method that a call to `class` names.
    pub fn method(&self, class: ClassId, name: &Rc<str>, descriptor: &Rc<str>) -> Option<MethodId> {
        let key = &(name.clone(), descriptor.clone());
        self.lineage(class)
            .find_map(|class| self.declared(class, key))
            .or_else(|| self.inherited_default(class, key))
    }

    fn package(&self, method: MethodId) -> &str {
        self[self[method].owner].name.rsplit_once('/').map_or("", |(package, _)| package)
    }

    /// A call such as `VarHandle.get`, which takes any types. Each class of handle has a static method for it.
    pub fn access_mode(&mut self, member: &Member) -> Result<MethodId, Lack> {
        let (parameters, returns) = descriptor::split(&member.descriptor);
        let erased =
            |ty: &str| if descriptor::is_primitive(ty) { ty.to_owned() } else { descriptor::OBJECT.into() };
        let descriptor =
            format!("({}){}", parameters.into_iter().map(erased).collect::<String>(), erased(returns)).into();
        let owner = self.well_known(VAR_HANDLE)?;
        Ok(self.add_unlisted(Method {
            owner,
            name: member.name.clone(),
            descriptor,
            flags: ACCESS_MODE,
            code: None,
        }))
    }

    /// The method that runs when `named` is called on an instance of `receiver`.
    pub fn select(&self, receiver: ClassId, named: MethodId) -> Option<MethodId> {
        let key = &(self[named].name.clone(), self[named].descriptor.clone());
        if self[named].flags.contains(ACCESS_MODE) {
            let with_handle = format!("(L{VAR_HANDLE};{}", &key.1[1..]).into();
            return self.method(receiver, &key.0, &with_handle).filter(|method| self[*method].is_static());
        }
        let declared: Vec<_> = self.lineage(receiver).filter_map(|class| self.declared(class, key)).collect();
        let is_inherited =
            |method: &MethodId| !self[*method].flags.intersects(Flags::STATIC | Flags::PRIVATE);
        let overrides = |above: MethodId, method: MethodId| {
            self[above].flags.intersects(Flags::PUBLIC | Flags::PROTECTED)
                || self.package(above) == self.package(method)
        };
        // From the top down, since a method may override one of another package by way of a third.
        let mut chain = vec![named];
        let from_named =
            declared.iter().position(|method| *method == named).map_or(declared.len(), |at| at + 1);
        for method in declared[..from_named].iter().copied().rev().filter(is_inherited) {
            if chain.iter().any(|above| overrides(*above, method)) {
                chain.push(method);
            }
        }
        let selected = if chain.len() > 1 { chain.pop() } else { self.inherited_default(receiver, key) };
        selected.filter(|method| !self[*method].flags.contains(Flags::ABSTRACT))
    }

    /// Whether a call through `class` can run no other method. Each reflected method has an `invoke` of its own.
    pub fn is_exact(&self, class: ClassId, method: MethodId) -> bool {
        let is_closed = self[method].flags.intersects(Flags::PRIVATE | Flags::FINAL)
            || self[class].is_final
            || self[class].component.is_some();
        is_closed && self.label(method) != "java.lang.reflect.Method.invoke"
    }
}
