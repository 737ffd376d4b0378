//! From all that a search found to a few small rows that show as much, each with its reason.

use std::collections::BTreeSet;

use udftwin_values::shrink::simpler_rows;
use udftwin_values::{PathError, Row};

use crate::goals::{Goal, Side, sort_of};
use crate::search::{Find, Search};
use crate::subject::Attack;

const SHRINK_STEPS: usize = 40;
const CANDIDATES_PER_STEP: usize = 200;
/// No spec is readable with more rows than this for one purpose, unless coverage or a mutant needs them.
const MAX_OPTIONAL_ROWS: usize = 36;

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Branches,
    Boundaries,
    Mutants,
    Slips,
    Keys,
}

const PURPOSES: [(Purpose, &str); 5] = [
    (Purpose::Branches, "Each branch of the code, and each sort of outcome"),
    (Purpose::Boundaries, "Boundaries of its comparisons"),
    (Purpose::Mutants, "Rows that kill mutants"),
    (Purpose::Slips, "Where Java differs from native code"),
    (Purpose::Keys, "Each key and each result"),
];

/// A scenario's title, and its rows, each with why it is there.
pub(crate) type Chosen = (&'static str, Vec<(Row, String)>);

/// The goals that the rows chosen so far meet.
#[derive(Default)]
pub(crate) struct Selection(BTreeSet<Goal>);

impl Selection {
    pub(crate) fn meets(&self, goal: &Goal) -> bool {
        self.0.contains(goal)
    }

    /// Counts all that these rows show.
    pub(crate) fn add(&mut self, search: &mut Search, rows: &[Row]) -> Result<(), PathError> {
        let mutants: Vec<_> =
            (0..search.mutants.len()).filter(|mutant| !self.meets(&Goal::Kill(*mutant))).collect();
        let observed =
            search.observe(rows, Attack { mutants: &mutants, trials: rows.len(), every: false })?;
        self.0.extend(observed.into_iter().flatten().flat_map(|find| find.goals));
        Ok(())
    }

    /// Rows for the goals that are still open.
    pub(crate) fn choose(&mut self, search: &mut Search) -> Result<Vec<Chosen>, PathError> {
        let mut scenarios = Vec::new();
        for (purpose, title) in PURPOSES {
            let mut open: Vec<Goal> =
                search.best.keys().filter(|goal| purpose_of(goal, search) == purpose).cloned().collect();
            open.sort_by_cached_key(|goal| {
                (matches!(goal, Goal::Boundary(_, Side::JustAbove | Side::JustBelow)), order(goal, search))
            });
            let limit = if matches!(purpose, Purpose::Boundaries | Purpose::Keys) {
                MAX_OPTIONAL_ROWS
            } else {
                usize::MAX
            };
            let mut rows = Vec::new();
            for goal in &open {
                if self.meets(goal) || rows.len() == limit {
                    continue;
                }
                let find = search.finds[search.best[goal]].clone();
                let needed: Vec<_> =
                    find.goals.iter().filter(|met| open.contains(met) && !self.meets(met)).cloned().collect();
                let row = shrink(search, find, &needed)?;
                self.add(search, std::slice::from_ref(&row))?;
                // What only a first call does, such as filling a cache, is met by any row.
                if needed.iter().any(|goal| self.meets(goal)) {
                    let rarest = needed
                        .iter()
                        .filter(|goal| self.meets(goal))
                        .max_by_key(|other| (*other == goal, order(other, search)));
                    rows.push((order(goal, search), row, reason(rarest.unwrap_or(goal), search)));
                }
            }
            rows.sort_by(|a, b| a.0.cmp(&b.0));
            scenarios.push((title, rows.into_iter().map(|(_, row, why)| (row, why)).collect()));
        }
        Ok(scenarios)
    }
}

fn purpose_of(goal: &Goal, search: &Search) -> Purpose {
    match goal {
        Goal::Branch(_) | Goal::Sort(_) => Purpose::Branches,
        Goal::Boundary(..) => Purpose::Boundaries,
        Goal::Kill(mutant) if search.mutants[*mutant].slip => Purpose::Slips,
        Goal::Kill(_) => Purpose::Mutants,
        Goal::Key(..) | Goal::Result(_) => Purpose::Keys,
    }
}

fn place<'a>(goal: &Goal, search: &'a Search) -> &'a str {
    match goal {
        Goal::Branch(site) | Goal::Boundary(site, _) | Goal::Key(site, _) => {
            search.sites.get(site).map_or("", |site| &site.place)
        }
        Goal::Kill(mutant) => &search.mutants[*mutant].place,
        Goal::Sort(_) | Goal::Result(_) => "",
    }
}

/// By file and line, and those without a place last.
fn order(goal: &Goal, search: &Search) -> (bool, String, usize, String) {
    let (file, line) = place(goal, search).rsplit_once(':').unwrap_or_default();
    (file.is_empty(), file.into(), line.len(), line.into())
}

fn reason(goal: &Goal, search: &Search) -> String {
    let what = match goal {
        Goal::Sort(sort) => return sort.clone(),
        Goal::Result(_) => return "one of its few results".into(),
        Goal::Branch(_) => "a branch",
        Goal::Boundary(_, Side::At) => "at a boundary",
        Goal::Boundary(_, Side::JustBelow) => "just below a boundary",
        Goal::Boundary(_, Side::JustAbove) => "just above a boundary",
        Goal::Key(..) => "a key",
        Goal::Kill(mutant) => &search.mutants[*mutant].description,
    };
    format!("{}: {what}", place(goal, search))
}

/// The lightest row that still meets the goals, with the same sort of outcome.
fn shrink(search: &mut Search, mut find: Find, goals: &[Goal]) -> Result<Row, PathError> {
    let mutants: Vec<_> = goals
        .iter()
        .filter_map(|goal| if let Goal::Kill(mutant) = goal { Some(*mutant) } else { None })
        .collect();
    let (sort, attack) =
        (sort_of(&find.outcome), Attack { mutants: &mutants, trials: CANDIDATES_PER_STEP, every: true });
    let Some(again) = search.observe(std::slice::from_ref(&find.row), attack)?.remove(0) else {
        return Ok(find.row);
    };
    let goals: Vec<_> = goals.iter().filter(|goal| again.goals.contains(goal)).collect();
    let suffices =
        |other: &Find| sort_of(&other.outcome) == sort && goals.iter().all(|goal| other.goals.contains(goal));
    for _ in 0..SHRINK_STEPS {
        let mut candidates = simpler_rows(&find.row, &search.signature.args);
        candidates.truncate(CANDIDATES_PER_STEP);
        match search.observe(&candidates, attack)?.into_iter().flatten().find(suffices) {
            Some(simpler) => find = simpler,
            None => break,
        }
    }
    Ok(find.row)
}
