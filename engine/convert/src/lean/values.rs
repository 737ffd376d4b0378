//! What is known of a value, and of the row's memory, at one point of the code that is being made.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::ir::{BlockId, ClassId, Kind, ObjectId, Slot, Var};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Val {
    /// Null too.
    Bits(u64),
    Class(ClassId),
    Object(ObjectId),
    /// One of the new code's.
    Var(Var),
    Local(LocalId),
    /// The local if the flag is 1, and otherwise null or an object of another class, such as `None`.
    Either {
        flag: Var,
        local: LocalId,
        otherwise: Option<ObjectId>,
    },
}

pub const ZERO: Val = Val::Bits(0);
pub const ONE: Val = Val::Bits(1);

impl Val {
    pub fn int(value: i32) -> Self {
        Self::Bits((value as u32).into())
    }

    pub fn flag(holds: bool) -> Self {
        Self::Bits(holds.into())
    }

    pub fn as_int(self) -> Option<i32> {
        if let Self::Bits(bits) = self { Some(bits as i32) } else { None }
    }

    pub fn is_constant(self) -> bool {
        matches!(self, Self::Bits(_) | Self::Class(_) | Self::Object(_))
    }

    pub fn local(self) -> Option<LocalId> {
        if let Self::Local(local) | Self::Either { local, .. } = self { Some(local) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Zeroed,
    Reserved,
    /// A `byte[]` that is a part of one that never changes. It is read there, and only copied when it must be.
    Slice {
        /// Whether it never changes either, and nothing depends on its identity.
        is_fixed: bool,
    },
}

pub const FIXED_SLICE: Form = Form::Slice { is_fixed: true };

/// Kept among a local's fields: the bytes that it takes, or for a slice a pointer to the array and the index that it starts at.
pub const BYTES: i32 = -4;
pub const SOURCE: i32 = -8;
pub const START: i32 = -12;

/// An array of no more may stay in variables, though its indices vary.
pub const FEW_ELEMENTS: i32 = 4;

/// An object that the row makes, and whose fields are held in variables.
#[derive(Clone, Debug)]
pub struct Local {
    pub class: ClassId,
    pub is_array: bool,
    pub form: Form,
    /// Null until it is allocated. From then on `fields` has only those that cannot change. If none can, this may
    /// be null on some rows alone.
    pub address: Val,
    /// By offset.
    pub fields: BTreeMap<i32, (Kind, Val)>,
}

/// What a place in memory was last seen to hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen {
    pub kind: Kind,
    pub slot: Slot,
    pub object: Val,
    pub offset: Val,
    pub value: Val,
}

/// The end of a block of the new code.
#[derive(Clone, Debug)]
pub struct Point {
    pub block: BlockId,
    pub locals: BTreeMap<LocalId, Rc<Local>>,
    pub seen: Vec<Seen>,
}

impl Point {
    pub fn at(block: BlockId) -> Self {
        Self { block, locals: BTreeMap::new(), seen: Vec::new() }
    }

    pub fn local_mut(&mut self, id: LocalId) -> &mut Local {
        Rc::make_mut(self.locals.get_mut(&id).expect("a local is kept while a value names it"))
    }
}
