use udftwin_row::prelude::*;

#[inline(always)]
pub fn row(email: Option<Str>, out: &mut TextOut) -> Row {
    let email = email.or_null()?;
    let block = email.block(0);
    let at = block.equal_to(b'@').trailing_zeros() as usize;
    if !(1..Block::LEN).contains(&at) || (block.non_ascii().trailing_zeros() as usize) < at {
        return any_address(&email, out);
    }
    let masked = out.spare(Block::LEN);
    masked.fill(b'*');
    masked[0] = block.bytes[0];
    out.advance(at);
    out.copy(email.utf8().slice(at..));
    Ok(())
}

#[inline(never)]
fn any_address(email: &str, out: &mut TextOut) -> Row {
    let (local, domain) = email.split_at(email.find('@').filter(|at| *at > 0).or_null()?);
    // Java keeps one UTF-16 unit, which may be half of a character.
    java::push_utf16(out, local.encode_utf16().take(1));
    (1..java::length(local)).for_each(|_| out.push_byte(b'*'));
    out.push_str(domain);
    Ok(())
}
