//! From the text of a cell to its value.

use udftwin_values::{Doubt, Misread, Spelling, Type, Value, parse_cell, parse_written};

use crate::ReadOptions;

/// What exports write for null. None is any number, date or flag.
const NULL_WORDS: [&str; 7] = ["", "null", "\\N", "NA", "N/A", "#N/A", "None"];

const MAX_DOUBTED: usize = 1000;

#[derive(Clone)]
pub(crate) struct Cells {
    spelling: Spelling,
    null: Option<String>,
    /// Whether the file at hand has semicolons, as where a comma is the decimal mark.
    pub has_semicolons: bool,
    /// While this holds, text with two meanings is passed over, in the hope that later text tells which.
    is_learning: bool,
    /// The first such texts.
    doubted: Vec<(String, Type)>,
    /// Whether a map seemed to have a key twice, which may have been for want of their values.
    skipped_a_map: bool,
    /// Whether every number in doubt would be a plain one, or a whole one with commas in it, were the mark a point.
    point_is_likely: bool,
}

impl Cells {
    pub(crate) fn new(options: &ReadOptions) -> Self {
        Self {
            spelling: options.spelling.clone(),
            null: options.null.clone(),
            has_semicolons: false,
            is_learning: true,
            doubted: Vec::new(),
            skipped_a_map: false,
            point_is_likely: true,
        }
    }

    /// Ends the learning. Returns whether the files must be read again, to check what was passed over.
    pub(crate) fn settle(&mut self) -> bool {
        self.is_learning = false;
        self.spelling.decimal_comma = self.spelling.decimal_comma.or(self.point_is_likely.then_some(false));
        let doubted = std::mem::take(&mut self.doubted);
        doubted.len() == MAX_DOUBTED
            || self.skipped_a_map
            || doubted.iter().any(|(text, ty)| self.spelling.read(text, ty).is_err())
    }

    /// Whether [`Self::read`] gives null for no text, and all other text as it is.
    pub(crate) fn keeps_text(&self, ty: &Type) -> bool {
        *ty == Type::String && self.null.is_none()
    }

    /// A cell of a CSV file, or the value in a partition's name.
    pub(crate) fn read(&mut self, text: &str, ty: &Type) -> Result<Value, String> {
        if text == self.null.as_deref().unwrap_or_default() {
            Ok(Value::Null)
        } else {
            self.read_present(text, ty)
        }
    }

    /// Text that does not stand for null as a string.
    pub(crate) fn read_present(&mut self, text: &str, ty: &Type) -> Result<Value, String> {
        match ty {
            Type::String => Ok(Value::text(text)),
            Type::Binary if text.starts_with("0x") => {
                parse_written(text, ty).map_err(|error| error.to_string())
            }
            Type::Binary => Ok(Value::Bytes(text.into())),
            _ if NULL_WORDS.iter().any(|word| word.eq_ignore_ascii_case(text.trim())) => Ok(Value::Null),
            _ if ty.is_fixed_width() => self.read_scalar(text, ty),
            _ => match serde_json::from_str(text) {
                Ok(json) if text.trim_start().starts_with(['[', '{']) => self.read_json(json, ty),
                _ => parse_cell(text.trim(), ty).map_err(|_| format!("expected {ty} as JSON")),
            },
        }
    }

    fn read_scalar(&mut self, text: &str, ty: &Type) -> Result<Value, String> {
        match self.spelling.read(text, ty) {
            Ok(value) => Ok(value),
            Err(Misread::Ambiguous(doubt, _)) if self.is_learning => {
                let is_whole = matches!(ty, Type::Byte | Type::Short | Type::Int | Type::Long);
                self.doubted.extend((self.doubted.len() < MAX_DOUBTED).then(|| (text.into(), ty.clone())));
                self.point_is_likely &=
                    doubt != Doubt::DecimalMark || !self.has_semicolons && (is_whole || text.contains('.'));
                Ok(ty.zero())
            }
            Err(error @ Misread::Ambiguous(Doubt::DateOrder, _)) => {
                Err(format!("{error}; give --date-order dmy or mdy"))
            }
            Err(error @ Misread::Ambiguous(..)) => {
                Err(format!("{error}; give --decimal-mark point or comma"))
            }
            Err(error) => Err(error.to_string()),
        }
    }

    /// As a row of a file, which may not hold a map with a key twice.
    pub(crate) fn checked(&mut self, name: &str, value: Result<Value, String>) -> Result<Value, String> {
        let in_column = |why| format!("in the column `{name}`: {why}");
        let value = value.map_err(in_column)?;
        if value.has_repeated_key() {
            if self.doubted.is_empty() {
                return Err(in_column("a map has the same key twice".into()));
            }
            self.skipped_a_map = true;
        }
        Ok(value)
    }
}
