//! Folds primitives, and draws what follows from a test that has been passed.

use udftwin_row::machine::LENGTH_OFFSET;

use super::builder::{Builder, Join, Question, Source};
use super::values::{ONE, Val, ZERO};
use crate::ir::{BlockId, Edge, End, Kind, Lean, Op, PrimitiveId, Slot, Ty, Var};
use crate::java::bytecode::Insn;

/// What is worth knowing of a value that varies: whether it is 0 or null, its class, whether it is the snapshot's,
/// and whether it is a flag.
pub type Traits = [Option<Val>; 4];

fn is_zero(value: Val) -> Question {
    Question::Result(Op::Primitive(Insn::primitive("ieq")), vec![value, ZERO])
}

fn trait_questions(var: Var) -> [Question; 4] {
    let of = |op| Question::Result(op, vec![Val::Var(var)]);
    [is_zero(Val::Var(var)), of(Op::ClassOf), of(Op::IsShared), Question::IsFlag(var)]
}

impl Builder {
    pub fn traits_of(&self, block: BlockId, var: Var) -> Traits {
        trait_questions(var)
            .map(|question| self.answer(block, &question).filter(|answer| answer.is_constant()))
    }

    pub fn give_traits(&mut self, block: BlockId, var: Var, traits: Traits) {
        for (question, answer) in trait_questions(var).into_iter().zip(traits) {
            answer.into_iter().for_each(|answer| self.learn(block, question.clone(), answer));
        }
    }

    /// None unless it is the result of an operation.
    pub fn source_of(&self, value: Val) -> Option<(&Op, &[Val])> {
        let Val::Var(var) = value else { return None };
        if let Source::Op(op, args) = self.sources.get(&var)? { Some((op, args)) } else { None }
    }

    fn operands(&self, value: Val, name: &str) -> Option<&[Val]> {
        self.source_of(value)
            .filter(|(op, _)| matches!(op, Op::Primitive(it) if it.get().name == name))
            .map(|it| it.1)
    }

    fn is_flag(&self, block: BlockId, value: Val) -> bool {
        match (value, self.source_of(value)) {
            (_, Some((Op::Primitive(test), _))) => ["ieq", "ilt", "outside"].contains(&test.get().name),
            (_, Some((op, _))) => {
                matches!(op, Op::IsInstance | Op::IsSubtype | Op::IsShared | Op::Lean(Lean::AreEqual))
            }
            (Val::Var(var), _) => self.answer(block, &Question::IsFlag(var)).is_some(),
            _ => value == ZERO || value == ONE,
        }
    }

    fn is_length(&self, value: Val) -> bool {
        self.source_of(value).is_some_and(|(op, args)| match op {
            Op::Primitive(shift) => shift.get().name == "iushr" && args[1] == ONE,
            op => *op == Op::Load(Kind::Int, Slot::Element) && args[1] == Val::int(LENGTH_OFFSET),
        })
    }

    pub fn flag_trait(&self, block: BlockId, value: Val) -> Option<Val> {
        self.is_flag(block, value).then_some(ONE)
    }

    pub fn not(&mut self, block: BlockId, flag: Val) -> Val {
        self.equals(block, flag, ZERO, Ty::Int)
    }

    /// Takes ints or references, and no locals.
    pub fn equals(&mut self, block: BlockId, left: Val, right: Val, ty: Ty) -> Val {
        let (left, right) = (self.resolve(block, left), self.resolve(block, right));
        let (left, right) = if left.is_constant() { (right, left) } else { (left, right) };
        if left == right || left.is_constant() {
            return Val::flag(left == right);
        }
        match (self.operands(left, "ieq"), right) {
            (_, ONE) if self.is_flag(block, left) => left,
            (Some(&[inner, ZERO]), ZERO) if self.is_flag(block, inner) => self.resolve(block, inner),
            _ => self.emit_once(
                block,
                Op::Primitive(Insn::primitive("ieq")),
                &[(left, ty), (right, ty)],
                Some(Ty::Int),
            ),
        }
    }

    pub fn named(&mut self, block: BlockId, name: &str, args: &[Val]) -> Val {
        self.primitive(block, Insn::primitive(name), args)
    }

    /// Takes numbers. Each comparison becomes `ieq` or `ilt`, so that a test is known however it is spelled.
    pub fn primitive(&mut self, block: BlockId, primitive: PrimitiveId, args: &[Val]) -> Val {
        let (name, left, right) =
            (primitive.get().name, self.resolve(block, args[0]), self.resolve(block, args[args.len() - 1]));
        let negated = |this: &mut Self, name, args: [Val; 2]| {
            let holds = this.named(block, name, &args);
            this.not(block, holds)
        };
        match (name, left, right) {
            (_, Val::Bits(first), Val::Bits(last)) => {
                return Val::Bits((primitive.get().evaluate)([first, last]));
            }
            ("ieq", ..) => return self.equals(block, left, right, Ty::Int),
            ("ine", ..) => return negated(self, "ieq", [left, right]),
            ("ige", ..) => return negated(self, "ilt", [left, right]),
            ("ile", ..) => return negated(self, "ilt", [right, left]),
            ("igt", ..) => return self.named(block, "ilt", &[right, left]),
            ("iadd" | "imul" | "iand" | "ior" | "ixor" | "ladd" | "lmul", Val::Bits(_), _) => {
                return self.primitive(block, primitive, &[right, left]);
            }
            ("iadd" | "isub" | "ior" | "ixor" | "ishl" | "ishr" | "iushr" | "ladd" | "lsub", _, ZERO)
            | ("imul" | "lmul" | "idiv", _, ONE) => return left,
            ("imul" | "lmul" | "iand", _, ZERO) => return ZERO,
            ("isub" | "ilt" | "lcmp", ..) if left == right => return ZERO,
            ("isub", _, Val::Bits(bits)) => {
                return self.named(block, "iadd", &[left, Val::int((bits as i32).wrapping_neg())]);
            }
            ("iadd", _, Val::Bits(_)) => {
                if let Some(&[inner, first @ Val::Bits(_)]) = self.operands(left, "iadd") {
                    let both = self.primitive(block, primitive, &[first, right]);
                    return self.primitive(block, primitive, &[inner, both]);
                }
            }
            ("l2i", ..) if let Some(&[narrow]) = self.operands(left, "i2l") => {
                return self.resolve(block, narrow);
            }
            ("ilt", _, ZERO) if self.is_length(left) => return ZERO,
            ("i2b", ..) if self.is_flag(block, left) => return left,
            _ => {}
        }
        let args: Vec<_> = [left, right].into_iter().zip(primitive.parameters()).collect();
        self.emit_once(block, Op::Primitive(primitive), &args, Some(primitive.returns()))
    }

    pub fn select(&mut self, block: BlockId, condition: Val, [first, second]: [Val; 2], ty: Ty) -> Val {
        match (self.resolve(block, condition), first, second) {
            (ZERO, ..) => second,
            (Val::Bits(_), ..) => first,
            _ if first == second => first,
            (condition, ONE, ZERO) if ty == Ty::Int && self.is_flag(block, condition) => condition,
            (condition, ZERO, ONE) if ty == Ty::Int => self.not(block, condition),
            (condition, ..) => self.emit_once(
                block,
                Op::Lean(Lean::Select),
                &[(condition, Ty::Int), (first, ty), (second, ty)],
                Some(ty),
            ),
        }
    }

    /// The condition itself or its opposite, if these are the two arms of a branch and give 1 and 0.
    pub fn flag_of_arms(&mut self, arms: [BlockId; 2], given: [Option<Val>; 2]) -> Option<Val> {
        let ((top, condition, holds), (other, ..)) = (self.fork_above(arms[0])?, self.fork_above(arms[1])?);
        let [first, second] = [self.resolve(arms[0], given[0]?), self.resolve(arms[1], given[1]?)];
        (top == other && [[ONE, ZERO], [ZERO, ONE]].contains(&[first, second])).then(|| {
            let fails = self.not(top, Val::Var(condition));
            if holds == (first == ZERO) { fails } else { self.not(top, fails) }
        })
    }

    /// Ends the block. The first of the two is for a condition that is not 0.
    pub fn branch(&mut self, block: BlockId, condition: Var) -> [BlockId; 2] {
        if let Some(&[Val::Var(inner), ZERO]) = self.operands(Val::Var(condition), "ieq")
            && self.is_flag(block, Val::Var(inner))
        {
            let [fails, holds] = self.branch(block, inner);
            return [holds, fails];
        }
        let blocks = [true, false].map(|holds| {
            let side = self.block_under(block);
            self.assume(side, Val::Var(condition), holds);
            side
        });
        self.function[block].end = End::Branch(condition, blocks.map(Edge::to));
        self.size += 1;
        blocks
    }

    /// None if every row bails.
    pub fn bail_if(&mut self, block: BlockId, condition: Val) -> Option<()> {
        match self.resolve(block, condition) {
            ZERO => {}
            Val::Var(var) => {
                self.emit(block, Op::Lean(Lean::BailIf), &[(Val::Var(var), Ty::Int)], None);
                self.assume(block, Val::Var(var), false);
            }
            _ => return None,
        }
        Some(())
    }

    fn assume(&mut self, block: BlockId, condition: Val, holds: bool) {
        match self.resolve(block, condition) {
            Val::Var(var) if holds && !self.is_flag(block, condition) => self.assume_other(block, var, ZERO),
            Val::Var(var) => self.assume_value(block, var, Val::flag(holds)),
            _ => {}
        }
    }

    pub fn assume_value(&mut self, block: BlockId, var: Var, constant: Val) {
        if self.resolve(block, Val::Var(var)).is_constant() {
            return;
        }
        self.learn(block, Question::Value(var), constant);
        match self.sources.get(&var).cloned() {
            Some(Source::Op(Op::Primitive(test), args)) if test.get().name == "ieq" => {
                match (args[0], args[1]) {
                    (Val::Var(left), right) if right.is_constant() && constant == ONE => {
                        self.assume_value(block, left, right)
                    }
                    (Val::Var(left), right) if right.is_constant() => self.assume_other(block, left, right),
                    _ => {}
                }
            }
            Some(Source::Op(Op::IsInstance, args)) if args[2] != constant => {
                self.learn(block, is_zero(args[0]), ZERO)
            }
            Some(Source::Join(join, at)) => {
                self.assume_side(block, &join, at, |given| given == constant || !given.is_constant());
            }
            _ => {}
        }
    }

    fn assume_other(&mut self, block: BlockId, var: Var, constant: Val) {
        if constant == ZERO && self.is_flag(block, Val::Var(var)) {
            return self.assume_value(block, var, ONE);
        }
        if constant == ZERO {
            self.learn(block, is_zero(Val::Var(var)), ZERO);
        }
        if let Some(Source::Join(join, at)) = self.sources.get(&var).cloned() {
            self.assume_side(block, &join, at, |given| given != constant);
        }
    }

    /// If only one side of a join can have given this parameter its value, all that held there holds here.
    fn assume_side(&mut self, block: BlockId, join: &Join, at: usize, fits: impl Fn(Val) -> bool) {
        let (param, given) = &join.params[at];
        let mut sides = (0..given.len()).filter(|side| fits(self.resolve(join.sides[*side], given[*side])));
        let (Some(side), None) = (sides.next(), sides.next()) else { return };
        for (question, answer) in self.learnt_on(join, side) {
            if self.answer(block, &question) != Some(answer) {
                self.learn(block, question, answer);
            }
        }
        for (sibling, given) in join.params.iter().filter(|(_, given)| given[side].is_constant()) {
            self.learn(block, Question::Value(*sibling), given[side]);
        }
        if let (Val::Var(input), known) = (given[side], self.resolve(block, Val::Var(*param)))
            && known.is_constant()
        {
            self.assume_value(block, input, known);
        }
    }
}
