use std::collections::HashSet;

use udftwin_row::prelude::*;

/// Up to this many slugs are compared one by one.
const FEW: usize = 16;

#[inline(always)]
pub fn row(tags: Option<List<Str>>, out: &mut ListOut<TextOut>) -> Row {
    let tags = tags.or_null()?;
    let mut seen = (tags.len() > FEW).then(HashSet::new);
    // A bit for each slug's hash: a slug whose bit is clear needs no comparing.
    let mut hashes = 0_u64;
    for index in 0..tags.len() {
        let Some(tag) = tags.get(index) else { continue };
        out.push_with(
            #[inline(always)]
            |slug| {
                push_slug(tag, slug);
                Ok(())
            },
        )?;
        let (last, slug) = (out.len() - 1, out.get(out.len() - 1));
        let is_new = match (&mut seen, slug.first().zip(slug.last())) {
            (_, None) => false,
            (Some(seen), _) => seen.insert(slug.to_vec()),
            (None, Some((first, end))) => {
                let bit = 1 << ((usize::from(*first) + 5 * usize::from(*end) + 11 * slug.len()) % 64);
                let maybe_seen = hashes & bit != 0;
                hashes |= bit;
                !maybe_seen || (0..last).all(|earlier| out.get(earlier) != slug)
            }
        };
        if !is_new {
            out.pop();
        }
    }
    Ok(())
}

#[inline(always)]
fn push_slug(tag: Str, out: &mut TextOut) {
    let block = tag.block(0);
    if tag.len() > Block::LEN || block.non_ascii() != 0 {
        return push_any_slug(&tag, out);
    }
    let slug = block.map(|byte| {
        let lower = byte | 0x20;
        if (lower.wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) { lower } else { b'-' }
    });
    // Each word keeps the byte after it as its dash, but for the last word.
    let words = block.alphanumeric();
    let up_to_last = u32::MAX.checked_shr(words.leading_zeros()).unwrap_or(0);
    out.push_selected(&slug, (words | words << 1) & up_to_last);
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
