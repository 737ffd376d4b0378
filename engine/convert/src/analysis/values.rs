//! What a variable may hold, over all rows.

use std::rc::Rc;

use crate::ir::{ClassId, ObjectId, Op};

/// No two atoms stand for the same object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Atom {
    /// Null too.
    Bits(u64),
    AnyBits,
    /// The number of a class.
    Class(ClassId),
    /// One object of the snapshot.
    Shared(ObjectId),
    /// Those of a class that were found in large tables, and so are not told apart.
    Many(ClassId),
    /// The objects of a class that rows make at one place.
    Fresh(ClassId, u32),
}

pub const ZERO: Atom = Atom::Bits(0);

impl Atom {
    /// The operation that gives it, if it is one value.
    pub fn constant(self) -> Option<Op> {
        match self {
            Self::Bits(bits) => Some(Op::Const(bits)),
            Self::Class(class) => Some(Op::Class(class)),
            Self::Shared(object) => Some(Op::Object(object)),
            Self::AnyBits | Self::Many(_) | Self::Fresh(..) => None,
        }
    }
}

/// Sorted, with at most one number. Empty where no row gets that far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Value(Rc<[Atom]>);

impl From<Atom> for Value {
    fn from(atom: Atom) -> Self {
        Self(Rc::new([atom]))
    }
}

impl FromIterator<Atom> for Value {
    fn from_iter<T: IntoIterator<Item = Atom>>(atoms: T) -> Self {
        let mut atoms: Vec<_> = atoms.into_iter().collect();
        // This sort merges runs that are in order already.
        atoms.sort();
        atoms.dedup();
        match atoms.partition_point(|atom| *atom <= Atom::AnyBits) {
            0 | 1 => Self(atoms.into()),
            numbers => Self(std::iter::once(Atom::AnyBits).chain(atoms.drain(numbers..)).collect()),
        }
    }
}

impl Value {
    pub fn flag(may_hold: bool, may_fail: bool) -> Self {
        [may_hold.then_some(Atom::Bits(1)), may_fail.then_some(ZERO)].into_iter().flatten().collect()
    }

    pub fn atoms(&self) -> impl Iterator<Item = Atom> + Clone + use<'_> {
        self.0.iter().copied()
    }

    pub fn objects(&self) -> impl Iterator<Item = Atom> + use<'_> {
        self.atoms().filter(|atom| matches!(atom, Atom::Shared(_) | Atom::Many(_) | Atom::Fresh(..)))
    }

    pub fn classes(&self) -> impl Iterator<Item = ClassId> + use<'_> {
        self.atoms().filter_map(|atom| if let Atom::Class(class) = atom { Some(class) } else { None })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn only(&self) -> Option<Atom> {
        if let [atom] = *self.0 { Some(atom) } else { None }
    }

    pub fn bits(&self) -> Option<u64> {
        if let Atom::Bits(bits) = self.only()? { Some(bits) } else { None }
    }

    pub fn has(&self, atom: Atom) -> bool {
        self.0.binary_search(&atom).is_ok()
            || matches!(atom, Atom::Bits(_)) && self.0.first() == Some(&Atom::AnyBits)
    }

    pub fn may_be_other_than(&self, atom: Atom) -> bool {
        self.atoms().any(|other| other != atom)
    }

    pub fn filter(&self, mut keep: impl FnMut(Atom) -> bool) -> Self {
        Self(self.atoms().filter(|atom| keep(*atom)).collect())
    }

    /// Returns whether it grew.
    pub fn add(&mut self, other: &Self) -> bool {
        let grows = !Rc::ptr_eq(&self.0, &other.0) && other.atoms().any(|atom| !self.has(atom));
        if grows {
            *self = if self.is_empty() { other.clone() } else { self.atoms().chain(other.atoms()).collect() };
        }
        grows
    }

    /// The result of comparing the two.
    pub fn equals(&self, other: &Self) -> Self {
        let may_hold = self.atoms().any(|atom| other.has(atom)) || other.atoms().any(|atom| self.has(atom));
        Self::flag(may_hold, self != other || self.only().and_then(Atom::constant).is_none())
    }
}
