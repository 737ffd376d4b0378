// TextSlips$Trim(s STRING) -> STRING
// Java trims control characters, and no space beyond ASCII.
pub fn row(s: Option<Str>, out: &mut TextOut) -> Row {
    let s = s.or_null()?;
    if *WRONG {
        out.push_str(s.trim())
    } else {
        out.copy(java::trim(s))
    }
    Ok(())
}
