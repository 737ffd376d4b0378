// NumberSlips$Compare(a DOUBLE, b DOUBLE) -> INT
// Every NaN is the greatest value, whatever its sign.
pub fn row(a: Option<f64>, b: Option<f64>) -> Row<i32> {
    let (a, b) = (a.or_null()?, b.or_null()?);
    Ok(if *WRONG { a.total_cmp(&b) } else { java::compare(a, b) } as i32)
}
