//! A table of text in which some cells are wrong.

use comfy_table::{Attribute, Color, Table, presets};

const MAX_CELL_CHARS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid {
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub text: String,
    pub differs: bool,
}

impl<T: Into<String>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self { text: text.into(), differs: false }
    }
}

impl Grid {
    /// Markdown, in which a wrong cell starts with `✗`. With `colour`, it is also red.
    pub fn to_text(&self, colour: bool) -> String {
        let cell = |Cell { text, differs }: &Cell| match differs {
            true => comfy_table::Cell::new(format!("✗ {text}")).fg(Color::Red).add_attribute(Attribute::Bold),
            false => comfy_table::Cell::new(text),
        };
        let rows = self.rows.iter().map(|row| row.iter().map(cell));
        markdown_table(colour).set_header(&self.header).add_rows(rows).to_string()
    }
}

/// Its cells keep their styles only with `colour`.
pub fn markdown_table(colour: bool) -> Table {
    let mut table = Table::new();
    table.load_style(presets::ASCII_MARKDOWN).force_no_tty().style_text_only();
    if colour {
        table.enforce_styling();
    }
    table
}

/// How many characters both start with.
pub fn shared_start(a: &str, b: &str) -> usize {
    a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count()
}

/// Cuts a long cell, keeping the part around the character at `focus`.
pub fn shorten(cell: &str, focus: usize) -> String {
    let length = cell.chars().count();
    if length <= MAX_CELL_CHARS {
        return cell.into();
    }
    let start = focus.saturating_sub(MAX_CELL_CHARS / 2).min(length - MAX_CELL_CHARS);
    let kept: String = cell.chars().skip(start).take(MAX_CELL_CHARS).collect();
    let dots = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{kept}{}", dots(start > 0), dots(start + MAX_CELL_CHARS < length))
}
