// TextSlips$Upper(s STRING) -> STRING
// One letter may become several.
pub fn row(s: Option<Str>, out: &mut TextOut) -> Row {
    let s = s.or_null()?;
    for c in s.chars() {
        let upper = upper_case(c);
        if *WRONG && upper.chars().count() > 1 { out.push_char(c) } else { out.push_str(&upper) }
    }
    Ok(())
}
