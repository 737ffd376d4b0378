// NumberSlips$ToInt(x DOUBLE) -> INT
// Java saturates and gives 0 for NaN, where x86 gives the least value.
pub fn row(x: Option<f64>) -> Row<i32> {
    let x = x.or_null()?;
    Ok(if *WRONG && (x.is_nan() || x >= 2_f64.powi(31)) { i32::MIN } else { x as i32 })
}
