//! The types of a CSV file's columns. DataFusion would guess from the first rows, and read a zip code
//! such as 02134 as a number. Here a column has a type only if every one of its values keeps its meaning.

use std::path::{Path, PathBuf};

use arrow::datatypes::{DataType, Field, Schema, SchemaRef};
use csv::{ErrorKind, ReaderBuilder, StringRecord};
use udftwin_data::Dialect;
use udftwin_host::{Error, Result};
use udftwin_values::{Type, parse_cell};

/// A whole number of more digits is a key, which a double would round.
const MAX_WHOLE_DIGITS: usize = 15;
type Test = fn(&str) -> bool;
/// From the narrowest on.
const TYPES: [(DataType, Test); 4] = [
    (DataType::Int64, |text| has_plain_start(text) && text != "-0" && text.parse::<i64>().is_ok()),
    (DataType::Float64, is_double),
    (DataType::Boolean, |text| text == "true" || text == "false"),
    (DataType::Date32, |text| {
        text.len() == 10 && text.as_bytes()[4] == b'-' && parse_cell(text, &Type::Date).is_ok()
    }),
];

fn has_plain_start(text: &str) -> bool {
    matches!(text.strip_prefix('-').unwrap_or(text).as_bytes(), [b'1'..=b'9', ..] | [b'0'] | [b'0', b'.', ..])
}

fn is_double(text: &str) -> bool {
    let is_key = !text.contains('.')
        && (text.len() > MAX_WHOLE_DIGITS || text.contains(['e', 'E']) && !text.contains(['+', '-']));
    ["NaN", "Infinity", "-Infinity"].contains(&text)
        || has_plain_start(text) && !is_key && text.parse().is_ok_and(f64::is_finite)
}

/// The first that parts the header. Spreadsheets write semicolons where a comma is the decimal mark.
fn delimiter_of(file: &Path) -> u8 {
    let parts_header = |delimiter: &u8| {
        let reader = ReaderBuilder::new().delimiter(*delimiter).from_path(file);
        reader.is_ok_and(|mut reader| reader.byte_headers().is_ok_and(|header| header.len() > 1))
    };
    let usual =
        if file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("tsv")) { b'\t' } else { b',' };
    [usual, b';', b'\t'].into_iter().find(parts_header).unwrap_or(usual)
}

pub struct CsvSchema {
    pub schema: SchemaRef,
    pub dialect: Dialect,
    /// Whether a value holds one, so that the file cannot be split at any line.
    pub has_line_breaks: bool,
}

impl CsvSchema {
    pub fn of(files: &[PathBuf], as_text: bool) -> Result<Self> {
        let whole: Vec<_> = files.iter().map(|file| (file.as_path(), 0)).collect();
        let dialect = Dialect::fitting(&whole, delimiter_of(&files[0]), None)?;
        let (mut header, mut record, mut has_line_breaks) = (StringRecord::new(), StringRecord::new(), false);
        // For each column that has had a value, the types that all its values fit.
        let mut fits: Vec<Option<[bool; TYPES.len()]>> = Vec::new();
        for file in files {
            let invalid = |error: csv::Error| match error.kind() {
                ErrorKind::UnequalLengths { .. } => Error::in_file(
                    file,
                    format!("{error}; the first row must be the header, with no title above it"),
                ),
                _ => Error::in_file(file, error),
            };
            let mut reader =
                dialect.reader().has_headers(true).flexible(false).from_path(file).map_err(invalid)?;
            let own = reader.headers().map_err(invalid)?;
            if !header.is_empty() && !own.is_empty() && header != *own {
                return Err(Error::at_line(
                    file,
                    1,
                    format!("its header is not that of {}", files[0].display()),
                ));
            }
            header = if own.is_empty() { header } else { own.clone() };
            fits.resize(header.len(), None);
            while reader.read_record(&mut record).map_err(invalid)? {
                has_line_breaks |= record.as_slice().contains(['\n', '\r']);
                for (fits, text) in fits.iter_mut().zip(&record).filter(|(_, text)| !text.is_empty()) {
                    for (fits, (_, test)) in fits.get_or_insert([!as_text; _]).iter_mut().zip(&TYPES) {
                        *fits = *fits && test(text);
                    }
                }
            }
        }
        if header.is_empty() {
            return Err(Error::in_file(&files[0], "it is empty, and a CSV file needs a header row"));
        }
        let field = |(name, fits): (&str, Option<[bool; TYPES.len()]>)| {
            let narrowest = fits.and_then(|fits| fits.into_iter().position(|fits| fits));
            Field::new(name.trim(), narrowest.map_or(DataType::Utf8, |at| TYPES[at].0.clone()), true)
        };
        Ok(Self {
            schema: Schema::new(header.iter().zip(fits).map(field).collect::<Vec<_>>()).into(),
            dialect,
            has_line_breaks,
        })
    }
}
