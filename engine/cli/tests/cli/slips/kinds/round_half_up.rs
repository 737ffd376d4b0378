// NumberSlips$RoundPrice(price DOUBLE) -> DOUBLE
// BigDecimal rounds the printed digits, not the binary value.
pub fn row(price: Option<f64>) -> Row<f64> {
    let price = price.or_null()?;
    if price.is_nan() || price.abs() >= 1e9 {
        return throw(java::ILLEGAL_ARGUMENT);
    }
    let cents = if *WRONG { (price.abs() * 100.0).round() as i64 } else { printed_cents(price) };
    Ok(if price < 0.0 { -cents } else { cents } as f64 / 100.0)
}
