use sha2::{Digest, Sha256};
use udftwin_row::prelude::*;

#[inline(always)]
pub fn row(text: Option<Str>, out: &mut TextOut) -> Row {
    let digest: [u8; 32] = Sha256::digest(text.or_null()?.as_bytes()).into();
    let hex_digit = |value: u8| value + if value < 10 { b'0' } else { b'a' - 10 };
    let mut hex = [[0; 2]; 32];
    for (pair, byte) in hex.iter_mut().zip(digest) {
        *pair = [hex_digit(byte >> 4), hex_digit(byte & 15)];
    }
    out.push_bytes(hex.as_flattened());
    Ok(())
}
