use udftwin_row::prelude::*;

#[inline(always)]
pub fn row(ip: Option<Str>) -> Row<i64> {
    let ip = ip.or_null()?;
    plain_address(ip).map_or_else(|| any_address(&ip), Ok)
}

/// The usual case: four groups of one to three ASCII digits, none above 255.
#[inline(always)]
fn plain_address(ip: Str) -> Option<i64> {
    let block = ip.block(0);
    let (digits, dots) = (block.between(b'0', b'9'), block.equal_to(b'.'));
    let groups = (digits & !(digits << 1)).count_ones();
    let four_in_a_row = digits & digits >> 1 & digits >> 2 & digits >> 3;
    if (digits | dots != block.present) | (dots.count_ones() != 3) | (groups != 4) | (four_in_a_row != 0) {
        return None;
    }
    let (mut ends, mut start, mut number, mut all_bits) = (!digits, 0, 0, 0);
    for _ in 0..4 {
        let end = ends.trailing_zeros() % 16;
        // Shifting drops the bytes past the group, and leaves zeros in front of a short one.
        let loaded = u32::from_le_bytes(*block.bytes[start as usize..].first_chunk()?);
        let [_, hundreds, tens, ones] =
            (loaded.wrapping_shl(8 * (4 + start - end)) & 0x0F0F_0F0F).to_le_bytes();
        let octet = i64::from(hundreds) * 100 + i64::from(tens) * 10 + i64::from(ones);
        (number, all_bits) = (number << 8 | octet, all_bits | octet);
        (ends, start) = (ends & (ends - 1), end + 1);
    }
    (all_bits <= 255).then_some(number)
}

#[inline(never)]
fn any_address(ip: &str) -> Row<i64> {
    if java::split(ip, '.').count() != 4 {
        return throw(java::ILLEGAL_ARGUMENT);
    }
    java::split(ip, '.').try_fold(0, |number, part| {
        let octet = java::parse_int(part, 10).or_throw(java::NUMBER_FORMAT)?;
        Ok(number << 8 | i64::from(u8::try_from(octet).ok().or_throw(java::ILLEGAL_ARGUMENT)?))
    })
}
