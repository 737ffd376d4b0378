// TextSlips$Abbreviate(s STRING) -> STRING
// A cut may split a surrogate pair, whose half reaches Spark as a question mark.
pub fn row(s: Option<Str>, out: &mut TextOut) -> Row {
    let s = s.or_null()?;
    let units = s.encode_utf16().take(8);
    if *WRONG {
        char::decode_utf16(units).flatten().for_each(|c| out.push_char(c))
    } else {
        java::push_utf16(out, units)
    }
    Ok(())
}
