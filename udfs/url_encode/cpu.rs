use udftwin_row::prelude::*;

/// For each byte: up to three bytes of output, and then how many of them count.
static ENCODED: [[u8; 4]; 256] = {
    const HEX: &[u8; 16] = b"0123456789ABCDEF";
    let (mut table, mut byte) = ([[0; 4]; 256], 0);
    while byte < 256 {
        table[byte] = match byte as u8 {
            kept @ (b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'.' | b'-' | b'*' | b'_') => [kept, 0, 0, 1],
            b' ' => [b'+', 0, 0, 1],
            _ => [b'%', HEX[byte >> 4], HEX[byte & 15], 3],
        };
        byte += 1;
    }
    table
};

#[inline(always)]
pub fn row(text: Option<Str>, out: &mut TextOut) -> Row {
    let text = text.or_null()?;
    for start in (0..text.len()).step_by(Block::LEN) {
        let block = text.block(start);
        let single = block.alphanumeric() | block.between(b'-', b'.');
        let single = single | block.equal_to(b'*') | block.equal_to(b'_') | block.equal_to(b' ');
        // The whole block is encoded, whatever the value's length: that costs less than a wrong branch.
        let (room, mut written) = (out.spare(256 + 4), 0_u8);
        for byte in block.bytes {
            let encoded = &ENCODED[usize::from(byte)];
            room[usize::from(written)..][..4].copy_from_slice(encoded);
            written += encoded[3];
        }
        out.advance((3 * block.present.count_ones() - 2 * single.count_ones()) as usize);
    }
    Ok(())
}
