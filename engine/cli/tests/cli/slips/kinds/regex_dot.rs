// TextSlips$IsComment(s STRING) -> BOOLEAN
// Java's `.` stops at five line breaks.
pub fn row(s: Option<Str>) -> Row<bool> {
    let s = s.or_null()?;
    Ok(s.starts_with('#') && !if *WRONG { s.contains('\n') } else { s.contains(LINE_BREAKS) })
}
