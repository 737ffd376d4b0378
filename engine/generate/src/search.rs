//! Looks for rows that reach new code, stand at a boundary or kill a mutant, by changing those that did.
//! It counts rounds and never seconds, so that a seed gives the same rows on any machine.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use rand::RngExt;
use rand::seq::IndexedRandom;
use udftwin_values::shrink::weight;
use udftwin_values::{Outcome, Outcomes, PathError, Row, Signature, StopKind, Value, compare, show_outcome};

use crate::directed::Director;
use crate::goals::{Goal, Sites, distance, goals_of};
use crate::guess::is_value;
use crate::mutate::mutate_row;
use crate::steer::Steering;
use crate::subject::{Attack, Mutant, SiteId, Subject, Trace};
use crate::{Brief, Rng, Sampler, pick};

const ROWS_PER_ROUND: usize = 500;
const MAX_ROUNDS: usize = 150;
/// A stage ends after this many rounds that found nothing.
const IDLE_ROUNDS: usize = 16;
const MUTANT_RUNS_PER_ROUND: usize = 4000;
/// Only a UDF that is slow in library code meets this, and its rows may then vary from run to run.
const MAX_STAGE_TIME: Duration = Duration::from_secs(30);
/// A row may take this many steps, unless even a typical one comes near it.
pub(crate) const STEPS: u64 = 1_000_000;
/// A UDF with more results than this is not one that picks among a few.
const MAX_RESULTS: usize = 32;
const MAX_OUTCOME_CHARS: usize = 2000;
/// For each site, the rows that reached it last.
const ROWS_PER_SITE: usize = 6;

/// A row that showed something new.
#[derive(Clone)]
pub(crate) struct Find {
    pub row: Row,
    pub outcome: Outcome,
    pub goals: Vec<Goal>,
    trace: Trace,
}

impl Find {
    /// How many different operations the row reached.
    pub(crate) fn depth(&self) -> usize {
        self.trace.events.iter().map(|event| event.site).collect::<HashSet<_>>().len()
    }
}

pub(crate) struct Search<'a> {
    subject: &'a mut dyn Subject,
    brief: &'a Brief<'a>,
    pub signature: Signature,
    pub steps: u64,
    pub sites: Sites,
    pub mutants: Vec<Mutant>,
    pub finds: Vec<Find>,
    /// For each goal that has been met, the best of the finds that meet it.
    pub best: BTreeMap<Goal, usize>,
    pub steering: Steering,
    pub ran_out_of_time: bool,
    many_results: bool,
    /// Each line with a rough count of its passes, which tells a long loop from a short one.
    loops: HashSet<(SiteId, u32)>,
    closest: HashMap<(SiteId, bool), f64>,
    /// The sites that have events, in the order in which they were reached, each with some finds that do.
    reached: Vec<(SiteId, Vec<usize>)>,
    finds_at: HashMap<String, Vec<usize>>,
    tried: HashSet<u64>,
    hasher: RandomState,
}

impl<'a> Search<'a> {
    pub(crate) fn new(subject: &'a mut dyn Subject, brief: &'a Brief<'a>, steps: u64) -> Self {
        let signature = subject.signature().clone();
        Self {
            steering: Steering::new(&signature.args),
            subject,
            brief,
            signature,
            steps,
            sites: Sites::new(),
            mutants: Vec::new(),
            finds: Vec::new(),
            best: BTreeMap::new(),
            ran_out_of_time: false,
            many_results: false,
            loops: HashSet::new(),
            closest: HashMap::new(),
            reached: Vec::new(),
            finds_at: HashMap::new(),
            tried: HashSet::new(),
            hasher: RandomState::new(),
        }
    }

    pub(crate) fn subject(&self) -> &dyn Subject {
        self.subject
    }

    /// What each row shows; nothing for one that is outside the domain or has no outcome fit for a spec.
    pub(crate) fn observe(&mut self, rows: &[Row], attack: Attack) -> Result<Vec<Option<Find>>, PathError> {
        let mut observed = vec![None; rows.len()];
        let mut pending: Vec<usize> =
            (0..rows.len()).filter(|at| self.brief.domain.contains(&rows[*at])).collect();
        loop {
            pending.retain(|at| !self.steering.avoids(&rows[*at]));
            if pending.is_empty() {
                return Ok(observed);
            }
            let batch: Vec<Row> = pending.iter().map(|at| rows[*at].clone()).collect();
            let explored = self.subject.explore(&batch, self.steps, &attack)?;
            self.sites.extend(explored.sites.into_iter().map(|site| (site.id, site)));
            let mut kills = vec![Vec::new(); batch.len()];
            for difference in explored.differences {
                if self.differs(&explored.outcomes[difference.row], difference.outcome) {
                    kills[difference.row].push(Goal::Kill(difference.mutant));
                }
            }
            let done = pending.drain(..explored.outcomes.len());
            for (((at, outcome), trace), kills) in done.zip(explored.outcomes).zip(explored.traces).zip(kills)
            {
                self.steering.learn(&rows[at], &outcome);
                if self.fits_a_spec(&outcome) {
                    let goals = [goals_of(&outcome, &trace, &self.sites), kills].concat();
                    observed[at] = Some(Find { row: rows[at].clone(), outcome, goals, trace });
                }
            }
        }
    }

    /// By a verdict's own equality. A mutant that does not end is killed, as PIT has it.
    fn differs(&self, expected: &Outcome, actual: Outcome) -> bool {
        let table = |outcome| Outcomes::from_rows(&self.signature.returns, &[outcome]);
        compare(&table(expected.clone()), &table(actual), self.brief.tolerance).equal == 0
    }

    fn fits_a_spec(&self, outcome: &Outcome) -> bool {
        match outcome {
            Outcome::Stopped(stop) => stop.kind == StopKind::Threw,
            Outcome::Value(Value::Text(text)) if text.len() < MAX_OUTCOME_CHARS / 10 => true,
            Outcome::Value(_) if self.signature.returns.is_fixed_width() => true,
            value => show_outcome(value, &self.signature.returns).len() <= MAX_OUTCOME_CHARS,
        }
    }

    pub(crate) fn live_mutants(&self) -> Vec<usize> {
        (0..self.mutants.len()).filter(|mutant| !self.best.contains_key(&Goal::Kill(*mutant))).collect()
    }

    /// Runs the rows, each live mutant on up to `trials` of them, and keeps those that show something new.
    pub(crate) fn learn(&mut self, rows: &[Row], trials: usize) -> Result<Vec<Option<Find>>, PathError> {
        let mutants = self.live_mutants();
        let observed = self.observe(rows, Attack { mutants: &mutants, trials, every: false })?;
        observed.iter().flatten().for_each(|find| self.consider(find));
        Ok(observed)
    }

    fn consider(&mut self, find: &Find) {
        let rank = |find: &Find| (!is_value(&find.outcome), weight(&find.row));
        let (index, own_rank, mut keep) = (self.finds.len(), rank(find), false);
        for goal in find.goals.iter().filter(|goal| !self.many_results || !matches!(goal, Goal::Result(_))) {
            // Shrinking does the fine work later, so only a much better row is worth a place.
            let improves = |best: &usize| (own_rank.0, own_rank.1 * 3 / 2) < rank(&self.finds[*best]);
            if self.best.get(goal).is_none_or(improves) {
                self.best.insert(goal.clone(), index);
                keep = true;
            }
        }
        if keep && self.best.range(Goal::Result(Value::Null)..).count() > MAX_RESULTS {
            self.many_results = true;
            self.best.split_off(&Goal::Result(Value::Null));
        }
        for (site, passes) in &find.trace.passes {
            keep |= self.loops.insert((*site, passes.ilog2().min(6)));
        }
        for event in &find.trace.events {
            if let Some((side, gap)) = self.sites.get(&event.site).and_then(|site| distance(event, site)) {
                let closest = self.closest.entry((event.site, side)).or_insert(f64::INFINITY);
                if gap < 0.8 * *closest {
                    (*closest, keep) = (gap, true);
                }
            }
        }
        if keep {
            self.index(find, index);
            self.finds.push(find.clone());
        }
    }

    fn index(&mut self, find: &Find, index: usize) {
        let add = |finds: &mut Vec<usize>| {
            if finds.last() != Some(&index) {
                finds.push(index);
            }
        };
        for event in &find.trace.events {
            let known = self.reached.iter().position(|(site, _)| *site == event.site);
            let at = known.unwrap_or(self.reached.len());
            self.reached.extend(known.is_none().then(|| (event.site, Vec::new())));
            add(&mut self.reached[at].1);
        }
        for site in find.trace.passes.iter().filter_map(|(site, _)| self.sites.get(site)) {
            add(self.finds_at.entry(site.place.clone()).or_default());
        }
    }

    /// Loads the mutants of all the code reached so far, and tries them on the finds and on `rows`.
    pub(crate) fn arm(&mut self, rows: &[Row]) -> Result<(), PathError> {
        let best: BTreeSet<usize> = self.best.values().copied().collect();
        let best: Vec<Row> = best.into_iter().map(|find| self.finds[find].row.clone()).collect();
        self.mutants = self.subject.restart(&best, self.steps)?;
        // A row that showed nothing so far may well kill one.
        self.tried.clear();
        let finds: Vec<Row> = self.finds.iter().map(|find| find.row.clone()).collect();
        [&best, rows, &finds].into_iter().try_for_each(|rows| self.learn(rows, usize::MAX >> 33).map(drop))
    }

    /// Goes on until the rounds stop finding anything.
    pub(crate) fn run(&mut self, stage: &str, realistic: &[Sampler], rng: &mut Rng) -> Result<(), PathError> {
        let args = self.signature.args.clone();
        let mut director = Director::new(&args, self.brief.hints);
        let (start, mut idle) = (Instant::now(), 0);
        (self.brief.progress)(stage, "");
        for round in 0..MAX_ROUNDS {
            let live = self.live_mutants();
            let killed = self.mutants.len() - live.len();
            (self.brief.progress)(
                stage,
                &format!("round {}, {} rows kept, {killed} mutants killed", round + 1, self.finds.len()),
            );
            let mut rows = Vec::new();
            for _ in 0..ROWS_PER_ROUND {
                let row = self.brief.domain.repair(self.candidate(&mut director, realistic, &live, rng), rng);
                if self.tried.insert(self.hasher.hash_one(&row)) && !row.iter().any(Value::has_repeated_key) {
                    rows.push(row);
                }
            }
            let progress = |search: &Self| {
                (search.best.len(), search.closest.values().map(|gap| gap.log2() as i64).sum::<i64>())
            };
            let before = progress(self);
            self.learn(&rows, (MUTANT_RUNS_PER_ROUND / live.len().max(1)).max(20))?;
            idle = if progress(self) == before { idle + 1 } else { 0 };
            self.ran_out_of_time |= start.elapsed() > MAX_STAGE_TIME;
            if idle == IDLE_ROUNDS || start.elapsed() > MAX_STAGE_TIME {
                break;
            }
        }
        Ok(())
    }

    fn candidate(
        &self,
        director: &mut Director,
        realistic: &[Sampler],
        live: &[usize],
        rng: &mut Rng,
    ) -> Row {
        let fresh = |rng: &mut Rng| {
            let sampler = if rng.random() { &realistic[0] } else { pick(rng, realistic) };
            sampler.row(rng)
        };
        let late = |count: usize, rng: &mut Rng| rng.random_range(0..count).max(rng.random_range(0..count));
        // Each site gets its share of the effort, however few rows reach it.
        if !self.reached.is_empty() && rng.random_ratio(2, 5) {
            let (site, finds) = &self.reached[late(self.reached.len(), rng)];
            let finds =
                if rng.random() { &finds[finds.len().saturating_sub(ROWS_PER_SITE)..] } else { finds };
            let parent = &self.finds[*pick(rng, finds)];
            let events: Vec<_> = parent.trace.events.iter().filter(|event| event.site == *site).collect();
            let event = *pick(rng, &events);
            if let Some(row) =
                self.sites.get(site).and_then(|site| director.steer(&parent.row, event, site, rng))
            {
                return row;
            }
        }
        let near_a_mutant = live
            .choose(rng)
            .filter(|_| rng.random())
            .and_then(|mutant| self.finds_at.get(&self.mutants[*mutant].place));
        let parent = match near_a_mutant {
            Some(finds) => &self.finds[finds[late(finds.len(), rng)]],
            None if self.finds.is_empty() || rng.random_ratio(1, 6) => {
                return mutate_row(fresh(rng), &self.signature.args, fresh, rng);
            }
            None => &self.finds[late(self.finds.len(), rng)],
        };
        let steered = match (parent.trace.events.choose(rng), rng.random_range(0..4)) {
            (Some(event), 0) => {
                self.sites.get(&event.site).and_then(|site| director.steer(&parent.row, event, site, rng))
            }
            (_, 1) => director.season(&parent.row, rng),
            _ => None,
        };
        let other =
            |rng: &mut Rng| if rng.random() { fresh(rng) } else { pick(rng, &self.finds).row.clone() };
        match steered {
            Some(row) if rng.random_ratio(3, 4) => row,
            steered => {
                mutate_row(steered.unwrap_or_else(|| parent.row.clone()), &self.signature.args, other, rng)
            }
        }
    }
}
