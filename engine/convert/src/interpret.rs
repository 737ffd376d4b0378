//! Runs rows on the IR. That is the profile: it shows which methods and objects the converted code must have.
//!
//! Here a reference to one of the row's own objects is its offset in the arena, which is even. One to an object of
//! the snapshot is odd.

use std::cell::Cell;
use std::rc::Rc;

use udftwin_row::machine::{ELEMENTS_OFFSET, poured};

use crate::heap::{Origin, read, word_of};
use crate::ir::{
    Callee, ClassFact, ClassId, ENTRY, End, Function, Inst, Kind, Lean, MethodId, ObjectId, Op, Ty, Var,
};
use crate::java::classes::{HEADER_BYTES, Lack};
use crate::program::{Constant, Program, Runs};

/// A row that takes more tells the profile nothing that a shorter one would not.
const MAX_STEPS: u64 = 30_000_000;
const MAX_ARENA_BYTES: usize = 256 << 20;
const MAX_DEPTH: usize = 5000;
/// Added to twice an object's number. A reference that is still as its image had it lacks the high bit.
const FETCHED: u32 = 1 << 31 | 1;

/// A method and a line in it.
pub type Place = (MethodId, u32);

pub enum Unwind {
    Thrown(u32),
    /// The row ends with this exception.
    Stopped(Rc<str>),
    /// With the calls that led there, innermost first.
    Deferred(Lack, Vec<Place>),
    /// It took too long, or too much memory.
    Exhausted,
}

impl<T: Into<Lack>> From<T> for Unwind {
    fn from(why: T) -> Self {
        Self::Deferred(why.into(), Vec::new())
    }
}

pub struct Interpreter<'a> {
    pub program: Program<'a>,
    /// Over all rows.
    pub steps: u64,
    /// What each row counts for in the blocks that it runs.
    pub weight: u32,
    row: u32,
    step_limit: u64,
    arena: Vec<u8>,
    registers: Vec<u64>,
    /// The methods under way.
    stack: Vec<MethodId>,
    /// The images that this row has written to, as they were.
    originals: Vec<(ObjectId, Vec<u8>)>,
}

pub fn shared(object: ObjectId) -> u32 {
    object.0 << 1 | FETCHED
}

fn as_shared(reference: u32) -> Option<ObjectId> {
    (reference & 1 == 1).then_some(ObjectId((reference & !FETCHED) >> 1))
}

const BAILS: &str = "a case that lean code leaves out";
const OUTSIDE: &str = "an access outside its object";

impl<'a> Interpreter<'a> {
    pub fn new(program: Program<'a>) -> Self {
        Self {
            program,
            steps: 0,
            weight: 1,
            row: 0,
            step_limit: 0,
            arena: Vec::new(),
            registers: Vec::new(),
            stack: Vec::new(),
            originals: Vec::new(),
        }
    }

    /// Undoes all that the last row did.
    pub fn reset(&mut self) {
        for (object, image) in self.originals.drain(..) {
            self.program.heap[object].image = image;
        }
        self.arena.clear();
        self.arena.resize(HEADER_BYTES as usize, 0);
        self.registers.clear();
        self.stack.clear();
        (self.step_limit, self.row) = (self.steps + MAX_STEPS, self.row + 1);
    }

    pub fn bytes(&self, object: u32) -> &[u8] {
        as_shared(object)
            .map_or_else(|| &self.arena[object as usize..], |object| &self.program.heap[object].image)
    }

    pub fn bytes_mut(&mut self, object: u32) -> Result<&mut [u8], Unwind> {
        let Some(id) = as_shared(object) else { return Ok(&mut self.arena[object as usize..]) };
        let object = &mut self.program.heap[id];
        if self.program.lean.is_some() && !object.is_written {
            return Err(BAILS.into());
        }
        self.program.discoveries += usize::from(!std::mem::replace(&mut object.is_written, true));
        if self.originals.iter().all(|(saved, _)| *saved != id) {
            self.originals.push((id, object.image.clone()));
        }
        Ok(&mut object.image)
    }

    pub fn allocate(&mut self, class: ClassId, bytes: usize) -> Result<u32, Unwind> {
        let (object, bytes) = (self.arena.len(), bytes.max(ELEMENTS_OFFSET as usize).next_multiple_of(8));
        if bytes > MAX_ARENA_BYTES - object {
            return Err(Unwind::Exhausted);
        }
        self.steps += bytes as u64 / 64;
        self.arena.resize(object + bytes, 0);
        self.arena[object..object + 4].copy_from_slice(&class.0.to_le_bytes());
        Ok(object as u32)
    }

    pub fn load(&mut self, object: u32, offset: usize, kind: Kind) -> Result<u64, Unwind> {
        let bits = read(self.bytes(object), offset, kind).ok_or(OUTSIDE)?;
        if kind != Kind::Reference || bits as u32 & FETCHED != 1 {
            return Ok(bits);
        }
        let target = self.program.heap.name(Origin::Handle(bits as u32 >> 1));
        Ok(shared(self.program.fetch(target)?).into())
    }

    pub fn store(&mut self, object: u32, offset: usize, kind: Kind, bits: u64) -> Result<(), Unwind> {
        self.write(object, offset, &bits.to_le_bytes()[..kind.bytes() as usize])
    }

    fn write(&mut self, object: u32, offset: usize, bytes: &[u8]) -> Result<(), Unwind> {
        self.bytes_mut(object)?.get_mut(offset..offset + bytes.len()).ok_or(OUTSIDE)?.copy_from_slice(bytes);
        Ok(())
    }

    fn class_of(&self, object: u32) -> ClassId {
        let own = || ClassId(read(&self.arena, object as usize, Kind::Int).unwrap_or(0) as u32);
        as_shared(object).map_or_else(own, |object| self.program.heap[object].class)
    }

    pub fn call(&mut self, method: MethodId, args: &[u64]) -> Result<u64, Unwind> {
        let base = self.registers.len();
        self.registers.extend_from_slice(args);
        self.enter(method, base)
    }

    /// The arguments are the registers from `base` on.
    fn enter(&mut self, mut method: MethodId, base: usize) -> Result<u64, Unwind> {
        if let Some(real) = self.program.body(method).asked.as_ref().map(|asked| asked.real) {
            if let Some(answer) = self.answer(method, base) {
                self.registers.truncate(base);
                return Ok(answer);
            }
            method = self.program.refusal_to_run(real).map_or(Ok(real), Err)?;
        }
        if self.stack.len() == MAX_DEPTH {
            return Err(Unwind::Exhausted);
        }
        let (function, mut line) = (self.program.function(method), 0);
        let blocks_run = self.program.body(method).blocks_run.clone();
        self.program.discoveries += usize::from(blocks_run[0].get().weight == 0);
        self.count(&blocks_run[0]);
        // A function's parameters are its first variables.
        self.registers.resize(base + function.types.len(), 0);
        self.stack.push(method);
        let mut result = self.run(&function, &blocks_run, base, &mut line);
        self.stack.pop();
        self.registers.truncate(base);
        if let Err(Unwind::Deferred(_, chain)) = &mut result {
            chain.push((method, line));
        }
        result
    }

    #[inline(always)]
    fn count(&self, runs: &Cell<Runs>) {
        if runs.get().last_row != self.row {
            runs.set(Runs { weight: runs.get().weight.saturating_add(self.weight), last_row: self.row });
        }
    }

    fn answer(&mut self, method: MethodId, base: usize) -> Option<u64> {
        let constant = |(bits, ty): (&u64, Ty)| match (ty, *bits) {
            (Ty::Reference, 1..) => as_shared(*bits as u32).map(Constant::Object),
            _ => Some(Constant::Bits(*bits)),
        };
        let arguments =
            self.registers[base..].iter().zip(self.program.classes[method].parameters()).map(constant);
        Some(match self.program.answer(method, arguments.collect::<Option<_>>()?)? {
            Constant::Bits(bits) => bits,
            Constant::Object(object) => shared(object).into(),
        })
    }

    fn run(
        &mut self,
        function: &Function,
        blocks_run: &[Cell<Runs>],
        base: usize,
        line: &mut u32,
    ) -> Result<u64, Unwind> {
        let (mut block, mut caught) = (&function[ENTRY], 0);
        loop {
            self.steps += 1 + block.insts.len() as u64;
            if self.steps > self.step_limit {
                return Err(Unwind::Exhausted);
            }
            let mut threw = false;
            for (at, inst) in block.insts.iter().enumerate() {
                match self.execute(inst, base, caught) {
                    Ok(bits) => inst
                        .result
                        .into_iter()
                        .for_each(|result| self.registers[base + result.index()] = bits),
                    Err(Unwind::Thrown(exception))
                        if at + 1 == block.insts.len() && matches!(block.end, End::Catch(_)) =>
                    {
                        (threw, caught) = (true, exception);
                    }
                    Err(unwind) => {
                        *line = inst.line;
                        return Err(unwind);
                    }
                }
            }
            let get = |var: &Var| self.registers[base + var.index()];
            let edge = match &block.end {
                End::Jump(edge) => edge,
                End::Branch(condition, edges) => &edges[usize::from(get(condition) == 0)],
                End::Catch(edges) => &edges[usize::from(threw)],
                End::Switch(key, cases, otherwise) => cases
                    .iter()
                    .find(|(case, _)| *case == get(key) as i32)
                    .map_or(otherwise, |(_, edge)| edge),
                End::Return(value) => return Ok(value.as_ref().map_or(0, get)),
                End::Throw(exception) => return Err(Unwind::Thrown(get(exception) as u32)),
                End::Defer(why, at) => {
                    *line = *at;
                    return Err(why.clone().into());
                }
                End::GiveUp(why) => return Err(why.clone().into()),
                End::Bail | End::Null => return Err(BAILS.into()),
                End::Stop(name) => return Err(Unwind::Stopped(name.clone())),
                End::StopWithClass(class) => {
                    return Err(Unwind::Stopped(
                        self.program.classes[ClassId(get(class) as u32)].name.replace('/', ".").into(),
                    ));
                }
                End::StopWithCondition(text) => {
                    return Err(Unwind::Stopped(self.program.condition(as_shared(get(text) as u32))?));
                }
            };
            block = &function[edge.to];
            self.count(&blocks_run[edge.to.index()]);
            // Each argument is read before any parameter is set.
            edge.args.iter().for_each(|arg| self.registers.push(self.registers[base + arg.index()]));
            for param in block.params.iter().rev() {
                self.registers[base + param.index()] = self.registers.pop().unwrap_or_default();
            }
        }
    }

    fn range(&self, object: u32, offset: u64, count: u64) -> Result<&[u8], Unwind> {
        Ok(self.bytes(object).get(offset as usize..(offset + count) as usize).ok_or(OUTSIDE)?)
    }

    #[inline(always)]
    fn execute(&mut self, inst: &Inst, base: usize, caught: u32) -> Result<u64, Unwind> {
        let get = |at: usize| self.registers[base + inst.args[at].index()];
        let (object, class) = (|at| get(at) as u32, |at| ClassId(get(at) as u32));
        Ok(match &inst.op {
            Op::Const(bits) => *bits,
            Op::Object(object) => shared(self.program.fetch(*object)?).into(),
            Op::Class(class) => class.0.into(),
            Op::Primitive(primitive) => (primitive.get().evaluate)([get(0), get(inst.args.len() - 1)]),
            Op::Load(kind, _) | Op::Lean(Lean::Get(kind)) => self.load(object(0), get(1) as usize, *kind)?,
            Op::Store(kind, _) | Op::Lean(Lean::Put(kind)) => {
                self.store(object(0), get(1) as usize, *kind, get(2)).map(|()| 0)?
            }
            Op::Copy | Op::Lean(Lean::Pour) => {
                let (to, offset, count) = (object(2), get(3) as usize, get(4) as usize);
                let mut bytes = self.range(object(0), get(1), get(4))?.to_vec();
                if inst.op != Op::Copy {
                    let change = [5, 6, 7].map(|at| get(at) as i32);
                    bytes.iter_mut().for_each(|byte| *byte = poured(*byte, change));
                }
                self.steps += count as u64 / 64;
                if count > 0 {
                    self.write(to, offset, &bytes)?;
                }
                0
            }
            Op::Allocate | Op::Lean(Lean::Reserve) => self.allocate(class(0), get(1) as usize)?.into(),
            Op::Address => get(0),
            Op::IsShared => get(0) & 1,
            Op::ClassOf => self.class_of(object(0)).0.into(),
            Op::ClassIn => as_shared(object(0))
                .and_then(|mirror| self.program.heap[mirror].mirrors)
                .ok_or(OUTSIDE)?
                .0
                .into(),
            Op::Fact(ClassFact::Size) => self.program.classes[class(0)].size.into(),
            Op::Fact(ClassFact::Component) => {
                self.program.classes[class(0)].component.map_or(0, |class| class.0.into())
            }
            Op::Fact(ClassFact::Mirror) => {
                let class = class(0);
                let mirror = self.program.heap.name(Origin::Mirror(class));
                let mirror = self.program.fetch(mirror)?;
                self.program.lean.iter_mut().for_each(|seen| _ = seen.mirrors.insert(class, mirror));
                shared(mirror).into()
            }
            Op::IsSubtype => self.program.classes.is_subtype(class(0), class(1)).into(),
            Op::IsInstance if get(0) == 0 => get(2),
            Op::IsInstance => self.program.classes.is_subtype(self.class_of(object(0)), class(1)).into(),
            Op::ThrowIf if get(0) != 0 => return Err(Unwind::Thrown(object(1))),
            Op::Lean(Lean::BailIf) if get(0) != 0 => return Err(BAILS.into()),
            Op::ThrowIf | Op::CheckStack | Op::Lean(Lean::BailIf | Lean::Claim) => 0,
            Op::Lean(Lean::Select) => get(if get(0) != 0 { 1 } else { 2 }),
            Op::Lean(Lean::Prefer) => get(usize::from(get(0) == 0)),
            Op::Lean(Lean::Scan(scan)) => {
                let bytes = self.range(object(0), get(1), get(2))?;
                (scan.of(bytes, get(3) as i32, get(4) as i32) as u32).into()
            }
            Op::Lean(Lean::Word) => word_of(self.range(object(0), get(1), get(2))?),
            Op::Lean(Lean::Pointer | Lean::Peek(_) | Lean::SetLength) => unreachable!("no method has these"),
            Op::Lean(Lean::AreEqual) => {
                (self.range(object(0), get(1), get(4))? == self.range(object(2), get(3), get(4))?).into()
            }
            Op::Lean(Lean::Sift) => {
                let (to, offset, [kept, swapped, by]) = (object(2), get(3) as usize, [5, 6, 7].map(get));
                let sift = |(at, byte): (u32, &u8)| {
                    (kept >> at & 1 == 1).then_some(if swapped >> at & 1 == 1 { by as u8 } else { *byte })
                };
                let bytes: Vec<_> =
                    (0..u32::BITS).zip(self.range(object(0), get(1), get(4))?).filter_map(sift).collect();
                self.write(to, offset, &bytes)?;
                bytes.len() as u64
            }
            Op::Lean(change @ (Lean::Widen | Lean::Narrow)) => {
                let (to, offset, is_widened) = (object(2), get(3) as usize, *change == Lean::Widen);
                let from = self.range(object(0), get(1), get(4) << u8::from(!is_widened))?;
                let fits = is_widened || from.chunks(2).all(|unit| unit[1] == 0);
                let bytes: Vec<_> = match is_widened {
                    true => from.iter().flat_map(|byte| [*byte, 0]).collect(),
                    false => from.iter().copied().step_by(2).collect(),
                };
                self.write(to, offset, &bytes)?;
                fits.into()
            }
            // The library's own code must be profiled, for processors that lack the instructions.
            Op::Lean(Lean::Sha256) => 0,
            Op::Lean(Lean::Slice { .. }) => {
                let bytes = self.range(object(0), get(1) + ELEMENTS_OFFSET as u64, get(2))?.to_vec();
                self.array(0, bytes.len(), &bytes)?.into()
            }
            Op::Caught => caught.into(),
            Op::Call(callee) => {
                let method = match *callee {
                    Callee::Direct(method) => method,
                    Callee::Virtual(named) => {
                        let receiver = self.class_of(object(0));
                        if let (Some(seen), Some(caller)) = (&mut self.program.lean, self.stack.last()) {
                            let classes = seen.receivers.entry((*caller, inst.args[0])).or_default();
                            classes.extend((!classes.contains(&receiver)).then_some(receiver));
                        }
                        self.program.target(named, receiver)?
                    }
                };
                let top = self.registers.len();
                inst.args.iter().for_each(|arg| self.registers.push(self.registers[base + arg.index()]));
                self.enter(method, top)?
            }
        })
    }
}
