//! Edge values around a typical row, and which of them a spec has room for.

use std::collections::BTreeMap;

use udftwin_values::shrink::replaced;
use udftwin_values::{Columns, Row, Type, Value};

use crate::Brief;
use crate::dimensions::Dimension;
use crate::goals::sort_of;
use crate::guess::is_value;
use crate::search::Find;

/// The base row with one argument varied at a time, and then with several at once.
pub(crate) fn vary(dimension: Dimension, base: &Row, args: &Columns, brief: &Brief) -> Vec<Row> {
    let values = |(at, ty): (usize, &Type)| {
        let limits = if dimension == Dimension::Bounds { brief.domain.edges(at) } else { Vec::new() };
        let values = dimension.values(ty, &base[at], brief.hints).into_iter().chain(limits);
        values.filter(|value| brief.domain.contains_value(at, value)).collect::<Vec<_>>()
    };
    let variants: Vec<_> = args.types().enumerate().map(values).collect();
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
    // UTF-16 and UTF-8 order these two differently. The row comes last, where thinning keeps it.
    let orders = &mut ["\u{FF21}", "\u{1F980}"].into_iter().cycle();
    let unordered =
        (dimension == Dimension::Text).then(|| base.iter().map(|value| with_texts(value, orders)).collect());
    if base.len() == 1 {
        return rows.into_iter().chain(unordered).collect();
    }
    let most = variants.iter().map(Vec::len).max().unwrap_or(0);
    for (turn, shift) in (0..most).map(|turn| (turn, 0)).chain((0..most.min(4)).map(|turn| (turn, 1))) {
        let changes = variants
            .iter()
            .enumerate()
            .filter_map(|(at, values)| Some((at, values.get(turn + shift * (at % 2))?)));
        rows.push(with(&changes.collect::<Vec<_>>()));
    }
    if dimension == Dimension::Nulls {
        // The slot under a null holds a zero, which careless code finds equal to a real one.
        let zeros: Row = base.iter().map(zeroed).collect();
        for (at, values) in variants.iter().enumerate() {
            rows.extend(values.iter().take(3).map(|value| replaced(&zeros, at, value.clone())));
        }
    }
    if dimension == Dimension::Bounds {
        // The least value over -1 overflows.
        for (at, ty) in args.types().enumerate().skip(1) {
            if let (Some(least @ Value::Int(_)), Some(_)) = (variants[at - 1].first(), ty.integer_bounds()) {
                rows.push(with(&[(at - 1, least), (at, &Value::Int(-1))]));
            }
        }
    }
    rows.into_iter().chain(unordered).collect()
}

/// With the next of `texts` for each string in it. A list has two items, so that they can be sorted.
fn with_texts<'a>(value: &Value, texts: &mut impl Iterator<Item = &'a str>) -> Value {
    match value {
        Value::Text(_) => Value::text(texts.next().unwrap_or_default()),
        Value::List(items) => {
            Value::List(items.iter().cycle().take(2).map(|item| with_texts(item, texts)).collect())
        }
        Value::Struct(values) => Value::Struct(values.iter().map(|value| with_texts(value, texts)).collect()),
        Value::Map(entries) => crate::valid_map(
            entries.iter().cycle().take(2).map(|(key, value)| (with_texts(key, texts), value.clone())),
        ),
        other => other.clone(),
    }
}

fn zeroed(value: &Value) -> Value {
    match value {
        Value::Bool(_) => Value::Bool(false),
        Value::Int(_) => Value::Int(0),
        Value::Float(_) => Value::float(0.0),
        Value::Double(_) => Value::double(0.0),
        Value::Text(_) => Value::text(""),
        other => other.clone(),
    }
}

/// How many of each pile fit in `room`. The large ones are cut first, each to the same multiple of its share.
pub(crate) fn quotas(piles: &[(usize, usize)], room: usize) -> Vec<usize> {
    let at = |level: usize| piles.iter().map(move |(size, share)| (level * share).div_ceil(4).min(*size));
    at((1..=4 * room).rev().find(|level| at(*level).sum::<usize>() <= room).unwrap_or(1)).collect()
}

/// Keeps every sort of outcome, spread evenly through the list. Rows that give a value say the most.
pub(crate) fn thin_out(finds: Vec<Find>, room: usize) -> Vec<Row> {
    let mut by_sort: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (at, find) in finds.iter().enumerate() {
        by_sort.entry(sort_of(&find.outcome)).or_default().push(at);
    }
    let pile = |rows: &Vec<usize>| (rows.len(), if is_value(&finds[rows[0]].outcome) { 4 } else { 1 });
    let quotas = quotas(&by_sort.values().map(pile).collect::<Vec<_>>(), room);
    let spread = |(rows, count): (&Vec<usize>, usize)| {
        (0..count).map(|turn| rows[turn * (rows.len() - 1) / (count - 1).max(1)]).collect::<Vec<_>>()
    };
    let mut kept: Vec<usize> = by_sort.values().zip(quotas).flat_map(spread).collect();
    kept.sort();
    kept.into_iter().map(|at| finds[at].row.clone()).collect()
}
