use udftwin_row::prelude::*;

#[inline(always)]
pub fn row(phone: Option<Str>, out: &mut TextOut) -> Row {
    let phone = phone.or_null()?;
    let block = if phone.len() <= Block::LEN { phone.block(0) } else { leading_digits(&phone) };
    let (mask, mut digits) = (block.between(b'0', b'9'), [0; Block::LEN]);
    let has_country_code =
        (mask.count_ones() == 11) & (block.bytes[mask.trailing_zeros() as usize % Block::LEN] == b'1');
    let mask = mask & mask.wrapping_sub(has_country_code.into());
    if mask.count_ones() != 10 {
        return null();
    }
    block.select_into(mask, &mut digits);
    let [a, b, c, d, e, f, g, h, i, j, ..] = digits;
    out.push_bytes(&[b'(', a, b, c, b')', b' ', d, e, f, b'-', g, h, i, j]);
    Ok(())
}

/// A twelfth digit already rules a number out, so one block's worth decides.
#[cold]
fn leading_digits(phone: &str) -> Block {
    let digits: Vec<u8> = phone.bytes().filter(u8::is_ascii_digit).take(Block::LEN).collect();
    Bytes::from(digits.as_slice()).block(0)
}
