//! The classes that have been asked for so far. Two of one name, from two loaders, are two classes.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use cafebabe::MethodAccessFlags as Flags;
use udftwin_jvm::snapshot::{Described, Handle, Snapshot};

use super::bytecode::{ClassRef, Code};
use super::decode::{Declared, decode};
use super::descriptor;
use crate::ir::{ClassId, Kind, MethodId, Ty};

/// Why something cannot be converted.
pub type Lack = Rc<str>;

/// An object is at least its header.
pub const HEADER_BYTES: u32 = 16;

#[derive(Clone)]
pub struct Field {
    pub name: Rc<str>,
    pub descriptor: Rc<str>,
    pub offset: u32,
    pub is_static: bool,
    pub is_final: bool,
}

#[derive(Clone, Default)]
pub struct Class {
    pub name: Rc<str>,
    pub source: Rc<str>,
    /// None for one that the converter made.
    pub handle: Option<Handle>,
    /// The class whose loader finds the names that this one uses.
    pub context: Handle,
    pub parent: Option<ClassId>,
    pub interfaces: Vec<ClassId>,
    pub component: Option<ClassId>,
    pub is_interface: bool,
    pub is_final: bool,
    /// Whether it is the user's.
    pub is_own: bool,
    pub fields: Vec<Field>,
    pub methods: HashMap<(Rc<str>, Rc<str>), MethodId>,
    /// These two are filled in when it is added.
    pub supertypes: BTreeSet<ClassId>,
    /// Of an instance, or of an array's element.
    pub size: u32,
}

#[derive(Clone)]
pub struct Method {
    pub owner: ClassId,
    pub name: Rc<str>,
    pub descriptor: Rc<str>,
    pub flags: Flags,
    pub code: Option<Rc<Code>>,
}

pub struct Classes<'a> {
    pub snapshot: &'a Snapshot,
    classes: Vec<Class>,
    methods: Vec<Method>,
    by_handle: HashMap<Handle, ClassId>,
    by_name: HashMap<(Handle, Rc<str>), Result<ClassId, Lack>>,
    /// A class of udftwin's own, from which its models are found.
    pub home: Handle,
}

impl Method {
    pub fn is_static(&self) -> bool {
        self.flags.contains(Flags::STATIC)
    }

    /// With its receiver's.
    pub fn parameters(&self) -> Vec<Ty> {
        let declared = descriptor::split(&self.descriptor).0.into_iter().filter_map(descriptor::ty);
        (!self.is_static()).then_some(Ty::Reference).into_iter().chain(declared).collect()
    }

    pub fn returns(&self) -> Option<Ty> {
        descriptor::ty(descriptor::split(&self.descriptor).1)
    }
}

impl std::ops::Index<ClassId> for Classes<'_> {
    type Output = Class;

    fn index(&self, class: ClassId) -> &Class {
        &self.classes[class.index()]
    }
}

impl std::ops::Index<MethodId> for Classes<'_> {
    type Output = Method;

    fn index(&self, method: MethodId) -> &Method {
        &self.methods[method.index()]
    }
}

impl<'a> Classes<'a> {
    pub fn new(snapshot: &'a Snapshot, home: Handle) -> Self {
        // No class has the number 0.
        let classes = vec![Class::default()];
        Self {
            snapshot,
            classes,
            methods: Vec::new(),
            by_handle: HashMap::new(),
            by_name: HashMap::new(),
            home,
        }
    }

    pub fn add(&mut self, mut class: Class) -> ClassId {
        let id = ClassId(self.classes.len() as u32);
        let above = class.parent.iter().chain(&class.interfaces);
        class.supertypes =
            above.flat_map(|above| self[*above].supertypes.iter().copied()).chain([id]).collect();
        let ends = class
            .fields
            .iter()
            .filter(|field| !field.is_static)
            .map(|field| field.offset + Kind::of(&field.descriptor).bytes());
        class.size = match class.component {
            Some(_) => Kind::of(&class.name[1..]).bytes(),
            None => ends
                .fold(class.parent.map_or(HEADER_BYTES, |parent| self[parent].size), u32::max)
                .next_multiple_of(8),
        };
        self.classes.push(class);
        id
    }

    /// One that no class declares, and so no lookup finds.
    pub fn add_unlisted(&mut self, method: Method) -> MethodId {
        self.methods.push(method);
        MethodId(self.methods.len() as u32 - 1)
    }

    pub fn add_method(
        &mut self,
        owner: ClassId,
        Declared { name, descriptor, flags, code }: Declared,
    ) -> MethodId {
        let key = (name.clone(), descriptor.clone());
        let id = self.add_unlisted(Method { owner, name, descriptor, flags, code: code.map(Rc::new) });
        self.classes[owner.index()].methods.insert(key, id);
        id
    }

    pub fn of_handle(&mut self, handle: Handle) -> Result<ClassId, Lack> {
        if let Some(known) = self.by_handle.get(&handle) {
            return Ok(*known);
        }
        let (described, class_file) = self.snapshot.class(handle)?;
        let Described { name, parent, interfaces, component, is_interface, is_final, is_own, fields, lambda } =
            described;
        let (source, methods) = if class_file.is_empty() { Default::default() } else { decode(&class_file)? };
        let mut linked = |handle: Handle| (handle != 0).then(|| self.of_handle(handle)).transpose();
        let field = |field: udftwin_jvm::snapshot::Field| Field {
            name: field.name.into(),
            descriptor: field.descriptor.into(),
            offset: field.offset,
            is_static: field.is_static,
            is_final: field.is_final,
        };
        // The number in a lambda's name changes from run to run.
        let name = name.split_once("$$Lambda").map_or(name.clone(), |(host, _)| format!("{host}$$Lambda"));
        let class = Class {
            parent: linked(parent)?,
            component: linked(component)?,
            interfaces: interfaces
                .into_iter()
                .filter_map(|handle| linked(handle).transpose())
                .collect::<Result<_, _>>()?,
            name: name.into(),
            source,
            handle: Some(handle),
            context: handle,
            is_interface,
            is_final,
            is_own,
            fields: fields.into_iter().map(field).collect(),
            ..Class::default()
        };
        let id = self.add(class);
        self.by_handle.insert(handle, id);
        methods.into_iter().for_each(|method| _ = self.add_method(id, method));
        if let Some(lambda) = lambda {
            self.implement_live_lambda(id, lambda)?;
        }
        Ok(id)
    }

    fn named(&mut self, context: Handle, name: &Rc<str>) -> Result<ClassId, Lack> {
        // One loader defines all of java.*, so this saves asking for each class that names them.
        let key = (if name.starts_with("java/") { self.home } else { context }, name.clone());
        if !self.by_name.contains_key(&key) {
            let found = self
                .snapshot
                .resolve(key.0, name)
                .map_err(Lack::from)
                .and_then(|handle| self.of_handle(handle));
            self.by_name.insert(key.clone(), found);
        }
        self.by_name[&key].clone()
    }

    pub fn resolve(&mut self, from: ClassId, class: &ClassRef) -> Result<ClassId, Lack> {
        match class {
            ClassRef::Named(name) => self.named(self[from].context, name),
            ClassRef::Known(class) => Ok(*class),
        }
    }

    /// One of the JDK's or of udftwin's.
    pub fn well_known(&mut self, name: &str) -> Result<ClassId, Lack> {
        self.named(self.home, &name.into())
    }

    pub fn is_subtype(&self, class: ClassId, of: ClassId) -> bool {
        match (self[class].component, self[of].component) {
            (Some(component), Some(other)) => self.is_subtype(component, other),
            _ => self[class].supertypes.contains(&of),
        }
    }

    /// With the class that declares it.
    pub fn field(&self, class: ClassId, name: &str, descriptor: &str) -> Option<(ClassId, Field)> {
        let own =
            self[class].fields.iter().find(|field| *field.name == *name && *field.descriptor == *descriptor);
        let mut above = self[class].interfaces.iter().chain(&self[class].parent);
        own.map(|field| (class, field.clone()))
            .or_else(|| above.find_map(|above| self.field(*above, name, descriptor)))
    }

    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> + use<'_, 'a> {
        std::iter::successors(Some(class), |class| self[*class].parent)
    }

    /// As in `java.lang.String.charAt`.
    pub fn label(&self, method: MethodId) -> String {
        format!("{}.{}", self[self[method].owner].name.replace('/', "."), self[method].name)
    }
}
