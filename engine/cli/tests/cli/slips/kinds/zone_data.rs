// DateSlips$MexicoOffset(day DATE) -> INT
// Older zone data does not know that Mexico City gave up summer time after 2022.
pub fn row(day: Option<Date>) -> Row<i32> {
    let day = day.or_null()?;
    let day = i64::from(day.0);
    let (year, ..) = date_of(day, first_of);
    if year < 2002 {
        return null();
    }
    let summer = first_sunday(year, 4) + 1..=first_sunday(year, 11) - 7;
    Ok(if summer.contains(&day) && (*WRONG || year <= 2022) { -5 * HOUR } else { -6 * HOUR } as i32)
}
