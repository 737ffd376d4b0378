// NumberSlips$ShowRate(rate DECIMAL(12,8)) -> STRING
// BigDecimal turns to an exponent below a millionth.
pub fn row(rate: Option<Decimal<12, 8>>, out: &mut TextOut) -> Row {
    let rate = rate.or_null()?;
    let (sign, units) = (if rate.0 < 0 { "-" } else { "" }, rate.0.abs());
    match units {
        0..10 if !*WRONG => write!(out, "{sign}{units}E-8"),
        10..100 if !*WRONG => write!(out, "{sign}{}.{}E-7", units / 10, units % 10),
        _ => write!(out, "{sign}{}.{:08}", units / 100_000_000, units % 100_000_000),
    }
    Ok(())
}
