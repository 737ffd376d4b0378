// NumberSlips$Quotient(a BIGINT, b BIGINT) -> BIGINT
// The least value over -1 wraps in Java, and does not throw.
pub fn row(a: Option<i64>, b: Option<i64>) -> Row<i64> {
    let (a, b) = (a.or_null()?, b.or_null()?);
    if *WRONG { a.checked_div(b).or_throw(java::ARITHMETIC) } else { java::div(a, b) }
}
