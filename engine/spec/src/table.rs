//! Between Gherkin tables whose headers say their types, and batches.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use arrow::array::{RecordBatch, RecordBatchOptions};
use udftwin_host::{Error, Result};
use udftwin_values::{
    Column, Columns, Field, Value, parse_fields, parse_written, plain_table, row_of, show_cell, to_array,
};

use crate::case::Size;
use crate::gherkin::{Problem, Step};
use crate::grid::{TableRow, split_row, write_rows};
use crate::records::Record;

pub(crate) enum Defaults {
    None,
    Listed(String),
    AllMissing,
}

enum Source {
    Cell(usize),
    Fixed(Value),
}

/// A table's columns, and where each gets its values.
pub(crate) struct Layout {
    columns: Columns,
    sources: Vec<Source>,
    cells: usize,
}

/// A record's fields by their names in lower case, each with its place.
struct Fields<'a>(&'a Record, HashMap<String, usize>);

impl<'a> Fields<'a> {
    fn of(record: &'a Record) -> Self {
        Self(
            record,
            record.fields.iter().zip(0..).map(|((column, _), at)| (column.name.to_lowercase(), at)).collect(),
        )
    }

    fn place(&self, name: &str) -> Option<usize> {
        self.1.get(&name.to_lowercase()).copied()
    }

    fn get(&self, name: &str) -> Result<&'a Field, String> {
        let Record { name: record, fields } = self.0;
        self.place(name).map(|at| &fields[at]).ok_or_else(|| {
            let names: Vec<_> = fields.iter().map(|(column, _)| &*column.name).collect();
            format!("{record} has no field `{name}`; it has {}", names.join(", "))
        })
    }

    /// The field that a column with a type of its own stands for.
    fn matching(&self, column: &Column) -> Result<&'a Field, String> {
        match self.get(&column.name)? {
            (own, _) if own.ty != column.ty => {
                Err(format!("`{}` is {} in {}", own.name, own.ty, self.0.name))
            }
            field => Ok(field),
        }
    }
}

fn header_column(cell: &str, fields: Option<&Fields>) -> Result<Column, String> {
    let typed = cell.parse::<Column>();
    match (fields, typed) {
        (Some(fields), Ok(column)) if fields.place(cell).is_none() => Ok(fields.matching(&column)?.0.clone()),
        (Some(fields), _) => Ok(fields.get(cell.trim_matches('`'))?.0.clone()),
        (None, typed) => typed.map_err(|error| {
            format!("in the header `{cell}`: {error}; write `name TYPE`, or give a record type with `as`")
        }),
    }
}

fn listed_defaults(list: &str, fields: Option<&Fields>) -> Result<Vec<Field>, String> {
    if list.trim().is_empty() {
        return Ok(Vec::new());
    }
    let type_of = |name: &str| Some(fields?.get(name).ok()?.0.ty.clone());
    let listed = parse_fields(list, type_of).map_err(|error| {
        let bare = list.split(',').map(str::trim).filter(|name| !name.contains([' ', '=', '\'', '"']));
        let unknown = bare.filter_map(|name| fields?.get(name).err()).next();
        unknown.unwrap_or(format!("in the defaults: {error}"))
    })?;
    let Some(fields) = fields else { return Ok(listed) };
    let complete = |(column, value): Field| {
        let (own, declared) = fields.matching(&column)?;
        Ok((own.clone(), value.or(declared.clone())))
    };
    listed.into_iter().map(complete).collect()
}

impl Layout {
    /// With a record, the columns are in its order. `line` is that of the step.
    pub(crate) fn new(
        header: &TableRow,
        record: Option<&Record>,
        defaults: &Defaults,
        line: usize,
    ) -> Result<Self, Problem> {
        let fields = record.map(Fields::of);
        let fields = fields.as_ref();
        let column = |(at, cell): (usize, &String)| Ok((header_column(cell, fields)?, Source::Cell(at)));
        let columns: Result<Vec<_>, String> = header.cells.iter().enumerate().map(column).collect();
        let mut columns = columns.map_err(|why| (header.line, why))?;
        let added = match (defaults, fields) {
            (Defaults::None, _) => Vec::new(),
            (Defaults::Listed(list), _) => listed_defaults(list, fields).map_err(|why| (line, why))?,
            (Defaults::AllMissing, Some(fields)) => {
                let mut missing: Vec<_> = fields.0.fields.iter().map(Some).collect();
                columns
                    .iter()
                    .filter_map(|(column, _)| fields.place(&column.name))
                    .for_each(|at| missing[at] = None);
                missing.into_iter().flatten().cloned().collect()
            }
            (Defaults::AllMissing, None) => {
                return Err((
                    line,
                    "`with defaults` needs a list of columns, or a record type after `as`".into(),
                ));
            }
        };
        columns.extend(added.into_iter().map(|(column, value)| {
            let value = value.unwrap_or_else(|| column.ty.zero());
            (column, Source::Fixed(value))
        }));
        columns.sort_by_cached_key(|(column, _)| fields?.place(&column.name));
        let (columns, sources) = columns.into_iter().unzip();
        let columns = Columns::of_table(columns).map_err(|error| (header.line, error.to_string()))?;
        Ok(Self { columns, sources, cells: header.cells.len() })
    }

    pub(crate) fn read(&self, rows: &[TableRow]) -> Result<RecordBatch, Problem> {
        rows.iter().try_for_each(|row| row.check_width(self.cells))?;
        let mut size = Size::default();
        let mut array = |(Column { name, ty }, source): (&Column, &Source)| match source {
            Source::Fixed(value) => {
                let bytes = size_of::<i128>() + value.payload_bytes();
                rows.iter().try_for_each(|row| size.add(row.line, bytes))?;
                Ok(to_array(ty, std::iter::repeat_n(value, rows.len())))
            }
            Source::Cell(at) => {
                let cell = |row: &TableRow| match parse_written(&row.cells[*at], ty) {
                    Ok(value) if value.has_repeated_key() => Err("a map has the same key twice".into()),
                    parsed => parsed.map_err(|error| error.to_string()),
                };
                let value =
                    |row| cell(row).map_err(|why| (row.line, format!("in the column `{name}`: {why}")));
                Ok(to_array(ty, &rows.iter().map(value).collect::<Result<Vec<_>, _>>()?))
            }
        };
        let arrays =
            self.columns.0.iter().zip(&self.sources).map(&mut array).collect::<Result<_, Problem>>()?;
        let options = RecordBatchOptions::new().with_row_count(Some(rows.len()));
        Ok(RecordBatch::try_new_with_options(self.columns.schema(), arrays, &options)
            .expect("each is of its type"))
    }
}

fn read_rows(rows: &[TableRow], record: Option<&Record>, line: usize) -> Result<RecordBatch, Problem> {
    let (header, rows) = rows.split_first().ok_or((line, "expected a table".into()))?;
    Layout::new(header, record, &Defaults::None, line)?.read(rows)
}

impl Step {
    /// Its table. With a record, the header needs no types.
    pub fn batch(&self, record: Option<&Record>) -> Result<RecordBatch, Problem> {
        read_rows(&self.table, record, self.line)
    }
}

/// Reads the lines of one Gherkin table.
pub fn parse_table(text: &str, record: Option<&Record>) -> Result<RecordBatch> {
    let lines =
        text.lines().map(str::trim).zip(1..).filter(|(text, _)| !text.is_empty() && !text.starts_with('#'));
    let row = |(text, line): (&str, usize)| {
        let cells =
            if text.starts_with('|') { split_row(text) } else { Err("a table row must start with `|`") };
        cells.map(|cells| TableRow { line, cells }).map_err(|why| (line, why.to_owned()))
    };
    let table = lines.map(row).collect::<Result<Vec<_>, _>>().and_then(|rows| read_rows(&rows, record, 1));
    table.map_err(|(line, why)| Error::at_line(Path::new("table"), line, why))
}

/// The lines of a Gherkin table that [`parse_table`] reads back as the same values.
pub fn show_table(batch: &RecordBatch) -> Result<String> {
    let (columns, batch) = plain_table(batch).map_err(Error::Usage)?;
    let header = columns.0.iter().map(|column| Columns(vec![column.clone()]).to_string()).collect();
    let cells = |row| {
        row_of(&batch, row).iter().zip(columns.types()).map(|(value, ty)| show_cell(value, ty)).collect()
    };
    let rows = || std::iter::once(Vec::clone(&header)).chain((0..batch.num_rows()).map(cells));
    Ok(fmt::from_fn(|f| write_rows(f, "", rows())).to_string())
}
