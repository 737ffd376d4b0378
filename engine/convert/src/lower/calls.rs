//! Calls, and the methods that are operations of their own.

use super::{DAMAGED, Lowering, Next};
use crate::ir::{Callee, ClassFact, End, Kind, Lean, MethodId, Op, PrimitiveId, Scan, Slot, Ty, Var};
use crate::java::bytecode::{ClassRef, Insn, Invocation, Member};
use crate::java::classes::Lack;
use crate::java::descriptor;
use crate::java::reflection::METHOD_HANDLE;

const MACHINE: &str = "udftwin/model/Machine";
const LEAN: &str = "udftwin/shortcut/Lean";
const LOGGERS: [&str; 5] = [
    "org/slf4j/Logger",
    "org/apache/commons/logging/Log",
    "org/apache/log4j/Logger",
    "org/apache/logging/log4j/Logger",
    "java/util/logging/Logger",
];

/// Those of `Math` are the ones whose last bit Java leaves open. `StrictMath` is never approximated.
fn primitive_of(class: &str, name: &str) -> Option<PrimitiveId> {
    match (class, name) {
        ("java/lang/Float", "floatToRawIntBits") => PrimitiveId::named("fbits"),
        ("java/lang/Double", "doubleToRawLongBits") => PrimitiveId::named("dbits"),
        ("java/lang/Float", "intBitsToFloat") => PrimitiveId::named("float_of"),
        ("java/lang/Double", "longBitsToDouble") => PrimitiveId::named("double_of"),
        ("java/lang/Integer", "numberOfLeadingZeros") => PrimitiveId::named("ileading"),
        ("java/lang/Integer", "numberOfTrailingZeros") => PrimitiveId::named("itrailing"),
        ("java/lang/Integer", "bitCount") => PrimitiveId::named("iones"),
        ("java/lang/Long", "numberOfLeadingZeros") => PrimitiveId::named("lleading"),
        ("java/lang/Long", "numberOfTrailingZeros") => PrimitiveId::named("ltrailing"),
        ("java/lang/Long", "bitCount") => PrimitiveId::named("lones"),
        ("java/lang/Math", "multiplyHigh") => PrimitiveId::named("lhigh"),
        ("java/lang/Math", "pow" | "log10") => None,
        ("java/lang/Math", _)
        | ("java/lang/StrictMath", "sqrt")
        | ("udftwin/model/Powers", "pow" | "log10") => PrimitiveId::named(&format!("d{name}")),
        _ => None,
    }
}

/// What a method of `Machine` or `Lean` is.
fn operation(name: &str, returns: &str, last_parameter: &str) -> Option<Op> {
    Some(match name {
        _ if name.starts_with("load") => Op::Load(Kind::of(returns), Slot::Anywhere),
        _ if name.starts_with("store") => Op::Store(Kind::of(last_parameter), Slot::Anywhere),
        "copy" => Op::Copy,
        "allocate" => Op::Allocate,
        "address" => Op::Address,
        "isShared" => Op::IsShared,
        "typeOf" => Op::ClassOf,
        "typeIn" => Op::ClassIn,
        "mirrorOf" => Op::Fact(ClassFact::Mirror),
        "sizeOf" => Op::Fact(ClassFact::Size),
        "componentOf" => Op::Fact(ClassFact::Component),
        "isSubtype" => Op::IsSubtype,
        "reserve" => Op::Lean(Lean::Reserve),
        "within" => Op::Lean(Lean::Scan(Scan::Within)),
        "first" => Op::Lean(Lean::Scan(Scan::First)),
        "last" => Op::Lean(Lean::Scan(Scan::Last)),
        "areEqual" => Op::Lean(Lean::AreEqual),
        "pour" => Op::Lean(Lean::Pour),
        "sift" => Op::Lean(Lean::Sift),
        "word" => Op::Lean(Lean::Word),
        "widen" => Op::Lean(Lean::Widen),
        "narrowed" => Op::Lean(Lean::Narrow),
        "sha256" => Op::Lean(Lean::Sha256),
        "view" => Op::Lean(Lean::Slice { is_source_fixed: true, is_fixed: true }),
        "thawed" => Op::Lean(Lean::Slice { is_source_fixed: true, is_fixed: false }),
        "frozen" => Op::Lean(Lean::Slice { is_source_fixed: false, is_fixed: true }),
        "prefer" => Op::Lean(Lean::Prefer),
        "select" => Op::Lean(Lean::Select),
        _ => return None,
    })
}

impl Lowering<'_, '_> {
    fn call(&mut self, callee: Callee, args: &[Var], returns: Option<Ty>) -> Option<Var> {
        let result = self.function.add(self.block, Op::Call(callee), args, returns, self.line());
        if self.has_handler() {
            let [returned, threw] = self.fork(End::Catch);
            self.throw_in([threw, returned], |this| this.value(Op::Caught, &[], Ty::Reference));
        }
        result
    }

    pub(super) fn call_direct(&mut self, method: MethodId, args: &[Var]) -> Result<Option<Var>, Lack> {
        let (returns, callee) = (self.program.classes[method].returns(), self.program.stand_in(method)?);
        Ok(self.call(Callee::Direct(callee), args, returns))
    }

    /// Gives a shortcut's own arguments to the method that it stands in for, and returns the result.
    fn call_original(&mut self) -> Result<End, Lack> {
        let (original, params) = (self.program.body(self.method).original, self.function.params().to_vec());
        Ok(End::Return(self.call(Callee::Direct(original.ok_or(DAMAGED)?), &params, self.function.returns)))
    }

    fn literal_before(&self) -> Result<Lack, Lack> {
        match &self.code.insns[self.at.saturating_sub(1)] {
            Insn::Text(units) => Ok(String::from_utf16_lossy(units).into()),
            _ => Err(DAMAGED.into()),
        }
    }

    pub(super) fn invoke(&mut self, invocation: Invocation, member: &Member) -> Result<Next, Lack> {
        let (parameters, returns) = descriptor::split(&member.descriptor);
        let args = self.pop_all(parameters.len() + usize::from(invocation != Invocation::Static))?;
        let (class, ty) =
            (if let ClassRef::Named(name) = &member.class { &**name } else { "" }, descriptor::ty(returns));
        let result = if let Some(primitive) = primitive_of(class, &member.name) {
            Some(self.value(Op::Primitive(primitive), &args, primitive.returns()))
        } else if class == MACHINE || class == LEAN {
            let Some(op) = operation(&member.name, returns, parameters.last().unwrap_or(&"")) else {
                return Ok(Next::Ends(match &*member.name {
                    "bail" => End::Bail,
                    "original" => self.call_original()?,
                    "stopWithClass" => End::StopWithClass(args[0]),
                    "stopWithCondition" => End::StopWithCondition(args[0]),
                    "giveUp" => End::GiveUp(self.literal_before()?),
                    _ => End::Defer(self.literal_before()?, self.line()),
                }));
            };
            self.function.add(self.block, op, &args, ty, self.line())
        } else if class == "java/lang/invoke/VarHandle"
            && invocation == Invocation::Virtual
            && !parameters.is_empty()
        {
            self.access_variable(member, &args)?
        } else if class == METHOD_HANDLE && ["invoke", "invokeExact"].contains(&&*member.name) {
            let call = self.program.classes.call_of_handle(self.owner, &member.descriptor)?;
            self.call_direct(call, &args)?
        } else if LOGGERS.contains(&class)
            && invocation == Invocation::Virtual
            && ["V", "Z"].contains(&returns)
        {
            // A log is no part of a result, so every level is off.
            self.check_not_null(args[0])?;
            ty.map(|_| self.int(0))
        } else {
            self.call_member(invocation, member, &args)?
        };
        self.frame.stack.extend(result);
        Ok(Next::GoesOn)
    }

    fn access_variable(&mut self, member: &Member, args: &[Var]) -> Result<Option<Var>, Lack> {
        let (access, returns) =
            (self.program.classes.access_mode(member)?, descriptor::split(&member.descriptor).1);
        self.check_not_null(args[0])?;
        let result = self.call(Callee::Virtual(access), args, descriptor::ty(returns));
        let Some(object) = result.filter(|_| !descriptor::is_primitive(returns)) else { return Ok(result) };
        self.push(object);
        self.cast(&ClassRef::named(descriptor::class_name(returns))).map(Some)
    }

    fn call_member(
        &mut self,
        invocation: Invocation,
        member: &Member,
        args: &[Var],
    ) -> Result<Option<Var>, Lack> {
        let class = self.resolve(&member.class)?;
        let lack =
            || format!("{}.{}", self.program.classes[class].name.replace('/', "."), member.name).into();
        let method = self
            .program
            .classes
            .method(class, &member.name, &member.descriptor)
            .ok_or_else::<Lack, _>(lack)?;
        if invocation != Invocation::Static {
            self.check_not_null(args[0])?;
        }
        if invocation != Invocation::Virtual || self.program.classes.is_exact(class, method) {
            return self.call_direct(method, args);
        }
        Ok(self.call(Callee::Virtual(method), args, self.program.classes[method].returns()))
    }
}
