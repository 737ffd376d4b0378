// TextSlips$SortsBefore(a STRING, b STRING) -> BOOLEAN
// Java orders by UTF-16 units, and Rust by code points.
pub fn row(a: Option<Str>, b: Option<Str>) -> Row<bool> {
    let (a, b) = (a.or_null()?, b.or_null()?);
    Ok(if *WRONG { *a < *b } else { java::compare_to(&a, &b).is_lt() })
}
