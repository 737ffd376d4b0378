// NumberSlips$Lesser(a DOUBLE, b DOUBLE) -> DOUBLE
// -0.0 is the lesser zero.
pub fn row(a: Option<f64>, b: Option<f64>) -> Row<f64> {
    let (a, b) = (a.or_null()?, b.or_null()?);
    Ok(match *WRONG {
        true if a <= b || a.is_nan() => a,
        true => b,
        false => java::min(a, b),
    })
}
