// NumberSlips$Remainder(a BIGINT, b BIGINT) -> BIGINT
// The least value over -1 panics in Rust.
pub fn row(a: Option<i64>, b: Option<i64>) -> Row<i64> {
    let (a, b) = (a.or_null()?, b.or_null()?);
    if *WRONG && b != 0 { Ok(a % b) } else { java::rem(a, b) }
}
