// TextSlips$Length(s STRING) -> INT
// Java counts UTF-16 units.
pub fn row(s: Option<Str>) -> Row<i32> {
    let s = s.or_null()?;
    Ok(if *WRONG { s.chars().count() } else { java::length(&s) } as i32)
}
