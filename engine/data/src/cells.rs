//! From the text of a cell to its value.

use udftwin_values::{Doubt, Misread, Spelling, Type, Value, parse_cell, parse_written};

use crate::ReadOptions;

/// What exports write for null. None is any number, date or flag.
const NULL_WORDS: [&str; 7] = ["", "null", "\\N", "NA", "N/A", "#N/A", "None"];

#[derive(Clone)]
pub(crate) struct Cells {
    spelling: Spelling,
    null: Option<String>,
    /// Whether the file at hand has semicolons, as where a comma is the decimal mark.
    pub has_semicolons: bool,
    /// While this holds, text with two meanings is passed over, in the hope that later text tells which.
    is_learning: bool,
    was_in_doubt: bool,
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
            was_in_doubt: false,
            point_is_likely: true,
        }
    }

    /// Ends the learning. Returns whether any text was passed over, and so has yet to be checked.
    pub(crate) fn settle(&mut self) -> bool {
        self.is_learning = false;
        self.spelling.decimal_comma = self.spelling.decimal_comma.or(self.point_is_likely.then_some(false));
        self.was_in_doubt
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
                self.was_in_doubt = true;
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
    pub(crate) fn checked(&self, name: &str, value: Result<Value, String>) -> Result<Value, String> {
        match value {
            Ok(value) if !self.was_passed_over() && value.has_repeated_key() => {
                Err("a map has the same key twice".into())
            }
            other => other,
        }
        .map_err(|why| format!("in the column `{name}`: {why}"))
    }

    fn was_passed_over(&self) -> bool {
        self.is_learning && self.was_in_doubt
    }
}
