//! Views of string and binary arguments.

use std::ops::{Bound, Deref, RangeBounds};

/// A binary value. It knows where its buffer ends, so a short value loads in one step.
#[derive(Clone, Copy, Debug)]
pub struct Bytes<'a> {
    /// From the value's first byte to the end of the buffer; never shorter than `len`.
    tail: &'a [u8],
    len: usize,
}

/// A string value: UTF-8, where Java's is UTF-16.
#[derive(Clone, Copy, Debug)]
pub struct Str<'a>(Bytes<'a>);

impl<'a> Bytes<'a> {
    /// # Safety
    /// `start + len` is within `buffer`.
    #[inline(always)]
    pub(crate) unsafe fn within(buffer: &'a [u8], start: usize, len: usize) -> Self {
        // SAFETY: the caller's promise.
        Self { tail: unsafe { buffer.get_unchecked(start..) }, len }
    }

    #[inline(always)]
    pub fn as_slice(self) -> &'a [u8] {
        // SAFETY: `tail` is never shorter than `len`.
        unsafe { self.tail.get_unchecked(..self.len) }
    }

    #[inline(always)]
    pub fn slice(self, range: impl RangeBounds<usize>) -> Self {
        let start = match range.start_bound() {
            Bound::Included(start) => *start,
            Bound::Excluded(start) => start + 1,
            Bound::Unbounded => 0,
        };
        let len = self.as_slice()[(range.start_bound().cloned(), range.end_bound().cloned())].len();
        // SAFETY: the line above checked the range.
        unsafe { Self::within(self.tail, start, len) }
    }

    /// The value's first 32 bytes and whatever follows it, if the buffer has that many.
    #[inline(always)]
    pub(crate) fn overread(self) -> Option<&'a [u8; Block::LEN]> {
        self.tail.first_chunk()
    }

    /// Up to 32 bytes from `start`, for tests on all of them at once.
    #[inline(always)]
    pub fn block(self, start: usize) -> Block {
        const KEEP: [u8; 2 * Block::LEN] = {
            let mut keep = [0; 2 * Block::LEN];
            *keep.first_chunk_mut().unwrap() = [0xFF; Block::LEN];
            keep
        };
        #[cold]
        fn padded(rest: &[u8]) -> [u8; Block::LEN] {
            std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0))
        }
        let rest = self.slice(start..);
        let len = rest.len.min(Block::LEN);
        let spare;
        let loaded = match rest.overread() {
            Some(loaded) => loaded,
            None => {
                spare = padded(&rest);
                &spare
            }
        };
        let keep = &(&KEEP)[Block::LEN - len..][..Block::LEN];
        let mut bytes = [0; Block::LEN];
        for at in 0..Block::LEN {
            bytes[at] = loaded[at] & keep[at];
        }
        Block { bytes, present: ((1_u64 << len) - 1) as u32 }
    }
}

impl<'a> Str<'a> {
    /// # Safety
    /// The bytes are UTF-8.
    #[inline(always)]
    pub(crate) unsafe fn from_utf8_unchecked(bytes: Bytes<'a>) -> Self {
        Self(bytes)
    }

    #[inline(always)]
    pub fn as_str(self) -> &'a str {
        // SAFETY: a `Str` is UTF-8, and is only ever cut at character boundaries.
        unsafe { std::str::from_utf8_unchecked(self.0.as_slice()) }
    }

    #[inline(always)]
    pub fn utf8(self) -> Bytes<'a> {
        self.0
    }

    /// By byte offsets. Panics inside a character, as indexing a `str` does.
    #[inline(always)]
    pub fn slice(self, range: impl RangeBounds<usize>) -> Self {
        let bounds = (range.start_bound().cloned(), range.end_bound().cloned());
        let _ = self.as_str()[bounds];
        Self(self.0.slice(bounds))
    }

    #[inline(always)]
    pub fn block(self, start: usize) -> Block {
        self.0.block(start)
    }
}

impl<'a> From<&'a [u8]> for Bytes<'a> {
    #[inline(always)]
    fn from(bytes: &'a [u8]) -> Self {
        Self { tail: bytes, len: bytes.len() }
    }
}

impl<'a> From<&'a str> for Str<'a> {
    #[inline(always)]
    fn from(text: &'a str) -> Self {
        Self(text.as_bytes().into())
    }
}

impl<'a> From<Str<'a>> for Bytes<'a> {
    #[inline(always)]
    fn from(text: Str<'a>) -> Self {
        text.0
    }
}

impl Deref for Bytes<'_> {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        self.as_slice()
    }
}

impl Deref for Str<'_> {
    type Target = str;

    #[inline(always)]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

/// Up to 32 bytes of a value, padded with zeros. Tests give a mask in which bit `i` stands for byte `i`.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub bytes: [u8; Block::LEN],
    /// The bytes that belong to the value.
    pub present: u32,
}

impl Block {
    pub const LEN: usize = 32;

    #[inline(always)]
    pub fn equal_to(&self, byte: u8) -> u32 {
        self.between(byte, byte)
    }

    /// The bytes from `low` to `high`, both included.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn between(&self, low: u8, high: u8) -> u32 {
        use std::arch::x86_64::*;
        // SAFETY: every x86-64 has SSE2, and each load reads one half of `bytes`.
        let half = |at: usize| unsafe {
            let above =
                _mm_sub_epi8(_mm_loadu_si128(self.bytes[at..].as_ptr().cast()), _mm_set1_epi8(low as i8));
            let clamped = _mm_min_epu8(above, _mm_set1_epi8((high - low) as i8));
            _mm_movemask_epi8(_mm_cmpeq_epi8(above, clamped)) as u32
        };
        (half(0) | half(16) << 16) & self.present
    }

    #[cfg(not(target_arch = "x86_64"))]
    #[inline(always)]
    pub fn between(&self, low: u8, high: u8) -> u32 {
        let bit = |at: usize| u32::from((low..=high).contains(&self.bytes[at])) << at;
        (0..Self::LEN).fold(0, |mask, at| mask | bit(at)) & self.present
    }

    /// The ASCII letters and digits.
    #[inline(always)]
    pub fn alphanumeric(&self) -> u32 {
        self.between(b'a', b'z') | self.between(b'A', b'Z') | self.between(b'0', b'9')
    }

    /// Changes every byte, padding included. With a simple `change`, this is a few vector instructions.
    #[inline(always)]
    pub fn map(mut self, change: impl Fn(u8) -> u8) -> Self {
        for byte in &mut self.bytes {
            *byte = change(*byte);
        }
        self
    }

    #[inline(always)]
    pub fn non_ascii(&self) -> u32 {
        self.between(0x80, 0xFF)
    }
}

/// The positions of a mask's set bits, lowest first.
#[inline(always)]
pub fn set_bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (mask != 0).then_some(mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        at
    })
}
