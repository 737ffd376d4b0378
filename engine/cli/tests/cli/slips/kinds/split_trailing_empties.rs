// TextSlips$FieldCount(s STRING) -> INT
// Java drops the empty parts at the end.
pub fn row(s: Option<Str>) -> Row<i32> {
    let s = s.or_null()?;
    Ok(if *WRONG { s.split(';').count() } else { java::split(&s, ';').count() } as i32)
}
