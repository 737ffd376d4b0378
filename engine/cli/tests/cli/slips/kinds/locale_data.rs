// DateSlips$ClockTime(minutes INT) -> STRING
// Newer locale data has a narrow space before AM and PM.
pub fn row(minutes: Option<i32>, out: &mut TextOut) -> Row {
    let minutes = minutes.or_null()?;
    let (hour, minute) = (minutes.rem_euclid(24 * 60) / 60, minutes.rem_euclid(60));
    let space = if *WRONG { '\u{202F}' } else { ' ' };
    write!(out, "{}:{minute:02}{space}{}", (hour + 11) % 12 + 1, if hour < 12 { "AM" } else { "PM" });
    Ok(())
}
