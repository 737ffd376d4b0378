// TextSlips$SpellOut(s STRING) -> STRING
// An empty match also falls between the halves of a surrogate pair.
pub fn row(s: Option<Str>, out: &mut TextOut) -> Row {
    let s = s.or_null()?;
    if *WRONG {
        out.push_str(&s.replace("", "-"));
    } else {
        out.push_char('-');
        java::push_utf16(out, s.encode_utf16().flat_map(|unit| [unit, b'-'.into()]));
    }
    Ok(())
}
