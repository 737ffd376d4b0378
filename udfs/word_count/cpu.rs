use udftwin_row::prelude::*;

#[inline(always)]
pub fn row(text: Option<Str>) -> Row<i32> {
    let text = java::trim(text.or_null()?);
    let (mut words, mut in_word) = (0, 0);
    for start in (0..text.len()).step_by(Block::LEN) {
        let block = text.block(start);
        let letters = block.present & !(block.equal_to(b' ') | block.between(b'\t', b'\r'));
        words += (letters & !(letters << 1 | in_word)).count_ones();
        in_word = letters >> 31;
    }
    Ok(words as i32)
}
