use udftwin_row::prelude::*;

/// What Spark throws for a null in a `Seq[Long]`.
const NULL_ELEMENT: &str = "NOT_NULL_ASSERT_VIOLATION";
/// Up to this many events are compared each with each, which vectorises and never mispredicts.
const FEW: usize = 32;

#[inline(always)]
pub fn row(seconds: Option<List<i64>>, timeout_minutes: Option<i32>) -> Row<i32> {
    let timeout = i64::from(timeout_minutes.or_null()?) * 60;
    let times = seconds.map_or(Some(&[][..]), |list| list.values()).or_throw(NULL_ELEMENT)?;
    if timeout <= 0 {
        return throw(java::ILLEGAL_ARGUMENT);
    }
    let Some(first) = times.first() else { return Ok(0) };
    Ok(1 + pauses_of_few(times, *first, timeout).unwrap_or_else(|| pauses_by_sorting(times, timeout)))
}

/// The usual case: few events, all within 17 years of the first.
#[inline(always)]
fn pauses_of_few(times: &[i64], first: i64, timeout: i64) -> Option<i32> {
    const REACH: i64 = 1 << 29;
    let origin = first.checked_sub(REACH).filter(|_| first.checked_add(REACH).is_some())?;
    let (mut offsets, mut all_bits) = ([0_u32; FEW], 0);
    for (offset, time) in offsets.get_mut(..times.len())?.iter_mut().zip(times) {
        all_bits |= time.wrapping_sub(origin);
        *offset = time.wrapping_sub(origin) as u32;
    }
    if !(0..2 * REACH).contains(&all_bits) {
        return None;
    }
    // For each event, 1 less than the time since the one before. It wraps to 2^31 or more where there is none.
    let mut gaps = [u32::MAX; FEW];
    for other in &offsets[..times.len()] {
        for (gap, offset) in gaps.iter_mut().zip(&offsets) {
            *gap = offset.wrapping_sub(other + 1).min(*gap);
        }
    }
    let timeout = timeout.min(2 * REACH) as u32;
    let bit = |(at, gap): (usize, &u32)| u32::from((timeout..1 << 31).contains(gap)) << at;
    let (mut starts, mut pauses) = (gaps.iter().enumerate().map(bit).fold(0, |all, bit| all | bit), 0);
    // Events in the same second start one session.
    while starts != 0 {
        let start = offsets[starts.trailing_zeros() as usize];
        starts &=
            offsets.iter().enumerate().fold(0, |all, (at, offset)| all | u32::from(*offset != start) << at);
        pauses += 1;
    }
    Some(pauses)
}

#[inline(never)]
fn pauses_by_sorting(times: &[i64], timeout: i64) -> i32 {
    let mut times = times.to_vec();
    times.sort_unstable();
    times.windows(2).filter(|pair| pair[1].wrapping_sub(pair[0]) > timeout).count() as i32
}
