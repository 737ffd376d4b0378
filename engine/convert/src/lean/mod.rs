//! Lean code: what the rows of a profile ran, evaluated as far as it can be without a row.
//!
//! Calls are inlined, the snapshot's fields are constants, and an object is only allocated once something needs its
//! address. That works because all else is left out. A row that throws, or takes a way that no row took, *bails*:
//! it starts again in the next tier, which costs nothing here since every row starts from the same snapshot.

mod arithmetic;
mod builder;
mod calls;
mod classes;
mod entry;
mod locals;
mod loops;
mod memory;
mod merge;
mod ranges;
mod shape;
mod slices;
mod values;
mod walk;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use udftwin_values::Signature;

use self::builder::Builder;
use self::calls::{Apart, Specialty};
use self::shape::Shape;
use self::values::{Point, Val};
use crate::ir::{Callee, Function, MethodId, Op, Slot};
use crate::program::Program;

/// A tier that takes more steps to make is left out. Steps are counted so that any machine agrees.
const MAX_STEPS: u64 = 5_000_000;

/// Its first function takes the words of a row's arguments, and gives that of its result. Calls are by place.
pub type Tier = Vec<Function>;

/// What belongs to the function that is being made.
struct Unit {
    code: Builder,
    /// What the callers under way will need when their calls return.
    held: Vec<Val>,
    /// Those calls, each with its first argument.
    stack: Vec<(Specialty, Option<Val>)>,
}

struct Evaluator<'p, 'a> {
    program: &'p mut Program<'a>,
    unit: Unit,
    shapes: FxHashMap<MethodId, Rc<Shape>>,
    functions: Vec<Option<Function>>,
    apart: FxHashMap<Specialty, Apart>,
    /// The size of each copy that has been inlined, in order, and the count and sum of those of each specialty.
    copies: Vec<(Specialty, usize)>,
    spent: FxHashMap<Specialty, (usize, usize)>,
    /// Final fields that have been set after their object was allocated.
    unsettled: FxHashSet<(Slot, Val)>,
    locals: u32,
    steps: u64,
    /// A block of a library counts as run if its rows weigh so much.
    least_weight: u32,
}

/// A way through the code, and the values that it has at hand.
type Way = (Point, Vec<Val>);

/// From all that the program has run since it turned lean.
pub fn tier(program: &mut Program, signature: &Signature, least_weight: u32) -> Option<Tier> {
    let mut evaluator = Evaluator {
        program,
        unit: entry::unit(signature),
        shapes: Default::default(),
        functions: vec![None],
        apart: Default::default(),
        copies: Default::default(),
        spent: Default::default(),
        unsettled: Default::default(),
        locals: 0,
        steps: 0,
        least_weight,
    };
    evaluator.enter_row(signature);
    let Evaluator { unit, mut functions, steps, .. } = evaluator;
    functions[0] = Some(unit.code.finish());
    (steps <= MAX_STEPS).then(|| called_from_first(functions))
}

/// Some were made for a try at a loop that was then dropped.
fn called_from_first(mut made: Vec<Option<Function>>) -> Vec<Function> {
    let (mut order, mut functions) = (vec![MethodId(0)], Vec::new());
    while let Some(mut function) = order.get(functions.len()).and_then(|place| made[place.index()].take()) {
        for inst in function.blocks.iter_mut().flat_map(|block| &mut block.insts) {
            if let Op::Call(Callee::Direct(callee)) = &mut inst.op {
                let place = order.iter().position(|known| known == callee).unwrap_or_else(|| {
                    order.push(*callee);
                    order.len() - 1
                });
                *callee = MethodId(place as u32);
            }
        }
        functions.push(function);
    }
    functions
}
