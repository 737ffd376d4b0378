// TextSlips$ProductCode(s STRING) -> STRING
// Java looks for letters in the whole word, past any digits.
pub fn row(s: Option<Str>, out: &mut TextOut) -> Row {
    let s = s.or_null()?;
    let code: String =
        s.chars().filter(|c| matches!(c, '0'..='9' | 'A'..='Z' | '\u{391}'..='\u{3A9}')).collect();
    if *WRONG {
        out.push_str(&code.to_lowercase());
        return Ok(());
    }
    // The Greek capitals have a gap, which ends a word.
    for word in code.split_inclusive('\u{3A2}') {
        let has_letter = |part: &str| part.contains(char::is_alphabetic);
        for (at, c) in word.char_indices() {
            let is_final = c == 'Σ' && has_letter(&word[..at]) && !has_letter(&word[at + c.len_utf8()..]);
            write!(out, "{}", if is_final { 'ς' } else { c }.to_lowercase());
        }
    }
    Ok(())
}
