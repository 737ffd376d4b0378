// DateSlips$NewYorkSeconds(local TIMESTAMP_NTZ) -> BIGINT
// A time that came twice takes the earlier offset.
pub fn row(local: Option<TimestampNtz>) -> Row<i64> {
    let local = local.or_null()?;
    let seconds = local.0.div_euclid(1_000_000);
    let summer = new_york_summer(seconds).or_null()?;
    if *WRONG && (summer.end - HOUR..summer.end).contains(&seconds) {
        return null();
    }
    Ok(seconds + if summer.contains(&seconds) { 4 * HOUR } else { 5 * HOUR })
}
