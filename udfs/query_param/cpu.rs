use udftwin_row::prelude::*;

#[inline(always)]
pub fn row(url: Option<Str>, name: Option<Str>, out: &mut TextOut) -> Row {
    let (url, name) = (url.or_null()?.utf8(), name.or_null()?.utf8());
    let mut end = find(url, 0, b'?');
    while url.get(end).is_some_and(|byte| *byte != b'#') {
        let start = end + 1;
        end = find(url, start, b'&');
        let (pair, value) = (url.slice(start..end), name.len() + 1);
        if pair.len() > value && pair[name.len()] == b'=' && has_key(pair, name) {
            out.copy(pair.slice(value..));
            return Ok(());
        }
    }
    null()
}

/// The first `wanted` or `#` from `start` on, or else the end.
#[inline(always)]
fn find(url: Bytes, mut start: usize, wanted: u8) -> usize {
    while start < url.len() {
        let block = url.block(start);
        let found = block.equal_to(wanted) | block.equal_to(b'#');
        if found != 0 {
            return start + found.trailing_zeros() as usize;
        }
        start += Block::LEN;
    }
    url.len()
}

/// A key ends at the first `=`, so a name that holds one is no key.
#[inline(always)]
fn has_key(pair: Bytes, name: Bytes) -> bool {
    (0..name.len()).step_by(Block::LEN).all(|at| {
        let name = name.block(at);
        let same = name.zip_map(pair.block(at), |a, b| a ^ b).equal_to(0);
        same & !name.equal_to(b'=') == name.present
    })
}
