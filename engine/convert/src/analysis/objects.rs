//! Which objects of the snapshot go in, and the atom that stands for each.

use std::collections::HashMap;

use super::Analysis;
use super::values::Atom;
use crate::ir::{ClassId, ObjectId};
use crate::java::classes::{Class, Lack};

/// Of one class, besides those that code names.
const MAX_TOLD_APART: usize = 512;
/// The bytes of objects in libraries' tables that no row read.
const SPARE_BYTES: usize = 128 << 10;
/// The snapshot's objects of these classes and packages hold only caches and buffers, as do their arrays and statics.
/// A write to any other may be state between rows.
const SCRATCH: [&str; 10] = [
    "java/lang/String;",
    "java/math/",
    "jdk/internal/math/",
    "scala/math/Big",
    "sun/security/provider/MD",
    "sun/security/provider/SHA",
    "org/apache/spark/unsafe/",
    "org/apache/spark/sql/catalyst/",
    "org/apache/spark/sql/types/Decimal",
    "udftwin/model/",
];

/// Fields of `java.util` that keep a view of their object, once one has been asked for.
const CACHES: [&str; 6] = ["keySet", "values", "entrySet", "navigableKeySet", "descendingMap", "namedGroups"];

const LEFT_OUT: &str = "an object that is not in the snapshot";

pub fn is_cache(owner: &Class, offset: Option<u64>) -> bool {
    let mut fields =
        owner.fields.iter().filter(|field| !field.is_static && Some(field.offset.into()) == offset);
    owner.name.starts_with("java/util/") && fields.any(|field| CACHES.contains(&&*field.name))
}

#[derive(Clone, Copy)]
struct Admitted {
    atom: Atom,
    /// Whether the user's own objects lead to it.
    is_users: bool,
    is_scratch: bool,
}

#[derive(Default)]
pub struct Objects {
    /// None for one that there was no room for.
    admitted: HashMap<ObjectId, Option<Admitted>>,
    told_apart: HashMap<ClassId, usize>,
    /// What each [`Atom::Many`] stands for so far.
    pub members: HashMap<ClassId, Vec<ObjectId>>,
    unread_bytes: usize,
}

impl Objects {
    pub fn is_scratch(&self, object: ObjectId) -> bool {
        self.admitted[&object].is_some_and(|admitted| admitted.is_scratch)
    }
}

impl Analysis<'_, '_> {
    /// Takes any atom that stands for objects.
    pub(super) fn class_of(&self, atom: Atom) -> ClassId {
        match atom {
            Atom::Shared(object) => self.program.heap[object].class,
            Atom::Many(class) | Atom::Fresh(class, _) => class,
            _ => unreachable!("{atom:?} is no object"),
        }
    }

    /// For an object that code names, or that the JVM gave as an answer.
    pub(super) fn named(&mut self, object: ObjectId) -> Result<Atom, Lack> {
        let object = self.program.fetch(object)?;
        self.admit_object(object, None, false)
    }

    /// For an object that `holder` refers to.
    pub(super) fn held(
        &mut self,
        object: ObjectId,
        holder: ObjectId,
        is_in_table: bool,
    ) -> Result<Atom, Lack> {
        let holder = self.objects.admitted[&holder];
        if !self.program.heap.is_fetched(object) && !self.objects.admitted.contains_key(&object) {
            let is_spare = is_in_table && !holder.is_some_and(|holder| holder.is_users);
            if is_spare && self.objects.unread_bytes > SPARE_BYTES {
                self.objects.admitted.insert(object, None);
                self.findings.left_out.insert(object);
            } else {
                self.program.fetch(object)?;
                self.objects.unread_bytes += if is_spare { self.program.heap[object].image.len() } else { 0 };
            }
        }
        self.admit_object(object, holder, is_in_table)
    }

    fn admit_object(
        &mut self,
        id: ObjectId,
        holder: Option<Admitted>,
        is_in_table: bool,
    ) -> Result<Atom, Lack> {
        if let Some(known) = self.objects.admitted.get(&id) {
            return Ok(known.ok_or(LEFT_OUT)?.atom);
        }
        let object = &self.program.heap[id];
        let (class, owner) = (object.class, &self.program.classes[object.statics_of.unwrap_or(object.class)]);
        let told_apart = self.objects.told_apart.entry(class).or_default();
        let is_single =
            holder.is_none() || object.mirrors.is_some() || !is_in_table && *told_apart < MAX_TOLD_APART;
        *told_apart += usize::from(is_single && holder.is_some());
        let name = format!("{};", owner.name);
        let admitted = Admitted {
            atom: if is_single { Atom::Shared(id) } else { Atom::Many(class) },
            is_users: owner.is_own || holder.is_some_and(|holder| holder.is_users),
            is_scratch: match owner.component {
                Some(_) => holder.is_some_and(|holder| holder.is_scratch),
                None => {
                    SCRATCH.iter().any(|start| name.starts_with(start)) || self.program.is_exception(class)
                }
            },
        };
        self.objects.admitted.insert(id, Some(admitted));
        self.findings.objects.insert(id);
        if !is_single {
            self.objects.members.entry(class).or_default().push(id);
            self.stale.extend(self.memory.readers(admitted.atom));
        }
        Ok(admitted.atom)
    }
}
