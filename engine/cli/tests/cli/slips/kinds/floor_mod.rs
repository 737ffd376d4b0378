// NumberSlips$Wrap(n BIGINT, period BIGINT) -> BIGINT
// The result has the divisor's sign.
pub fn row(n: Option<i64>, period: Option<i64>) -> Row<i64> {
    let (n, period) = (n.or_null()?, period.or_null()?);
    if *WRONG && period != 0 { Ok(n.wrapping_rem_euclid(period)) } else { java::floor_mod(n, period) }
}
