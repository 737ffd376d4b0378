use udftwin_row::prelude::*;

/// An escape that starts in this many bytes of a block also ends in it.
const STEP: usize = Block::LEN - 2;

#[inline(always)]
pub fn row(url: Option<Str>, out: &mut TextOut) -> Row {
    let url = url.or_null()?;
    let (mut start, mut inside_escape, mut beyond_ascii) = (0, 0, 0);
    while start < url.len() {
        let block = url.block(start);
        let own = block.present & ((1 << STEP) - 1);
        let escapes = block.equal_to(b'%') & own;
        let hex = block.between(b'0', b'9') | block.map(|byte| byte | 0x20).between(b'a', b'f');
        let digits = escapes << 1 | escapes << 2;
        if digits & !hex != 0 {
            return any_url(&url, out);
        }
        // Each byte beside the value of the two after it, in case it is a `%`.
        let [first, second] = [url.block((start + 1).min(url.len())), url.block((start + 2).min(url.len()))];
        let all_if = |condition: bool| u8::from(condition).wrapping_neg();
        let value = |digit: u8| (digit & 15) + (all_if(digit > b'9') & 9);
        let values = first.zip_map(second, |high, low| value(high) << 4 | value(low));
        let decoded = block.zip_map(values, |byte, value| {
            byte ^ (all_if(byte == b'%') & (b'%' ^ value)) ^ (all_if(byte == b'+') & (b'+' ^ b' '))
        });
        out.push_selected(&decoded, own & !(digits | inside_escape));
        beyond_ascii |= decoded.non_ascii() & escapes;
        (start, inside_escape) = (start + STEP, digits >> STEP);
    }
    if beyond_ascii == 0 || str::from_utf8(out.written()).is_ok() { Ok(()) } else { any_url(&url, out) }
}

#[cold]
fn any_url(url: &str, out: &mut TextOut) -> Row {
    let (mut bytes, mut rest) = (Vec::new(), url);
    loop {
        let (plain, escape) = rest.split_at(rest.find('%').unwrap_or(rest.len()));
        bytes.extend(plain.bytes().map(|byte| if byte == b'+' { b' ' } else { byte }));
        if escape.is_empty() {
            break;
        }
        let digit = |at: usize| char::from(*escape.as_bytes().get(at)?).to_digit(16);
        let (high, low) = digit(1).zip(digit(2)).or_throw(java::ILLEGAL_ARGUMENT)?;
        bytes.push((high << 4 | low) as u8);
        rest = &escape[3..];
    }
    out.shorten_to(0);
    java::push_decoded(out, &bytes);
    Ok(())
}
