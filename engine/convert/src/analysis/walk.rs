//! One context's function, on values in place of a row.

use std::rc::Rc;

use super::calls::{Ending, Site};
use super::values::{Atom, Value, ZERO};
use super::{Analysis, ContextId, Facts};
use crate::heap::Origin;
use crate::ir::flow::Flow;
use crate::ir::{BlockId, Callee, ClassFact, ClassId, ENTRY, End, Function, Inst, Op, Ty, Var};
use crate::java::classes::Lack;

/// A function whose blocks are in order, with what a walk asks about it.
pub struct Shape {
    function: Rc<Function>,
    /// For each block with several ways in, the one that dominates it.
    joins: Vec<Option<BlockId>>,
    /// Where each variable is set, unless it is a parameter.
    homes: Vec<Option<(usize, usize)>>,
}

/// The variables that hold less here than where they were set, since a test or a check has been passed.
type Narrowed = Vec<(Var, Value)>;

struct Walk<'w, 'p, 'a> {
    analysis: &'w mut Analysis<'p, 'a>,
    shape: &'w Shape,
    site: Site,
    values: Vec<Value>,
    narrowed: Narrowed,
    /// For each block that this pass has a way into, and each that it has left.
    on_entry: Vec<Option<Narrowed>>,
    on_exit: Vec<Narrowed>,
    /// For each block that a call's exception leads to.
    caught: Vec<Value>,
    ending: Ending,
    /// Whether a loop's variables grew.
    must_repeat: bool,
}

impl Shape {
    pub fn of(function: Rc<Function>) -> Self {
        let (flow, mut entries) = (Flow::of(&function), vec![0; function.blocks.len()]);
        let mut homes = vec![None; function.types.len()];
        for (id, block) in function.blocks.iter().enumerate() {
            block.end.edges().into_iter().for_each(|edge| entries[edge.to.index()] += 1);
            for (at, inst) in block.insts.iter().enumerate() {
                inst.result.into_iter().for_each(|var| homes[var.index()] = Some((id, at)));
            }
        }
        let joins =
            (0..).zip(entries).map(|(id, count)| flow.parent(BlockId(id)).filter(|_| count > 1)).collect();
        Self { function, joins, homes }
    }

    fn inst_of(&self, var: Var) -> Option<&Inst> {
        self.homes[var.index()].map(|(block, at)| &self.function.blocks[block].insts[at])
    }
}

impl Analysis<'_, '_> {
    pub(super) fn facts(&mut self, context: ContextId) -> &mut Facts {
        self.findings.methods.get_mut(&self.contexts[context].method).expect("only what went in is walked")
    }

    pub(super) fn add_gap(&mut self, site: Site, why: Lack) {
        self.gaps.entry((site.context, site.line)).or_insert(why);
    }

    pub(super) fn update(&mut self, id: ContextId) {
        let Some(shape) = self.shapes.get(&self.contexts[id].method).cloned() else { return };
        self.contexts[id].is_active = true;
        let (arguments, blocks) = (self.contexts[id].arguments.clone(), shape.function.blocks.len());
        let mut walk = Walk {
            analysis: self,
            shape: &shape,
            site: Site { context: id, block: ENTRY, at: 0, line: 0 },
            values: vec![Value::default(); shape.function.types.len()],
            narrowed: Vec::new(),
            on_entry: vec![None; blocks],
            on_exit: vec![Vec::new(); blocks],
            caught: vec![Value::default(); blocks],
            ending: Ending::default(),
            must_repeat: true,
        };
        shape.function.params().iter().zip(&arguments).for_each(|(param, value)| _ = walk.set(*param, value));
        while std::mem::take(&mut walk.must_repeat) {
            walk.on_entry[0] = Some(Vec::new());
            (0..blocks as u32).for_each(|block| walk.walk_block(BlockId(block)));
        }
        let (ending, context) = (walk.ending, &mut self.contexts[id]);
        context.is_active = false;
        if context.returns.add(&ending.returns) | context.throws.add(&ending.throws) {
            self.stale.extend(&context.callers);
        }
    }

    fn is_instance(&self, atom: Atom, class: ClassId, if_null: bool) -> bool {
        if atom == ZERO { if_null } else { self.program.classes.is_subtype(self.class_of(atom), class) }
    }
}

fn flags(holds: impl Iterator<Item = bool>) -> Value {
    holds.map(|holds| Atom::Bits(holds.into())).collect()
}

impl Walk<'_, '_, '_> {
    fn get(&self, var: Var) -> Value {
        let narrowed = self.narrowed.iter().rev().find(|(other, _)| *other == var);
        narrowed.map_or(&self.values[var.index()], |(_, value)| value).clone()
    }

    /// Returns whether it grew.
    fn set(&mut self, var: Var, value: &Value) -> bool {
        let grew = self.values[var.index()].add(value);
        if grew {
            self.analysis.facts(self.site.context).note(var, value);
        }
        grew
    }

    fn narrow(&mut self, var: Var, keep: impl Fn(&Analysis, Atom) -> bool) {
        let value = self.get(var);
        if !value.atoms().all(|atom| keep(self.analysis, atom)) {
            self.narrowed.push((var, value.filter(|atom| keep(self.analysis, atom))));
        }
    }

    fn assume_comparison(&mut self, var: Var, other: Var, are_equal: bool) {
        let other = self.get(other);
        if self.shape.function.ty(var) != Ty::Reference {
            if other.bits() == Some(0) {
                self.assume(var, !are_equal);
            }
        } else if are_equal {
            self.narrow(var, |_, atom| other.has(atom));
        } else if let Some(excluded) = other.only().filter(|atom| atom.constant().is_some()) {
            self.narrow(var, |_, atom| atom != excluded);
        }
    }

    fn assume(&mut self, condition: Var, holds: bool) {
        let Some(Inst { op, args, .. }) = self.shape.inst_of(condition) else { return };
        match op {
            Op::Primitive(test) if ["ieq", "ine"].contains(&test.get().name) => {
                let are_equal = holds == (test.get().name == "ieq");
                self.assume_comparison(args[0], args[1], are_equal);
                self.assume_comparison(args[1], args[0], are_equal);
            }
            Op::IsInstance => {
                if let (Some(Atom::Class(class)), Some(if_null)) =
                    (self.get(args[1]).only(), self.get(args[2]).bits())
                {
                    self.narrow(args[0], |analysis, atom| {
                        analysis.is_instance(atom, class, if_null != 0) == holds
                    });
                }
            }
            Op::IsShared => {
                self.narrow(args[0], |_, atom| atom == ZERO || matches!(atom, Atom::Fresh(..)) != holds)
            }
            _ => {}
        }
    }

    fn walk_block(&mut self, id: BlockId) {
        let Some(on_entry) = self.on_entry[id.index()].take() else { return };
        self.narrowed =
            self.shape.joins[id.index()].map_or(on_entry, |above| self.on_exit[above.index()].clone());
        let (block, mut passed) = (&self.shape.function[id], 0);
        self.site.block = id;
        let mut last = Ending::default();
        for (at, inst) in block.insts.iter().enumerate() {
            (self.site.at, self.site.line) = (at, inst.line);
            let is_caught = at + 1 == block.insts.len() && matches!(block.end, End::Catch(_));
            last = self.run(inst).unwrap_or_else(|why| {
                self.analysis.facts(self.site.context).block(id).lack = Some(why.clone());
                self.analysis.add_gap(self.site, why);
                Ending::default()
            });
            inst.result.into_iter().for_each(|result| _ = self.set(result, &last.returns));
            if !is_caught {
                self.ending.throws.add(&last.throws);
                if last.returns.is_empty() {
                    break;
                }
            }
            passed += 1;
        }
        let facts = self.analysis.facts(self.site.context).block(id);
        facts.passed = facts.passed.max(Some(passed));
        if passed == block.insts.len() {
            self.on_exit[id.index()] = self.narrowed.clone();
            self.leave(&block.end, &last);
        }
    }

    /// `last` is how the block's last instruction ended.
    fn leave(&mut self, end: &End, last: &Ending) {
        let operand = end.operand().map_or_else(|| ZERO.into(), |var| self.get(var));
        let findings = &mut self.analysis.findings;
        let is_taken = match end {
            End::Jump(_) => vec![true],
            End::Branch(..) => vec![operand.may_be_other_than(ZERO), operand.has(ZERO)],
            End::Catch([_, threw]) => {
                self.caught[threw.to.index()].add(&last.throws);
                vec![!last.returns.is_empty(), !last.throws.is_empty()]
            }
            End::Switch(_, cases, _) => {
                let cases: Vec<_> =
                    cases.iter().map(|(key, _)| operand.has(Atom::Bits((*key as u32).into()))).collect();
                let otherwise = operand.bits().is_none() || !cases.contains(&true);
                cases.into_iter().chain([otherwise]).collect()
            }
            End::Return(_) => {
                self.ending.returns.add(&operand);
                return;
            }
            End::Throw(_) => {
                self.ending.throws.add(&operand);
                return;
            }
            End::Defer(why, line) => {
                return self.analysis.add_gap(Site { line: *line, ..self.site }, why.clone());
            }
            End::StopWithClass(_) => return findings.exceptions.extend(operand.classes()),
            End::StopWithCondition(_) => {
                return operand.objects().for_each(|text| self.stop_with_condition(text));
            }
            End::GiveUp(_) | End::Stop(_) | End::Bail | End::Null => return,
        };
        let narrowed = self.narrowed.len();
        for (at, edge) in end.edges().into_iter().enumerate().filter(|(at, _)| is_taken[*at]) {
            if let End::Branch(condition, _) = end {
                self.assume(*condition, at == 0);
            }
            self.analysis.facts(self.site.context).block(self.site.block).taken_edges.insert(at);
            let (is_back, arguments) =
                (edge.to <= self.site.block, edge.args.iter().map(|arg| self.get(*arg)).collect::<Vec<_>>());
            for (param, value) in self.shape.function[edge.to].params.iter().zip(&arguments) {
                self.must_repeat |= self.set(*param, value) && is_back;
            }
            if !is_back {
                self.on_entry[edge.to.index()] = Some(self.narrowed.clone());
            }
            self.narrowed.truncate(narrowed);
        }
    }

    fn stop_with_condition(&mut self, text: Atom) {
        let literal = if let Atom::Shared(object) = text { Some(object) } else { None };
        match self.analysis.program.condition(literal) {
            Ok(name) => self.analysis.findings.conditions.extend(literal.map(|object| (object, name))),
            Err(why) => self.analysis.add_gap(self.site, why),
        }
    }

    fn call(&mut self, callee: Callee, inst: &Inst, args: &[Value]) -> Ending {
        let function = &self.shape.function;
        let is_fixed = |var: &Var| {
            self.shape.homes[var.index()].map_or(function.params().contains(var), |_| {
                matches!(self.shape.inst_of(*var), Some(Inst { op: Op::Const(_) | Op::Load(..), .. }))
            })
        };
        let is_fixed: Vec<_> = inst.args.iter().map(is_fixed).collect();
        match callee {
            Callee::Direct(method) => self.analysis.call(self.site, method, args, &is_fixed),
            Callee::Virtual(named) => self.analysis.call_virtual(self.site, named, args, &is_fixed),
        }
    }

    /// Fails where each row that comes here is deferred.
    fn run(&mut self, inst: &Inst) -> Result<Ending, Lack> {
        let args: Vec<_> = inst.args.iter().map(|arg| self.get(*arg)).collect();
        if args.iter().any(Value::is_empty) {
            return Ok(Ending::default());
        }
        let (analysis, site) = (&mut *self.analysis, self.site);
        let returns = match &inst.op {
            Op::Call(callee) => return Ok(self.call(*callee, inst, &args)),
            Op::ThrowIf => {
                self.assume(inst.args[0], false);
                let throws = args[1].filter(|_| args[0].may_be_other_than(ZERO));
                return Ok(Ending { returns: Value::flag(false, args[0].has(ZERO)), throws });
            }
            Op::Caught => self.caught[site.block.index()].clone(),
            Op::Store(kind, slot) => {
                analysis.store(site, *kind, *slot, [&args[0], &args[1], &args[2]]);
                ZERO.into()
            }
            Op::Copy => {
                analysis.copy(site, &args[0], &args[2]);
                ZERO.into()
            }
            op => analysis.result_of(site, op, &args)?,
        };
        Ok(Ending { returns, ..Ending::default() })
    }
}

impl Analysis<'_, '_> {
    fn mirror(&mut self, class: ClassId) -> Result<Atom, Lack> {
        let mirror = self.program.heap.name(Origin::Mirror(class));
        self.findings.mirrors.insert(class, self.program.fetch(mirror)?);
        self.named(mirror)
    }

    /// Takes an operation that only gives a value.
    fn result_of(&mut self, site: Site, op: &Op, args: &[Value]) -> Result<Value, Lack> {
        let (classes, heap) = (&self.program.classes, &self.program.heap);
        Ok(match op {
            Op::Const(bits) => Atom::Bits(*bits).into(),
            Op::Object(object) => self.named(*object)?.into(),
            Op::Class(class) => Atom::Class(*class).into(),
            Op::Primitive(primitive) => {
                match (primitive.get().name, args[0].bits(), args[args.len() - 1].bits()) {
                    (_, Some(first), Some(last)) => {
                        Atom::Bits((primitive.get().evaluate)([first, last])).into()
                    }
                    ("ieq", ..) => args[0].equals(&args[1]),
                    ("ine", ..) => args[0].equals(&args[1]).equals(&ZERO.into()),
                    _ => Atom::AnyBits.into(),
                }
            }
            Op::Load(kind, slot) => self.load(site, *kind, *slot, &args[0], &args[1]),
            Op::Allocate => args[0].classes().map(|class| self.fresh(class, Some(site))).collect(),
            Op::IsShared => flags(args[0].objects().map(|atom| !matches!(atom, Atom::Fresh(..)))),
            Op::ClassOf => args[0].objects().map(|atom| Atom::Class(self.class_of(atom))).collect(),
            Op::ClassIn => {
                let class_in =
                    |atom| if let Atom::Shared(mirror) = atom { heap[mirror].mirrors } else { None };
                args[0].atoms().filter_map(class_in).map(Atom::Class).collect()
            }
            Op::Fact(ClassFact::Size) => {
                args[0].classes().map(|class| Atom::Bits(classes[class].size.into())).collect()
            }
            Op::Fact(ClassFact::Component) => {
                args[0].classes().map(|class| classes[class].component.map_or(ZERO, Atom::Class)).collect()
            }
            Op::Fact(ClassFact::Mirror) => {
                args[0].classes().map(|class| self.mirror(class)).collect::<Result<_, _>>()?
            }
            Op::IsSubtype => {
                let pairs = args[0]
                    .classes()
                    .flat_map(|class| args[1].classes().map(move |of| classes.is_subtype(class, of)));
                flags(pairs.chain(args.iter().any(|value| value.has(ZERO)).then_some(false)))
            }
            Op::IsInstance => {
                let if_null = args[2].bits() != Some(0);
                let pairs =
                    args[1].classes().flat_map(|class| args[0].atoms().map(move |atom| (atom, class)));
                flags(pairs.map(|(atom, class)| self.is_instance(atom, class, if_null)))
            }
            _ => Atom::AnyBits.into(),
        })
    }
}
