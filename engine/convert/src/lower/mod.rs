//! From a method's bytecode to a [`Function`]. What cannot be lowered becomes a deferral at that very place, so
//! the rest of the method still runs.

mod calls;
mod exceptions;
mod liveness;
mod objects;

use std::collections::{BTreeMap, HashMap, HashSet};

use self::liveness::{Live, live_locals};
use crate::heap::Origin;
use crate::ir::flow::Flow;
use crate::ir::{BlockId, ClassId, ENTRY, Edge, End, Function, MethodId, Op, Ty, Var};
use crate::java::bytecode::{ClassRef, Code, Insn};
use crate::java::classes::Lack;
use crate::passes::{drop_exceptions, simplify};
use crate::program::Program;

const DAMAGED: &str = "bytecode that does not verify";
const TOO_LARGE: &str = "a value that is too large for the JVM";
/// Spark's checks of its own buffers fail only past 2 GiB, and their exceptions would bring in much of Scala.
const BUFFER_CHECKS: [&str; 5] = [
    "codegen.BufferHolder.grow",
    "codegen.UnsafeArrayWriter.initialize",
    "UnsafeRow.pointTo",
    "UnsafeArrayData.pointTo",
    "UnsafeMapData.pointTo",
];

#[derive(Clone, Default)]
struct Frame {
    locals: BTreeMap<u16, Var>,
    stack: Vec<Var>,
}

struct Lowering<'p, 'a> {
    program: &'p mut Program<'a>,
    method: MethodId,
    owner: ClassId,
    code: &'p Code,
    live: Live,
    function: Function,
    /// The block for each instruction that starts one.
    blocks: HashMap<usize, BlockId>,
    pending: Vec<usize>,
    block: BlockId,
    at: usize,
    frame: Frame,
    /// Since the start of the present block of bytecode.
    not_null: HashSet<Var>,
}

/// Whether the block goes on after an instruction.
enum Next {
    GoesOn,
    Ends(End),
}

pub fn lower(program: &mut Program, id: MethodId) -> Function {
    let mut function = lower_whole(program, id);
    if program.lean.is_some() {
        drop_exceptions(&mut function);
    }
    function
}

fn lower_whole(program: &mut Program, id: MethodId) -> Function {
    let method = program.classes[id].clone();
    let label = program.classes.label(id);
    let source = program.classes[method.owner].source.clone();
    let mut function = Function::new(
        format!("{label}{}", method.descriptor).into(),
        source,
        &method.parameters(),
        method.returns(),
    );
    let refused = |mut function: Function, why: String| {
        function[ENTRY].end = End::Defer(why.into(), 0);
        function
    };
    let Some(code) = method.code.as_deref() else {
        return refused(function, format!("native code: {label}"));
    };
    let (empty, mut frame, mut local) = (function.clone(), Frame::default(), 0);
    for param in function.params().to_vec() {
        frame.locals.insert(local, param);
        local += 1 + u16::from(function.ty(param).is_wide());
    }
    let (live, owner) = (live_locals(code), method.owner);
    let (blocks, pending, not_null) = Default::default();
    let mut lowering = Lowering {
        program,
        method: id,
        owner,
        code,
        live,
        function,
        blocks,
        pending,
        block: ENTRY,
        at: 0,
        frame,
        not_null,
    };
    lowering.run();
    function = lowering.function;
    if let Err(why) = function.verify() {
        debug_assert!(false, "{why}");
        return refused(empty, format!("{DAMAGED}, in {label}"));
    }
    simplify(&mut function);
    if label
        .strip_prefix("org.apache.spark.sql.catalyst.expressions.")
        .is_some_and(|rest| BUFFER_CHECKS.contains(&rest))
    {
        give_up_on_failure(&mut function);
    }
    if Flow::of(&function).is_reducible(&function) {
        function
    } else {
        refused(empty, format!("a loop with two ways in, in {label}"))
    }
}

fn give_up_on_failure(function: &mut Function) {
    for block in function.blocks.iter_mut().filter(|block| matches!(block.end, End::Throw(_))) {
        (block.insts, block.end) = (Vec::new(), End::GiveUp(TOO_LARGE.into()));
    }
}

impl Lowering<'_, '_> {
    fn run(&mut self) {
        let first = self.edge(0).map(End::Jump);
        self.finish(first);
        while let Some(start) = self.pending.pop() {
            (self.block, self.at) = (self.blocks[&start], start);
            let (params, live) = (&self.function[self.block].params, &self.live[&start]);
            let locals = live.iter().copied().zip(params.iter().copied()).collect();
            self.frame = Frame { locals, stack: params[live.len()..].into() };
            self.not_null.clear();
            let end = self.lower_block();
            self.finish(end);
        }
    }

    fn finish(&mut self, end: Result<End, Lack>) {
        self.function[self.block].end = end.unwrap_or_else(|why| End::Defer(why, self.line()));
    }

    fn lower_block(&mut self) -> Result<End, Lack> {
        loop {
            if let Next::Ends(end) = self.lower_insn(self.code.insns.get(self.at).ok_or(DAMAGED)?)? {
                return Ok(end);
            }
            self.at += 1;
            if self.live.contains_key(&self.at) {
                return self.edge(self.at).map(End::Jump);
            }
        }
    }

    fn line(&self) -> u32 {
        self.code.lines.get(self.at).copied().unwrap_or(0)
    }

    /// The first edge to a block gives its parameters their types.
    fn edge_with(&mut self, target: usize, stack: &[Var]) -> Result<Edge, Lack> {
        let locals =
            self.live.get(&target).ok_or(DAMAGED)?.iter().map(|local| self.frame.locals.get(local).copied());
        let args: Vec<_> =
            locals.chain(stack.iter().copied().map(Some)).collect::<Option<_>>().ok_or(DAMAGED)?;
        let to = *self.blocks.entry(target).or_insert_with(|| {
            self.pending.push(target);
            self.function.add_block(&args.iter().map(|var| self.function.ty(*var)).collect::<Vec<_>>())
        });
        Ok(Edge { to, args })
    }

    fn edge(&mut self, target: usize) -> Result<Edge, Lack> {
        self.edge_with(target, &self.frame.stack.clone())
    }

    fn value(&mut self, op: Op, args: &[Var], ty: Ty) -> Var {
        self.function.add_value(self.block, op, args, ty, self.line())
    }

    fn effect(&mut self, op: Op, args: &[Var]) {
        self.function.add(self.block, op, args, None, self.line());
    }

    fn int(&mut self, value: i32) -> Var {
        self.value(Op::Const((value as u32).into()), &[], Ty::Int)
    }

    fn zero_like(&mut self, other: Var) -> Var {
        self.value(Op::Const(0), &[], self.function.ty(other))
    }

    fn primitive(&mut self, name: &str, args: &[Var]) -> Var {
        let primitive = Insn::primitive(name);
        self.value(Op::Primitive(primitive), args, primitive.returns())
    }

    fn object(&mut self, origin: Origin) -> Var {
        let op = Op::Object(self.program.heap.name(origin));
        let object = self.value(op, &[], Ty::Reference);
        self.not_null.insert(object);
        object
    }

    fn resolve(&mut self, class: &ClassRef) -> Result<ClassId, Lack> {
        self.program.classes.resolve(self.owner, class)
    }

    fn push(&mut self, var: Var) {
        self.frame.stack.push(var);
    }

    fn pop_all(&mut self, count: usize) -> Result<Vec<Var>, Lack> {
        Ok(self.frame.stack.split_off(self.frame.stack.len().checked_sub(count).ok_or(DAMAGED)?))
    }

    fn pop(&mut self) -> Result<Var, Lack> {
        Ok(self.frame.stack.pop().ok_or(DAMAGED)?)
    }

    fn pop_words(&mut self, words: usize) -> Result<Vec<Var>, Lack> {
        let (mut popped, mut taken) = (Vec::new(), 0);
        while taken < words {
            popped.insert(0, self.pop()?);
            taken += 1 + usize::from(self.function.ty(popped[0]).is_wide());
        }
        Ok(popped)
    }

    fn local(&self, local: u16) -> Result<Var, Lack> {
        Ok(*self.frame.locals.get(&local).ok_or(DAMAGED)?)
    }

    fn lower_insn(&mut self, insn: &Insn) -> Result<Next, Lack> {
        let pushed = match insn {
            Insn::Nop => None,
            Insn::Const(ty, bits) => Some(self.value(Op::Const(*bits), &[], *ty)),
            Insn::Text(units) => Some(self.object(Origin::Text(units.clone()))),
            Insn::Mirror(class) => Some(self.resolve(class).map(|class| self.object(Origin::Mirror(class)))?),
            Insn::Load(local) => Some(self.local(*local)?),
            Insn::Store(local) => {
                self.pop().map(|value| self.frame.locals.insert(*local, value)).map(|_| None)?
            }
            Insn::Increment(local, by) => {
                let operands = [self.local(*local)?, self.int(*by)];
                let sum = self.primitive("iadd", &operands);
                self.frame.locals.insert(*local, sum);
                None
            }
            Insn::Pop(words) => self.pop_words(*words).map(|_| None)?,
            Insn::Duplicate { words, under } => {
                let (top, below) = (self.pop_words(*words)?, self.pop_words(*under)?);
                self.frame.stack.extend([&top[..], &below, &top].concat());
                None
            }
            Insn::Swap => {
                let (top, below) = (self.pop()?, self.pop()?);
                self.push(top);
                Some(below)
            }
            Insn::Primitive(primitive) | Insn::Divide(primitive) => {
                let operands = self.pop_all(primitive.parameters().count())?;
                if matches!(insn, Insn::Divide(_)) {
                    self.check_divisor(operands[1])?;
                }
                Some(self.value(Op::Primitive(*primitive), &operands, primitive.returns()))
            }
            Insn::If { test, operands, target } => {
                let mut operands = self.pop_all(*operands)?;
                if let [only] = operands[..] {
                    operands.push(self.zero_like(only));
                }
                let holds = self.value(Op::Primitive(*test), &operands, Ty::Int);
                return Ok(Next::Ends(End::Branch(holds, [self.edge(*target)?, self.edge(self.at + 1)?])));
            }
            Insn::Goto(target) => return Ok(Next::Ends(End::Jump(self.edge(*target)?))),
            Insn::Switch(cases, otherwise) => {
                let key = self.pop()?;
                let cases = cases.iter().filter(|(_, target)| target != otherwise);
                let cases = cases
                    .map(|(key, target)| Ok((*key, self.edge(*target)?)))
                    .collect::<Result<_, Lack>>()?;
                return Ok(Next::Ends(End::Switch(key, cases, self.edge(*otherwise)?)));
            }
            Insn::Return => {
                return Ok(Next::Ends(End::Return(self.function.returns.map(|_| self.pop()).transpose()?)));
            }
            Insn::Throw => {
                let exception = self.pop_not_null()?;
                return self.throw(exception).map(Next::Ends);
            }
            Insn::Monitor => self.pop_not_null().map(|_| None)?,
            Insn::LoadElement(kind) => Some(self.load_element(*kind)?),
            Insn::StoreElement(kind) => self.store_element(*kind).map(|()| None)?,
            Insn::Length => Some(self.pop_not_null().map(|array| self.length(array))?),
            Insn::Field { member, is_static, is_write } => {
                self.access_field(member, *is_static, *is_write)?
            }
            Insn::New(ClassRef::Named(name)) if &**name == "java/lang/OutOfMemoryError" => {
                return Ok(Next::Ends(End::GiveUp(TOO_LARGE.into())));
            }
            Insn::New(class) => Some(self.new_object(class)?),
            Insn::NewArray(class, levels) => Some(self.new_array(class, *levels)?),
            Insn::InstanceOf(class) => {
                Some(self.pop().and_then(|object| self.is_instance(object, class, 0))?)
            }
            Insn::Cast(class) => Some(self.cast(class)?),
            Insn::Invoke(invocation, member) => return self.invoke(*invocation, member),
            Insn::Dynamic(dynamic, site) => {
                let method = self.program.classes.link_dynamic(self.owner, dynamic, site)?;
                let args = self.pop_all(self.program.classes[method].parameters().len())?;
                self.call_direct(method, &args)?
            }
            Insn::Unsupported(why) => return Err(why.clone()),
        };
        self.frame.stack.extend(pushed);
        Ok(Next::GoesOn)
    }
}
