//! From a call to the contexts that it may run.

use std::collections::BTreeMap;

use super::values::{Atom, Value, ZERO};
use super::{Analysis, Context, ContextId};
use crate::ir::{BlockId, MethodId, Ty};
use crate::program::Constant;

/// Of one method. Further calls share one more.
const MAX_CONTEXTS: usize = 40;
/// A wrapper or a factory has a context for each call, as if it were inlined.
const MAX_WRAPPER_INSTRUCTIONS: usize = 40;
const MAX_NESTING: usize = 4;
const MAX_RECEIVERS_TOLD_APART: usize = 4;
/// The lists of arguments that the JVM is asked about, for one call.
const MAX_QUESTIONS: usize = 256;

/// An instruction, in a context.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Site {
    pub context: ContextId,
    pub block: BlockId,
    pub at: usize,
    pub line: u32,
}

/// Which calls share a context. That decides only how much is shown, and never whether it is true.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Grouping {
    Site(Site),
    Arguments(Vec<Option<Atom>>),
    Rest,
}

#[derive(Default)]
pub struct Ending {
    pub returns: Value,
    pub throws: Value,
}

impl Ending {
    fn add(&mut self, other: &Self) {
        self.returns.add(&other.returns);
        self.throws.add(&other.throws);
    }
}

/// Every list with one of each.
fn combinations(choices: &[Vec<Constant>]) -> Vec<Vec<Constant>> {
    choices.iter().fold(vec![Vec::new()], |lists, choice| {
        lists.iter().flat_map(|list| choice.iter().map(move |last| [list, &[*last][..]].concat())).collect()
    })
}

impl Analysis<'_, '_> {
    fn is_small(&self, method: MethodId) -> bool {
        self.program.classes[method]
            .code
            .as_ref()
            .is_some_and(|code| code.insns.len() <= MAX_WRAPPER_INSTRUCTIONS)
    }

    /// `is_fixed` says which arguments are the same each time that the call is made, as a counter is not.
    pub(super) fn call(
        &mut self,
        site: Site,
        method: MethodId,
        arguments: &[Value],
        is_fixed: &[bool],
    ) -> Ending {
        if let Some(real) = self.program.body(method).asked.as_ref().map(|asked| asked.real) {
            return self.ask(site, [method, real], arguments, is_fixed);
        }
        let callee = &self.program.classes[method];
        let is_model = self.program.is_model(method);
        let is_wrapper = callee.is_static()
            && (is_model || callee.returns() == Some(Ty::Reference) && self.is_small(method));
        let telling = |(value, is_fixed): (&Value, &bool)| match value.only() {
            Some(Atom::Bits(_) | Atom::AnyBits) if !is_fixed => None,
            only => only.or_else(|| value.filter(|atom| atom != ZERO).only()),
        };
        let room = MAX_NESTING + if is_model { MAX_NESTING } else { 0 };
        let grouping = if is_wrapper && self.contexts[site.context].nesting < room {
            Grouping::Site(site)
        } else {
            let grouping = Grouping::Arguments(arguments.iter().zip(is_fixed).map(telling).collect());
            let has_room = self.contexts_of.get(&method).is_none_or(|known| known.len() < MAX_CONTEXTS);
            if has_room || self.by_grouping.contains_key(&(method, grouping.clone())) {
                grouping
            } else {
                Grouping::Rest
            }
        };
        let callee = self.enter(method, grouping, Some(site), arguments);
        let callee = &mut self.contexts[callee];
        callee.callers.insert(site.context);
        Ending { returns: callee.returns.clone(), throws: callee.throws.clone() }
    }

    pub(super) fn enter(
        &mut self,
        method: MethodId,
        grouping: Grouping,
        site: Option<Site>,
        arguments: &[Value],
    ) -> ContextId {
        let key = (method, grouping);
        let id = self
            .by_grouping
            .get(&key)
            .copied()
            .unwrap_or_else(|| self.add_context(key, site, arguments.len()));
        let grew =
            self.contexts[id].arguments.iter_mut().zip(arguments).map(|(known, given)| known.add(given));
        if grew.fold(false, |any, grew| any | grew) {
            self.stale.insert(id);
        }
        if !self.contexts[id].is_active && self.stale.remove(&id) {
            self.update(id);
        }
        id
    }

    fn add_context(&mut self, key: (MethodId, Grouping), site: Option<Site>, arguments: usize) -> ContextId {
        let (id, method) = (self.contexts.len(), key.0);
        let (distance, nesting) = site.map_or((0, 0), |site| {
            let caller = &self.contexts[site.context];
            (caller.distance, caller.nesting)
        });
        let (has_run, classes) = (self.program.body(method).has_run(), &self.program.classes);
        let is_near = has_run || distance == 0 && classes[classes[method].owner].is_own;
        let distance = if is_near { 0 } else { distance + 1 };
        let size = classes[method].code.as_ref().map_or(0, |code| code.insns.len());
        self.contexts.push(Context {
            method,
            caller: site.map(|site| (site.context, site.line)),
            distance,
            nesting: if matches!(key.1, Grouping::Site(_)) { nesting + 1 } else { 0 },
            arguments: vec![Value::default(); arguments],
            returns: Value::default(),
            throws: Value::default(),
            callers: Default::default(),
            is_active: false,
        });
        self.by_grouping.insert(key, id);
        self.contexts_of.entry(method).or_default().push(id);
        self.stale.insert(id);
        if !self.findings.methods.contains_key(&method) {
            if has_run || size == 0 || self.program.is_model(method) {
                self.admit(method);
            } else {
                self.waiting.insert((distance.pow(3) * (size + 50), method));
            }
        }
        id
    }

    pub(super) fn call_virtual(
        &mut self,
        site: Site,
        named: MethodId,
        arguments: &[Value],
        is_fixed: &[bool],
    ) -> Ending {
        let (mut receivers, mut ending) = (BTreeMap::<_, Vec<_>>::new(), Ending::default());
        for receiver in arguments[0].objects() {
            let class = self.class_of(receiver);
            if !self.program.classes.is_subtype(class, self.program.classes[named].owner) {
                continue;
            }
            let target = self.program.target(named, class).map_err(|why| self.add_gap(site, why)).ok();
            self.findings.receivers.entry(named).or_default().insert(class, target);
            receivers.entry(target).or_default().push(receiver);
        }
        let facts = self.facts(site.context).block(site.block);
        facts.targets.entry(site.at).or_default().extend(receivers.keys());
        let mut arguments = arguments.to_vec();
        for (target, receivers) in receivers {
            let Some(target) = target else { continue };
            let is_split = receivers.len() <= MAX_RECEIVERS_TOLD_APART && self.is_small(target);
            for group in receivers.chunks(if is_split { 1 } else { receivers.len() }) {
                arguments[0] = group.iter().copied().collect();
                ending.add(&self.call(site, target, &arguments, is_fixed));
            }
        }
        ending
    }

    fn atom_of(&mut self, constant: Constant) -> Option<Atom> {
        match constant {
            Constant::Bits(bits) => Some(Atom::Bits(bits)),
            Constant::Object(object) => self.named(object).ok(),
        }
    }

    /// None if the JVM gives no answer.
    fn use_answer(&mut self, method: MethodId, arguments: Vec<Constant>) -> Option<Atom> {
        let answer = self.program.answer(method, arguments.clone())?;
        arguments.iter().try_for_each(|argument| self.atom_of(*argument).map(drop))?;
        let atom = self.atom_of(answer)?;
        if self.findings.answers.entry(method).or_default().insert(arguments, answer).is_none() {
            self.stale.extend(self.askers.get(&method).into_iter().flatten());
        }
        Some(atom)
    }

    fn ask(
        &mut self,
        site: Site,
        [method, real]: [MethodId; 2],
        arguments: &[Value],
        is_fixed: &[bool],
    ) -> Ending {
        let constant = |atom| match atom {
            Atom::Bits(bits) => Some(Constant::Bits(bits)),
            Atom::Shared(object) => Some(Constant::Object(object)),
            _ => None,
        };
        let choices: Vec<Vec<_>> =
            arguments.iter().map(|value| value.atoms().filter_map(constant).collect()).collect();
        let atoms = || arguments.iter().flat_map(Value::atoms);
        let is_listed = choices.iter().fold(1_usize, |count, choice| count.saturating_mul(choice.len()))
            <= MAX_QUESTIONS
            && !atoms().any(|atom| matches!(atom, Atom::AnyBits | Atom::Many(_)));
        let questions = if is_listed {
            combinations(&choices)
        } else {
            self.askers.entry(method).or_default().insert(site.context);
            self.program.body(method).asked.iter().flat_map(|asked| asked.answers.keys().cloned()).collect()
        };
        self.findings.answers.entry(method).or_default();
        let answers: Vec<_> =
            questions.into_iter().map(|question| self.use_answer(method, question)).collect();
        let mut ending = Ending { returns: answers.iter().flatten().copied().collect(), ..Ending::default() };
        if !is_listed || answers.contains(&None) || atoms().any(|atom| matches!(atom, Atom::Fresh(..))) {
            match self.program.refusal_to_run(real) {
                Some(why) => self.add_gap(site, why),
                None => ending.add(&self.call(site, real, arguments, is_fixed)),
            }
        }
        ending
    }
}
