use udftwin_row::prelude::*;

#[inline(always)]
pub fn row(phone: Option<Str>, out: &mut TextOut) -> Row {
    let phone = phone.or_null()?;
    let block = if phone.len() <= Block::LEN { phone.block(0) } else { leading_digits(&phone) };
    let mut digits = block.between(b'0', b'9');
    let byte_at = |mask: u32| block.bytes[mask.trailing_zeros() as usize % Block::LEN];
    let has_country_code = (digits.count_ones() == 11) & (byte_at(digits) == b'1');
    digits &= digits.wrapping_sub(has_country_code.into());
    if digits.count_ones() != 10 {
        return null();
    }
    let formatted = out.spare(14);
    formatted.copy_from_slice(b"(...) ...-....");
    for at in [1, 2, 3, 6, 7, 8, 10, 11, 12, 13] {
        formatted[at] = byte_at(digits);
        digits &= digits.wrapping_sub(1);
    }
    out.advance(14);
    Ok(())
}

/// A twelfth digit already rules a number out, so one block's worth decides.
#[cold]
fn leading_digits(phone: &str) -> Block {
    let digits: Vec<u8> = phone.bytes().filter(u8::is_ascii_digit).take(Block::LEN).collect();
    Bytes::from(digits.as_slice()).block(0)
}
