//! How a table differs from the one that was expected: in its columns, or else cell by cell.

use std::collections::HashMap;
use std::fmt;

use arrow::array::{RecordBatch, RecordBatchOptions};
use udftwin_values::{Column, Columns, Type, cast_exactly, plain_table, show_cell, value_at};

use crate::matching::{Sides, Unmatched};
use crate::{Cell, Grid, shared_start, shorten};

const MAX_ROWS_SHOWN: usize = 20;
/// How many extra rows are looked through for the one most like a missing row.
const MAX_CANDIDATES: usize = 2000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Rules<'a> {
    pub ordered: bool,
    /// Relative, on floats alone.
    pub tolerance: Option<f64>,
    /// The line of each expected row, if they come from a file.
    pub lines: Option<&'a [usize]>,
}

#[derive(Clone, Debug)]
pub struct Diff {
    pub summary: String,
    /// None if it is the columns that differ.
    pub rows: Option<Grid>,
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.summary)?;
        self.rows.iter().try_for_each(|rows| write!(f, "\n{}", rows.to_text(false)))
    }
}

/// `actual` with these columns, which match by name in any order and letter case.
fn with_columns(actual: &RecordBatch, columns: &Columns) -> Result<RecordBatch, String> {
    let fields = actual.schema_ref().fields();
    let mut unused: HashMap<_, Vec<usize>> = HashMap::new();
    fields
        .iter()
        .enumerate()
        .for_each(|(at, field)| unused.entry(field.name().to_lowercase()).or_default().push(at));
    let type_at = |at: usize| {
        let arrow = fields[at].data_type();
        Type::nearest(arrow).map_or(arrow.to_string(), |ty| ty.to_string())
    };
    let (mut arrays, mut problems) = (Vec::new(), Vec::new());
    for Column { name, ty } in &columns.0 {
        match unused.get_mut(&name.to_lowercase()).and_then(Vec::pop) {
            None => problems.push(format!("the column `{name}` is missing")),
            Some(at) if !ty.describes(fields[at].data_type()) => {
                problems.push(format!("the column `{name}` is {}, and not {ty}", type_at(at)));
            }
            Some(at) => match cast_exactly(actual.column(at), ty) {
                Some(array) => arrays.push(array),
                None => problems.push(format!("the column `{name}` has a value that {ty} cannot hold")),
            },
        }
    }
    let mut extra: Vec<_> = unused.into_values().flatten().collect();
    extra.sort_unstable();
    problems.extend(
        extra.into_iter().map(|at| format!("the column `{}` ({}) is extra", fields[at].name(), type_at(at))),
    );
    if !problems.is_empty() {
        return Err(problems.join("; "));
    }
    let options = RecordBatchOptions::new().with_row_count(Some(actual.num_rows()));
    RecordBatch::try_new_with_options(columns.schema(), arrays, &options).map_err(|error| error.to_string())
}

impl Diff {
    /// None if they are equal.
    pub fn between(expected: &RecordBatch, actual: &RecordBatch, rules: Rules) -> Option<Self> {
        let plain = plain_table(expected)
            .and_then(|(columns, expected)| Ok((with_columns(actual, &columns)?, expected, columns)));
        let (actual, expected, columns) = match plain {
            Ok(plain) => plain,
            Err(summary) => return Some(Self { summary, rows: None }),
        };
        let sides = Sides { expected: &expected, actual: &actual, tolerance: rules.tolerance };
        let (unmatched, is_reordered) = match sides.in_any_order() {
            Unmatched { missing, extra } if missing.is_empty() && extra.is_empty() => {
                (rules.ordered.then(|| sides.in_order()).filter(|rows| !rows.missing.is_empty())?, true)
            }
            unmatched => (unmatched, false),
        };
        let (missing, extra) = (unmatched.missing.len(), unmatched.extra.len());
        let mut summary = match is_reordered {
            true => format!("the rows are the expected ones, but {missing} are out of order"),
            false => format!(
                "{missing} of the {} expected rows are missing, and {extra} of the {} actual rows are extra",
                expected.num_rows(),
                actual.num_rows()
            ),
        };
        if missing.max(extra) > MAX_ROWS_SHOWN {
            summary += "; the first are shown";
        }
        let view = View { sides, columns: &columns, lines: rules.lines };
        Some(Self { summary, rows: Some(view.grid(unmatched, is_reordered)) })
    }
}

struct View<'a> {
    sides: Sides<'a>,
    columns: &'a Columns,
    lines: Option<&'a [usize]>,
}

impl View<'_> {
    /// The place among `extra` of the row that has most in common with this one, if any has.
    fn nearest(&self, row: usize, extra: &[usize]) -> Option<usize> {
        let columns = 0..self.columns.0.len();
        let shared =
            |other: usize| columns.clone().filter(|column| self.sides.same_cell(*column, row, other)).count();
        let scores = extra.iter().take(MAX_CANDIDATES).map(|other| shared(*other)).enumerate();
        let (at, score) = scores.min_by_key(|(_, score)| std::cmp::Reverse(*score))?;
        (score > 0 || columns.len() == 1).then_some(at)
    }

    fn cells(&self, batch: &RecordBatch, row: usize) -> Vec<String> {
        let cell = |(array, ty): (&arrow::array::ArrayRef, _)| show_cell(&value_at(array, row), ty);
        batch.columns().iter().zip(self.columns.types()).map(cell).collect()
    }

    fn alone(&self, label: String, batch: &RecordBatch, row: usize) -> Vec<Cell> {
        let cells = self.cells(batch, row).into_iter().map(|cell| shorten(&cell, 0).into());
        std::iter::once(Cell { text: label, differs: true }).chain(cells).collect()
    }

    fn pair(&self, place: &str, row: usize, other: usize) -> [Vec<Cell>; 2] {
        let mut rows = [vec![format!("expected, {place}").into()], vec!["actual".into()]];
        let cells =
            self.cells(self.sides.expected, row).into_iter().zip(self.cells(self.sides.actual, other));
        for (column, (expected, actual)) in cells.enumerate() {
            let differs = !self.sides.same_cell(column, row, other);
            let focus = if differs { shared_start(&expected, &actual) } else { 0 };
            rows[0].push(shorten(&expected, focus).into());
            rows[1].push(Cell { text: shorten(&actual, focus), differs });
        }
        rows
    }

    fn grid(&self, Unmatched { missing, mut extra }: Unmatched, is_reordered: bool) -> Grid {
        let mut rows = Vec::new();
        for row in missing.iter().copied().take(MAX_ROWS_SHOWN) {
            let place = self.lines.map_or(format!("row {}", row + 1), |lines| format!("line {}", lines[row]));
            match if is_reordered { Some(0) } else { self.nearest(row, &extra) } {
                Some(at) => rows.extend(self.pair(&place, row, extra.remove(at))),
                None => rows.push(self.alone(format!("missing, {place}"), self.sides.expected, row)),
            }
        }
        // Past the rows that were shown, an extra row may be the twin of a missing one.
        let extra = extra.into_iter().take(if missing.len() > MAX_ROWS_SHOWN { 0 } else { MAX_ROWS_SHOWN });
        rows.extend(extra.map(|row| self.alone("extra".into(), self.sides.actual, row)));
        let names = self.columns.0.iter().map(|column| column.name.clone());
        Grid { header: std::iter::once("row".into()).chain(names).collect(), rows }
    }
}
