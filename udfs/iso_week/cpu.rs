use udftwin_row::prelude::*;

const PARSE_ERROR: &str = "java.time.format.DateTimeParseException";
const DAYS_BEFORE_MONTH: [u32; 13] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];

/// For each year of the calendar's 400-year cycle: the weekday of 1 January from Monday as 0, whether it is
/// a leap year, its number of ISO weeks, and that of the year before.
const YEARS: [[u8; 4]; 400] = {
    // The cycle starts on a Saturday, after a year of 52 weeks.
    let (mut years, mut year, mut weekday, mut weeks_before) = ([[0; 4]; 400], 0, 5, 52);
    while year < 400 {
        let leap = year % 4 == 0 && (year % 100 != 0 || year == 0);
        let weeks = if weekday == 3 || leap && weekday == 2 { 53 } else { 52 };
        years[year] = [weekday, leap as u8, weeks, weeks_before];
        (year, weekday, weeks_before) = (year + 1, (weekday + 1 + leap as u8) % 7, weeks);
    }
    years
};

#[inline(always)]
pub fn row(date: Option<Str>, out: &mut TextOut) -> Row {
    let date = date.or_null()?;
    let (year_text, &[b'-', m1, m2, b'-', d1, d2]) =
        date.as_bytes().split_last_chunk().or_throw(PARSE_ERROR)?
    else {
        return throw(PARSE_ERROR);
    };
    let year = match *year_text {
        [y1, y2, y3, y4] => number([y1, y2, y3, y4])? as i32,
        _ => signed_year(year_text).or_throw(PARSE_ERROR)?,
    };
    let (month, day) = (number([m1, m2])? as usize, number([d1, d2])?);
    let [first_weekday, leap, weeks, weeks_before] = YEARS[year.rem_euclid(400) as usize].map(u32::from);
    let days_before = |month: usize| DAYS_BEFORE_MONTH[month] + if month >= 2 { leap } else { 0 };
    if !(1..=12).contains(&month) || day == 0 || days_before(month - 1) + day > days_before(month) {
        return throw(PARSE_ERROR);
    }
    // Week 1 is the one with the year's first Thursday.
    let (year_of_week, week) = match (days_before(month - 1) + day + (first_weekday + 3) % 7 + 3) / 7 {
        0 => (year - 1, weeks_before),
        week if week > weeks => (year + 1, 1),
        week => (year, week),
    };
    match *year_text {
        [y1 @ b'1'..=b'9', y2, y3, y4] if year_of_week == year => out.push_bytes(&[y1, y2, y3, y4]),
        _ => write!(out, "{year_of_week}"),
    }
    out.push_bytes(&[b'-', b'W', b'0' + (week / 10) as u8, b'0' + (week % 10) as u8]);
    Ok(())
}

#[inline(always)]
fn number<const N: usize>(digits: [u8; N]) -> Row<u32> {
    let value = digits.iter().fold(0, |value, digit| value * 10 + u32::from(digit & 15));
    if digits.iter().all(u8::is_ascii_digit) { Ok(value) } else { throw(PARSE_ERROR) }
}

/// ISO years have a `+` with five to ten digits, or a `-` with four to ten; there is no minus zero.
#[cold]
fn signed_year(text: &[u8]) -> Option<i32> {
    let year: i32 = str::from_utf8(text).ok()?.parse().ok()?;
    let well_formed =
        matches!((text[0], text.len() - 1), (b'+', 5..=10)) || year < 0 && (5..=11).contains(&text.len());
    (well_formed && year.unsigned_abs() <= 999_999_999).then_some(year)
}
