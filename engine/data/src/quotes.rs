//! How a CSV file quotes its cells. The readers forgive a stray quote by dropping it, or by taking the rest of the
//! file for one cell, so each file is checked here first.

use std::io::BufRead;
use std::path::Path;

use udftwin_host::{Error, Result};

use crate::text_file::{self, MAX_ROW_BYTES, ROW_TOO_LONG, error_at};

/// How a quote is written inside quotes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quotes {
    /// `""`, as spreadsheets do.
    Doubled,
    /// `\"`, as Spark does.
    Backslash,
    /// A quote is a character like any other.
    None,
}

#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub separator: u8,
    pub quotes: Quotes,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    CellStart,
    Bare,
    Quoted,
    Escaped,
    AfterQuote,
}

impl std::str::FromStr for Quotes {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match &*name.to_lowercase() {
            "doubled" => Ok(Self::Doubled),
            "backslash" => Ok(Self::Backslash),
            "none" => Ok(Self::None),
            _ => Err("expected doubled, backslash or none"),
        }
    }
}

impl Dialect {
    /// The first way of quoting in which the files are well formed, each from its offset on.
    pub fn fitting(files: &[(&Path, u64)], separator: u8, given: Option<Quotes>) -> Result<Self> {
        let fit = |quotes| {
            let dialect = Self { separator, quotes };
            files.iter().try_for_each(|(file, start)| dialect.check(file, *start)).map(|()| dialect)
        };
        let others: &[_] = match (given, separator) {
            (Some(_), _) => &[],
            (None, b'\t') => &[Quotes::Backslash, Quotes::None],
            (None, _) => &[Quotes::Backslash],
        };
        fit(given.unwrap_or(Quotes::Doubled))
            .or_else(|error| others.iter().find_map(|quotes| fit(*quotes).ok()).ok_or(error))
    }

    /// With no quoting, it is a byte that UTF-8 never has.
    pub fn quote(self) -> u8 {
        if self.quotes == Quotes::None { 0xFF } else { b'"' }
    }

    pub fn escape(self) -> Option<u8> {
        (self.quotes == Quotes::Backslash).then_some(b'\\')
    }

    /// It gives every row, the header too, whatever its number of cells.
    pub fn reader(self) -> csv::ReaderBuilder {
        let mut builder = csv::ReaderBuilder::new();
        builder
            .delimiter(self.separator)
            .quote(self.quote())
            .escape(self.escape())
            .has_headers(false)
            .flexible(true);
        builder
    }

    fn check(self, file: &Path, start: u64) -> Result<()> {
        let mut bytes = text_file::open(file, start)?;
        let (quote, escape) = (self.quote(), self.escape());
        let (mut state, mut offset, mut row_start) = (State::CellStart, start, start);
        loop {
            let chunk = bytes.fill_buf().map_err(Error::io(file))?;
            let length = chunk.len();
            for &byte in chunk {
                state = match state {
                    State::Quoted if byte == quote => State::AfterQuote,
                    State::Quoted if Some(byte) == escape => State::Escaped,
                    State::Quoted | State::Escaped => State::Quoted,
                    State::CellStart | State::AfterQuote if byte == quote => State::Quoted,
                    _ if byte == self.separator => State::CellStart,
                    _ if byte == b'\n' || byte == b'\r' => {
                        row_start = offset + 1;
                        State::CellStart
                    }
                    State::AfterQuote => {
                        return Err(error_at(
                            file,
                            offset,
                            "text follows a closing quote; write \"\" for a quote inside quotes",
                        ));
                    }
                    State::CellStart | State::Bare => State::Bare,
                };
                offset += 1;
            }
            let is_open = matches!(state, State::Quoted | State::Escaped);
            match (length, offset - row_start > MAX_ROW_BYTES) {
                (0, _) | (_, true) if is_open => {
                    return Err(error_at(file, row_start, "a quote in this row is not closed"));
                }
                (_, true) => return Err(error_at(file, row_start, ROW_TOO_LONG)),
                (0, _) => return Ok(()),
                _ => bytes.consume(length),
            }
        }
    }
}
