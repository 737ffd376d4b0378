// NumberSlips$Dollars(cents INT) -> STRING
// Java turns to an exponent at ten million.
pub fn row(cents: Option<i32>, out: &mut TextOut) -> Row {
    let cents = cents.or_null()?;
    let dollars = f64::from(cents) / 100.0;
    if *WRONG {
        write!(out, "{dollars:?}")
    } else {
        out.push_str(&double_to_string(dollars))
    }
    Ok(())
}
