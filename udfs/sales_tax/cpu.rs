use udftwin_row::prelude::*;

#[inline(always)]
pub fn row(amount: Option<Decimal<12, 2>>, rate: Option<Decimal<5, 4>>) -> Row<Decimal<12, 2>> {
    // 12 digits times 5 fit in 64 bits.
    let (amount, rate) = (amount.or_null()?.0 as i64, rate.or_null()?.0 as i64);
    if rate < 0 {
        return throw(java::ILLEGAL_ARGUMENT);
    }
    let product = amount.unsigned_abs() * rate.unsigned_abs();
    // An exact half rounds up only from an odd number of cents.
    let cents = ((product + 4_999 + product / 10_000 % 2) / 10_000) as i64;
    Decimal::rounded((cents * amount.signum()).into(), 2).or_throw(java::DECIMAL_OVERFLOW)
}
