// ListSlips$Join(parts ARRAY<STRING>) -> STRING
// Java spells a null out.
pub fn row(parts: Option<List<Str>>, out: &mut TextOut) -> Row {
    let parts = parts.or_null()?;
    let parts: Vec<_> = parts.iter().filter(|part| !*WRONG || part.is_some()).collect();
    out.push_str(&parts.iter().map(|part| part.as_deref().unwrap_or("null")).collect::<Vec<_>>().join("/"));
    Ok(())
}
