//! Differences in groups of one kind, each with a few rows to show.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use udftwin_values::shrink::weight;
use udftwin_values::{Encoding, Outcome, Row, row_of};

use crate::Kind;
use crate::kind::{Compared, outcomes_at};
use crate::table::Table;

/// Rows of one kind may have several causes, so more than one is kept.
pub(crate) const MAX_EXAMPLES: usize = 3;
/// How many kinds are shown for each path and source of rows.
const MAX_KINDS: usize = 6;
/// How many of a batch's differences of one kind are searched for the smallest.
const MAX_CANDIDATES: usize = 200;

pub struct Group {
    pub kind: Kind,
    pub count: usize,
    /// The smallest first.
    pub examples: Vec<Difference>,
}

/// A row on which at least one path differed.
pub struct Difference {
    /// Where the row came from, such as a line of the spec.
    pub origin: String,
    /// Whether `args` is simpler than the row at `origin`.
    pub shrunk: bool,
    pub args: Row,
    pub expected: Outcome,
    /// For each subject that ran the row: its outcome, and whether that differs.
    pub actual: Vec<Option<(Outcome, bool)>>,
    pub recurs: Recurs,
    pub(crate) found_in: Table,
}

/// What a new process needs to be given, for a row to differ again.
#[derive(Clone, Debug, PartialEq)]
pub enum Recurs {
    Alone,
    /// These rows, itself among them, each with its expected outcome.
    InBatch(Vec<(Row, Outcome)>),
    /// Nothing short of the whole run is known to do it.
    Unknown,
}

impl Difference {
    /// The row, or the batch that it needs, with the expected outcomes.
    pub fn rows(&self) -> Vec<(Row, Outcome)> {
        match &self.recurs {
            Recurs::InBatch(rows) => rows.clone(),
            Recurs::Alone | Recurs::Unknown => vec![(self.args.clone(), self.expected.clone())],
        }
    }
}

impl Group {
    pub(crate) fn keep_smallest(&mut self) {
        self.examples.sort_by_cached_key(|example| (weight(&example.args), example.args.clone()));
        self.examples.dedup_by(|a, b| a.args == b.args);
        self.examples.truncate(MAX_EXAMPLES);
    }
}

/// Adds a table's differences to the groups of their kinds.
pub(crate) fn add(groups: &mut Vec<Group>, table: &Table, encoding: Encoding, compared: &Compared) {
    let rows: BTreeSet<usize> =
        compared.iter().flatten().flat_map(|(_, comparison)| comparison.differing.iter().copied()).collect();
    let mut rows_by_group = vec![Vec::new(); groups.len()];
    for row in rows {
        let kind = Kind::of(table, encoding, compared, row);
        let at = groups.iter().position(|group| group.kind == kind).unwrap_or_else(|| {
            groups.push(Group { kind, count: 0, examples: Vec::new() });
            rows_by_group.push(Vec::new());
            groups.len() - 1
        });
        rows_by_group[at].push(row);
    }
    let example = |row: usize| Difference {
        origin: table.origin_of(row),
        shrunk: false,
        args: row_of(&table.batch, row),
        expected: table.expected.get(row),
        actual: outcomes_at(compared, row),
        recurs: Recurs::Unknown,
        found_in: table.clone(),
    };
    for (group, rows) in groups.iter_mut().zip(rows_by_group).filter(|(_, rows)| !rows.is_empty()) {
        group.count += rows.len();
        group.examples.extend(rows.into_iter().take(MAX_CANDIDATES).map(example));
        group.keep_smallest();
    }
}

/// Orders the groups, and drops the rarest. Each path keeps its own, so that one's many
/// cannot hide another's few.
pub(crate) fn keep_commonest(groups: &mut Vec<Group>) {
    groups.sort_by_key(|group| (group.kind.source.clone(), Reverse(group.count)));
    let mut kept: Vec<Kind> = Vec::new();
    groups.retain(|Group { kind, .. }| {
        let has_room = |subject: usize| {
            let shown =
                kept.iter().filter(|other| other.source == kind.source && other.actual[subject].is_some());
            kind.actual[subject].is_some() && shown.count() < MAX_KINDS
        };
        let keep = (0..kind.actual.len()).any(has_room);
        kept.extend(keep.then(|| kind.clone()));
        keep
    });
}
