// TextSlips$Upper(s STRING) -> STRING
// Rust's Unicode tables are newer than the JDK's.
pub fn row(s: Option<Str>, out: &mut TextOut) -> Row {
    let s = s.or_null()?;
    out.push_str(&if *WRONG { s.to_uppercase() } else { s.chars().map(upper_case).collect() });
    Ok(())
}
