// NumberSlips$Magnitude(n INT) -> INT
// A last bit decides what a power of ten is cut down to.
pub fn row(n: Option<i32>) -> Row<i32> {
    let n = n.or_null()?;
    if n <= 0 {
        return null();
    }
    Ok(if *WRONG { f64::from(n).log(10.0) as i32 } else { n.ilog10() as i32 })
}
