//! Turns each name in the chosen functions into a number, and each call to what was left out into a deferral.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use petgraph::graph::DiGraph;
use petgraph::visit::{DfsEvent, depth_first_search};

use super::reach::Reached;
use super::{Image, Linked};
use crate::ir::{BlockId, Callee, ENTRY, Edge, End, Function, Inst, MethodId, Op, Ty};
use crate::passes::simplify;
use crate::program::Program;

struct Resolver<'p, 'a> {
    program: &'p mut Program<'a>,
    reached: Reached,
    image: Image,
    /// Each callee so far, by its place. The first place is the row's own function.
    callees: Vec<Callee>,
    places: BTreeMap<(bool, MethodId), u32>,
    has_code: BTreeSet<MethodId>,
}

pub fn resolve(program: &mut Program, reached: Reached, image: Image) -> Linked {
    let (entry, receiver) = program.entry;
    let mut row = Function::new("a row".into(), "".into(), &[Ty::Reference], Some(Ty::Reference));
    let args = [row.add_value(ENTRY, Op::Object(receiver), &[], Ty::Reference, 0), row.params()[0]];
    row[ENTRY].end = End::Return(row.add(ENTRY, Op::Call(Callee::Direct(entry)), &args, row.returns, 0));

    let has_code = reached.functions.keys().copied().collect();
    let mut resolver = Resolver {
        program,
        reached,
        image,
        callees: vec![Callee::Direct(entry)],
        places: BTreeMap::new(),
        has_code,
    };
    let mut functions = vec![resolver.resolved(row)];
    while let Some(callee) = resolver.callees.get(functions.len()).copied() {
        let function = match callee {
            Callee::Direct(method) => {
                resolver.reached.functions.remove(&method).expect("only those with code get a place")
            }
            Callee::Virtual(named) => resolver.dispatcher(named),
        };
        functions.push(resolver.resolved(function));
    }
    guard_recursion(&mut functions);
    let ends = functions.iter().flat_map(|function| &function.blocks).map(|block| &block.end);
    let gaps =
        ends.filter_map(|end| if let End::Defer(why, _) = end { Some(why.clone()) } else { None }).collect();
    let methods = resolver.callees[1..].iter().filter(|callee| matches!(callee, Callee::Direct(_))).count();
    Linked { functions, image: resolver.image, methods, gaps }
}

/// A choice by number among blocks that only end.
fn switch_to_stops(function: &mut Function, key: crate::ir::Var, cases: Vec<(u32, Rc<str>)>) -> End {
    let mut ending = |end| {
        let block = function.add_block(&[]);
        function[block].end = end;
        Edge::to(block)
    };
    let cases = cases.into_iter().map(|(key, name)| (key as i32, ending(End::Stop(name)))).collect();
    End::Switch(key, cases, ending(End::Defer("an error condition that no row of the profile met".into(), 0)))
}

impl Resolver<'_, '_> {
    fn place(&mut self, callee: Callee) -> MethodId {
        let key = match callee {
            Callee::Direct(method) => (false, method),
            Callee::Virtual(named) => (true, named),
        };
        MethodId(*self.places.entry(key).or_insert_with(|| {
            self.callees.push(callee);
            self.callees.len() as u32 - 1
        }))
    }

    fn left_out(&self, method: MethodId, line: u32) -> End {
        End::Defer(
            format!("{}, which no row of the profile ran", self.program.classes.label(method)).into(),
            line,
        )
    }

    fn dispatcher(&mut self, named: MethodId) -> Function {
        let (method, label) = (self.program.classes[named].clone(), self.program.classes.label(named));
        let mut function = Function::new(
            format!("{label}, by its receiver's class").into(),
            "".into(),
            &method.parameters(),
            method.returns(),
        );
        let (params, mut blocks, mut cases) = (function.params().to_vec(), BTreeMap::new(), Vec::new());
        for class in self.reached.instantiated.clone() {
            let is_receiver = self.program.classes.is_subtype(class, method.owner);
            let target = is_receiver.then(|| self.program.target(named, class).ok()).flatten();
            let Some(target) = target.filter(|target| self.has_code.contains(target)) else { continue };
            let block = *blocks.entry(target).or_insert_with(|| {
                let block = function.add_block(&[]);
                function[block].end = End::Return(function.add(
                    block,
                    Op::Call(Callee::Direct(target)),
                    &params,
                    method.returns(),
                    0,
                ));
                block
            });
            cases.push((self.image.numbers[&class] as i32, Edge::to(block)));
        }
        let otherwise = function.add_block(&[]);
        function[otherwise].end =
            End::Defer(format!("{label}, on a class for which no row of the profile ran it").into(), 0);
        let class = function.add_value(ENTRY, Op::ClassOf, &params[..1], Ty::Int, 0);
        function[ENTRY].end = End::Switch(class, cases, Edge::to(otherwise));
        function
    }

    fn resolve_block(&mut self, function: &mut Function, id: BlockId) {
        let block = &mut function[id];
        let is_left_out = |inst: &Inst| matches!(inst.op, Op::Call(Callee::Direct(method)) if !self.has_code.contains(&method));
        if let Some(at) = block.insts.iter().position(is_left_out)
            && let Inst { op: Op::Call(Callee::Direct(method)), line, .. } = block.insts[at]
        {
            block.insts.truncate(at);
            block.end = self.left_out(method, line);
        }
        match block.end {
            End::StopWithClass(class) => {
                let classes = &self.program.classes;
                let is_exception = |class: &&_| {
                    classes.lineage(**class).any(|above| &*classes[above].name == "java/lang/Throwable")
                };
                let named =
                    |class: &_| (self.image.numbers[class], classes[*class].name.replace('/', ".").into());
                let cases = self.reached.instantiated.iter().filter(is_exception).map(named).collect();
                function[id].end = switch_to_stops(function, class, cases);
            }
            End::StopWithCondition(text) => {
                let conditions = self.program.conditions.iter();
                let cases = conditions
                    .filter_map(|(text, name)| Some((*self.image.addresses.get(text)?, name.clone())))
                    .collect();
                let address = function.add_value(id, Op::Address, &[text], Ty::Int, 0);
                function[id].end = switch_to_stops(function, address, cases);
            }
            _ => {}
        }
    }

    fn resolved(&mut self, mut function: Function) -> Function {
        (0..function.blocks.len() as u32).for_each(|block| self.resolve_block(&mut function, BlockId(block)));
        simplify(&mut function);
        for inst in function.blocks.iter_mut().flat_map(|block| &mut block.insts) {
            match inst.op {
                Op::Object(object) => inst.op = Op::Const(self.image.addresses[&object].into()),
                Op::Class(class) => inst.op = Op::Const(self.image.numbers[&class].into()),
                Op::Call(callee) => inst.op = Op::Call(Callee::Direct(self.place(callee))),
                _ => {}
            }
        }
        function.verify().unwrap_or_else(|why| panic!("the converter broke a function {why}"));
        function
    }
}

/// One function of each cycle of calls checks the stack.
fn guard_recursion(functions: &mut [Function]) {
    let calls = functions.iter().zip(0..).flat_map(|(function, from)| {
        function.insts().filter_map(move |inst| {
            if let Op::Call(Callee::Direct(to)) = inst.op { Some((from, to.0)) } else { None }
        })
    });
    let mut guarded = BTreeSet::new();
    depth_first_search(&DiGraph::<(), ()>::from_edges(calls), [0.into()], |event| {
        if let DfsEvent::BackEdge(_, to) = event {
            guarded.insert(to.index());
        }
    });
    for at in guarded {
        functions[at][ENTRY]
            .insts
            .insert(0, Inst { result: None, op: Op::CheckStack, args: Vec::new(), line: 0 });
    }
}
