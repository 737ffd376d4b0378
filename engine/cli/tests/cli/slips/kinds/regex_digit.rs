// TextSlips$IsDigits(s STRING) -> BOOLEAN
// Java's `\d` is ASCII.
pub fn row(s: Option<Str>) -> Row<bool> {
    let s = s.or_null()?;
    Ok(!s.is_empty()
        && s.chars().all(|c| if *WRONG { java::digit(c, 10).is_some() } else { c.is_ascii_digit() }))
}
