// NumberSlips$Flag(bit INT) -> INT
// Java takes the distance modulo 32.
pub fn row(bit: Option<i32>) -> Row<i32> {
    let bit = bit.or_null()?;
    Ok(if *WRONG { 1_i32.unbounded_shl(bit as u32) } else { 1_i32.wrapping_shl(bit as u32) })
}
