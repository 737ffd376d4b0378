// NumberSlips$Nearest(x DOUBLE) -> BIGINT
// A half goes up, not away from zero.
pub fn row(x: Option<f64>) -> Row<i64> {
    let x = x.or_null()?;
    Ok(if *WRONG { x.round() as i64 } else { java::round(x) })
}
