use udftwin_row::prelude::*;

#[inline(always)]
pub fn row(card: Option<Str>) -> Row<bool> {
    let card = card.or_null()?;
    if card.len() > Block::LEN {
        return Ok(is_valid_with_many_separators(&card));
    }
    Ok(is_valid(card.block(0)))
}

#[inline(always)]
fn is_valid(card: Block) -> bool {
    let digits = card.between(b'0', b'9');
    let well_formed = digits | card.equal_to(b' ') | card.equal_to(b'-') == card.present;
    // Each bit becomes the parity of the digits after it, which says whether Luhn doubles that one.
    let doubled =
        [1, 2, 4, 8, 16].iter().fold(digits >> 1, |parity, shift| parity ^ parity >> shift) & digits;
    // The sum goes by the digits' four binary places, with a count of bits for each.
    let place = |bit: u32| {
        let set = card.map(|byte| byte << (7 - bit)).non_ascii();
        ((set & digits).count_ones() + (set & doubled).count_ones()) << bit
    };
    let carries = (card.between(b'5', b'9') & doubled).count_ones();
    let sum = place(0) + place(1) + place(2) + place(3) - 9 * carries;
    well_formed & (12..=19).contains(&digits.count_ones()) & sum.is_multiple_of(10)
}

#[cold]
fn is_valid_with_many_separators(card: &str) -> bool {
    // One block holds more than any number.
    let kept: Vec<u8> = card.bytes().filter(|byte| !b" -".contains(byte)).take(Block::LEN).collect();
    is_valid(Bytes::from(&kept[..]).block(0))
}
