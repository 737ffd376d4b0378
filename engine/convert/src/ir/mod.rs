//! The typed SSA form that each method is lowered to, and that the passes, the interpreter and the emitters share.
//!
//! Blocks take parameters in place of phis. The checks that a JVM makes are explicit, so a load is just a load, and
//! an object of the snapshot is a constant whose fields can be folded.

pub mod flow;
#[cfg(test)]
pub mod parse;
mod print;
mod verify;

use std::rc::Rc;

use udftwin_row::machine::{PRIMITIVES, Primitive};

macro_rules! indices {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

indices! {
    Var,
    BlockId,
    ClassId,
    MethodId,
    /// An object of the snapshot, which may not have been fetched yet.
    ObjectId,
    PrimitiveId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    Int,
    Long,
    Float,
    Double,
    Reference,
}

/// How a value lies in memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Byte,
    Short,
    Char,
    Int,
    Long,
    Float,
    Double,
    Reference,
}

/// What a load or a store is to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Slot {
    /// One that this class declares.
    Field(ClassId),
    Element,
    Anywhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Callee {
    Direct(MethodId),
    /// Whatever the first argument's class has for this method.
    Virtual(MethodId),
}

/// A question about a class's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ClassFact {
    Size,
    Component,
    Mirror,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scan {
    Within,
    First,
    Last,
}

/// What only lean code does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lean {
    /// Takes a condition on which the row is left to the next tier.
    BailIf,
    /// Takes a condition and two values, of which the first is for one that is not 0.
    Select,
    /// Bails unless the row may write to this object.
    Claim,
    /// A store to an object that is the row's own or has been claimed.
    Put(Kind),
    /// A load that cannot give an object which was left out of the snapshot.
    Get(Kind),
    /// Where an object is, as a long. Unlike a reference, one of those may also lead into an argument's own buffer.
    /// Once code is lean, each operation that reads a range takes one in place of the array.
    Pointer,
    /// A load through a pointer.
    Peek(Kind),
    /// Takes the count of the bytes that the row's result points to.
    SetLength,
    /// An allocation that need not be zeroed.
    Reserve,
    /// The others are the methods of `Lean.java`.
    Scan(Scan),
    Word,
    AreEqual,
    Pour,
    Sift,
    Widen,
    Narrow,
    Sha256,
    Slice {
        is_source_fixed: bool,
        is_fixed: bool,
    },
    Prefer,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// The bits, with zeros above those of an int or a float.
    Const(u64),
    Object(ObjectId),
    /// The number of a class.
    Class(ClassId),
    Primitive(PrimitiveId),
    /// Takes an object and an offset.
    Load(Kind, Slot),
    /// Takes an object, an offset and a value.
    Store(Kind, Slot),
    /// Takes an object and an offset, the same for the target, and a count of bytes.
    Copy,
    /// Takes a class and a count of bytes.
    Allocate,
    Address,
    IsShared,
    ClassOf,
    /// The class that a `java.lang.Class` stands for.
    ClassIn,
    Fact(ClassFact),
    IsSubtype,
    /// Takes an object, a class, and the result for null.
    IsInstance,
    /// Takes a condition and an exception, which leaves the function.
    ThrowIf,
    /// An exception leaves the function, unless this is the last in a block that ends with [`End::Catch`].
    Call(Callee),
    /// The exception that led to this block.
    Caught,
    CheckStack,
    Lean(Lean),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Inst {
    pub result: Option<Var>,
    pub op: Op,
    pub args: Vec<Var>,
    /// In the method's source, or 0. If the function has `places`, it is one more than an index of those.
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub to: BlockId,
    pub args: Vec<Var>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum End {
    Jump(Edge),
    /// The first edge is for a condition that is not 0.
    Branch(Var, [Edge; 2]),
    Switch(Var, Vec<(i32, Edge)>, Edge),
    /// The first edge is for a call that returned, and the second for one that threw.
    Catch([Edge; 2]),
    Return(Option<Var>),
    Throw(Var),
    /// Leaves the row to a slower path. The number is a line.
    Defer(Rc<str>, u32),
    /// The same, but no gap: no row comes here, or the original has no outcome for one that does.
    GiveUp(Rc<str>),
    /// These end the row with an exception: by its name, its class's number, or a string of the snapshot.
    Stop(Rc<str>),
    StopWithClass(Var),
    StopWithCondition(Var),
    /// These end lean code: the row starts again in the next tier, or its result is null.
    Bail,
    Null,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub params: Vec<Var>,
    pub insts: Vec<Inst>,
    pub end: End,
}

/// The first block is its entry, takes its parameters, and is the target of no edge.
#[derive(Clone, Debug)]
pub struct Function {
    pub name: Rc<str>,
    pub source: Rc<str>,
    /// Where the parts of a lean function came from.
    pub places: Vec<Rc<str>>,
    pub returns: Option<Ty>,
    pub types: Vec<Ty>,
    pub blocks: Vec<Block>,
}

pub const ENTRY: BlockId = BlockId(0);

impl Ty {
    pub fn is_wide(self) -> bool {
        matches!(self, Self::Long | Self::Double)
    }

    fn named(rust: &str) -> Self {
        match rust {
            "i32" => Self::Int,
            "i64" => Self::Long,
            "f32" => Self::Float,
            _ => Self::Double,
        }
    }
}

impl Kind {
    /// Of a field's descriptor.
    pub fn of(descriptor: &str) -> Self {
        match descriptor.as_bytes()[0] {
            b'B' | b'Z' => Self::Byte,
            b'S' => Self::Short,
            b'C' => Self::Char,
            b'I' => Self::Int,
            b'J' => Self::Long,
            b'F' => Self::Float,
            b'D' => Self::Double,
            _ => Self::Reference,
        }
    }

    pub fn ty(self) -> Ty {
        match self {
            Self::Byte | Self::Short | Self::Char | Self::Int => Ty::Int,
            Self::Long => Ty::Long,
            Self::Float => Ty::Float,
            Self::Double => Ty::Double,
            Self::Reference => Ty::Reference,
        }
    }

    pub fn bytes(self) -> u32 {
        match self {
            Self::Byte => 1,
            Self::Short | Self::Char => 2,
            Self::Int | Self::Float | Self::Reference => 4,
            Self::Long | Self::Double => 8,
        }
    }
}

impl Scan {
    pub fn of(self, bytes: &[u8], low: i32, high: i32) -> i32 {
        let fits = |byte: &u8| (low..=high).contains(&(*byte).into());
        match self {
            Self::Within => {
                bytes.iter().take(32).rev().fold(0, |mask, byte| mask << 1 | i32::from(fits(byte)))
            }
            Self::First => bytes.iter().position(fits).unwrap_or(bytes.len()) as i32,
            Self::Last => bytes.iter().rposition(fits).map_or(-1, |at| at as i32),
        }
    }
}

impl PrimitiveId {
    pub fn named(name: &str) -> Option<Self> {
        PRIMITIVES.iter().position(|primitive| primitive.name == name).map(|at| Self(at as u32))
    }

    pub fn get(self) -> &'static Primitive {
        &PRIMITIVES[self.index()]
    }

    pub fn returns(self) -> Ty {
        Ty::named(self.get().returns)
    }

    pub fn parameters(self) -> impl Iterator<Item = Ty> {
        self.get().parameters.iter().map(|name| Ty::named(name))
    }
}

impl Op {
    /// Whether it may go if its result is not used.
    pub fn is_pure(&self) -> bool {
        !matches!(
            self,
            Self::Store(..)
                | Self::Copy
                | Self::ThrowIf
                | Self::Call(_)
                | Self::Caught
                | Self::CheckStack
                | Self::Lean(
                    Lean::BailIf
                        | Lean::SetLength
                        | Lean::Claim
                        | Lean::Put(_)
                        | Lean::Pour
                        | Lean::Sift
                        | Lean::Widen
                        | Lean::Narrow
                        | Lean::Sha256
                )
        )
    }
}

impl Edge {
    pub fn to(to: BlockId) -> Self {
        Self { to, args: Vec::new() }
    }
}

/// The same match, for shared and for exclusive borrows.
macro_rules! edges_of {
    ($end:expr, $iter:ident) => {
        match $end {
            End::Jump(edge) => vec![edge],
            End::Branch(_, edges) | End::Catch(edges) => edges.$iter().collect(),
            End::Switch(_, cases, otherwise) => {
                cases.$iter().map(|(_, edge)| edge).chain([otherwise]).collect()
            }
            _ => Vec::new(),
        }
    };
}

impl End {
    pub fn edges(&self) -> Vec<&Edge> {
        edges_of!(self, iter)
    }

    pub fn edges_mut(&mut self) -> Vec<&mut Edge> {
        edges_of!(self, iter_mut)
    }

    /// What it uses besides the arguments of its edges.
    pub fn operand_mut(&mut self) -> Option<&mut Var> {
        match self {
            Self::Branch(var, _)
            | Self::Switch(var, ..)
            | Self::Return(Some(var))
            | Self::Throw(var)
            | Self::StopWithClass(var)
            | Self::StopWithCondition(var) => Some(var),
            _ => None,
        }
    }

    pub fn operand(&self) -> Option<Var> {
        match self {
            Self::Switch(var, ..) => Some(*var),
            other => other.clone().operand_mut().copied(),
        }
    }
}

impl Function {
    /// With an entry block that has yet to get its end.
    pub fn new(name: Rc<str>, source: Rc<str>, params: &[Ty], returns: Option<Ty>) -> Self {
        let mut function =
            Self { name, source, places: Vec::new(), returns, types: Vec::new(), blocks: Vec::new() };
        function.add_block(params);
        function
    }

    pub fn add_var(&mut self, ty: Ty) -> Var {
        self.types.push(ty);
        Var(self.types.len() as u32 - 1)
    }

    pub fn add_block(&mut self, params: &[Ty]) -> BlockId {
        let params = params.iter().map(|ty| self.add_var(*ty)).collect();
        self.blocks.push(Block {
            params,
            insts: Vec::new(),
            end: End::Defer("an unfinished block".into(), 0),
        });
        BlockId(self.blocks.len() as u32 - 1)
    }

    pub fn add(&mut self, block: BlockId, op: Op, args: &[Var], ty: Option<Ty>, line: u32) -> Option<Var> {
        let result = ty.map(|ty| self.add_var(ty));
        self[block].insts.push(Inst { result, op, args: args.into(), line });
        result
    }

    pub fn add_value(&mut self, block: BlockId, op: Op, args: &[Var], ty: Ty, line: u32) -> Var {
        self.add(block, op, args, Some(ty), line).expect("it has a type")
    }

    pub fn params(&self) -> &[Var] {
        &self[ENTRY].params
    }

    pub fn ty(&self, var: Var) -> Ty {
        self.types[var.index()]
    }

    pub fn insts(&self) -> impl Iterator<Item = &Inst> {
        self.blocks.iter().flat_map(|block| &block.insts)
    }

    /// Takes one whose calls are all direct.
    pub fn callees(&self) -> impl Iterator<Item = MethodId> {
        self.insts()
            .filter_map(|inst| if let Op::Call(Callee::Direct(to)) = inst.op { Some(to) } else { None })
    }

    pub fn size(&self) -> usize {
        self.blocks.iter().map(|block| 1 + block.insts.len()).sum()
    }
}

impl std::ops::Index<BlockId> for Function {
    type Output = Block;

    fn index(&self, block: BlockId) -> &Block {
        &self.blocks[block.index()]
    }
}

impl std::ops::IndexMut<BlockId> for Function {
    fn index_mut(&mut self, block: BlockId) -> &mut Block {
        &mut self.blocks[block.index()]
    }
}
