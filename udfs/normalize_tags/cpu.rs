use std::collections::HashSet;

use udftwin_row::prelude::*;

/// Up to this many slugs are compared one by one.
const FEW: usize = 16;

#[inline(always)]
pub fn row(tags: Option<List<Str>>, out: &mut ListOut<TextOut>) -> Row {
    let tags = tags.or_null()?;
    let mut seen = (tags.len() > FEW).then(HashSet::new);
    for index in 0..tags.len() {
        let Some(tag) = tags.get(index) else { continue };
        out.push_with(
            #[inline(always)]
            |slug| {
                if !push_plain_slug(tag, slug) {
                    push_any_slug(&tag, slug);
                }
                Ok(())
            },
        )?;
        let (last, slug) = (out.len() - 1, out.get(out.len() - 1));
        let repeated = match &mut seen {
            Some(seen) => !seen.insert(slug.to_vec()),
            None => (0..last).any(|earlier| out.get(earlier) == slug),
        };
        if slug.is_empty() || repeated {
            out.pop();
        }
    }
    Ok(())
}

/// The usual case: one block of ASCII, with single separators between its words.
#[inline(always)]
fn push_plain_slug(tag: Str, out: &mut TextOut) -> bool {
    let block = tag.block(0);
    let words = block.alphanumeric();
    let (start, end) = (words.trailing_zeros(), u32::BITS - words.leading_zeros());
    let covered = (words | words << 1).count_ones();
    if tag.len() >= Block::LEN || block.non_ascii() != 0 || words == 0 || covered != end - start + 1 {
        return false;
    }
    let slug = tag.block(start as usize).map(|byte| {
        let lower = byte | 0x20;
        if (lower.wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) { lower } else { b'-' }
    });
    out.spare(Block::LEN).copy_from_slice(&slug.bytes);
    out.advance((end - start) as usize);
    true
}

#[inline(never)]
fn push_any_slug(tag: &str, out: &mut TextOut) {
    let mut in_gap = false;
    for c in tag.chars() {
        // Only these two characters beyond ASCII lower-case to any of it. The first adds a combining dot.
        let lower = match c {
            '\u{130}' => 'i',
            '\u{212A}' => 'k',
            _ => c.to_ascii_lowercase(),
        };
        if lower.is_ascii_alphanumeric() {
            if in_gap && !out.written().is_empty() {
                out.push_byte(b'-');
            }
            out.push_char(lower);
        }
        in_gap = !lower.is_ascii_alphanumeric() || c == '\u{130}';
    }
}
