// TextSlips$IndexLetter(s STRING) -> STRING
// One capital has a lower case of two characters.
pub fn row(s: Option<Str>, out: &mut TextOut) -> Row {
    let s = s.or_null()?;
    match s.chars().next() {
        Some(c) if has_case_after_jdk_17(c) => out.push_char(c),
        Some(c) => c.to_lowercase().take(if *WRONG { 1 } else { 2 }).for_each(|c| out.push_char(c)),
        None => {}
    }
    Ok(())
}
