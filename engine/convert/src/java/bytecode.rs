//! A method's instructions, with their many spellings made one. Targets are indices of instructions.

use std::rc::Rc;

use crate::ir::{ClassId, Kind, PrimitiveId, Ty};

#[derive(Clone, Debug)]
pub enum ClassRef {
    /// As the loader of the method's own class finds it.
    Named(Rc<str>),
    Known(ClassId),
}

#[derive(Clone, Debug)]
pub struct Member {
    pub class: ClassRef,
    pub name: Rc<str>,
    pub descriptor: Rc<str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Invocation {
    Static,
    Virtual,
    Special,
    /// Only a lambda's target may be this.
    Constructor,
}

#[derive(Clone, Debug)]
pub struct Lambda {
    pub interfaces: Vec<Rc<str>>,
    pub captured: Vec<Rc<str>>,
    /// The names and descriptors that it implements.
    pub methods: Vec<(Rc<str>, Rc<str>)>,
    pub target: (Invocation, Member),
}

#[derive(Clone, Debug)]
pub enum Piece {
    Text(Rc<[u16]>),
    Argument,
}

#[derive(Clone, Debug)]
pub enum Label {
    Class(ClassRef),
    /// A string, or the name of an enum's constant.
    Text(Rc<[u16]>),
    Number(i32),
}

/// What an `invokedynamic` stands for.
#[derive(Clone, Debug)]
pub enum Dynamic {
    Lambda(Lambda),
    Concatenation(Vec<Piece>),
    /// A record's `toString`, `equals` or `hashCode`, over these fields.
    Record(Rc<str>, Vec<Member>),
    /// A `switch` on patterns. It gives the place of the first label from a given one on that fits, or -1 for null.
    Switch(Vec<Label>),
}

#[derive(Clone, Debug)]
pub enum Insn {
    Nop,
    Const(Ty, u64),
    Text(Rc<[u16]>),
    Mirror(ClassRef),
    Load(u16),
    Store(u16),
    Increment(u16, i32),
    LoadElement(Kind),
    StoreElement(Kind),
    Length,
    /// Counts are of words, of which a long or a double has two.
    Pop(usize),
    Duplicate {
        words: usize,
        under: usize,
    },
    Swap,
    Primitive(PrimitiveId),
    Divide(PrimitiveId),
    /// It compares one operand with zero or null, or else two with each other.
    If {
        test: PrimitiveId,
        operands: usize,
        target: usize,
    },
    Goto(usize),
    Switch(Vec<(i32, usize)>, usize),
    Return,
    Throw,
    Field {
        member: Member,
        is_static: bool,
        is_write: bool,
    },
    Invoke(Invocation, Member),
    /// With its descriptor.
    Dynamic(Rc<Dynamic>, Rc<str>),
    New(ClassRef),
    /// The array's own class, and how many lengths it takes.
    NewArray(ClassRef, usize),
    Cast(ClassRef),
    InstanceOf(ClassRef),
    Monitor,
    Unsupported(Rc<str>),
}

#[derive(Clone, Debug)]
pub struct Handler {
    pub covers: std::ops::Range<usize>,
    pub target: usize,
    /// None for any.
    pub catches: Option<ClassRef>,
}

#[derive(Clone, Debug, Default)]
pub struct Code {
    pub insns: Vec<Insn>,
    /// One for each instruction, or none at all.
    pub lines: Vec<u32>,
    pub handlers: Vec<Handler>,
}

impl ClassRef {
    pub fn named(name: &str) -> Self {
        Self::Named(name.into())
    }
}

impl Member {
    pub fn new(class: ClassRef, name: &str, descriptor: &str) -> Self {
        Self { class, name: name.into(), descriptor: descriptor.into() }
    }
}

impl Insn {
    /// Panics unless the runtime has one of this name.
    pub fn primitive(name: &str) -> PrimitiveId {
        PrimitiveId::named(name).unwrap_or_else(|| panic!("there is no primitive {name}"))
    }

    pub fn int(value: i32) -> Self {
        Self::Const(Ty::Int, (value as u32).into())
    }

    pub fn text(text: &str) -> Self {
        Self::Text(text.encode_utf16().collect())
    }

    /// Where it may jump, and whether it may go on to the next.
    pub fn successors(&self) -> (Vec<usize>, bool) {
        match self {
            Self::If { target, .. } => (vec![*target], true),
            Self::Goto(target) => (vec![*target], false),
            Self::Switch(cases, otherwise) => {
                (cases.iter().map(|case| case.1).chain([*otherwise]).collect(), false)
            }
            Self::Return | Self::Throw | Self::Unsupported(_) => (Vec::new(), false),
            _ => (Vec::new(), true),
        }
    }
}
