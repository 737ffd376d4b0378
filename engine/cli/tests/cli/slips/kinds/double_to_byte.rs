// NumberSlips$ToByte(x DOUBLE) -> TINYINT
// Java saturates to an int, and then wraps.
pub fn row(x: Option<f64>) -> Row<i8> {
    let x = x.or_null()?;
    Ok(if *WRONG { x as i8 } else { x as i32 as i8 })
}
