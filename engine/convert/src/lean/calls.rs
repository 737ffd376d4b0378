//! From a call to its callee's code: inlined, or in a function of its own that is made for what is known of the
//! arguments.

use std::rc::Rc;

use super::arithmetic::Traits;
use super::builder::Builder;
use super::shape::Shape;
use super::values::{ONE, Point, Val, ZERO};
use super::{Evaluator, Unit, Way};
use crate::ir::{Callee, ENTRY, End, MethodId, Op, Ty, Var};
use crate::link::answers;
use crate::program::Constant;

/// A method whose copies are no larger than this is always inlined.
const SMALL: usize = 50;
/// Others are, until their copies or the whole function are so large.
const MAX_COPIES_SIZE: usize = 1200;
const MAX_FUNCTION_SIZE: usize = 12_000;
/// Iterators and views wrap others of their own class.
const MAX_NESTED_ALIKE: usize = 3;
const MAX_DEPTH: usize = 400;
/// Of one method. Further calls share one that knows nothing.
const MAX_SPECIALTIES: usize = 64;
/// A call that has had more receivers' classes is not inlined for each.
const MAX_CLASSES_INLINED: usize = 6;

/// A method, and of each argument the object of the snapshot that it is, or else its class.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Specialty(MethodId, Rc<[Option<Val>]>);

/// A function of its own.
#[derive(Clone, Copy)]
pub struct Apart {
    place: MethodId,
    /// What is known of its result, and that itself if it is constant. None if it always bails.
    returns: Option<(Traits, Option<Val>)>,
}

/// How much had been made.
#[derive(Clone, Copy)]
pub struct Mark {
    size: usize,
    copies: usize,
}

impl Unit {
    pub fn new(name: Rc<str>, params: &[Ty], returns: Option<Ty>) -> Self {
        Self { code: Builder::new(name, params, returns), held: Vec::new(), stack: Vec::new() }
    }

    /// The entry itself takes the constants, whenever they are first used.
    pub fn start(&mut self) -> Point {
        Point::at(self.code.block_after(ENTRY))
    }
}

impl Evaluator<'_, '_> {
    pub(super) fn mark(&self) -> Mark {
        Mark { size: self.unit.code.size, copies: self.copies.len() }
    }

    /// What was made since then is dropped, and no longer counts.
    pub(super) fn go_back_to(&mut self, mark: Mark) {
        self.unit.code.size = mark.size;
        for (specialty, size) in self.copies.drain(mark.copies..) {
            self.spent.entry(specialty).and_modify(|(count, sum)| (*count, *sum) = (*count - 1, *sum - size));
        }
    }

    fn shape_of(&mut self, method: MethodId) -> Rc<Shape> {
        if !self.shapes.contains_key(&method) {
            let function = match self.program.body(method).asked.as_ref().map(|asked| asked.answers.clone()) {
                Some(given) => {
                    let given = given
                        .into_iter()
                        .filter_map(|(question, answer)| Some((question, answer?)))
                        .collect();
                    let mut function = answers(self.program, method, &given);
                    crate::passes::drop_exceptions(&mut function);
                    function.into()
                }
                None => self.program.function(method),
            };
            self.shapes.insert(method, Shape::of(self.program, method, function, self.least_weight).into());
        }
        self.shapes[&method].clone()
    }

    /// `site` is the caller, and its variable for the first argument. The way has the result, if there is one.
    pub(super) fn call(
        &mut self,
        mut at: Point,
        site: (MethodId, Option<Var>),
        callee: Callee,
        args: &[Val],
    ) -> Option<Way> {
        let named = match callee {
            Callee::Direct(method) => return self.call_direct(at, method, args, true),
            Callee::Virtual(named) => named,
        };
        if let Some(class) = self.known_class(&at, args[0]) {
            let target = self.program.target(named, class).ok()?;
            return self.call_direct(at, target, args, true);
        }
        let (mut ways, returns) = (Vec::new(), self.program.classes[named].returns());
        if let Val::Either { flag, .. } = args[0] {
            for block in self.branch(at.block, flag) {
                let args: Vec<_> = args.iter().map(|arg| self.unit.code.resolve(block, *arg)).collect();
                ways.extend(self.call(Point { block, ..at.clone() }, site, callee, &args));
            }
            return self.join(ways, returns.as_slice());
        }
        let classes = self.program.lean.as_ref()?.receivers.get(&(site.0, site.1?))?.clone();
        let (own, may_inline) = (self.class_of(&mut at, args[0]), classes.len() <= MAX_CLASSES_INLINED);
        for class in classes {
            let Ok(target) = self.program.target(named, class) else { continue };
            let Val::Var(is_this) = self.unit.code.equals(at.block, own, Val::Class(class), Ty::Int) else {
                continue;
            };
            let [block, other] = self.branch(at.block, is_this);
            ways.extend(self.call_direct(Point { block, ..at.clone() }, target, args, may_inline));
            at.block = other;
        }
        self.join(ways, returns.as_slice())
    }

    fn answer(&mut self, method: MethodId, args: &[Val]) -> Option<Val> {
        let constant = |arg: &Val| match *arg {
            Val::Bits(bits) => Some(Constant::Bits(bits)),
            Val::Object(object) => Some(Constant::Object(object)),
            _ => None,
        };
        Some(match self.program.answer(method, args.iter().map(constant).collect::<Option<_>>()?)? {
            Constant::Bits(bits) => Val::Bits(bits),
            Constant::Object(object) => Val::Object(object),
        })
    }

    pub(super) fn call_direct(
        &mut self,
        at: Point,
        method: MethodId,
        args: &[Val],
        may_inline: bool,
    ) -> Option<Way> {
        if let Some(answer) = self.answer(method, args) {
            return Some((at, vec![answer]));
        }
        let known =
            |arg: &Val| if let Val::Object(_) = arg { Some(*arg) } else { self.traits_of(&at, *arg)[1] };
        let specialty = Specialty(method, args.iter().map(known).collect());
        if !may_inline || !self.should_inline(&specialty, args) {
            return self.call_apart(at, specialty, args);
        }
        let (shape, size, line) = (self.shape_of(method), self.unit.code.size, self.unit.code.line);
        self.unit.stack.push((specialty.clone(), args.first().copied()));
        let ways = self.walk(&shape, at, args);
        self.unit.stack.pop();
        let returned = self.join(ways, shape.function.returns.as_slice());
        let (size, spent) = (self.unit.code.size - size, self.spent.entry(specialty.clone()).or_default());
        (*spent, self.unit.code.line) = ((spent.0 + 1, spent.1 + size), line);
        self.copies.push((specialty, size));
        returned
    }

    fn should_inline(&mut self, specialty: &Specialty, args: &[Val]) -> bool {
        let (first, (count, sum)) =
            (args.first().copied(), self.spent.get(specialty).copied().unwrap_or_default());
        let alike: Vec<_> = self.unit.stack.iter().filter(|(other, _)| other == specialty).collect();
        let may_end =
            |(_, outer): &&(_, Option<Val>)| matches!(first, Some(Val::Local(_))) && *outer != first;
        if alike.len() >= MAX_NESTED_ALIKE || !alike.iter().all(may_end) || self.unit.stack.len() > MAX_DEPTH
        {
            return false;
        }
        let is_small = if count == 0 {
            self.shape_of(specialty.0).function.size() <= SMALL
        } else {
            sum <= SMALL * count
        };
        let has_room = sum <= MAX_COPIES_SIZE && self.unit.code.size <= MAX_FUNCTION_SIZE;
        (is_small || has_room) && !self.program.is_apart(specialty.0)
    }

    fn call_apart(&mut self, mut at: Point, mut specialty: Specialty, args: &[Val]) -> Option<Way> {
        if !self.apart.contains_key(&specialty)
            && self.apart.keys().filter(|it| it.0 == specialty.0).count() >= MAX_SPECIALTIES
        {
            specialty.1 = vec![None; args.len()].into();
        }
        let Apart { place, returns } =
            self.apart.get(&specialty).copied().unwrap_or_else(|| self.make_apart(&specialty));
        let ((traits, constant), method) = (returns?, self.program.classes[specialty.0].clone());
        let given = args
            .iter()
            .zip(method.parameters())
            .zip(specialty.1.iter())
            .filter(|(_, known)| !is_object(known));
        let given: Vec<_> = given.map(|((arg, ty), _)| (self.address(&mut at, *arg), ty)).collect();
        let result = self.unit.code.emit(at.block, Op::Call(Callee::Direct(place)), &given, method.returns());
        self.give_traits(at.block, result, traits);
        at.seen.clear();
        Some((at, method.returns().map(|_| constant.unwrap_or(result)).into_iter().collect()))
    }

    fn make_apart(&mut self, specialty: &Specialty) -> Apart {
        let (Specialty(method, known), place) = (specialty, MethodId(self.functions.len() as u32));
        self.functions.push(None);
        self.apart.insert(specialty.clone(), Apart { place, returns: Some(([None; 4], None)) });
        let (shape, types) = (self.shape_of(*method), self.program.classes[*method].parameters());
        let types: Vec<_> = types
            .into_iter()
            .zip(known.iter())
            .filter(|(_, known)| !is_object(known))
            .map(|it| it.0)
            .collect();
        let own = Unit::new(shape.function.name.clone(), &types, shape.function.returns);
        let callers = (
            std::mem::replace(&mut self.unit, own),
            std::mem::take(&mut self.copies),
            std::mem::take(&mut self.spent),
        );
        let (at, mut params) = (self.unit.start(), (0..).map(Var).map(Val::Var));
        let mut args = Vec::new();
        for known in known.iter() {
            let arg = known.filter(|_| is_object(known)).or_else(|| params.next()).unwrap_or(ZERO);
            self.give_traits(at.block, arg, [None, *known, None, None]);
            args.push(arg);
        }
        self.unit.stack.push((specialty.clone(), args.first().copied()));
        let ways = self.walk(&shape, at, &args);
        let returns = self.join(ways, shape.function.returns.as_slice()).map(|(mut at, result)| {
            let result = result.first().map(|result| self.address(&mut at, *result));
            let var = result.zip(shape.function.returns).map(|(result, ty)| self.unit.code.var(result, ty));
            self.unit.code.function[at.block].end = End::Return(var);
            let mut traits = result.map_or([None; 4], |result| self.traits_of(&at, result));
            traits[0] = traits[0].filter(|is_zero| *is_zero != ONE);
            (traits, result.filter(|result| result.is_constant()))
        });
        let own;
        (own, self.copies, self.spent) = (std::mem::replace(&mut self.unit, callers.0), callers.1, callers.2);
        self.functions[place.index()] = Some(own.code.finish());
        self.apart.insert(specialty.clone(), Apart { place, returns });
        Apart { place, returns }
    }
}

fn is_object(known: &Option<Val>) -> bool {
    matches!(known, Some(Val::Object(_)))
}
