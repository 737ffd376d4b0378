// DateSlips$NewYorkSeconds(local TIMESTAMP_NTZ) -> BIGINT
// A time that was skipped moves forward.
pub fn row(local: Option<TimestampNtz>) -> Row<i64> {
    let local = local.or_null()?;
    let seconds = local.0.div_euclid(1_000_000);
    let summer = new_york_summer(seconds).or_null()?;
    if *WRONG && (summer.start - HOUR..summer.start).contains(&seconds) {
        return null();
    }
    Ok(seconds + if summer.contains(&seconds) { 4 * HOUR } else { 5 * HOUR })
}
