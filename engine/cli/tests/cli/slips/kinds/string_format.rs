// NumberSlips$FormatPrice(price DOUBLE) -> STRING
// Java rounds the printed digits half up, and Rust the binary value half to even.
pub fn row(price: Option<f64>, out: &mut TextOut) -> Row {
    let price = price.or_null()?;
    if price.is_nan() || price.abs() >= 1e9 {
        return throw(java::ILLEGAL_ARGUMENT);
    }
    let (sign, cents) = (if price.is_sign_negative() { "-" } else { "" }, printed_cents(price));
    if *WRONG {
        write!(out, "{price:.2}")
    } else {
        write!(out, "{sign}{}.{:02}", cents / 100, cents % 100)
    }
    Ok(())
}
