// TextSlips$DropLastSlash(s STRING) -> STRING
// Java's `$` also matches before a last line break.
pub fn row(s: Option<Str>, out: &mut TextOut) -> Row {
    let s = s.or_null()?;
    let line = s.strip_suffix("\r\n").or(s.strip_suffix(LINE_BREAKS)).filter(|_| !*WRONG).unwrap_or(&s);
    out.push_str(line.strip_suffix('/').unwrap_or(line));
    out.push_str(&s[line.len()..]);
    Ok(())
}
