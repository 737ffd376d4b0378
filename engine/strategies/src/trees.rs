//! Strategies that know no type: how a drawn thing shrinks.

use std::fmt::{self, Debug};
use std::ops::RangeInclusive;
use std::rc::Rc;

use proptest::num::i128::BinarySearch;
use proptest::strategy::{BoxedStrategy, Strategy, ValueTree};
use proptest::test_runner::{Reason, TestRunner};
use rand::RngExt;
use udftwin_generate::{Rng, rng};
use udftwin_values::shrink::simpler_sequences;

type Tree<T> = Box<dyn ValueTree<Value = T>>;

struct FromFn<F>(F);

impl<F> Debug for FromFn<F> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("FromFn")
    }
}

impl<T: Debug, F: Fn(&mut TestRunner) -> Result<Tree<T>, Reason>> Strategy for FromFn<F> {
    type Tree = Tree<T>;
    type Value = T;

    fn new_tree(&self, runner: &mut TestRunner) -> Result<Tree<T>, Reason> {
        self.0(runner)
    }
}

/// Gives `make` one of this project's generators, seeded by the runner's.
fn seeded<T: Debug + 'static>(
    make: impl Fn(&mut Rng, &mut TestRunner) -> Result<Tree<T>, Reason> + 'static,
) -> BoxedStrategy<T> {
    FromFn(move |runner: &mut TestRunner| make(&mut rng(runner.rng().random(), 0), runner)).boxed()
}

/// One of the strategies, by weight. It shrinks within that one, so null and a value never become each other.
pub(crate) fn one_of<T: Debug + 'static>(mut choices: Vec<(f64, BoxedStrategy<T>)>) -> BoxedStrategy<T> {
    choices.retain(|(weight, _)| *weight > 0.0);
    let total: f64 = choices.iter().map(|(weight, _)| weight).sum();
    seeded(move |rng, runner| {
        let mut rest = rng.random::<f64>() * total;
        let chosen = choices.iter().find(|(weight, _)| {
            rest -= weight;
            rest < 0.0
        });
        chosen.unwrap_or(&choices[0]).1.new_tree(runner)
    })
}

/// Integers that shrink by bisection towards `origin`, which lies between zero and each of them.
pub(crate) fn towards(origin: i128, draw: impl Fn(&mut Rng) -> i128 + 'static) -> BoxedStrategy<i128> {
    let distances = seeded(move |rng, _| Ok(Box::new(BinarySearch::new(draw(rng) - origin))));
    distances.prop_map(move |distance| origin + distance).boxed()
}

/// Things that shrink to the first of their `simpler` ones that still fails, for as long as one does.
pub(crate) fn descending<T: Clone + Debug + 'static>(
    draw: impl Fn(&mut Rng) -> T + 'static,
    simpler: impl Fn(&T) -> Vec<T> + 'static,
) -> BoxedStrategy<T> {
    let simpler: Simpler<T> = Rc::new(simpler);
    seeded(move |rng, _| Ok(Box::new(Descent::new(draw(rng), simpler.clone()))))
}

type Simpler<T> = Rc<dyn Fn(&T) -> Vec<T>>;

struct Descent<T> {
    failing: T,
    trial: Option<T>,
    /// `None` until shrinking starts, which for most values it never does.
    untried: Option<std::vec::IntoIter<T>>,
    simpler: Simpler<T>,
}

impl<T> Descent<T> {
    fn new(failing: T, simpler: Simpler<T>) -> Self {
        Self { failing, trial: None, untried: None, simpler }
    }

    fn try_next(&mut self) -> bool {
        self.trial = self.untried.get_or_insert_with(|| (self.simpler)(&self.failing).into_iter()).next();
        self.trial.is_some()
    }
}

impl<T: Clone + Debug> ValueTree for Descent<T> {
    type Value = T;

    fn current(&self) -> T {
        self.trial.as_ref().unwrap_or(&self.failing).clone()
    }

    fn simplify(&mut self) -> bool {
        if let Some(trial) = self.trial.take() {
            (self.failing, self.untried) = (trial, None);
        }
        self.try_next()
    }

    fn complicate(&mut self) -> bool {
        let was_trial = self.trial.is_some();
        if was_trial {
            self.try_next();
        }
        was_trial
    }
}

/// Like proptest's `vec`, but it drops whole runs of items, so that a long table shrinks in few steps. It also
/// favours the least and the greatest length.
pub(crate) fn sequences<T: Debug + 'static>(
    item: BoxedStrategy<T>,
    length: RangeInclusive<usize>,
) -> BoxedStrategy<Vec<T>> {
    let (min, max) = length.into_inner();
    let shorter: Simpler<Vec<usize>> = Rc::new(move |kept| {
        let cuts = simpler_sequences(kept, |_| Vec::new()).into_iter().chain([kept[..min].to_vec()]);
        cuts.filter(|cut| (min..kept.len()).contains(&cut.len())).collect()
    });
    seeded(move |rng, runner| {
        let len = match rng.random_range(0..16) {
            0 => min,
            1 => max,
            _ => rng.random_range(min..=max),
        };
        let items = (0..len).map(|_| item.new_tree(runner)).collect::<Result<_, _>>()?;
        Ok(Box::new(Sequence { items, kept: Descent::new((0..len).collect(), shorter.clone()), step: 0 }))
    })
}

struct Sequence<T> {
    items: Vec<Tree<T>>,
    kept: Descent<Vec<usize>>,
    /// 0 while items are dropped, and then n while the nth of those kept is shrunk.
    step: usize,
}

impl<T: Debug> Sequence<T> {
    fn shrinking_item(&mut self) -> Option<&mut Tree<T>> {
        Some(&mut self.items[*self.kept.failing.get(self.step.checked_sub(1)?)?])
    }
}

impl<T: Debug> ValueTree for Sequence<T> {
    type Value = Vec<T>;

    fn current(&self) -> Vec<T> {
        self.kept.current().into_iter().map(|at| self.items[at].current()).collect()
    }

    fn simplify(&mut self) -> bool {
        if self.step == 0 && self.kept.simplify() {
            return true;
        }
        self.step = self.step.max(1);
        while let Some(item) = self.shrinking_item() {
            if item.simplify() {
                return true;
            }
            self.step += 1;
        }
        false
    }

    fn complicate(&mut self) -> bool {
        match self.shrinking_item() {
            Some(item) => item.complicate(),
            None => self.kept.complicate(),
        }
    }
}
