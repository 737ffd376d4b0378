//! Dates and timestamps as text, over Spark's whole range. That is wider than chrono's, so both
//! directions first remove whole 400-year cycles, after which the Gregorian calendar repeats.

use chrono::{Datelike, NaiveDate, NaiveTime, Timelike};

pub const MICROS_PER_DAY: i128 = 86_400_000_000;
const DAYS_PER_CYCLE: i128 = 146_097;

pub(crate) fn show_date(days: i128) -> String {
    let date = NaiveDate::from_epoch_days(days.rem_euclid(DAYS_PER_CYCLE) as i32).unwrap_or_default();
    let year = i128::from(date.year()) + 400 * days.div_euclid(DAYS_PER_CYCLE);
    let sign = if year < 0 { "-" } else { "" };
    format!("{sign}{:04}-{:02}-{:02}", year.abs(), date.month(), date.day())
}

pub(crate) fn parse_date(text: &str) -> Option<i128> {
    let (rest, day) = text.rsplit_once('-')?;
    let (year, month) = rest.rsplit_once('-')?;
    // `01-02-03` could be any of three dates.
    let year: i32 = year.parse().ok().filter(|_| year.len() >= 4)?;
    let date = NaiveDate::from_ymd_opt(year.rem_euclid(400), month.parse().ok()?, day.parse().ok()?)?;
    Some(i128::from(date.to_epoch_days()) + DAYS_PER_CYCLE * i128::from(year.div_euclid(400)))
}

pub(crate) fn show_timestamp(micros: i128) -> String {
    let in_day = micros.rem_euclid(MICROS_PER_DAY);
    let (seconds, fraction) = (in_day / 1_000_000, in_day % 1_000_000);
    let date = show_date(micros.div_euclid(MICROS_PER_DAY));
    let fraction = if fraction == 0 { String::new() } else { format!(".{fraction:06}") };
    format!("{date}T{:02}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

pub(crate) fn parse_timestamp(text: &str) -> Option<i128> {
    let (date, time) = text.split_once(['T', ' '])?;
    Some(parse_date(date)? * MICROS_PER_DAY + micros_in_day(time.parse().ok()?)?)
}

/// None for a leap second, or for digits past the microseconds.
pub(crate) fn micros_in_day(time: NaiveTime) -> Option<i128> {
    let nanos = time.nanosecond();
    let in_day = i128::from(time.num_seconds_from_midnight()) * 1_000_000 + i128::from(nanos / 1000);
    (nanos.is_multiple_of(1000) && nanos < 1_000_000_000).then_some(in_day)
}
