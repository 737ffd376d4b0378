// NumberSlips$Greater(a DOUBLE, b DOUBLE) -> DOUBLE
// NaN wins in Java, and loses in Rust.
pub fn row(a: Option<f64>, b: Option<f64>) -> Row<f64> {
    let (a, b) = (a.or_null()?, b.or_null()?);
    Ok(if *WRONG { a.max(b) } else { java::max(a, b) })
}
