//! CSV and TSV. The `csv` crate surveys a file, since it says where each row is, and Arrow's reader then reads it.

use std::io::Read;
use std::path::{Path, PathBuf};

use ::csv::StringRecord;
use arrow::array::{ArrayRef, AsArray, BooleanArray, RecordBatch};
use arrow::compute::filter_record_batch;
use arrow::datatypes::{DataType, Field, Schema};
use udftwin_host::{Error, Result};
use udftwin_values::{Column, Type, rows_per_batch, to_array};

use crate::cells::Cells;
use crate::columns::{find_column, lack_of, same_name};
use crate::text_file::{self, MAX_ROW_BYTES, NOT_UTF8, error_at};
use crate::{Chunk, Chunks, Dialect, Quotes, ReadOptions, Reader, Survey};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down a header is looked for.
const MAX_TITLE_ROWS: usize = 50;
/// A batch is sized for its rows to be this many times shorter than the longest, on the whole.
const LONGEST_TO_USUAL: usize = 64;

pub(crate) struct Csv {
    file: PathBuf,
    dialect: Dialect,
    wanted: Vec<(usize, Column)>,
    /// The header's cells, up to the last that has a name.
    width: usize,
    /// The offset just past the header.
    start: u64,
    /// Whether the header has a space after each separator, and the user has not said what parts the cells.
    is_padded: bool,
    body: Body,
}

#[derive(Default)]
struct Body {
    /// The numbers, from 0, of the rows with nothing in them.
    empty_rows: Vec<usize>,
    most_cells: usize,
    row_bytes: usize,
}

struct Header {
    separator: u8,
    names: Vec<String>,
    end: u64,
    has_all_wanted: bool,
    is_padded: bool,
}

fn filled(record: &StringRecord) -> usize {
    record.iter().filter(|cell| !cell.trim().is_empty()).count()
}

/// `start` is where the reader began.
fn unreadable(file: &Path, start: u64, error: &::csv::Error) -> Error {
    match error.kind() {
        ::csv::ErrorKind::Utf8 { pos: Some(at), .. } => error_at(file, start + at.byte() + 1, NOT_UTF8),
        _ => Error::in_file(file, error),
    }
}

impl Header {
    /// The first row that names the columns and is wider than any title above it. Failing that, the widest.
    fn find(file: &Path, separator: u8, quotes: Option<Quotes>, wanted: &[Column]) -> Result<Option<Self>> {
        let dialect = Dialect { separator, quotes: quotes.unwrap_or(Quotes::Doubled) };
        let mut reader = dialect.reader().from_reader(text_file::open(file, 0)?.take(MAX_ROW_BYTES));
        let (mut record, mut widest, mut most_filled) = (StringRecord::new(), None, 0);
        for _ in 0..MAX_TITLE_ROWS {
            if !reader.read_record(&mut record).map_err(|error| unreadable(file, 0, &error))? {
                break;
            }
            let (cells, end) = (filled(&record), reader.position().byte());
            let is_below_titles = cells > most_filled || cells == 1 && most_filled == 1;
            let has = |column: &Column| record.iter().any(|name| same_name(name, &column.name));
            let has_all_wanted = is_below_titles && wanted.iter().all(has);
            if has_all_wanted || cells > most_filled {
                let is_padded = record.iter().skip(1).all(|name| name.starts_with(' '));
                let names = record.iter().map(|name| name.trim().into()).collect();
                (widest, most_filled) =
                    (Some(Self { separator, names, end, has_all_wanted, is_padded }), cells);
            }
            if has_all_wanted {
                break;
            }
        }
        Ok(widest)
    }
}

impl Csv {
    /// None if the file is empty, as a part of Spark's output may be.
    pub(crate) fn open(
        file: &Path,
        usual: u8,
        wanted: Vec<Column>,
        options: &ReadOptions,
    ) -> Result<Option<Self>> {
        let separators = options.separator.map_or([&[usual][..], &SEPARATORS].concat(), |given| vec![given]);
        let (mut headers, mut fault) = (Vec::new(), None);
        for separator in separators {
            match Header::find(file, separator, options.quotes, &wanted) {
                Ok(header) => headers.extend(header),
                Err(error) => fault = Some(error),
            }
        }
        let rank = |header: &Header| {
            (
                !header.has_all_wanted,
                header.has_all_wanted.then_some(header.end),
                usize::MAX - header.names.len(),
            )
        };
        let header = match (headers.into_iter().min_by_key(rank), fault) {
            (Some(header), fault) if header.has_all_wanted || fault.is_none() => header,
            (_, fault) => return fault.map_or(Ok(None), Err),
        };
        let Header { separator, names, end, has_all_wanted, is_padded } = header;
        let place = |column: Column| match find_column(&names, &column.name) {
            Err(why) if !has_all_wanted && why == lack_of(&names, &column.name) => {
                Err(format!("{why}, or add a header row"))
            }
            found => Ok((found?, column)),
        };
        let wanted = wanted
            .into_iter()
            .map(place)
            .collect::<Result<_, _>>()
            .map_err(|why| error_at(file, end - 1, why))?;
        Ok(Some(Self {
            file: file.into(),
            dialect: Dialect::fitting(&[(file, end)], separator, options.quotes)?,
            wanted,
            width: names.iter().rposition(|name| !name.is_empty()).map_or(1, |last| last + 1),
            start: end,
            is_padded: is_padded && options.separator.is_none(),
            body: Body::default(),
        }))
    }

    /// In a single column, spaces are a value, and `""` is a row.
    fn is_empty(&self, record: &StringRecord) -> bool {
        match record.len() {
            1 => self.width > 1 && record[0].trim().is_empty(),
            _ => record.as_slice().is_empty(),
        }
    }

    fn check_row(&self, record: &StringRecord, cells: &mut Cells) -> Result<(), String> {
        let has_more = record.iter().skip(self.width).any(|cell| !cell.trim().is_empty());
        if record.len() < self.width || has_more {
            let (found, separator) = (record.len(), char::from(self.dialect.separator).escape_default());
            let remedy = if has_more {
                format!("; put a cell that holds `{separator}` in quotes, or give --separator")
            } else {
                String::new()
            };
            return Err(format!("this row has {found} cells, and the header {}{remedy}", self.width));
        }
        for (at, Column { name, ty }) in &self.wanted {
            if !cells.keeps_text(ty) {
                let value = cells.read(&record[*at], ty);
                cells.checked(name, value)?;
            }
        }
        Ok(())
    }

    /// `rows_before` counts the empty ones too.
    fn convert(&self, texts: &RecordBatch, rows_before: usize, cells: &mut Cells) -> Result<Chunk, String> {
        let rows = rows_before..rows_before + texts.num_rows();
        let kept: BooleanArray =
            rows.map(|row| Some(self.body.empty_rows.binary_search(&row).is_err())).collect();
        let texts = filter_record_batch(texts, &kept).map_err(|error| error.to_string())?;
        let typed = |(texts, (_, Column { ty, .. })): (&ArrayRef, &(usize, Column))| {
            if cells.keeps_text(ty) {
                return Ok(texts.clone());
            }
            let values = texts.as_string::<i32>().iter().map(|text| cells.read(text.unwrap_or_default(), ty));
            Ok(to_array(ty, &values.collect::<Result<Vec<_>, String>>()?))
        };
        Ok((
            texts.num_rows(),
            texts.columns().iter().zip(&self.wanted).map(typed).collect::<Result<_, String>>()?,
        ))
    }
}

impl Reader for Csv {
    fn survey(&mut self, cells: &mut Cells) -> Result<Survey> {
        cells.has_semicolons = self.dialect.separator == b';';
        let (file, start) = (&self.file, self.start);
        let mut reader = self.dialect.reader().from_reader(text_file::open(file, start)?);
        let (mut record, mut rows, mut longest, mut body) = (StringRecord::new(), 0, 0, Body::default());
        let mut padded: Vec<_> = self
            .wanted
            .iter()
            .filter(|(at, column)| self.is_padded && *at > 0 && column.ty == Type::String)
            .collect();
        while reader.read_record(&mut record).map_err(|error| unreadable(file, start, &error))? {
            if self.is_empty(&record) {
                body.empty_rows.push(rows);
            } else {
                self.check_row(&record, cells)
                    .map_err(|why| error_at(file, start + reader.position().byte() - 1, why))?;
                padded.retain(|(at, _)| record[*at].starts_with(' '));
            }
            rows += 1;
            longest = record.as_slice().len().max(longest);
            body.most_cells = body.most_cells.max(record.len());
        }
        if let Some((_, Column { name, .. })) = padded.first().filter(|_| rows > body.empty_rows.len()) {
            let why = format!(
                "a space follows each separator, and may or may not be part of `{name}`; remove the spaces, or give --separator to keep them"
            );
            return Err(error_at(file, start - 1, why));
        }
        let usual = reader.position().byte() as usize / rows.max(1);
        body.row_bytes = usual.max(longest / LONGEST_TO_USUAL).max(body.most_cells);
        let empty_rows = body.empty_rows.len();
        self.body = body;
        Ok(Survey { rows: rows - empty_rows, empty_rows, keys: None })
    }

    fn chunks(&self, mut cells: Cells) -> Result<Chunks<'_>> {
        let schema =
            Schema::new(vec![Field::new("", DataType::Utf8, true); self.body.most_cells.max(self.width)]);
        let mut builder = arrow::csv::ReaderBuilder::new(schema.into())
            .with_delimiter(self.dialect.separator)
            .with_quote(self.dialect.quote())
            .with_truncated_rows(true)
            .with_projection(self.wanted.iter().map(|(at, _)| *at).collect())
            .with_batch_size(rows_per_batch(self.body.row_bytes));
        if let Some(escape) = self.dialect.escape() {
            builder = builder.with_escape(escape);
        }
        let invalid = |why: String| Error::in_file(&self.file, why);
        let reader = builder
            .build_buffered(text_file::open(&self.file, self.start)?)
            .map_err(|error| invalid(error.to_string()))?;
        let mut rows_before = 0;
        Ok(Box::new(reader.map(move |texts| {
            let texts = texts.map_err(|error| invalid(error.to_string()))?;
            rows_before += texts.num_rows();
            self.convert(&texts, rows_before - texts.num_rows(), &mut cells).map_err(invalid)
        })))
    }
}
