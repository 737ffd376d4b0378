use udftwin_row::prelude::*;

#[inline(always)]
pub fn row(a: Option<Str>, b: Option<Str>) -> Row<i32> {
    let (a, b) = (a.or_null()?, b.or_null()?);
    let (mut rest_of_a, mut rest_of_b) = (a.as_bytes(), b.as_bytes());
    while let Some((x, y)) = plain_part(&mut rest_of_a).zip(plain_part(&mut rest_of_b)) {
        if x != y || rest_of_a.is_empty() && rest_of_b.is_empty() {
            return if a.is_empty() || b.is_empty() { null() } else { Ok(x.cmp(&y) as i32) };
        }
    }
    any_versions(&a, &b)
}

/// The usual case: takes one to nine ASCII digits and their dot, or gives 0 at the end.
#[inline(always)]
fn plain_part(rest: &mut &[u8]) -> Option<u32> {
    let mut number = 0;
    for (at, byte) in rest.iter().enumerate() {
        match byte {
            b'0'..=b'9' if at < 9 => number = number * 10 + u32::from(byte - b'0'),
            b'.' if at > 0 => {
                *rest = &rest[at + 1..];
                return Some(number);
            }
            _ => return None,
        }
    }
    *rest = &[];
    Some(number)
}

#[inline(never)]
fn any_versions(a: &str, b: &str) -> Row<i32> {
    let (mut a, mut b) = (java::split(a, '.'), java::split(b, '.'));
    loop {
        let parts = [a.next(), b.next()];
        let [x, y] = parts.map(|part| part.map_or(Some(0), |part| java::parse_int(part, 10)));
        let order = x.or_null()?.cmp(&y.or_null()?);
        if order.is_ne() || parts == [None, None] {
            return Ok(order as i32);
        }
    }
}
