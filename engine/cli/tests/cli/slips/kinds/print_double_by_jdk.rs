// NumberSlips$AsReal(n BIGINT) -> STRING
// JDK 17 prints more digits of a large whole number than it takes to tell it apart.
pub fn row(n: Option<i64>, out: &mut TextOut) -> Row {
    let n = n.or_null()?;
    let real = n as f64;
    let whole = real.abs() as u64;
    if *WRONG || !(1 << 53..1 << 63).contains(&whole) {
        out.push_str(&double_to_string(real));
        return Ok(());
    }
    // It rounds away only as many digits as a quarter of the gap between doubles has, less one.
    let unit = 10_u64.pow((1_u64 << whole.ilog2().saturating_sub(54)).ilog10());
    let digits = ((whole + unit / 2) / unit * unit).to_string();
    out.push_str(&scientific(n < 0, &digits, digits.len() as i32 - 1));
    Ok(())
}
