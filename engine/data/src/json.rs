//! JSON Lines, and the JSON in a CSV file's nested cells.
//!
//! Arrow's JSON reader is not used: it gives null for a field in another letter case, rounds what a type cannot
//! hold, and takes no map whose keys are not strings.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::io::{BufRead, Read};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use udftwin_host::{Error, Result};
use udftwin_values::{Column, Row, Spelling, Type, Value, rows_per_batch, to_array};

use crate::cells::Cells;
use crate::columns::{position_of, same_name};
use crate::text_file::{self, MAX_ROW_BYTES, NOT_UTF8, ROW_TOO_LONG};
use crate::{Chunk, Chunks, Reader, Survey};

const MAX_BATCH_BYTES: usize = 8 << 20;
/// Other keys are kept only to be shown.
const MAX_OTHER_KEYS: usize = 100;

/// An object with its values unread, so that no number is rounded, and with any key that it repeats.
#[derive(Default)]
struct Object<'a> {
    keys: Vec<Cow<'a, str>>,
    values: Vec<&'a RawValue>,
}

#[derive(serde::Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Text(key), value)) = map.next_entry()? {
            self.keys.push(key);
            self.values.push(value);
        }
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

/// The message leaves out serde's place, which is one within `text`.
fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, String> {
    serde_json::from_str(text)
        .map_err(|error| error.to_string().split(" at line ").next().unwrap_or_default().into())
}

impl Cells {
    pub(crate) fn read_json(&mut self, json: &RawValue, ty: &Type) -> Result<Value, String> {
        let text = json.get();
        match ty {
            _ if text == "null" => Ok(Value::Null),
            _ if text.starts_with('"') => match (parse::<Text>(text)?.0, ty) {
                (text, Type::Binary) => BASE64_STANDARD
                    .decode(&*text)
                    .map(Value::Bytes)
                    .map_err(|_| "expected BINARY in Base64".into()),
                (text, _) => self.read_present(&text, ty),
            },
            // As in Spark.
            Type::String => Ok(Value::text(text)),
            Type::Binary => Err("expected BINARY in Base64".into()),
            Type::Array(item) => parse::<Vec<&RawValue>>(text)?
                .iter()
                .map(|json| self.read_json(json, item))
                .collect::<Result<_, _>>()
                .map(Value::List),
            Type::Map(key_type, value_type) => {
                let Object { keys, values } = parse(text)?;
                let entry = |(key, value): (&Cow<str>, _)| match self.read_present(key, key_type)? {
                    Value::Null => Err("a map's key is null".to_owned()),
                    key => Ok((key, self.read_json(value, value_type)?)),
                };
                keys.iter().zip(values).map(entry).collect::<Result<_, _>>().map(Value::Map)
            }
            Type::Struct(fields) => {
                let object = parse(text)?;
                fields
                    .iter()
                    .map(|field| self.field_of(&object, field))
                    .collect::<Result<_, _>>()
                    .map(Value::Struct)
            }
            _ => Spelling { decimal_comma: Some(false), ..Spelling::default() }
                .read(text, ty)
                .map_err(|error| error.to_string()),
        }
    }

    /// A key that is left out is null, as Spark writes it.
    fn field_of(&mut self, object: &Object, Column { name, ty }: &Column) -> Result<Value, String> {
        position_of(&object.keys, name)?.map_or(Ok(Value::Null), |at| self.read_json(object.values[at], ty))
    }
}

pub(crate) struct JsonLines {
    pub file: PathBuf,
    pub wanted: Vec<Column>,
}

struct Lines<'a, R> {
    file: &'a Path,
    bytes: R,
    line: Vec<u8>,
    number: usize,
}

impl<R: BufRead> Lines<'_, R> {
    /// Calls `with` on the next line that is not blank.
    fn next<T>(&mut self, with: impl FnOnce(&Object) -> Result<T, String>) -> Result<Option<T>> {
        loop {
            self.line.clear();
            self.number += 1;
            let length = self.bytes.by_ref().take(MAX_ROW_BYTES + 1).read_until(b'\n', &mut self.line);
            let invalid = |why: &str| Error::at_line(self.file, self.number, why);
            match length.map_err(Error::io(self.file))? as u64 {
                0 => return Ok(None),
                length if length > MAX_ROW_BYTES => return Err(invalid(ROW_TOO_LONG)),
                _ => {}
            }
            let text = str::from_utf8(&self.line)
                .map_err(|_| invalid(NOT_UTF8))?
                .trim_start_matches('\u{feff}')
                .trim();
            if !text.is_empty() {
                let object = parse(text)
                    .map_err(|why| invalid(&format!("expected one JSON object on each line ({why})")))?;
                return with(&object).map(Some).map_err(|why| invalid(&why));
            }
        }
    }
}

impl JsonLines {
    fn lines(&self) -> Result<Lines<'_, impl BufRead + use<>>> {
        Ok(Lines { file: &self.file, bytes: text_file::open(&self.file, 0)?, line: Vec::new(), number: 0 })
    }

    fn row(&self, object: &Object, cells: &mut Cells) -> Result<Row, String> {
        let cell = |column: &Column| {
            let value = cells.field_of(object, column);
            cells.checked(&column.name, value)
        };
        self.wanted.iter().map(cell).collect()
    }

    fn chunk(&self, lines: &mut Lines<impl BufRead>, cells: &mut Cells) -> Result<Option<Chunk>> {
        let (mut rows, mut bytes) = (Vec::new(), 0);
        while rows.len() < rows_per_batch(1) && bytes < MAX_BATCH_BYTES {
            let Some(row) = lines.next(|object| self.row(object, cells))? else { break };
            rows.push(row);
            bytes += lines.line.len();
        }
        let array = |(at, column): (usize, &Column)| to_array(&column.ty, rows.iter().map(|row| &row[at]));
        Ok((!rows.is_empty()).then(|| (rows.len(), self.wanted.iter().enumerate().map(array).collect())))
    }
}

impl Reader for JsonLines {
    fn survey(&mut self, cells: &mut Cells) -> Result<Survey> {
        cells.has_semicolons = false;
        let (mut lines, mut rows, mut keys) = (self.lines()?, 0, BTreeSet::new());
        let mut check = |object: &Object| {
            for key in &object.keys {
                let is_wanted = || self.wanted.iter().any(|column| same_name(&column.name, key));
                if !keys.contains(&**key) && (keys.len() < MAX_OTHER_KEYS || is_wanted()) {
                    keys.insert(key.to_string());
                }
            }
            self.row(object, cells)
        };
        while lines.next(&mut check)?.is_some() {
            rows += 1;
        }
        Ok(Survey { rows, empty_rows: 0, keys: Some(keys) })
    }

    fn chunks(&self, mut cells: Cells) -> Result<Chunks<'_>> {
        let mut lines = self.lines()?;
        Ok(Box::new(std::iter::from_fn(move || self.chunk(&mut lines, &mut cells).transpose())))
    }
}
