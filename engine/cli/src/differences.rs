//! The rows that differ, as text and as JSON.

use serde_json::{Map, Value as Json, json};
use udftwin_paths::PathKind;
use udftwin_scenario::{Cell, Grid, shared_start};
use udftwin_values::{Encoding, Outcome, Row, Signature, Stop, Type, Value, show_cell, show_outcome};
use udftwin_verify::{Difference, Group, Kind, Recurs, Sort};

use crate::output::{count, plural, printable};

#[derive(Default)]
pub struct Differences {
    /// The paths that ran, in the order of each row's outcomes.
    pub paths: Vec<PathKind>,
    /// Each with the command that replays each of its rows.
    pub groups: Vec<(Vec<String>, Group)>,
    pub kinds_not_shown: usize,
}

/// One kind of difference, as a report shows it.
pub struct Shown {
    pub heading: String,
    pub rows: Grid,
    pub replays: Vec<String>,
}

impl Differences {
    pub fn to_json(&self, signature: &Signature) -> Vec<Json> {
        let cells = |row: &Row| -> Map<_, _> {
            let args = signature.args.0.iter().zip(row);
            args.map(|(column, value)| (column.name.clone(), show_cell(value, &column.ty).into())).collect()
        };
        let entry = |group: &Group, difference: &Difference, replay: &String| {
            let actual = self.paths.iter().zip(&difference.actual).filter_map(|(kind, cell)| {
                Some((kind.to_string(), show_outcome(&cell.as_ref()?.0, &signature.returns).into()))
            });
            let batch = match &difference.recurs {
                Recurs::InBatch(rows) => Some(rows.iter().map(|(row, _)| cells(row)).collect::<Vec<_>>()),
                Recurs::Alone | Recurs::Unknown => None,
            };
            json!({
                "row": difference.origin,
                "shrunk": difference.shrunk,
                "encoding": group.kind.encoding.name(),
                "args": cells(&difference.args),
                "expected": show_outcome(&difference.expected, &signature.returns),
                "actual": actual.collect::<Map<_, _>>(),
                "kind": self.describe(&group.kind),
                "count": group.count,
                "batch": batch,
                "replay": replay,
            })
        };
        let entries = self.groups.iter().flat_map(|(replays, group)| {
            group
                .examples
                .iter()
                .zip(replays)
                .map(move |(difference, replay)| entry(group, difference, replay))
        });
        entries.collect()
    }

    pub fn shown(&self, signature: &Signature) -> Vec<Shown> {
        let group = |(replays, group): &(Vec<String>, Group)| {
            let replay = |(difference, replay): (&Difference, _)| match &difference.recurs {
                Recurs::Alone => format!("Replay: {replay}"),
                Recurs::InBatch(rows) => {
                    format!(
                        "It differs only in a batch, here of {} rows.\nReplay: {replay}",
                        count(rows.len())
                    )
                }
                Recurs::Unknown => format!("Replay the whole run: {replay}"),
            };
            let mut replays: Vec<_> = group.examples.iter().zip(replays).map(replay).collect();
            replays.dedup();
            let heading = format!(
                "{} where {}:",
                plural(group.count, &group.kind.source.label),
                self.describe(&group.kind)
            );
            Shown { heading, rows: self.grid(group, signature), replays }
        };
        self.groups.iter().map(group).collect()
    }

    pub fn remark(&self) -> Option<String> {
        (self.kinds_not_shown > 0).then(|| format!("Rarer kinds not shown: {}", self.kinds_not_shown))
    }

    /// A paragraph for each kind.
    pub fn to_text(&self, signature: &Signature, colour: bool) -> Vec<String> {
        let text = |Shown { heading, rows, replays }| {
            format!("{}\n{}\n{}", printable(&heading), rows.to_text(colour), printable(&replays.join("\n")))
        };
        self.shown(signature).into_iter().map(text).chain(self.remark()).collect()
    }

    fn describe(&self, kind: &Kind) -> String {
        let noun = |sort: &Sort| match sort {
            Sort::Value => "a value".into(),
            Sort::Null => "null".into(),
            Sort::Threw(class) => class.to_string(),
            Sort::SqlError => "an error".into(),
            Sort::WrongType => "a result of the wrong type".into(),
            Sort::Failed(_) => "a crash".into(),
        };
        let actual = self.paths.iter().zip(&kind.actual).filter_map(|(path, sort)| {
            let sort = sort.as_ref()?;
            Some(format!(
                "{path} gives {}",
                if *sort == kind.expected && *sort == Sort::Value { "another".into() } else { noun(sort) }
            ))
        });
        format!("{} is expected, and {}", noun(&kind.expected), actual.collect::<Vec<_>>().join(", "))
    }

    fn grid(&self, group: &Group, signature: &Signature) -> Grid {
        let names = signature.args.0.iter().map(|column| column.name.clone());
        let paths = self.paths.iter().map(PathKind::to_string);
        let header = ["row".to_owned()].into_iter().chain(names).chain(["expected".into()]).chain(paths);
        let row = |difference: &Difference| {
            let origin =
                format!("{}{}", if difference.shrunk { "shrunk from " } else { "" }, difference.origin);
            let origin = match group.kind.encoding {
                Encoding::Plain => origin,
                encoding => format!("{origin}, {}", encoding.name()),
            };
            let show = |outcome| with_message(outcome, &signature.returns);
            let expected = show(&difference.expected);
            // Long results are cut around the first place where one departs from the expected.
            let differing = difference.actual.iter().flatten().filter(|(_, differs)| *differs);
            let focus =
                differing.map(|(outcome, _)| shared_start(&show(outcome), &expected)).min().unwrap_or(0);
            let actual = difference.actual.iter().map(|cell| match cell {
                Some((outcome, differs)) => Cell { text: shorten(&show(outcome), focus), differs: *differs },
                None => "not run".into(),
            });
            let args = argument_cells(&difference.args, signature);
            let start = [origin].into_iter().chain(args).chain([shorten(&expected, focus)]);
            start.map(Cell::from).chain(actual).collect()
        };
        Grid { header: header.collect(), rows: group.examples.iter().map(row).collect() }
    }
}

pub fn argument_cells(args: &Row, signature: &Signature) -> Vec<String> {
    args.iter().zip(signature.args.types()).map(|(value, ty)| shorten(&show_cell(value, ty), 0)).collect()
}

fn with_message(outcome: &Outcome, ty: &Type) -> String {
    let shown = show_outcome(outcome, ty).replace(char::is_control, " ");
    match outcome {
        Outcome::Stopped(Stop { message: Some(message), .. }) => {
            format!("{shown} {}", show_cell(&Value::text(&**message), &Type::String))
        }
        _ => shown,
    }
}

/// The account of a fault is kept whole.
fn shorten(cell: &str, focus: usize) -> String {
    let is_fault = cell.starts_with("crashed") || cell.starts_with("wrong type");
    if is_fault { cell.into() } else { udftwin_scenario::shorten(cell, focus) }
}
