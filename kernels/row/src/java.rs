//! What the JVM does, where the obvious Rust does something else. `java.cuh` is its twin for CUDA.

use std::cmp::Ordering;

use crate::stop::{Row, throw};
use crate::text::Str;
use crate::write::TextOut;

pub const ARITHMETIC: &str = "java.lang.ArithmeticException";
pub const ILLEGAL_ARGUMENT: &str = "java.lang.IllegalArgumentException";
pub const NULL_POINTER: &str = "java.lang.NullPointerException";
pub const NUMBER_FORMAT: &str = "java.lang.NumberFormatException";
/// What Spark throws, under ANSI, for a decimal result that does not fit its type.
pub const DECIMAL_OVERFLOW: &str = "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION";

/// `String.length`: UTF-16 units.
#[inline(always)]
pub fn length(text: &str) -> usize {
    text.bytes().map(|byte| usize::from(byte & 0xC0 != 0x80) + usize::from(byte >= 0xF0)).sum()
}

/// `String.trim`: removes U+0000 to U+0020, and no other space.
#[inline(always)]
pub fn trim(text: Str) -> Str {
    let bytes = text.as_bytes();
    let end = bytes.iter().rposition(|byte| *byte > b' ').map_or(0, |last| last + 1);
    text.slice(bytes[..end].iter().position(|byte| *byte > b' ').unwrap_or(0)..end)
}

/// `String.split` on one literal character: drops empty parts at the end.
#[inline]
pub fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let kept = text.trim_end_matches(separator);
    kept.split(separator).filter(move |_| !kept.is_empty() || text.is_empty())
}

/// The sign of `String.compareTo`, which orders by UTF-16 units.
pub fn compare_to(a: &str, b: &str) -> Ordering {
    a.encode_utf16().cmp(b.encode_utf16())
}

/// Appends UTF-16 as Spark stores it: a lone surrogate becomes `?`.
pub fn push_utf16(out: &mut TextOut, units: impl IntoIterator<Item = u16>) {
    char::decode_utf16(units).for_each(|c| out.push_char(c.unwrap_or('?')));
}

/// Appends `new String(bytes, UTF_8)`. Unlike Rust, Java replaces an encoded surrogate as a whole.
pub fn push_decoded(out: &mut TextOut, mut bytes: &[u8]) {
    while let Some(chunk) = bytes.utf8_chunks().next() {
        out.push_str(chunk.valid());
        bytes = &bytes[chunk.valid().len()..];
        let replaced = match bytes {
            [] => return,
            [0xED, 0xA0..=0xBF, 0x80..=0xBF, ..] => 3,
            [0xED, 0xA0..=0xBF, ..] => 2,
            _ => chunk.invalid().len(),
        };
        out.push_char(char::REPLACEMENT_CHARACTER);
        bytes = &bytes[replaced..];
    }
}

/// The zero of each script's decimal digits within the Basic Multilingual Plane.
const DIGIT_ZEROS: [u32; 36] = [
    0x0660, 0x06F0, 0x07C0, 0x0966, 0x09E6, 0x0A66, 0x0AE6, 0x0B66, 0x0BE6, 0x0C66, 0x0CE6, 0x0D66, 0x0DE6,
    0x0E50, 0x0ED0, 0x0F20, 0x1040, 0x1090, 0x17E0, 0x1810, 0x1946, 0x19D0, 0x1A80, 0x1A90, 0x1B50, 0x1BB0,
    0x1C40, 0x1C50, 0xA620, 0xA8D0, 0xA900, 0xA9D0, 0xA9F0, 0xAA50, 0xABF0, 0xFF10,
];

/// `Character.digit(char, radix)`, which takes the digits of every script, and full-width letters.
#[inline]
pub fn digit(c: char, radix: u32) -> Option<u32> {
    let code = u32::from(c);
    let value = match code {
        ..0x80 => c.to_digit(36)?,
        0xFF21..=0xFF3A => code - 0xFF21 + 10,
        0xFF41..=0xFF5A => code - 0xFF41 + 10,
        _ => DIGIT_ZEROS.iter().map(|zero| code.wrapping_sub(*zero)).find(|value| *value < 10)?,
    };
    (value < radix).then_some(value)
}

/// `Long.parseLong`; `None` where it throws.
pub fn parse_long(text: &str, radix: u32) -> Option<i64> {
    let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
    // Counting down reaches the least value, which has no positive twin.
    let step = |sum: i64, c| sum.checked_mul(radix.into())?.checked_sub(digit(c, radix)?.into());
    let negated = digits.chars().try_fold(0, step).filter(|_| !digits.is_empty())?;
    if text.starts_with('-') { Some(negated) } else { negated.checked_neg() }
}

/// `Integer.parseInt`; `None` where it throws.
pub fn parse_int(text: &str, radix: u32) -> Option<i32> {
    parse_long(text, radix)?.try_into().ok()
}

/// `a / b` on longs. For ints, widen both and cast the result back.
#[inline]
pub fn div(a: i64, b: i64) -> Row<i64> {
    if b == 0 { throw(ARITHMETIC) } else { Ok(a.wrapping_div(b)) }
}

/// `a % b`.
#[inline]
pub fn rem(a: i64, b: i64) -> Row<i64> {
    if b == 0 { throw(ARITHMETIC) } else { Ok(a.wrapping_rem(b)) }
}

/// `Math.floorMod`: the result has the sign of `b`.
#[inline]
pub fn floor_mod(a: i64, b: i64) -> Row<i64> {
    rem(a, b).map(|rest| if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest })
}

/// `Math.round`: a half goes up, not away from zero.
#[inline]
pub fn round(x: f64) -> i64 {
    let floor = x.floor();
    (if x - floor >= 0.5 { floor + 1.0 } else { floor }) as i64
}

/// `Double.compare`: -0.0 is below 0.0, and every NaN is above all else.
#[inline]
pub fn compare(a: f64, b: f64) -> Ordering {
    if a.is_nan() || b.is_nan() { a.is_nan().cmp(&b.is_nan()) } else { a.total_cmp(&b) }
}

/// `Math.max`: NaN wins, and 0.0 is above -0.0.
#[inline]
pub fn max(a: f64, b: f64) -> f64 {
    if compare(a, b).is_ge() { a } else { b }
}

/// `Math.min`.
#[inline]
pub fn min(a: f64, b: f64) -> f64 {
    -max(-a, -b)
}
