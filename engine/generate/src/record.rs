//! Chooses the rows of a spec, and records the original's outcome for each.

use std::cmp::Reverse;
use std::collections::HashSet;

use udftwin_values::shrink::weight;
use udftwin_values::{Outcome, PathError, Row, StopKind, Value};

use crate::dimensions::{Dimension, Hints};
use crate::edges::{quotas, thin_out, vary};
use crate::goals::{Goal, sort_of};
use crate::guess::{everyday_samplers, guess_recipes, is_value};
use crate::search::{Find, STEPS, Search};
use crate::select::{Chosen, Selection};
use crate::stability::{dependence, stable_outcomes};
use crate::{Attack, Dependence, Domain, Mutant, Recipes, Sampler, Subject, rng};

/// What a spec normally stays under. Only rows for coverage and mutants take it further.
const MAX_ROWS: usize = 199;
const MIN_EDGE_ROWS: usize = 50;
const TYPICAL_ROWS: usize = 6;
const TYPICAL_CANDIDATES: usize = 200;
/// Fresh rows that join the spec's in the checks for state and for the zone and locale.
const STABILITY_ROWS: usize = 1500;
const SAMPLE_BATCH_ROWS: usize = 2000;

/// What is asked of a spec.
pub struct Brief<'a> {
    pub hints: &'a Hints,
    pub domain: &'a Domain,
    /// For realistic rows. They are guessed if there are none, and the same seed gives the same rows either way.
    pub recipes: Option<&'a Recipes>,
    /// Real rows. They, and all that the search makes of them, end in groups that are marked private.
    pub sample: &'a [Row],
    /// Rows that people wrote. They count for coverage and mutants, and are not recorded.
    pub written: &'a [Row],
    pub tolerance: Option<f64>,
    pub seed: u64,
    /// Gets each stage as it starts, and then again with details.
    pub progress: &'a dyn Fn(&str, &str),
}

pub struct RecordedRow {
    pub args: Row,
    pub outcome: Outcome,
    /// Empty where the group's title says it all.
    pub why: String,
}

pub struct Group {
    pub title: &'static str,
    pub rows: Vec<RecordedRow>,
    pub private: bool,
}

pub struct Recorded {
    pub groups: Vec<Group>,
    /// Those given, or else the best guess.
    pub recipes: Recipes,
    /// The rows that the original had no outcome for, with why.
    pub left_out: Vec<(Row, Outcome)>,
    /// Each mutant, and whether the spec's rows kill it.
    pub mutants: Vec<(Mutant, bool)>,
    pub dependence: Dependence,
    /// How many steps a traced row was allowed.
    pub steps: u64,
    pub ran_out_of_time: bool,
}

fn unlabelled(title: &'static str, rows: impl IntoIterator<Item = Row>) -> Chosen {
    (title, rows.into_iter().map(|row| (row, String::new())).collect())
}

fn rows_of(scenarios: &[Chosen]) -> Vec<Row> {
    scenarios.iter().flat_map(|(_, rows)| rows).map(|(row, _)| row.clone()).collect()
}

pub fn record(subject: &mut dyn Subject, brief: &Brief) -> Result<Recorded, PathError> {
    let args = subject.signature().args.clone();
    let recipes = brief.recipes.cloned().map_or_else(|| guess(subject, brief), Ok)?;
    let realistic = Sampler::new(&args, &recipes)
        .map_err(|error| PathError::BadInput(error.to_string()))?
        .within(brief.domain);
    let rng = &mut rng(brief.seed, 1);
    let candidates: Vec<Row> = (0..TYPICAL_CANDIDATES).map(|_| realistic.row(rng)).collect();
    let samplers: Vec<_> = [realistic].into_iter().chain(everyday_samplers(&args, brief)).collect();
    let steps = steps_for(subject, &candidates)?;
    let search = &mut Search::new(subject, brief, steps);

    let typical = typical(search.learn(&candidates, 0)?);
    let typical_rows: Vec<Row> = typical.iter().map(|find| find.row.clone()).collect();
    // A UDF that counts its calls is better refused before it has seemed to kill every mutant.
    stable_outcomes(search.subject(), &typical_rows)?;
    // A short base keeps the tables narrow.
    let mut bases: Vec<_> =
        typical.iter().filter(|find| is_value(&find.outcome) && !find.row.contains(&Value::Null)).collect();
    bases.sort_by_key(|find| weight(&find.row));
    let base = bases.get(bases.len() / 4).map_or(&candidates[0], |find| &find.row);
    let mut edges = edges_around(base, search, brief)?;
    search.run("searching for coverage", &samplers, rng)?;
    // Edge values say little where the UDF turns the base away at its first test.
    if let Some(deeper) = deeper_base(base, search)? {
        let more = edges_around(&deeper, search, brief)?;
        edges.iter_mut().zip(more).for_each(|(finds, more)| finds.extend(more));
    }
    search.arm(
        &edges.iter().flatten().map(|find| find.row.clone()).chain(typical_rows.clone()).collect::<Vec<_>>(),
    )?;
    search.run("killing mutants", &samplers, rng)?;
    (brief.progress)("shrinking", "");
    let mut selection = Selection::default();
    let mut public = vec![unlabelled("Typical values", typical_rows)];
    public.extend(selection.choose(search)?);
    let repeats = repeats(search);
    public.extend(fit_edges(edges, &rows_of(&public), rows_of(&repeats).len()));
    public.extend(repeats);

    let mut others: Vec<Row> = search.finds.iter().map(|find| find.row.clone()).collect();
    others.extend((0..STABILITY_ROWS).map(|_| samplers[0].row(rng)));
    let others =
        search.observe(&others, Attack::default())?.into_iter().flatten().map(|find| find.row).collect();
    let left_out = search.steering.bad_rows.clone();
    let private = if brief.sample.is_empty() {
        Vec::new()
    } else {
        selection.add(search, &rows_of(&public))?;
        from_sample(search, &mut selection, &samplers, brief)?
    };
    (brief.progress)("checking for state, and recording outcomes", "");
    let (groups, dependence) = record_outcomes(search, public, private, others, brief)?;

    let spec_rows = groups.iter().flat_map(|group| &group.rows).map(|row| &row.args).chain(brief.written);
    let mut replay = Selection::default();
    replay.add(search, &spec_rows.cloned().collect::<Vec<_>>())?;
    let mutants = search
        .mutants
        .iter()
        .enumerate()
        .map(|(id, mutant)| (mutant.clone(), replay.meets(&Goal::Kill(id))))
        .collect();
    Ok(Recorded {
        groups,
        recipes,
        left_out,
        mutants,
        dependence,
        steps,
        ran_out_of_time: search.ran_out_of_time,
    })
}

/// For each dimension, what its variants of `base` show.
fn edges_around(base: &Row, search: &mut Search, brief: &Brief) -> Result<Vec<Vec<Find>>, PathError> {
    let observe = |(dimension, _)| {
        let rows = vary(dimension, base, &search.signature.args, brief);
        Ok(search.learn(&rows, 0)?.into_iter().flatten().collect())
    };
    Dimension::ALL.into_iter().map(observe).collect()
}

/// The row that gives a value after the most operations, if those are many more than after `base`.
fn deeper_base(base: &Row, search: &mut Search) -> Result<Option<Row>, PathError> {
    let shallow = search.observe(std::slice::from_ref(base), Attack::default())?.remove(0);
    let least = shallow.filter(|find| is_value(&find.outcome)).map_or(0, |find| find.depth() * 3 / 2);
    let fit = search.finds.iter().filter(|find| is_value(&find.outcome) && !find.row.contains(&Value::Null));
    let deepest = fit.max_by_key(|find| (find.depth(), Reverse(weight(&find.row))));
    Ok(deepest.filter(|find| find.depth() > least).map(|find| find.row.clone()))
}

fn guess(subject: &mut dyn Subject, brief: &Brief) -> Result<Recipes, PathError> {
    (brief.progress)("trying everyday formats", "");
    let recipes = guess_recipes(&mut Search::new(subject, brief, STEPS), brief)?;
    subject.restart(&[], STEPS).map(|_| recipes)
}

/// Enough for a UDF whose every row is long work.
fn steps_for(subject: &mut dyn Subject, typical: &[Row]) -> Result<u64, PathError> {
    let explored = subject.explore(&typical[..3], 200 * STEPS, &Attack::default())?;
    let least = explored.traces.iter().map(|trace| trace.steps).min().unwrap_or(0);
    subject.restart(&[], STEPS).map(|_| STEPS.max(10 * least))
}

fn typical(observed: Vec<Option<Find>>) -> Vec<Find> {
    let mut typical: Vec<_> = observed.into_iter().flatten().collect();
    typical.sort_by_key(|find| (!is_value(&find.outcome), find.row.contains(&Value::Null)));
    let mut seen = HashSet::new();
    typical.retain(|find| seen.len() < TYPICAL_ROWS && seen.insert(find.row.clone()));
    typical
}

/// Known rows again in other company, for conversions that keep state between rows.
fn repeats(search: &Search) -> Vec<Chosen> {
    let (valid, mut invalid): (Vec<_>, Vec<_>) =
        search.finds.iter().partition(|find| is_value(&find.outcome));
    let mut sorts = HashSet::new();
    invalid.retain(|find| sorts.insert(sort_of(&find.outcome)));
    let twice = valid.iter().take(1).chain(invalid.last()).flat_map(|find| [find, find]).chain(valid.first());
    let mixed =
        invalid.iter().cycle().zip(valid.iter().take(3)).flat_map(|(invalid, valid)| [invalid, valid]);
    vec![
        unlabelled("Duplicate rows", twice.map(|find| find.row.clone())),
        unlabelled("Valid and invalid rows in one batch", mixed.map(|find| find.row.clone())),
    ]
}

/// As many of each dimension's rows as fit beside the `chosen` ones and `reserved` more.
fn fit_edges(mut edges: Vec<Vec<Find>>, chosen: &[Row], reserved: usize) -> Vec<Chosen> {
    let mut seen: HashSet<Row> = chosen.iter().cloned().collect();
    edges.iter_mut().for_each(|finds| finds.retain(|find| seen.insert(find.row.clone())));
    // Two places stay free for the rows that show a dependence on the zone or the locale.
    let room = MAX_ROWS.saturating_sub(chosen.len() + reserved + 2).max(MIN_EDGE_ROWS);
    let share = |dimension| if dimension == Dimension::Text { 8 } else { 4 };
    let piles: Vec<_> = edges
        .iter()
        .zip(Dimension::ALL)
        .map(|(finds, (dimension, _))| (finds.len(), share(dimension)))
        .collect();
    let each = edges.into_iter().zip(quotas(&piles, room)).zip(Dimension::ALL);
    each.map(|((finds, quota), (_, title))| unlabelled(title, thin_out(finds, quota))).collect()
}

/// The search goes on from the real rows only once the others are chosen, so none of those derives from one.
fn from_sample(
    search: &mut Search,
    selection: &mut Selection,
    samplers: &[Sampler],
    brief: &Brief,
) -> Result<Vec<Chosen>, PathError> {
    let mut real = Vec::new();
    for batch in brief.sample.chunks(SAMPLE_BATCH_ROWS) {
        let observed = search.learn(batch, SAMPLE_BATCH_ROWS / 10)?;
        real = typical(real.into_iter().map(Some).chain(observed).collect());
    }
    search.run("searching from the sample", samplers, &mut rng(brief.seed, 2))?;
    let mut chosen = vec![unlabelled("Real rows", real.into_iter().map(|find| find.row))];
    chosen.extend(selection.choose(search)?);
    Ok(chosen)
}

fn record_outcomes(
    search: &Search,
    public: Vec<Chosen>,
    private: Vec<Chosen>,
    others: Vec<Row>,
    brief: &Brief,
) -> Result<(Vec<Group>, Dependence), PathError> {
    let rows = [rows_of(&public), others, rows_of(&private)].concat();
    let outcomes = stable_outcomes(search.subject(), &rows)?;
    let dependence = dependence(search.subject(), brief.hints, &rows, &outcomes)?;
    let (in_spec, real) = (rows_of(&public), rows_of(&private));
    let witnesses =
        [(&dependence.zone, "it depends on the time zone"), (&dependence.locale, "it depends on the locale")];
    let witnesses = witnesses.into_iter().filter_map(|(row, why)| Some((row.clone()?, why.to_owned())));
    let witnesses = witnesses.filter(|(row, _)| !in_spec.contains(row) && !real.contains(row)).collect();
    let public =
        public.into_iter().chain([("The time zone and the locale", witnesses)]).map(|chosen| (chosen, false));
    let recorded = |(args, why): (Row, String)| match &outcomes[rows.iter().position(|row| *row == args)?] {
        Outcome::Stopped(stop) if stop.kind != StopKind::Threw => None,
        outcome => Some(RecordedRow { args, outcome: outcome.clone(), why }),
    };
    let group = |((title, rows), private): (Chosen, bool)| Group {
        title,
        rows: rows.into_iter().filter_map(recorded).collect(),
        private,
    };
    let groups = public.chain(private.into_iter().map(|chosen| (chosen, true))).map(group);
    Ok((groups.filter(|group| !group.rows.is_empty()).collect(), dependence))
}
