use udftwin_row::prelude::*;

const PARSE_ERROR: &str = "java.time.format.DateTimeParseException";
const DAYS_BEFORE_MONTH: [u32; 13] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];

/// For each year of the calendar's 400-year cycle: the weekday of 1 January from Monday as 0, whether it is
/// a leap year, its number of ISO weeks, and that of the year before.
static YEARS: [[u8; 4]; 400] = {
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
    // The last eight bytes, less those of `00-00-00`: each digit's value, and 0 for each dash.
    let (century, tail) = date.as_bytes().split_last_chunk::<8>().or_throw(PARSE_ERROR)?;
    let tail = u64::from_le_bytes(*tail) ^ u64::from_le_bytes(*b"00-00-00");
    let headroom = u64::from_le_bytes([6, 6, 15, 6, 6, 15, 6, 6]);
    if (tail | tail.wrapping_add(headroom)) & 0xF0F0_F0F0_F0F0_F0F0 != 0 {
        return throw(PARSE_ERROR);
    }
    let [in_century, _, _, month, _, _, day, _] = (tail * 10 + (tail >> 8)).to_le_bytes();
    let (month, day, year_text) = (usize::from(month), u32::from(day), &date.as_bytes()[..date.len() - 6]);
    let year = match *century {
        [c1 @ b'0'..=b'9', c2 @ b'0'..=b'9'] => {
            i32::from((c1 & 15) * 10 + (c2 & 15)) * 100 + i32::from(in_century)
        }
        _ => signed_year(year_text).or_throw(PARSE_ERROR)?,
    };
    let [first_weekday, leap, weeks, weeks_before] = YEARS[year.rem_euclid(400) as usize].map(u32::from);
    let days_before = |month: usize| DAYS_BEFORE_MONTH[month] + (leap & u32::from(month >= 2));
    if !(1..=12).contains(&month) || day == 0 || days_before(month - 1) + day > days_before(month) {
        return throw(PARSE_ERROR);
    }
    // Week 1 is the one with the year's first Thursday.
    let (year_of_week, week) = match (days_before(month - 1) + day + (first_weekday + 3) % 7 + 3) / 7 {
        0 => (year - 1, weeks_before),
        week if week > weeks => (year + 1, 1),
        week => (year, week),
    };
    let digit = |value: u32| b'0' + (value % 10) as u8;
    match *year_text {
        [y1 @ b'1'..=b'9', y2, y3, y4] if year_of_week == year => out.push_bytes(&[y1, y2, y3, y4]),
        _ => push_year(year_of_week, out),
    }
    out.push_bytes(&[b'-', b'W', digit(week / 10), digit(week)]);
    Ok(())
}

#[inline(never)]
fn push_year(year: i32, out: &mut TextOut) {
    write!(out, "{year}");
}

/// ISO years have a `+` with five to ten digits, or a `-` with four to ten; there is no minus zero.
#[cold]
fn signed_year(text: &[u8]) -> Option<i32> {
    let year: i32 = str::from_utf8(text).ok()?.parse().ok()?;
    let well_formed =
        matches!((text[0], text.len() - 1), (b'+', 5..=10)) || year < 0 && (5..=11).contains(&text.len());
    (well_formed && year.unsigned_abs() <= 999_999_999).then_some(year)
}
