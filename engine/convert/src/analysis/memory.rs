//! What fields and elements may hold: what the snapshot has there, and whatever any store may put there.

use std::collections::{BTreeSet, HashMap};

use udftwin_row::machine::{ELEMENTS_OFFSET, LENGTH_OFFSET};

use super::calls::Site;
use super::objects::is_cache;
use super::values::{Atom, Value, ZERO};
use super::{Analysis, ContextId};
use crate::heap::read;
use crate::ir::{ClassId, Kind, ObjectId, Slot};
use crate::java::classes::Lack;

/// Of one class. Further places share one more atom.
const MAX_ALLOCATION_SITES: u32 = 100;
/// An array with more is a table.
const MAX_ELEMENTS_TOLD_APART: usize = 32;

/// A field, or with no offset any field or element.
#[derive(Clone, Copy, PartialEq)]
struct Cell {
    offset: Option<u32>,
    is_reference: bool,
}

#[derive(Default)]
struct Contents {
    stored: Vec<(Cell, Value)>,
    /// The objects that were copied into this one. Loads look there, so a copy alone reaches nothing.
    originals: Value,
    readers: BTreeSet<ContextId>,
}

/// What the snapshot has in one cell of the objects of an atom.
#[derive(Clone, Default)]
struct Gathered {
    members_done: usize,
    value: Value,
    lack: Option<Lack>,
}

#[derive(Default)]
pub struct Memory {
    contents: HashMap<Atom, Contents>,
    gathered: HashMap<(Atom, Option<u32>), Gathered>,
    sites: HashMap<(ClassId, Option<Site>), u32>,
    site_counts: HashMap<ClassId, u32>,
}

impl Cell {
    fn overlaps(self, other: Self) -> bool {
        self.is_reference == other.is_reference
            && (self.offset == other.offset || self.offset.is_none() || other.offset.is_none())
    }
}

impl Memory {
    pub fn readers(&self, atom: Atom) -> impl Iterator<Item = ContextId> + use<'_> {
        self.contents.get(&atom).into_iter().flat_map(|contents| contents.readers.iter().copied())
    }

    /// Returns whether it grew.
    fn put(&mut self, atom: Atom, cell: Cell, value: &Value) -> bool {
        let stored = &mut self.contents.entry(atom).or_default().stored;
        let at = stored.iter().position(|(other, _)| *other == cell).unwrap_or_else(|| {
            stored.push((cell, Value::default()));
            stored.len() - 1
        });
        stored[at].1.add(value)
    }

    /// Puts references in an array, before anything reads it.
    pub fn fill(&mut self, array: Atom, value: &Value) {
        self.put(array, Cell { offset: None, is_reference: true }, value);
    }
}

impl Analysis<'_, '_> {
    fn element_kind(&self, class: ClassId) -> Option<Kind> {
        let class = &self.program.classes[class];
        class.component.map(|_| Kind::of(&class.name[1..]))
    }

    /// Objects that lead to no others of interest are not told apart.
    pub(super) fn fresh(&mut self, class: ClassId, site: Option<Site>) -> Atom {
        if let Some(number) = self.memory.sites.get(&(class, site)) {
            return Atom::Fresh(class, *number);
        }
        let classes = &self.program.classes;
        let leads_on = |descriptor: &str| descriptor.len() > 2;
        let mut fields = classes.lineage(class).flat_map(|owner| &classes[owner].fields);
        let is_holder = self.element_kind(class) == Some(Kind::Reference)
            || fields.any(|field| !field.is_static && leads_on(&field.descriptor))
                && !self.program.is_exception(class);
        let count = self.memory.site_counts.entry(class).or_default();
        let number = *count;
        *count += u32::from(is_holder && number < MAX_ALLOCATION_SITES);
        self.memory.sites.insert((class, site), number);
        self.findings.allocated.insert(class);
        Atom::Fresh(class, number)
    }

    /// Those of the value's objects that the access can be to.
    fn holders(&self, objects: &Value, kind: Kind, slot: Slot, offset: Option<u64>) -> Vec<Atom> {
        let fits = |atom: &Atom| match (slot, *atom) {
            (Slot::Field(_), Atom::Shared(object)) if self.program.heap[object].statics_of.is_some() => true,
            (Slot::Field(owner), _) => self.program.classes.is_subtype(self.class_of(*atom), owner),
            (Slot::Element, _) => self
                .element_kind(self.class_of(*atom))
                .is_some_and(|element| element == kind || offset == Some(LENGTH_OFFSET as u64)),
            (Slot::Anywhere, _) => true,
        };
        objects.objects().filter(fits).collect()
    }

    fn cell(&self, atom: Atom, kind: Kind, slot: Slot, offset: Option<u64>) -> Cell {
        let is_reference = kind == Kind::Reference;
        // Unsafe may take the bytes of several fields at once.
        let is_exact =
            self.element_kind(self.class_of(atom)).is_none() && (is_reference || slot != Slot::Anywhere);
        Cell { offset: offset.filter(|_| is_exact).map(|offset| offset as u32), is_reference }
    }

    fn references_in(
        &mut self,
        holder: ObjectId,
        offset: Option<u32>,
        is_in_table: bool,
        into: &mut Gathered,
    ) -> Vec<Atom> {
        let offsets = offset
            .map(|offset| vec![offset as usize])
            .unwrap_or_else(|| self.program.heap.references(&self.program.classes, holder));
        let is_in_table = is_in_table || offsets.len() > MAX_ELEMENTS_TOLD_APART;
        let atom_at = |offset| {
            let reference = read(&self.program.heap[holder].image, offset, Kind::Reference)?;
            let Some(target) = self.program.heap.target_of(reference as u32) else { return Some(ZERO) };
            self.held(target, holder, is_in_table).map_err(|why| into.lack = Some(why)).ok()
        };
        offsets.into_iter().filter_map(atom_at).collect()
    }

    /// The references that the snapshot has there.
    fn gather(&mut self, site: Site, atom: Atom, offset: Option<u32>) -> Value {
        let (mut gathered, mut atoms) =
            (self.memory.gathered.remove(&(atom, offset)).unwrap_or_default(), Vec::new());
        // A chain of objects adds members as it is followed.
        while let Some(member) = match atom {
            Atom::Shared(object) => (gathered.members_done == 0).then_some(object),
            _ => self.objects.members[&self.class_of(atom)].get(gathered.members_done).copied(),
        } {
            gathered.members_done += 1;
            atoms.extend(self.references_in(member, offset, matches!(atom, Atom::Many(_)), &mut gathered));
        }
        gathered.value.add(&atoms.into_iter().collect());
        gathered.lack.clone().into_iter().for_each(|why| self.add_gap(site, why));
        self.memory.gathered.entry((atom, offset)).or_insert(gathered).value.clone()
    }

    pub(super) fn load(
        &mut self,
        site: Site,
        kind: Kind,
        slot: Slot,
        objects: &Value,
        offset: &Value,
    ) -> Value {
        let (offset, mut atoms) = (offset.bits(), Vec::new());
        let holders = self.holders(objects, kind, slot, offset);
        let mut pending: Vec<_> = holders.into_iter().map(|atom| (atom, offset)).collect();
        let mut seen = BTreeSet::new();
        while let Some((atom, offset)) = pending.pop() {
            let (cell, is_array) =
                (self.cell(atom, kind, slot, offset), self.element_kind(self.class_of(atom)).is_some());
            let first = match (atom, offset) {
                (Atom::Fresh(..), _) if cell.is_reference || cell.offset.is_some() => Some(ZERO),
                _ if cell.is_reference => {
                    atoms.extend(self.gather(site, atom, offset.map(|offset| offset as u32)).atoms());
                    None
                }
                (Atom::Shared(object), Some(offset)) => Some(
                    read(&self.program.heap[object].image, offset as usize, kind)
                        .map_or(Atom::AnyBits, Atom::Bits),
                ),
                _ => return Atom::AnyBits.into(),
            };
            atoms.extend(first);
            if is_array && offset == Some(LENGTH_OFFSET as u64) {
                continue;
            }
            let contents = self.memory.contents.entry(atom).or_default();
            contents.readers.insert(site.context);
            let stored = contents.stored.iter().filter(|(other, _)| other.overlaps(cell));
            atoms.extend(stored.flat_map(|(_, value)| value.atoms()));
            let originals = contents.originals.atoms().filter(|original| seen.insert(*original));
            pending.extend(originals.map(|original| (original, offset.filter(|_| !is_array))));
        }
        atoms.into_iter().collect()
    }

    /// Whether a write to some of the atom's objects takes place. One to any other defers the row.
    fn may_write(&mut self, site: Site, atom: Atom, is_cache: bool) -> bool {
        let objects = match atom {
            Atom::Shared(object) => vec![object],
            Atom::Many(class) => {
                self.memory.contents.entry(atom).or_default().readers.insert(site.context);
                self.objects.members[&class].clone()
            }
            _ => return true,
        };
        let mut may_write = false;
        for id in objects {
            let object = &self.program.heap[id];
            let class = &self.program.classes[object.statics_of.unwrap_or(object.class)];
            if class.component.is_some() && object.image.len() == ELEMENTS_OFFSET as usize {
                continue;
            } else if object.is_written {
                may_write = true;
            } else if is_cache || self.objects.is_scratch(id) {
                may_write = true;
                self.findings.scratch.insert(id);
            } else {
                let why = format!("a write to a {} that all rows share", class.name.replace('/', "."));
                self.findings.fixed.insert(id);
                self.add_gap(site, why.into());
            }
        }
        may_write
    }

    pub(super) fn store(
        &mut self,
        site: Site,
        kind: Kind,
        slot: Slot,
        [objects, offset, value]: [&Value; 3],
    ) {
        let is_cache =
            matches!(slot, Slot::Field(owner) if is_cache(&self.program.classes[owner], offset.bits()));
        for atom in self.holders(objects, kind, slot, None) {
            let cell = self.cell(atom, kind, slot, offset.bits());
            let is_whole = cell.is_reference
                || cell.offset.is_some()
                    && matches!(kind, Kind::Int | Kind::Long | Kind::Float | Kind::Double);
            // A narrow store cuts its value, unless that is a flag's.
            let is_kept = is_whole || cell.offset.is_some() && value.bits().is_some_and(|bits| bits <= 1);
            let value = if is_kept { value.clone() } else { Atom::AnyBits.into() };
            if self.may_write(site, atom, is_cache) && self.memory.put(atom, cell, &value) {
                self.stale.extend(self.memory.readers(atom));
            }
        }
    }

    pub(super) fn copy(&mut self, site: Site, from: &Value, to: &Value) {
        for atom in to.objects() {
            let class = self.class_of(atom);
            let element = self.element_kind(class);
            if element.is_some_and(|kind| kind != Kind::Reference) {
                self.store(
                    site,
                    Kind::Byte,
                    Slot::Anywhere,
                    [&atom.into(), &Atom::AnyBits.into(), &Atom::AnyBits.into()],
                );
                continue;
            }
            let is_alike = |other: &Atom| match element {
                Some(_) => self.element_kind(self.class_of(*other)) == element,
                None => self.class_of(*other) == class,
            };
            let originals: Value = from.objects().filter(is_alike).collect();
            if !originals.is_empty()
                && self.may_write(site, atom, false)
                && self.memory.contents.entry(atom).or_default().originals.add(&originals)
            {
                self.stale.extend(self.memory.readers(atom));
            }
        }
    }
}
