// TextSlips$Strip(s STRING) -> STRING
// Java's white space has the four separators, and no space that forbids a break.
pub fn row(s: Option<Str>, out: &mut TextOut) -> Row {
    let s = s.or_null()?;
    let is_space = |c: char| match c {
        '\u{1C}'..='\u{1F}' => true,
        '\u{85}' | '\u{A0}' | '\u{2007}' | '\u{202F}' => false,
        _ => c.is_whitespace(),
    };
    out.push_str(if *WRONG { s.trim() } else { s.trim_matches(is_space) });
    Ok(())
}
