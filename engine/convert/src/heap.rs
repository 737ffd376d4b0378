//! The objects of the snapshot. Each is fetched from the JVM when it is first needed, and never again.
//!
//! An image is laid out as in the JVM. A reference in it is 0, or twice a handle plus one.

use std::collections::HashMap;
use std::rc::Rc;

use udftwin_jvm::snapshot::Handle;
use udftwin_row::machine::{ELEMENTS_OFFSET, LENGTH_OFFSET};

use crate::ir::{ClassId, Kind, ObjectId};
use crate::java::classes::{Classes, HEADER_BYTES, Lack};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Origin {
    Handle(Handle),
    Text(Rc<[u16]>),
    Mirror(ClassId),
    /// A class's static fields.
    Statics(ClassId),
}

pub struct Object {
    pub class: ClassId,
    pub image: Vec<u8>,
    pub handle: Option<Handle>,
    /// The class that it stands for, or whose statics it holds.
    pub mirrors: Option<ClassId>,
    pub statics_of: Option<ClassId>,
    /// Whether some row has written to it.
    pub is_written: bool,
}

enum Entry {
    Unfetched(Origin),
    /// A literal or a mirror may turn out to be an object that was reached by another way.
    Same(ObjectId),
    Fetched(Object),
    Failed(Lack),
}

#[derive(Default)]
pub struct Heap {
    entries: Vec<Entry>,
    by_origin: HashMap<Origin, ObjectId>,
    /// By handle, since the interpreter asks at each load.
    by_handle: Vec<Option<ObjectId>>,
}

/// The bits of a value, as a variable holds them.
pub fn read(bytes: &[u8], offset: usize, kind: Kind) -> Option<u64> {
    let bytes = bytes.get(offset..)?;
    Some(match kind {
        Kind::Byte => u64::from(*bytes.first()? as i8 as u32),
        Kind::Short => u64::from(i16::from_le_bytes(*bytes.first_chunk()?) as u32),
        Kind::Char => u16::from_le_bytes(*bytes.first_chunk()?).into(),
        Kind::Int | Kind::Float | Kind::Reference => u32::from_le_bytes(*bytes.first_chunk()?).into(),
        Kind::Long | Kind::Double => u64::from_le_bytes(*bytes.first_chunk()?),
    })
}

/// Up to eight bytes, at the top of a word that has zeros below them.
pub fn word_of(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |word, byte| word >> 8 | u64::from(*byte) << 56)
}

impl std::ops::Index<ObjectId> for Heap {
    type Output = Object;

    /// Takes what [`Heap::fetch`] returned.
    fn index(&self, id: ObjectId) -> &Object {
        match &self.entries[id.index()] {
            Entry::Fetched(object) => object,
            _ => panic!("{id:?} has not been fetched"),
        }
    }
}

impl std::ops::IndexMut<ObjectId> for Heap {
    fn index_mut(&mut self, id: ObjectId) -> &mut Object {
        match &mut self.entries[id.index()] {
            Entry::Fetched(object) => object,
            _ => panic!("{id:?} has not been fetched"),
        }
    }
}

impl Heap {
    /// Names an object without fetching it, so that code which never runs initialises no class.
    pub fn name(&mut self, origin: Origin) -> ObjectId {
        let known = match origin {
            Origin::Handle(handle) => self.by_handle.get(handle as usize).copied().flatten(),
            _ => self.by_origin.get(&origin).copied(),
        };
        known.unwrap_or_else(|| {
            let id = ObjectId(self.entries.len() as u32);
            if let Origin::Handle(handle) = origin {
                self.by_handle.resize(self.by_handle.len().max(handle as usize + 1), None);
                self.by_handle[handle as usize] = Some(id);
            } else {
                self.by_origin.insert(origin.clone(), id);
            }
            self.entries.push(Entry::Unfetched(origin));
            id
        })
    }

    /// The object that a reference in an image leads to.
    pub fn target_of(&mut self, reference: u32) -> Option<ObjectId> {
        (reference != 0).then(|| self.name(Origin::Handle(reference >> 1)))
    }

    pub fn is_fetched(&self, id: ObjectId) -> bool {
        matches!(self.entries[id.index()], Entry::Fetched(_))
    }

    /// Returns the one name under which the object is kept.
    pub fn fetch(&mut self, classes: &mut Classes, id: ObjectId) -> Result<ObjectId, Lack> {
        loop {
            match &self.entries[id.index()] {
                Entry::Fetched(_) => return Ok(id),
                Entry::Same(other) => return Ok(*other),
                Entry::Failed(why) => return Err(why.clone()),
                Entry::Unfetched(origin) => {
                    self.entries[id.index()] =
                        self.entry_of(classes, origin.clone()).unwrap_or_else(Entry::Failed);
                }
            }
        }
    }

    fn entry_of(&mut self, classes: &mut Classes, origin: Origin) -> Result<Entry, Lack> {
        let object = |class, image| Object {
            class,
            image,
            handle: None,
            mirrors: None,
            statics_of: None,
            is_written: false,
        };
        let handle = match origin {
            Origin::Handle(handle) => {
                let (captured, image) = classes.snapshot.object(handle)?;
                let class = classes.of_handle(captured.class)?;
                let class =
                    captured.method.map_or(Ok(class), |reflected| classes.reflecting(class, &reflected))?;
                let mirrors = captured.is_class.then(|| classes.of_handle(handle)).transpose()?;
                return Ok(Entry::Fetched(Object { handle: Some(handle), mirrors, ..object(class, image) }));
            }
            Origin::Statics(class) => {
                let image = classes.snapshot.statics(classes[class].context)?;
                return Ok(Entry::Fetched(Object {
                    statics_of: Some(class),
                    ..object(classes.well_known("java/lang/Object")?, image)
                }));
            }
            Origin::Mirror(class) if classes[class].handle.is_none() => {
                let mirror = object(classes.well_known("java/lang/Class")?, vec![0; HEADER_BYTES as usize]);
                return Ok(Entry::Fetched(Object { mirrors: Some(class), ..mirror }));
            }
            Origin::Mirror(class) => classes[class].context,
            Origin::Text(units) => classes.snapshot.text(&units)?,
        };
        let id = self.name(Origin::Handle(handle));
        self.fetch(classes, id).map(Entry::Same)
    }

    /// Where the object holds references.
    pub fn references(&self, classes: &Classes, id: ObjectId) -> Vec<usize> {
        let object = &self[id];
        if classes[object.class].component.is_some() {
            let holds_references = Kind::of(&classes[object.class].name[1..]) == Kind::Reference;
            let length = read(&object.image, LENGTH_OFFSET as usize, Kind::Int)
                .filter(|_| holds_references)
                .unwrap_or(0);
            return (0..length as usize).map(|at| ELEMENTS_OFFSET as usize + 4 * at).collect();
        }
        let owners =
            object.statics_of.map_or_else(|| classes.lineage(object.class).collect(), |class| vec![class]);
        let fields = owners.into_iter().flat_map(|owner| &classes[owner].fields);
        fields
            .filter(|field| {
                field.is_static == object.statics_of.is_some()
                    && Kind::of(&field.descriptor) == Kind::Reference
            })
            .map(|field| field.offset as usize)
            .collect()
    }
}
