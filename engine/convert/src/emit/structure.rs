//! One function as nested statements, by the method of Ramsey's "Beyond Relooper": a block with several ways in
//! follows a scope that its dominator opens, and one with a single way in is written where that is.

use std::collections::BTreeMap;

use super::{Call, Language, Part, in_comment};
use crate::ir::flow::Flow;
use crate::ir::{BlockId, Callee, ClassFact, ENTRY, Edge, End, Function, Inst, Kind, Lean, Op, Var};

struct Writer<'a> {
    language: &'a dyn Language,
    part: Part,
    function: &'a Function,
    callees: &'a [String],
    flow: Flow,
    literals: BTreeMap<Var, String>,
    is_loop: Vec<bool>,
    is_join: Vec<bool>,
    /// For each block, the joins that it dominates, last first.
    joins: Vec<Vec<BlockId>>,
    /// The size of each block with all that it dominates.
    weights: Vec<usize>,
    text: String,
    depth: usize,
    line: u32,
}

/// The cases with one edge, for each edge.
fn grouped(cases: &[(i32, Edge)]) -> Vec<(Vec<i32>, &Edge)> {
    let mut groups: Vec<(Vec<i32>, &Edge)> = Vec::new();
    for (key, edge) in cases {
        match groups.iter_mut().find(|(_, other)| *other == edge) {
            Some((keys, _)) => keys.push(*key),
            None => groups.push((vec![*key], edge)),
        }
    }
    groups
}

fn written_edges(end: &End) -> Vec<&Edge> {
    match end {
        End::Switch(_, cases, otherwise) => {
            grouped(cases).into_iter().map(|(_, edge)| edge).chain([otherwise]).collect()
        }
        other => other.edges(),
    }
}

pub fn write(
    language: &dyn Language,
    part: Part,
    function: &Function,
    name: &str,
    callees: &[String],
) -> String {
    let (flow, count) = (Flow::of(function), function.blocks.len());
    let (mut is_loop, mut entries) = (vec![false; count], vec![0; count]);
    let (mut joins, mut weights) = (vec![Vec::new(); count], vec![0; count]);
    for from in &flow.order {
        for edge in written_edges(&function[*from].end) {
            let is_back = flow.is_back_edge(*from, edge.to);
            is_loop[edge.to.index()] |= is_back;
            entries[edge.to.index()] += usize::from(!is_back);
        }
    }
    for block in flow.order.iter().rev() {
        weights[block.index()] += 1 + function[*block].insts.len();
        if let Some(parent) = flow.parent(*block) {
            weights[parent.index()] += weights[block.index()];
            joins[parent.index()].extend((entries[block.index()] > 1).then_some(*block));
        }
    }
    let literal = |inst: &Inst| match (inst.result?, &inst.op) {
        (result, Op::Const(bits)) => Some((result, language.literal(function.ty(result), *bits))),
        _ => None,
    };
    let (literals, is_join): (BTreeMap<_, _>, _) =
        (function.insts().filter_map(literal).collect(), entries.iter().map(|count| *count > 1).collect());
    let set = function.blocks[1..]
        .iter()
        .flat_map(|block| block.params.iter().copied())
        .chain(function.insts().filter_map(|inst| inst.result));
    let variables: Vec<_> = set
        .filter(|var| !literals.contains_key(var))
        .map(|var| (var.to_string(), function.ty(var)))
        .collect();
    let text = format!("// {}\n", in_comment(&function.name));
    let mut writer = Writer {
        language,
        part,
        function,
        callees,
        flow,
        literals,
        is_loop,
        is_join,
        joins,
        weights,
        text,
        depth: 0,
        line: 0,
    };
    for line in language.open_function(name, function, &variables) {
        writer.line(&line);
        writer.depth = 1;
    }
    writer.write_tree(ENTRY);
    writer.close("}");
    writer.text
}

impl Writer<'_> {
    fn line(&mut self, text: &str) {
        self.text.extend(std::iter::repeat_n(' ', self.depth).chain(text.chars()).chain(['\n']));
    }

    fn open(&mut self, text: &str) {
        self.line(text);
        self.depth += 1;
    }

    fn close(&mut self, text: &str) {
        self.depth -= 1;
        self.line(text);
    }

    fn name(&self, var: Var) -> String {
        self.literals.get(&var).cloned().unwrap_or_else(|| var.to_string())
    }

    fn write_tree(&mut self, block: BlockId) {
        let around = self.is_loop[block.index()].then(|| self.language.scope(block, true));
        around.iter().for_each(|[open, _]| self.open(open));
        let joins = self.joins[block.index()].clone();
        joins.iter().for_each(|join| self.open(&self.language.scope(*join, false)[0]));
        self.write_block(block);
        for join in joins.into_iter().rev() {
            self.close(&self.language.scope(join, false)[1]);
            self.write_tree(join);
        }
        around.iter().for_each(|[_, close]| self.close(close));
    }

    fn write_edge(&mut self, from: BlockId, edge: &Edge) {
        let moves = self.function[edge.to].params.iter().zip(&edge.args).filter(|(param, arg)| param != arg);
        let pairs: Vec<_> = moves.map(|(param, arg)| (param.to_string(), self.name(*arg))).collect();
        match &pairs[..] {
            [] => {}
            [(param, value)] => self.line(&format!("{param} = {value};")),
            _ => self.line(&self.language.assign_all(&pairs)),
        }
        let is_back = self.flow.is_back_edge(from, edge.to);
        if is_back || self.is_join[edge.to.index()] {
            self.line(&self.language.jump(edge.to, is_back))
        } else {
            self.write_tree(edge.to)
        }
    }

    fn write_within(&mut self, [open, close]: [&str; 2], from: BlockId, edge: &Edge) {
        self.open(open);
        self.write_edge(from, edge);
        self.close(close);
    }

    fn mark_line(&mut self, line: u32) {
        if line == 0 || std::mem::replace(&mut self.line, line) == line {
            return;
        }
        match self.function.places.get(line as usize - 1) {
            Some(place) => self.line(&format!("// {}", in_comment(place))),
            None if self.function.source.is_empty() => {}
            None => self.line(&format!("// {}:{line}", in_comment(&self.function.source))),
        }
    }

    /// The runtime's methods have the same names in both languages.
    fn call_of(&self, inst: &Inst) -> Call {
        let args = inst.args.iter().map(|arg| self.name(*arg)).collect::<Vec<_>>().join(", ");
        let lower = |kind: Kind| format!("{kind:?}").to_lowercase();
        let stored = |kind: Kind| lower(if kind == Kind::Reference { Kind::Int } else { kind });
        let (text, may_fail) = match inst.op {
            Op::Allocate | Op::Lean(Lean::Reserve)
                if self.part != Part::General && !self.literals.contains_key(&inst.args[1]) =>
            {
                let method = if inst.op == Op::Allocate { "allocate" } else { "reserve" };
                (
                    format!("m.{method}({}, padded({}))", self.name(inst.args[0]), self.name(inst.args[1])),
                    true,
                )
            }
            Op::Primitive(primitive) => (format!("{}({args})", primitive.get().name), false),
            Op::Load(kind, _) => (format!("m.load_{}({args})", lower(kind)), kind == Kind::Reference),
            Op::Store(kind, _) => (format!("m.store_{}({args})", stored(kind)), true),
            Op::Lean(Lean::Put(kind)) => (format!("m.put_{}({args})", stored(kind)), false),
            Op::Lean(Lean::Select) => (format!("select({args})"), false),
            Op::Lean(Lean::Get(kind)) => (format!("m.load_{}({args})", stored(kind)), false),
            Op::Lean(Lean::Claim) => (format!("m.claim({args})"), true),
            Op::Lean(Lean::Reserve) => (format!("m.reserve({args})"), true),
            Op::Lean(Lean::Scan(scan)) => {
                (format!("m.{}({args})", format!("{scan:?}").to_lowercase()), false)
            }
            Op::Lean(Lean::AreEqual) => (format!("m.are_equal({args})"), false),
            Op::Lean(Lean::Peek(kind)) => (format!("m.peek_{}({args})", lower(kind)), false),
            Op::Lean(Lean::SetLength) => (format!("m.set_length({args})"), false),
            Op::Lean(
                op @ (Lean::Pointer
                | Lean::Word
                | Lean::Pour
                | Lean::Sift
                | Lean::Widen
                | Lean::Narrow
                | Lean::Sha256),
            ) => (format!("m.{}({args})", format!("{op:?}").to_lowercase()), false),
            Op::Copy if self.part != Part::General => (format!("m.put_bytes({args})"), false),
            Op::Copy => (format!("m.copy({args})"), true),
            Op::Allocate => (format!("m.allocate({args})"), true),
            Op::Address => (args, false),
            Op::IsShared => (format!("m.is_shared({args})"), false),
            Op::ClassOf => (format!("m.load_int({args}, 0)"), false),
            Op::ClassIn => (format!("m.load_int({args}, LENGTH_OFFSET)"), false),
            Op::Fact(fact) => {
                let place = [ClassFact::Size, ClassFact::Component, ClassFact::Mirror]
                    .iter()
                    .position(|other| *other == fact);
                (format!("m.class_fact({args}, {})", place.unwrap_or_default()), false)
            }
            Op::IsSubtype => (format!("m.is_subtype({args})"), false),
            Op::IsInstance => (format!("m.is_instance({args})"), false),
            Op::Caught => ("m.caught()".into(), true),
            Op::CheckStack => ("m.check_stack()".into(), true),
            Op::Call(Callee::Direct(callee)) => (
                format!(
                    "{}(m{}{args})",
                    self.callees[callee.index()],
                    if args.is_empty() { "" } else { ", " }
                ),
                true,
            ),
            Op::Const(_)
            | Op::Object(_)
            | Op::Class(_)
            | Op::ThrowIf
            | Op::Call(Callee::Virtual(_))
            | Op::Lean(_) => {
                unreachable!("{:?} is no call", inst.op)
            }
        };
        Call { text, may_fail }
    }

    fn fail(&self, method: &str, argument: &str) -> String {
        self.language.fail(&format!("m.{method}({argument})"), self.function)
    }

    fn write_block(&mut self, id: BlockId) {
        let (block, language) = (&self.function[id], self.language);
        for (at, inst) in block.insts.iter().enumerate().filter(|(_, inst)| !matches!(inst.op, Op::Const(_)))
        {
            self.mark_line(inst.line);
            let result = inst.result.map(|var| var.to_string());
            match (&inst.op, &block.end) {
                (Op::ThrowIf, _) => {
                    let test = language.open_if(&format!("{} != 0", self.name(inst.args[0])));
                    self.line(&format!("{test} {} }}", self.fail("raise", &self.name(inst.args[1]))));
                }
                (Op::Lean(Lean::BailIf), _) => {
                    let test = language.open_if(&format!("{} != 0", self.name(inst.args[0])));
                    self.line(&format!("{test} {} }}", language.bail(self.function)));
                }
                (_, End::Catch([_, threw])) if at + 1 == block.insts.len() => {
                    let [open, close] = language.open_failure(result.as_deref(), &self.call_of(inst));
                    self.write_within([&open, &close], id, threw);
                }
                _ => self.line(&language.assign(result.as_deref(), &self.call_of(inst), self.function)),
            }
        }
        match &block.end {
            End::Jump(edge) | End::Catch([edge, _]) => self.write_edge(id, edge),
            End::Branch(condition, edges) => {
                // The smaller side goes inside, which keeps the nesting shallow.
                let weight = |edge: &Edge| {
                    if self.is_join[edge.to.index()] || self.flow.is_back_edge(id, edge.to) {
                        0
                    } else {
                        self.weights[edge.to.index()]
                    }
                };
                let inner = usize::from(weight(&edges[1]) < weight(&edges[0]));
                let test = language.open_if(&format!("{} {} 0", self.name(*condition), ["!=", "=="][inner]));
                self.write_within([&test, "}"], id, &edges[inner]);
                self.write_edge(id, &edges[1 - inner]);
            }
            End::Switch(key, cases, otherwise) => {
                self.open(&language.open_switch(&self.name(*key)));
                for (keys, edge) in grouped(cases).into_iter().chain([(Vec::new(), otherwise)]) {
                    self.write_within([&language.open_case(&keys), "}"], id, edge);
                }
                self.close("}");
            }
            End::Return(value) => self.line(&language.leave(value.map(|var| self.name(var)).as_deref())),
            End::Throw(exception) => self.line(&self.fail("raise", &self.name(*exception))),
            End::Defer(why, line) => {
                self.mark_line(*line);
                self.line(&self.fail("defer", &language.string(why)));
            }
            End::GiveUp(why) => self.line(&self.fail("defer", &language.string(why))),
            End::Bail => self.line(&language.bail(self.function)),
            End::Null => self.line(&self.fail("null", "")),
            End::Stop(name) => self.line(&self.fail("stop_with", &language.string(name))),
            End::StopWithClass(_) | End::StopWithCondition(_) => unreachable!("linking names each exception"),
        }
    }
}
