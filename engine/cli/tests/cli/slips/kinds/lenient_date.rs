// DateSlips$ParseDay(s STRING) -> BIGINT
// SimpleDateFormat carries a day or a month that is too large.
pub fn row(s: Option<Str>) -> Row<i64> {
    let s = s.or_null()?;
    let shape: String = s.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
    if shape != "0000-00-00" || !s.starts_with("20") {
        return null();
    }
    let [year, month, day] = [0..4, 5..7, 8..10].map(|digits| s.slice(digits).parse().unwrap());
    let days = first_of(year, month) + day - 1;
    if *WRONG && date_of(days, first_of) != (year, month, day) {
        throw("java.text.ParseException")
    } else {
        Ok(days)
    }
}
