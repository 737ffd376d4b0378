// TextSlips$IsCafe(s STRING) -> BOOLEAN
// Java's `(?i)` folds ASCII alone.
pub fn row(s: Option<Str>) -> Row<bool> {
    let s = s.or_null()?;
    Ok(if *WRONG { s.to_lowercase() == "café" } else { s.eq_ignore_ascii_case("café") })
}
