// DateSlips$ShowDay(day INT) -> STRING
// SimpleDateFormat is Julian before 15 October 1582.
pub fn row(day: Option<i32>, out: &mut TextOut) -> Row {
    let day = day.or_null()?;
    let day = i64::from(day);
    let is_julian = !*WRONG && day < first_of(1582, 10) + 14;
    let (year, month, day) = date_of(day, if is_julian { julian_first_of } else { first_of });
    write!(out, "{:04}-{month:02}-{day:02}", if year > 0 { year } else { 1 - year });
    Ok(())
}

fn julian_first_of(year: i64, month: i64) -> i64 {
    let (year, days) = since_march(year, month);
    365 * year + year.div_euclid(4) + days - 719_470
}
