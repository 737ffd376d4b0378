use udftwin_row::prelude::*;

/// For each byte: up to three bytes of output, and then how many of them count.
const ENCODED: [[u8; 4]; 256] = {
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
    let text = text.or_null()?.utf8();
    let room = out.spare(3 * text.len() + Block::LEN);
    let mut written = 0;
    for start in (0..text.len()).step_by(Block::LEN) {
        let block = text.block(start);
        let plain = block.alphanumeric() | block.between(b'-', b'.') | block.equal_to(b' ');
        // Each turn copies the plain run before a byte that needs the table, or before the block's end.
        let (mut others, mut read) = (block.present & !plain, 0);
        loop {
            let run_end = (others | !block.present).trailing_zeros() as usize;
            let run = text.block(start + read).map(|byte| if byte == b' ' { b'+' } else { byte });
            room[written..written + Block::LEN].copy_from_slice(&run.bytes);
            written += run_end - read;
            if others == 0 {
                break;
            }
            let encoded = ENCODED[usize::from(block.bytes[run_end % Block::LEN])];
            room[written..written + 4].copy_from_slice(&encoded);
            (others, read, written) = (others & (others - 1), run_end + 1, written + usize::from(encoded[3]));
        }
    }
    out.advance(written);
    Ok(())
}
