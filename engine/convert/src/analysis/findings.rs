//! What the analysis has shown so far. All of it only grows.

use std::collections::{BTreeMap, BTreeSet};

use super::values::{Atom, Value};
use crate::interpret::Place;
use crate::ir::{BlockId, ClassId, Function, MethodId, ObjectId, Op, Var};
use crate::java::classes::Lack;
use crate::program::Constant;

#[derive(Clone, Copy, Default, PartialEq)]
enum Known {
    #[default]
    Unset,
    Is(Atom),
    Varies,
}

#[derive(Clone, Default)]
pub struct BlockFacts {
    /// How many of its instructions some row may get past. None if no row comes here.
    pub passed: Option<usize>,
    /// Why rows go no further, if they are deferred.
    pub lack: Option<Lack>,
    /// By their places in its end.
    pub taken_edges: BTreeSet<usize>,
    /// What each virtual call may run, by its place. None stands for what cannot be converted.
    pub targets: BTreeMap<usize, BTreeSet<Option<MethodId>>>,
}

/// What holds of a method, whoever calls it.
#[derive(Clone)]
pub struct Facts {
    pub blocks: Vec<BlockFacts>,
    known: Vec<Known>,
}

#[derive(Clone, Default)]
pub struct Findings {
    /// The methods that go in.
    pub methods: BTreeMap<MethodId, Facts>,
    /// For each method that a virtual call names, what it runs on each class that it may get.
    pub receivers: BTreeMap<MethodId, BTreeMap<ClassId, Option<MethodId>>>,
    /// For each method that asks the JVM, the answers that code may need.
    pub answers: BTreeMap<MethodId, BTreeMap<Vec<Constant>, Constant>>,
    /// The objects that code may get hold of.
    pub objects: BTreeSet<ObjectId>,
    /// Those for which there was no room. Code relies on never getting hold of one.
    pub left_out: BTreeSet<ObjectId>,
    /// Those in which a row may fill a cache, though none has, and those to which a write may be state between rows.
    pub(super) scratch: BTreeSet<ObjectId>,
    pub(super) fixed: BTreeSet<ObjectId>,
    /// The classes whose `java.lang.Class` it may ask for.
    pub mirrors: BTreeMap<ClassId, ObjectId>,
    pub allocated: BTreeSet<ClassId>,
    /// What a row may end with.
    pub exceptions: BTreeSet<ClassId>,
    pub conditions: BTreeMap<ObjectId, Lack>,
    /// Why a row may be deferred, and one way there, innermost first.
    pub gaps: Vec<(Lack, Vec<Place>)>,
}

impl Findings {
    pub fn is_scratch(&self, object: ObjectId) -> bool {
        self.scratch.contains(&object) && !self.fixed.contains(&object)
    }
}

impl Facts {
    pub fn new(function: &Function) -> Self {
        Self {
            blocks: vec![BlockFacts::default(); function.blocks.len()],
            known: vec![Known::Unset; function.types.len()],
        }
    }

    pub fn block(&mut self, block: BlockId) -> &mut BlockFacts {
        &mut self.blocks[block.index()]
    }

    pub fn note(&mut self, var: Var, value: &Value) {
        let known = &mut self.known[var.index()];
        *known = match (*known, value.only()) {
            (Known::Unset, Some(atom)) => Known::Is(atom),
            (Known::Is(atom), Some(other)) if atom == other => return,
            _ => Known::Varies,
        };
    }

    pub fn constant(&self, var: Var) -> Option<Op> {
        if let Known::Is(atom) = self.known[var.index()] { atom.constant() } else { None }
    }
}
