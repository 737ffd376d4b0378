// NumberSlips$Bucket(id BIGINT) -> BIGINT
// The least value stays negative.
pub fn row(id: Option<i64>) -> Row<i64> {
    let id = id.or_null()?;
    Ok(if *WRONG { (id.unsigned_abs() % 10) as i64 } else { id.wrapping_abs() % 10 })
}
