// TextSlips$MarkWords(raw BINARY) -> STRING
// On JDK 17 `\b` knows every letter, though `\w` does not.
pub fn row(raw: Option<Bytes>, out: &mut TextOut) -> Row {
    let raw = raw.or_null()?;
    let mut in_word = false;
    for c in raw.iter().copied().map(char::from) {
        let is_word = c == '_' || c.is_ascii_alphanumeric() || (!*WRONG && c.is_alphabetic());
        if std::mem::replace(&mut in_word, is_word) != is_word {
            out.push_char('|');
        }
        out.push_char(c);
    }
    if in_word {
        out.push_char('|');
    }
    Ok(())
}
