//! What a row can show, and so why a spec might keep it.

use std::collections::HashMap;

use udftwin_values::{Outcome, Value};

use crate::subject::{Event, Operand, Site, SiteId, Trace};

/// The calls whose two numbers meet at a boundary, as those of `<` do.
const COMPARING_CALLS: [&str; 8] =
    [".compare", ".compareTo", ".min", ".max", ".isBefore", ".isAfter", ".before", ".after"];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Goal {
    Branch(SiteId),
    /// A value, a null, or an exception of some class.
    Sort(String),
    Boundary(SiteId, Side),
    Kill(usize),
    /// A case of a switch, or a key of a table.
    Key(SiteId, String),
    /// One of the few results that a UDF has.
    Result(Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Side {
    At,
    JustBelow,
    JustAbove,
}

pub(crate) type Sites = HashMap<SiteId, Site>;

/// What sort of outcome it is: a value, a null, or which exception.
pub(crate) fn sort_of(outcome: &Outcome) -> String {
    match outcome {
        Outcome::Value(Value::Null) => "gives null".into(),
        Outcome::Value(Value::Bool(truth)) => format!("gives {truth}"),
        Outcome::Value(_) => "gives a value".into(),
        Outcome::Stopped(stop) => format!(
            "throws {}",
            stop.text
                .rsplit_once('.')
                .filter(|(_, class)| class.contains(char::is_lowercase))
                .map_or(&*stop.text, |(_, class)| class)
        ),
    }
}

/// All but the mutants that it kills, in order.
pub(crate) fn goals_of(outcome: &Outcome, trace: &Trace, sites: &Sites) -> Vec<Goal> {
    let is_branch = |site: &SiteId| sites.get(site).is_some_and(|site| site.operation == "branch");
    let mut goals: Vec<_> =
        trace.passes.iter().map(|(site, _)| *site).filter(is_branch).map(Goal::Branch).collect();
    goals.push(Goal::Sort(sort_of(outcome)));
    if let Outcome::Value(value) = outcome {
        goals.push(Goal::Result(value.clone().normalized()));
    }
    goals.extend(trace.events.iter().filter_map(|event| goal_of(event, sites.get(&event.site)?)));
    goals.sort();
    goals.dedup();
    goals
}

fn goal_of(event: &Event, site: &Site) -> Option<Goal> {
    let side = match &event.operands {
        [Operand::Integer(key), ..] if site.keys.contains(key) => {
            return Some(Goal::Key(site.id, key.to_string()));
        }
        [sought, key, _] if site.operation == "lookup" => {
            return (sought == key && *key != Operand::Nothing)
                .then(|| Goal::Key(site.id, format!("{key:?}")));
        }
        _ if !compares(site) => return None,
        [Operand::Integer(a), Operand::Integer(b), _] => match i128::from(*a) - i128::from(*b) {
            0 => Side::At,
            -1 => Side::JustBelow,
            1 => Side::JustAbove,
            _ => return None,
        },
        [Operand::Real(a), Operand::Real(b), _] if a == b => Side::At,
        [Operand::Real(a), Operand::Real(b), _] if a.next_up() == *b => Side::JustBelow,
        [Operand::Real(a), Operand::Real(b), _] if a.next_down() == *b => Side::JustAbove,
        _ => return None,
    };
    Some(Goal::Boundary(site.id, side))
}

fn compares(site: &Site) -> bool {
    site.operation == "compare" || COMPARING_CALLS.iter().any(|call| site.operation.ends_with(call))
}

/// How far apart a comparison's operands were, and whether the first was the greater.
pub(crate) fn distance(event: &Event, site: &Site) -> Option<(bool, f64)> {
    let (a, b) = (event.operands[0].number()?, event.operands[1].number()?);
    (compares(site) && a != b && (a - b).is_finite()).then(|| (a > b, (a - b).abs()))
}
