//! Finds out what kind of input a UDF is for, by trying everyday formats on it.

use std::collections::HashSet;

use udftwin_values::{Column, Columns, Outcome, PathError, Row, Type, Value};

use crate::recipe::{Bound, WORDS};
use crate::search::{Find, Search};
use crate::subject::Attack;

use crate::{Brief, Hints, Recipe, Recipes, Sampler, pick, rng};

const DATE: &str = "(19[7-9]|20[0-2])[0-9]-(0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])";
const TIME: &str = "([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9]";
const OCTET: &str = "([1-9]?[0-9]|1[0-9]{2}|2[0-4][0-9])";
const URL: &str = r"https?://(www\.)?[a-z]{4,9}\.(com|org)(/[a-z]{3,8}){0,3}";
const QUERY: &str = r"\?q=[a-z]{3,6}(%20|\+|%C3%A9)[a-z]{3,6}";
const TRIAL_ROWS: usize = 12;
/// With two arguments, this covers every pair of candidates or most of them.
const COMBINATIONS: usize = 800;

/// Each pattern, with the words in an argument's name that suggest it.
fn text_formats() -> Vec<(&'static [&'static str], String)> {
    let (day, month, year) = ("(0[1-9]|1[0-9]|2[0-8])", "(0[1-9]|1[0-2])", "(19[7-9]|20[0-2])[0-9]");
    vec![
        (&[], WORDS.into()),
        (&["num", "id"], "[1-9][0-9]{0,6}".into()),
        (&["amount", "price"], r"-?[1-9][0-9]{0,4}\.[0-9]{1,3}".into()),
        (&["mail"], r"[a-z]{2,9}(\.[a-z]{3,9})?@[a-z]{4,9}\.(com|org|co\.uk)".into()),
        (&["phone", "tel"], r"(\+1 )?(\([2-9][0-9]{2}\) |[2-9][0-9]{2}[-. ]?)[0-9]{3}-?[0-9]{4}".into()),
        (&["url", "uri", "link"], format!("{URL}({QUERY})?")),
        (&["ip", "addr"], format!(r"{OCTET}(\.{OCTET}){{3}}")),
        (&["date", "day"], DATE.into()),
        (&["time"], format!("{DATE} {TIME}")),
        (&["time"], format!("{DATE}T{TIME}")),
        (&["time"], format!("{DATE}T{TIME}Z")),
        (&["time"], TIME.into()),
        (&["date"], format!("{day}/{month}/{year}")),
        (&["date"], format!("{month}/{day}/{year}")),
        (&["date"], format!("{year}{month}{day}")),
        (&["uuid"], "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}".into()),
        (&["hex"], "([0-9a-f]{2}){2,12}".into()),
        (&["base64"], "([A-Za-z0-9+/]{4}){2,8}".into()),
        (&["card"], "[3-5][0-9]{15}".into()),
        (&["code", "country"], "[A-Z]{2,3}".into()),
        (&["sku"], "[A-Z]{2,3}-[0-9]{3,6}".into()),
        (&["version"], r"[0-9]{1,2}\.[0-9]{1,2}\.[0-9]{1,2}".into()),
        (&["csv", "list"], "[a-z]{2,7}(, ?[a-z]{2,7}){1,5}".into()),
        (&["csv", "list"], "[1-9][0-9]{0,2}(,[1-9][0-9]{0,2}){1,5}".into()),
        (&["query", "param"], "[a-z]{1,5}=[a-z0-9]{1,6}([&;,][a-z]{1,5}=[a-z0-9]{1,6}){0,3}".into()),
        (&["path", "file"], r"(/[a-z]{2,8}){1,4}\.[a-z]{3}".into()),
        (&["json"], r#"\{"id": [1-9][0-9]{0,3}, "name": "[a-z]{3,8}"\}"#.into()),
    ]
}

/// The recipes to try for one column, the likeliest first.
fn candidates(name: &str, ty: &Type, hints: &Hints) -> Vec<Recipe> {
    let range =
        |(min, max)| Recipe { range: Some([Bound::Integer(min), Bound::Integer(max)]), ..Recipe::default() };
    let of_items = |item: &Type, length| {
        let recipe = move |items: Recipe| Recipe {
            length: Some(length),
            items: Some(items.into()),
            ..Recipe::default()
        };
        candidates(name, item, hints).into_iter().map(recipe)
    };
    let mut recipes: Vec<Recipe> = match ty {
        Type::String => {
            let formats = text_formats();

            let constants: Vec<_> = hints.short_strings().map(regex_syntax::escape).collect();
            let patterns = formats
                .iter()
                .filter(|(words, _)| words.iter().any(|word| name.to_lowercase().contains(word)));
            let patterns = patterns
                .map(|(_, pattern)| pattern.clone())
                .chain([WORDS.into()])
                .chain(hints.formats.iter().cloned());
            let patterns = patterns
                .chain(formats.iter().map(|(_, pattern)| pattern.clone()))
                .chain((!constants.is_empty()).then(|| constants.join("|")));
            patterns.map(|pattern| Recipe { pattern: Some(pattern), ..Recipe::default() }).collect()
        }
        Type::Array(item) | Type::Map(_, item) => {
            of_items(item, [1, 6]).chain(of_items(item, [4, 4]).take(4)).collect()
        }
        Type::Byte
        | Type::Short
        | Type::Int
        | Type::Long
        | Type::Float
        | Type::Double
        | Type::Decimal { .. } => {
            [(0, 100), (-90, 90), (1, 10), (0, 1), (0, 10_000), (1900, 2100), (0, 2_000_000_000)]
                .map(range)
                .into()
        }
        _ => Vec::new(),
    };
    let alone = Columns(vec![Column { name: name.into(), ty: ty.clone() }]);
    let mut earlier = Vec::new();
    recipes.retain(|recipe| {
        !earlier.contains(recipe) && {
            earlier.push(recipe.clone());
            true
        }
    });
    recipes.retain(|recipe| Sampler::new(&alone, &Recipes::from([(name.into(), recipe.clone())])).is_ok());
    if recipes.is_empty() { vec![Recipe::default()] } else { recipes }
}

fn choices(args: &Columns, brief: &Brief) -> Vec<Vec<Recipe>> {
    let mut declared = brief.domain.recipes();
    let of_column = |column: &Column| match declared.remove(&column.name) {
        Some(recipe) => vec![recipe],
        None => candidates(&column.name, &column.ty, brief.hints),
    };
    args.0.iter().map(of_column).collect()
}

fn recipes_of(args: &Columns, trial: &[&Recipe]) -> Recipes {
    let chosen = args.0.iter().zip(trial).filter(|(_, recipe)| ***recipe != Recipe::default());
    chosen.map(|(column, recipe)| (column.name.clone(), (*recipe).clone())).collect()
}

/// Each column's first candidates together, then their second ones, and so on.
fn by_rank(choices: &[Vec<Recipe>]) -> Vec<Vec<&Recipe>> {
    let widest = choices.iter().map(Vec::len).max().unwrap_or(1);
    (0..widest).map(|rank| choices.iter().map(|choice| &choice[rank % choice.len()]).collect()).collect()
}

/// Sources of rows in every everyday format.
pub(crate) fn everyday_samplers(args: &Columns, brief: &Brief) -> Vec<Sampler> {
    by_rank(&choices(args, brief))
        .iter()
        .flat_map(|trial| Sampler::new(args, &recipes_of(args, trial)))
        .collect()
}

/// The recipes whose rows most often give a value, and then the most different ones.
pub(crate) fn guess_recipes(search: &mut Search, brief: &Brief) -> Result<Recipes, PathError> {
    let (args, seed) = (&search.signature.args.clone(), brief.seed);
    let choices = choices(args, brief);
    let recipes_of = |trial: &[&Recipe]| recipes_of(args, trial);
    let mut best_of = |trials: &[Vec<&Recipe>]| -> Result<usize, PathError> {
        let mut rows: Vec<Row> = Vec::new();
        for sampler in trials.iter().flat_map(|trial| Sampler::new(args, &recipes_of(trial))) {
            let sampler = sampler.within(brief.domain);
            // Each cell has a generator of its own, so two trials differ only where their recipes do.
            let cell = |row: usize, column: usize| {
                sampler.value(column, &mut rng(seed, (2 + row * args.0.len() + column) as u64))
            };
            rows.extend(
                (0..TRIAL_ROWS).map(|row| (0..args.0.len()).map(|column| cell(row, column)).collect()),
            );
        }
        let outcomes = search.observe(&rows, Attack::default())?;
        let scores = outcomes.chunks(TRIAL_ROWS).map(score).enumerate();
        // The last of equals wins, so go backwards.
        Ok(scores.rev().max_by_key(|(_, score)| *score).map_or(0, |(trial, _)| trial))
    };

    let random = &mut rng(seed, 0);
    let mut trials = by_rank(&choices);
    if choices.len() == 1 {
        return Ok(recipes_of(&trials[best_of(&trials)?]));
    }
    match choices.iter().map(Vec::len).try_fold(1, usize::checked_mul).filter(|all| *all <= COMBINATIONS) {
        Some(all) => trials.extend((0..all).map(|index| nth_combination(&choices, index))),
        None => trials
            .extend((0..COMBINATIONS).map(|_| choices.iter().map(|choice| pick(random, choice)).collect())),
    }
    let mut best = trials.swap_remove(best_of(&trials)?);
    for (column, choice) in choices.iter().enumerate() {
        let vary = |recipe| [&best[..column], &[recipe], &best[column + 1..]].concat();
        let mut trials: Vec<_> = choice.iter().map(vary).collect();
        best = trials.swap_remove(best_of(&trials)?);
    }
    Ok(recipes_of(&best))
}

fn nth_combination(choices: &[Vec<Recipe>], mut index: usize) -> Vec<&Recipe> {
    let mut digit = |base: usize| {
        let digit = index % base;
        index /= base;
        digit
    };
    choices.iter().map(|choice| &choice[digit(choice.len())]).collect()
}

/// Coarse, so that chance does not outrank the order of the candidates.
fn score(finds: &[Option<Find>]) -> (usize, u32) {
    let values: Vec<_> =
        finds.iter().flatten().map(|find| &find.outcome).filter(|outcome| is_value(outcome)).collect();
    let distinct = values.iter().collect::<HashSet<_>>().len();
    (values.len().div_ceil(TRIAL_ROWS / 3), distinct.clamp(1, 4).ilog2())
}

pub(crate) fn is_value(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Value(value) if *value != Value::Null)
}
