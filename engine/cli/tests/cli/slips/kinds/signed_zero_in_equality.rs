// NumberSlips$Unchanged(before DOUBLE, after DOUBLE) -> BOOLEAN
// The two zeros are equal, though their bits are not.
pub fn row(before: Option<f64>, after: Option<f64>) -> Row<bool> {
    let (before, after) = (before.or_null()?, after.or_null()?);
    Ok(if *WRONG { !before.is_nan() && before.total_cmp(&after).is_eq() } else { before == after })
}
