use udftwin_row::prelude::*;

/// Each hex digit's value; any other byte makes an escape's sum negative.
const HEX: [i16; 256] = {
    let (mut values, mut byte) = ([-256; 256], 0);
    while byte < 256 {
        if let Some(value) = (byte as u8 as char).to_digit(16) {
            values[byte] = value as i16;
        }
        byte += 1;
    }
    values
};

#[inline(always)]
pub fn row(url: Option<Str>, out: &mut TextOut) -> Row {
    let url = url.or_null()?;
    let (text, room) = (url.utf8(), out.spare(url.len() + Block::LEN));
    let (mut read, mut written, mut decoded_bits) = (0, 0, 0);
    while read < text.len() {
        let (start, block) = (read, text.block(read));
        let end = text.len().min(start + Block::LEN);
        // Each turn copies the plain run before an escape, or before the block's end.
        let mut escapes = block.equal_to(b'%');
        loop {
            let run_end = end.min(start + escapes.trailing_zeros() as usize);
            let run = text.block(read).map(|byte| if byte == b'+' { b' ' } else { byte });
            room[written..written + Block::LEN].copy_from_slice(&run.bytes);
            written += run_end.saturating_sub(read);
            read = read.max(run_end);
            if escapes == 0 {
                break;
            }
            escapes &= escapes - 1;
            let value = match text.get(read + 1..read + 3) {
                Some(&[high, low]) => (HEX[usize::from(high)] << 4) | HEX[usize::from(low)],
                _ => -1,
            };
            let (byte, length) = if value >= 0 { (value as u8, 3) } else { unusual_escape(&url[read..])? };
            room[written] = byte;
            decoded_bits |= byte;
            (read, written) = (read + length, written + 1);
        }
    }
    if decoded_bits.is_ascii() || str::from_utf8(&room[..written]).is_ok() {
        out.advance(written);
    } else {
        let bytes = room[..written].to_vec();
        java::push_decoded(out, &bytes);
    }
    Ok(())
}

/// JDK 17 reads the two characters with `parseInt`, so `%+5`, `%-0` and other scripts' digits pass.
#[cold]
fn unusual_escape(escape: &str) -> Row<(u8, usize)> {
    let length = escape.char_indices().nth(2).map(|(at, last)| at + last.len_utf8());
    let decode = |length| Some((u8::try_from(java::parse_int(&escape[1..length], 16)?).ok()?, length));
    length.and_then(decode).or_throw(java::ILLEGAL_ARGUMENT)
}
