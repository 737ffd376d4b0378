//! Chooses the methods and objects that go into a conversion. All that the profile ran goes in, and all of the
//! user's own code. Of the rest, which would come to much of the JDK, the nearest and smallest do.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::heap::read;
use crate::ir::{
    Callee, ClassFact, ClassId, ENTRY, Edge, End, Function, Kind, MethodId, ObjectId, Op, Slot, Ty,
};
use crate::java::bytecode::Insn;
use crate::passes::fold;
use crate::program::{Constant, Program};

/// The instructions of methods that no row ran.
const SPARE_CODE: usize = 6000;
/// A virtual call is this many times less likely to reach a method that no row ran than a direct one.
const VIRTUAL_COST: usize = 8;
/// The bytes of objects that no row read.
const SPARE_BYTES: usize = 256 << 10;

#[derive(Default)]
pub struct Reached {
    pub functions: BTreeMap<MethodId, Function>,
    /// In the order in which they were found.
    pub objects: Vec<ObjectId>,
    has_object: BTreeSet<ObjectId>,
    /// Those of which there may be an instance.
    pub instantiated: BTreeSet<ClassId>,
    /// Those too that the code only names.
    pub classes: BTreeSet<ClassId>,
    pub virtual_calls: BTreeMap<MethodId, usize>,
    pub needs_mirrors: bool,
    reads: BTreeSet<Slot>,
}

struct Search<'p, 'a> {
    program: &'p mut Program<'a>,
    reached: Reached,
    /// By cost, which is 0 for what must go in.
    candidates: BTreeSet<(usize, MethodId)>,
    /// References that no code reads so far, or that there was no room for.
    unread: BTreeMap<Slot, Vec<ObjectId>>,
    pending_objects: VecDeque<ObjectId>,
    spare_code: usize,
    spare_bytes: usize,
}

pub fn reach(program: &mut Program) -> Reached {
    let (entry, function) = program.entry;
    let (reached, candidates, unread, pending_objects) = Default::default();
    let mut search = Search {
        program,
        reached,
        candidates,
        unread,
        pending_objects,
        spare_code: SPARE_CODE,
        spare_bytes: SPARE_BYTES,
    };
    search.reached.reads.insert(Slot::Element);
    search.program.cell_classes.into_iter().for_each(|class| search.instantiate(class));
    search.pending_objects.push_back(function);
    search.offer(entry, 0);
    loop {
        if let Some(object) = search.pending_objects.pop_front() {
            search.add_object(object);
        } else if let Some((cost, method)) = search.candidates.pop_first() {
            search.add_method(method, cost);
        } else {
            return search.reached;
        }
    }
}

impl Search<'_, '_> {
    fn offer(&mut self, method: MethodId, cost: usize) {
        let (body, classes) = (self.program.body(method).has_run, &self.program.classes);
        let is_needed = body || classes[classes[method].owner].is_own && cost == 1;
        let size = classes[method].code.as_ref().map_or(0, |code| code.insns.len());
        if !self.reached.functions.contains_key(&method) {
            self.candidates.insert((if is_needed { 0 } else { cost.max(1) * (size + 10) }, method));
        }
    }

    fn offer_target(&mut self, named: MethodId, class: ClassId, cost: usize) {
        if self.program.classes.is_subtype(class, self.program.classes[named].owner)
            && let Ok(target) = self.program.target(named, class)
        {
            self.offer(target, if self.program.classes[class].is_own { cost } else { cost * VIRTUAL_COST });
        }
    }

    fn instantiate(&mut self, class: ClassId) {
        self.reached.classes.insert(class);
        if self.reached.instantiated.insert(class) {
            self.program.classes[class].component.into_iter().for_each(|component| self.mention(component));
            for (named, cost) in self.reached.virtual_calls.clone() {
                self.offer_target(named, class, cost);
            }
        }
    }

    fn add_object(&mut self, id: ObjectId) {
        let was_read = self.program.heap.is_fetched(id);
        if self.reached.has_object.contains(&id)
            || !was_read && self.spare_bytes == 0
            || self.program.fetch(id).is_err()
        {
            return;
        }
        let object = &self.program.heap[id];
        let (class, mirrors) = (object.class, object.mirrors);
        self.spare_bytes = self.spare_bytes.saturating_sub(if was_read { 0 } else { object.image.len() });
        self.reached.has_object.insert(id);
        self.reached.objects.push(id);
        self.instantiate(class);
        mirrors.into_iter().for_each(|class| self.mention(class));
        for (offset, slot) in self.program.heap.references(&self.program.classes, id) {
            let reference = read(&self.program.heap[id].image, offset, Kind::Reference).unwrap_or(0);
            let Some(target) = self.program.heap.target_of(reference as u32) else { continue };
            if self.reached.reads.contains(&slot) || self.program.raw_reads.contains(&(id, offset)) {
                self.pending_objects.push_back(target);
            } else {
                self.unread.entry(slot).or_default().push(target);
            }
        }
    }

    /// Any array class that is named may be allocated, by way of its number or its mirror.
    fn mention(&mut self, class: ClassId) {
        self.reached.classes.insert(class);
        if self.program.classes[class].component.is_some() {
            self.instantiate(class);
        }
    }

    fn add_method(&mut self, method: MethodId, cost: usize) {
        if self.reached.functions.contains_key(&method) || cost > 0 && self.spare_code == 0 {
            return;
        }
        let mut function =
            answers(self.program, method).unwrap_or_else(|| (*self.program.function(method)).clone());
        let has_receiver = !self.program.classes[method].is_static();
        fold(self.program, &mut function, has_receiver);
        self.spare_code = self.spare_code.saturating_sub(if cost > 0 { function.size() } else { 0 });
        // What an unrun method calls is less likely still.
        let callee_cost = if cost > 0 { 2 + cost / 20 } else { 1 };
        let mut class_in = BTreeMap::new();
        for inst in function.insts() {
            match inst.op {
                Op::Object(object) => self.pending_objects.push_back(object),
                Op::Class(class) => {
                    class_in.insert(inst.result, class);
                    self.mention(class);
                }
                Op::Allocate => {
                    class_in.get(&Some(inst.args[0])).into_iter().for_each(|class| self.instantiate(*class))
                }
                Op::Fact(ClassFact::Mirror) => self.reached.needs_mirrors = true,
                Op::Load(Kind::Reference, slot) if self.reached.reads.insert(slot) => {
                    self.pending_objects.extend(self.unread.remove(&slot).unwrap_or_default());
                }
                Op::Call(Callee::Direct(callee)) => self.offer(callee, callee_cost),
                Op::Call(Callee::Virtual(named))
                    if self.reached.virtual_calls.get(&named).is_none_or(|known| callee_cost < *known) =>
                {
                    self.reached.virtual_calls.insert(named, callee_cost);
                    self.reached
                        .instantiated
                        .clone()
                        .into_iter()
                        .for_each(|class| self.offer_target(named, class, callee_cost));
                }
                _ => {}
            }
        }
        self.reached.functions.insert(method, function);
    }
}

/// For a method that asks the JVM: a function that knows each answer so far.
fn answers(program: &mut Program, method: MethodId) -> Option<Function> {
    let asked = program.body(method).asked.as_ref()?;
    let (real, answers) = (asked.real, asked.answers.clone());
    let (label, returns) = (program.classes.label(method), program.classes[method].returns());
    let mut function = Function::new(
        format!("{label}, as the JVM answered").into(),
        "".into(),
        &program.classes[method].parameters(),
        returns,
    );
    let (params, mut block) = (function.params().to_vec(), ENTRY);
    for (arguments, answer) in answers {
        let Some(answer) = answer else { continue };
        let next = function.add_block(&[]);
        for (param, argument) in params.iter().zip(arguments) {
            let expected = function.add_value(block, Constant::into(argument), &[], function.ty(*param), 0);
            let is_same = function.add_value(
                block,
                Op::Primitive(Insn::primitive("ieq")),
                &[*param, expected],
                Ty::Int,
                0,
            );
            let matched = function.add_block(&[]);
            function[block].end = End::Branch(is_same, [Edge::to(matched), Edge::to(next)]);
            block = matched;
        }
        function[block].end = End::Return(function.add(block, answer.into(), &[], returns, 0));
        block = next;
    }
    function[block].end = match program.body(real).has_run {
        true => End::Return(function.add(block, Op::Call(Callee::Direct(real)), &params, returns, 0)),
        false => End::Defer(format!("{label} on new arguments").into(), 0),
    };
    crate::passes::simplify(&mut function);
    Some(function)
}
