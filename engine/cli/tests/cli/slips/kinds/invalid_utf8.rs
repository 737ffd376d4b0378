// TextSlips$Decode(raw BINARY) -> STRING
// An encoded surrogate is one replacement character, not three.
pub fn row(raw: Option<Bytes>, out: &mut TextOut) -> Row {
    let raw = raw.or_null()?;
    if *WRONG {
        out.push_str(&String::from_utf8_lossy(&raw))
    } else {
        java::push_decoded(out, &raw)
    }
    Ok(())
}
