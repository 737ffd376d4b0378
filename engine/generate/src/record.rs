//! Chooses the rows of a spec, and records the original's outcome for each.

use std::collections::{HashMap, HashSet};

use udftwin_values::{
    Arguments, Outcome, Path, PathError, Row, StopKind, Value, batch_from_rows, show_outcome,
};

use crate::dimensions::{Dimension, Hints};
use crate::guess::{guess_recipes, is_value};
use crate::{Fuzzer, Recipes, Sampler, Steered, rng};

const TYPICAL_ROWS: usize = 8;
const TYPICAL_CANDIDATES: usize = 200;
/// Fuzz rows that are searched for outcomes which no edge value gave.
const SEARCH_ROWS: usize = 4000;
const MAX_ROWS_PER_DIMENSION: usize = 64;
const MAX_OUTCOME_CHARS: usize = 2000;

pub struct Group {
    pub title: &'static str,
    pub rows: Vec<(Row, Outcome)>,
}

pub struct Recorded {
    pub groups: Vec<Group>,
    /// For realistic rows: those given, or else the best guess.
    pub recipes: Recipes,
    /// The rows that the original had no outcome for, with why.
    pub left_out: Vec<(Row, Outcome)>,
}

pub(crate) fn outcomes_of(original: &dyn Path, rows: &[Row]) -> Result<Vec<Outcome>, PathError> {
    let outcomes = original.run(&Arguments::from(&batch_from_rows(&original.signature().args, rows)))?;
    Ok((0..rows.len()).map(|row| outcomes.get(row)).collect())
}

/// What sort of outcome it is: a value, a null, or which exception.
fn kind_of(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Value(value @ (Value::Null | Value::Bool(_))) => format!("{value:?}"),
        Outcome::Value(_) => String::new(),
        Outcome::Stopped(stop) => stop.text.to_string(),
    }
}

/// The same seed gives the same rows, whether `recipes` are given or are the ones that it guesses.
pub fn record(
    original: &dyn Path,
    recipes: Option<&Recipes>,
    hints: &Hints,
    seed: u64,
) -> Result<Recorded, PathError> {
    let steered = Steered::new(original);
    let signature = original.signature();
    let recipes = recipes.cloned().map_or_else(|| guess_recipes(&steered, hints, seed), Ok)?;
    let sampler =
        || Sampler::new(&signature.args, &recipes).map_err(|error| PathError::BadInput(error.to_string()));
    let run = |rows: Vec<Row>| -> Result<Vec<(Row, Outcome)>, PathError> {
        let outcomes = outcomes_of(&steered, &rows)?.into_iter().map(|outcome| match outcome {
            Outcome::Value(value) => Outcome::Value(value.normalized()),
            stopped => stopped,
        });
        let fits_a_spec = |(_, outcome): &(Row, Outcome)| match outcome {
            Outcome::Stopped(stop) => stop.kind == StopKind::Threw,
            value => show_outcome(value, &signature.returns).len() <= MAX_OUTCOME_CHARS,
        };
        Ok(rows.into_iter().zip(outcomes).filter(fits_a_spec).collect())
    };

    let (realistic, mut random) = (sampler()?, rng(seed, 1));
    let candidates: Vec<Row> = (0..TYPICAL_CANDIDATES).map(|_| realistic.row(&mut random)).collect();
    let mut typical = run(candidates.clone())?;
    typical.sort_by_key(|(row, outcome)| (!is_value(outcome), row.contains(&Value::Null)));
    let mut seen = HashSet::new();
    typical.retain(|(row, _)| seen.len() < TYPICAL_ROWS && seen.insert(row.clone()));
    // A short base keeps the tables narrow.
    let complete = typical.iter().filter(|(row, outcome)| is_value(outcome) && !row.contains(&Value::Null));
    let mut bases: Vec<&Row> = complete.map(|(row, _)| row).collect();
    bases.sort_by_key(|row| format!("{row:?}").len());
    let base = bases.get(bases.len() / 4).copied().unwrap_or(&candidates[0]).clone();

    let mut groups = vec![Group { title: "Typical values", rows: typical }];
    for (dimension, title) in Dimension::ALL {
        let mut rows = vary(dimension, &base, original, hints);
        let mut in_group = HashSet::new();
        rows.retain(|row| !seen.contains(row) && in_group.insert(row.clone()));
        let rows = thin_out(run(rows)?);
        seen.extend(rows.iter().map(|(row, _)| row.clone()));
        groups.push(Group { title, rows });
    }

    let all = |groups: &[Group]| groups.iter().flat_map(|group| group.rows.clone()).collect::<Vec<_>>();
    let known = all(&groups);
    let mut kinds: HashSet<_> = known.iter().map(|(_, outcome)| kind_of(outcome)).collect();
    let fuzzer = Fuzzer::new(&signature.args, sampler()?, known.into_iter().map(|(row, _)| row).collect());
    let mut found = run(fuzzer.rows(seed, 0, SEARCH_ROWS))?;
    found.sort_by_cached_key(|(row, _)| format!("{row:?}").len());
    found.retain(|(_, outcome)| kinds.insert(kind_of(outcome)));
    groups.push(Group { title: "Other outcomes, found by search", rows: found });

    let (valid, mut invalid): (Vec<_>, Vec<_>) =
        all(&groups).into_iter().partition(|(_, outcome)| is_value(outcome));
    let mut kinds = HashSet::new();
    invalid.retain(|(_, outcome)| kinds.insert(kind_of(outcome)));
    let twice = valid.iter().take(2).chain(invalid.last()).flat_map(|row| [row, row]).chain(valid.first());
    let mixed =
        invalid.iter().cycle().zip(valid.iter().take(5)).flat_map(|(invalid, valid)| [invalid, valid]);
    let repeats: [(_, Vec<_>); 2] =
        [("Duplicate rows", twice.collect()), ("Valid and invalid rows in one batch", mixed.collect())];
    for (title, earlier) in repeats {
        // These run again, in their new order, so that state between rows shows.
        let rows = run(earlier.iter().map(|(row, _)| row.clone()).collect())?;
        let show = |outcome| show_outcome(outcome, &signature.returns);
        let changed =
            rows.iter().zip(earlier).find(|(now, then)| now.0 == then.0 && show(&now.1) != show(&then.1));
        if let Some(((_, now), (_, then))) = changed {
            return Err(PathError::Unavailable(format!(
                "the original gave two outcomes for the same row, {} and then {}. No spec can describe a \
                 UDF that \
                 depends on earlier rows, the clock or chance; pass such values in as arguments",
                show(then),
                show(now)
            )));
        }
        groups.push(Group { title, rows });
    }
    groups.retain(|group| !group.rows.is_empty());
    Ok(Recorded { groups, recipes, left_out: steered.rows_without_outcome() })
}

/// The base row with one argument varied at a time, and then with several at once.
fn vary(dimension: Dimension, base: &Row, original: &dyn Path, hints: &Hints) -> Vec<Row> {
    let types = original.signature().args.types();
    let variants: Vec<_> = types.zip(base).map(|(ty, value)| dimension.values(ty, value, hints)).collect();
    let with = |changes: &[(usize, &Value)]| {
        let mut row = base.clone();
        changes.iter().for_each(|(at, value)| row[*at] = (*value).clone());
        row
    };
    let alone = variants
        .iter()
        .enumerate()
        .flat_map(|(at, values)| values.iter().map(move |value| with(&[(at, value)])));
    let mut rows: Vec<Row> = alone.collect();
    if base.len() == 1 {
        return rows;
    }
    let most = variants.iter().map(Vec::len).max().unwrap_or(0);
    for (turn, shift) in (0..most).map(|turn| (turn, 0)).chain((0..most.min(4)).map(|turn| (turn, 1))) {
        let changes = variants
            .iter()
            .enumerate()
            .filter_map(|(at, values)| Some((at, values.get(turn + shift * (at % 2))?)));
        rows.push(with(&changes.collect::<Vec<_>>()));
    }
    if dimension == Dimension::Bounds {
        // The least value over -1 overflows.
        for (at, ty) in original.signature().args.types().enumerate().skip(1) {
            if let (Some(least @ Value::Int(_)), Some(_)) = (variants[at - 1].first(), ty.integer_bounds()) {
                rows.push(with(&[(at - 1, least), (at, &Value::Int(-1))]));
            }
        }
    }
    rows
}

/// Keeps a readable number of rows: every kind of outcome, spread evenly through the list.
fn thin_out(rows: Vec<(Row, Outcome)>) -> Vec<(Row, Outcome)> {
    let mut by_kind: HashMap<String, Vec<usize>> = HashMap::new();
    for (at, (_, outcome)) in rows.iter().enumerate() {
        by_kind.entry(kind_of(outcome)).or_default().push(at);
    }
    let kept_with = |quota: usize| by_kind.values().map(|group| group.len().min(quota)).sum::<usize>();
    let quota = (1..=MAX_ROWS_PER_DIMENSION)
        .rev()
        .find(|quota| kept_with(*quota) <= MAX_ROWS_PER_DIMENSION)
        .unwrap_or(1);
    let spread = |group: &Vec<usize>| {
        let count = group.len().min(quota);
        (0..count).map(|turn| group[turn * (group.len() - 1) / (count - 1).max(1)]).collect::<Vec<_>>()
    };
    let kept: HashSet<usize> = by_kind.values().flat_map(spread).collect();
    rows.into_iter().enumerate().filter(|(at, _)| kept.contains(at)).map(|(_, row)| row).collect()
}
