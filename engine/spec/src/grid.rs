//! The text of a Gherkin table.

use std::fmt;

use crate::gherkin::Problem;

/// A longer cell sticks out, rather than pushing its whole column to the right.
const MAX_PADDED_WIDTH: usize = 56;

#[derive(Clone, Debug)]
pub struct TableRow {
    pub line: usize,
    pub cells: Vec<String>,
}

impl TableRow {
    pub(crate) fn check_width(&self, columns: usize) -> Result<(), Problem> {
        match self.cells.len() {
            cells if cells == columns => Ok(()),
            cells => Err((
                self.line,
                format!("this row has {cells} cells for {columns} columns; write `\\|` for a `|` in a cell"),
            )),
        }
    }
}

/// `line` starts with `|`.
pub(crate) fn split_row(line: &str) -> Result<Vec<String>, &'static str> {
    let (mut cells, mut cell) = (Vec::new(), String::new());
    let mut chars = line[1..].chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '|' => {
                cells.push(cell.trim_matches([' ', '\t']).to_owned());
                cell.clear();
            }
            '\\' if chars.next_if_eq(&'n').is_some() => cell.push('\n'),
            '\\' => cell.push(chars.next_if(|next| matches!(next, '|' | '\\')).unwrap_or('\\')),
            _ => cell.push(c),
        }
    }
    if cell.is_empty() { Ok(cells) } else { Err("a table row must end with `|`") }
}

/// The rows, of which the first is the header, escaped and lined up.
pub(crate) fn write_rows(
    f: &mut fmt::Formatter,
    indent: &str,
    rows: impl Iterator<Item = Vec<String>>,
) -> fmt::Result {
    let escape = |cell: String| cell.replace('\\', "\\\\").replace('|', "\\|");
    let rows: Vec<Vec<String>> = rows.map(|row| row.into_iter().map(escape).collect()).collect();
    let width = |column: usize| {
        let widths = rows.iter().map(|row| row[column].chars().count());
        widths.filter(|width| *width <= MAX_PADDED_WIDTH).max().unwrap_or(0)
    };
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    for row in &rows {
        write!(f, "{indent}|")?;
        row.iter().zip(&widths).try_for_each(|(cell, width)| write!(f, " {cell:width$} |"))?;
        f.write_str("\n")?;
    }
    Ok(())
}
