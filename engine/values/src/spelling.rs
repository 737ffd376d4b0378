//! Numbers, dates and times as people and spreadsheets write them. Text with two meanings is read only once
//! other text of the same origin, or the user, has shown which one holds.

use arrow::array::timezone::Tz;
use chrono::{DateTime, Datelike, NaiveDate, NaiveTime, Offset, TimeZone};

use crate::calendar::{micros_in_day, parse_date};
use crate::cell::{describe, parse_decimal, parse_scalar};
use crate::cursor::{Cursor, SyntaxError};
use crate::{MICROS_PER_DAY, Type, Value};

const PLAIN_DATES: [&str; 10] = [
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%Y%m%d",
    "%d.%m.%Y",
    "%d %B %Y",
    "%d-%B-%Y",
    "%d. %B %Y",
    "%B %d, %Y",
    "%B %d %Y",
    "%A, %B %d, %Y",
];
const MONTH_FIRST_DATES: [&str; 2] = ["%m/%d/%Y", "%m-%d-%Y"];
const DAY_FIRST_DATES: [&str; 2] = ["%d/%m/%Y", "%d-%m-%Y"];
const TIMES: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S%.f %p", "%I:%M %p"];
/// From here on, a spreadsheet saves a long number as `1.23457E+11`, and its other digits are lost.
const ROUNDED_FROM_EXPONENT: i32 = 11;
const GROUP_MARKS: [char; 5] = [' ', '\u{A0}', '\u{202F}', '\'', '’'];

/// What is known so far. Reading adds to it.
#[derive(Clone, Debug, Default)]
pub struct Spelling {
    pub day_first: Option<bool>,
    pub decimal_comma: Option<bool>,
    /// That of a `TIMESTAMP` which names none. Without it, such a one is refused.
    pub zone: Option<Tz>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    DateOrder,
    DecimalMark,
}

#[derive(Debug, thiserror::Error)]
pub enum Misread {
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error("in `{1}`, {why}", why = _0.question())]
    Ambiguous(Doubt, String),
    #[error("`{1}` has another {what} than other values", what = _0.name())]
    Inconsistent(Doubt, String),
}

impl Doubt {
    fn name(self) -> &'static str {
        match self {
            Self::DateOrder => "order of day and month",
            Self::DecimalMark => "decimal mark",
        }
    }

    fn question(self) -> &'static str {
        match self {
            Self::DateOrder => "either the day or the month could come first",
            Self::DecimalMark => "the mark could part either decimals or thousands",
        }
    }
}

impl Spelling {
    /// Reads a value that is no string, binary or container.
    pub fn read(&mut self, text: &str, ty: &Type) -> Result<Value, Misread> {
        let text = text.trim();
        let value = match ty {
            Type::Boolean => read_boolean(text).map(Value::Bool),
            Type::Date | Type::Timestamp | Type::TimestampNtz => match parse_scalar(text, ty) {
                None => self.read_moment(text, ty)?,
                plain => plain,
            },
            _ => self.read_number(text, ty)?,
        };
        Ok(value.ok_or_else(|| Cursor { rest: text }.error(describe(ty)))?)
    }

    pub fn known(&mut self, doubt: Doubt) -> &mut Option<bool> {
        match doubt {
            Doubt::DateOrder => &mut self.day_first,
            Doubt::DecimalMark => &mut self.decimal_comma,
        }
    }

    /// `readings` are those for a no and for a yes to the doubt.
    fn choose<T: PartialEq>(
        &mut self,
        doubt: Doubt,
        text: &str,
        readings: [Option<T>; 2],
    ) -> Result<Option<T>, Misread> {
        let [no, yes] = readings;
        if no == yes {
            return Ok(no);
        }
        let only = (no.is_some() != yes.is_some()).then_some(yes.is_some());
        let known = self.known(doubt);
        *known = known.or(only);
        let chosen = if known.ok_or_else(|| Misread::Ambiguous(doubt, text.into()))? { yes } else { no };
        chosen.map(Some).ok_or_else(|| Misread::Inconsistent(doubt, text.into()))
    }

    fn read_number(&mut self, text: &str, ty: &Type) -> Result<Option<Value>, Misread> {
        if (self.decimal_comma == Some(false) || !text.contains('.'))
            && let Some(value) = parse_number(text, ty)
        {
            return Ok(Some(value));
        }
        let readings = [without_groups(text, '.', ','), without_groups(text, ',', '.')];
        Ok(self.choose(Doubt::DecimalMark, text, readings)?.and_then(|plain| parse_number(&plain, ty)))
    }

    fn read_date(&mut self, text: &str) -> Result<Option<i128>, Misread> {
        let in_any = |formats: &[&str]| {
            let dates = formats.iter().filter_map(|format| NaiveDate::parse_from_str(text, format).ok());
            // A year of two digits has no century.
            dates.filter(|date| date.year() >= 1000).map(|date| i128::from(date.to_epoch_days())).next()
        };
        match parse_date(text).or_else(|| in_any(&PLAIN_DATES)) {
            None => {
                self.choose(Doubt::DateOrder, text, [in_any(&MONTH_FIRST_DATES), in_any(&DAY_FIRST_DATES)])
            }
            plain => Ok(plain),
        }
    }

    fn read_moment(&mut self, text: &str, ty: &Type) -> Result<Option<Value>, Misread> {
        let before_hour = |colon: usize| text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len();
        let (date, time) = text.split_at(text.find(':').map_or(text.len(), before_hour));
        let days = self.read_date(date.trim_end_matches(['T', ' ', ',']))?;
        let (Some(days), Some((in_day, offset))) = (days, read_time(time)) else { return Ok(None) };
        let local = days * MICROS_PER_DAY + in_day;
        let number = match (ty, offset) {
            (Type::Date, None) if in_day == 0 => Some(days),
            (Type::TimestampNtz, None) => Some(local),
            (Type::Timestamp, _) => offset
                .or_else(|| self.offset_at(local))
                .map(|seconds| local - i128::from(seconds) * 1_000_000),
            _ => None,
        };
        Ok(number.and_then(|number| ty.integer(number)))
    }

    /// Where clocks go back, the earlier moment, as in Spark.
    fn offset_at(&self, local_micros: i128) -> Option<i32> {
        let local = DateTime::from_timestamp_micros(local_micros.try_into().ok()?)?.naive_utc();
        Some(self.zone?.offset_from_local_datetime(&local).earliest()?.fix().local_minus_utc())
    }
}

fn read_boolean(text: &str) -> Option<bool> {
    let is_among = |words: [&str; 5]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    let is_true = is_among(["true", "t", "yes", "y", "1"]);
    (is_true || is_among(["false", "f", "no", "n", "0"])).then_some(is_true)
}

/// The microseconds into the day, and any offset in seconds. No time at all is midnight.
fn read_time(text: &str) -> Option<(i128, Option<i32>)> {
    if text.is_empty() {
        return Some((0, None));
    }
    let (time, offset) = match text.find(['+', '-']) {
        Some(sign) => {
            let zone: Tz = text[sign..].parse().ok()?;
            let offset = zone.offset_from_utc_datetime(&DateTime::UNIX_EPOCH.naive_utc());
            (&text[..sign], Some(offset.fix().local_minus_utc()))
        }
        None => (text, None),
    };
    let in_utc = ["Z", "UTC", "GMT"].iter().find_map(|name| time.strip_suffix(name));
    let time = TIMES
        .iter()
        .find_map(|format| NaiveTime::parse_from_str(in_utc.unwrap_or(time).trim(), format).ok())?;
    Some((micros_in_day(time)?, offset.or(in_utc.map(|_| 0))))
}

/// The number with a point and no groups, if it is one where `decimal` parts the fraction.
fn without_groups(text: &str, decimal: char, group: char) -> Option<String> {
    let text = text.replace('−', "-");
    let (sign, digits) = text.split_at(usize::from(text.starts_with(['+', '-'])));
    let (whole, fraction) = digits.split_once(decimal).map_or((digits, None), |(a, b)| (a, Some(b)));
    let groups: Vec<_> = whole.split(|c| c == group || GROUP_MARKS.contains(&c)).collect();
    let well_grouped = match &groups[..] {
        [first, rest @ ..] if !rest.is_empty() => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && rest.iter().all(|part| part.len() == 3)
        }
        _ => true,
    };
    let plain =
        format!("{sign}{}{}", groups.concat(), fraction.map(|part| format!(".{part}")).unwrap_or_default());
    (well_grouped && plain.parse::<f64>().is_ok()).then_some(plain)
}

/// Also takes `7.0` and `1.5E3` for an integer or a decimal.
fn parse_number(text: &str, ty: &Type) -> Option<Value> {
    parse_scalar(text, ty).or_else(|| {
        let scale = match ty {
            Type::Byte | Type::Short | Type::Int | Type::Long => 0,
            Type::Decimal { scale, .. } => i32::from(*scale),
            _ => return None,
        };
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent = i32::from(exponent.parse::<i8>().ok()?);
        let fraction_digits = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i32);
        if exponent >= ROUNDED_FROM_EXPONENT && exponent > fraction_digits {
            return None;
        }
        ty.integer(parse_decimal(digits, (scale + exponent).try_into().ok()?)?)
    })
}
