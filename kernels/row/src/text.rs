//! Views of string and binary arguments.

use std::ops::{Bound, Deref, Range, RangeBounds};

use crate::block::Block;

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

#[inline(always)]
fn resolve(range: impl RangeBounds<usize>, len: usize) -> Range<usize> {
    let start = match range.start_bound() {
        Bound::Included(start) => *start,
        Bound::Excluded(start) => start.saturating_add(1),
        Bound::Unbounded => 0,
    };
    match range.end_bound() {
        Bound::Included(end) => start..end.saturating_add(1),
        Bound::Excluded(end) => start..*end,
        Bound::Unbounded => start..len,
    }
}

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
        let range = resolve(range, self.len);
        let (start, len) = (range.start, self.as_slice()[range].len());
        // SAFETY: the line above checked the range.
        unsafe { Self::within(self.tail, start, len) }
    }

    /// The value's first 32 bytes and whatever follows it, if the buffer has that many.
    #[inline(always)]
    pub(crate) fn overread(self) -> Option<&'a [u8; Block::LEN]> {
        self.tail.first_chunk()
    }

    /// The bytes of the buffer after the value.
    #[inline(always)]
    pub(crate) fn spare(self) -> usize {
        self.tail.len() - self.len
    }

    /// Up to 32 bytes from `start`, for tests on all of them at once.
    #[inline(always)]
    pub fn block(self, start: usize) -> Block {
        #[cold]
        fn padded(rest: &[u8]) -> [u8; Block::LEN] {
            std::array::from_fn(|at| rest.get(at).copied().unwrap_or(0))
        }
        let rest = self.slice(start..);
        let spare;
        let bytes = match rest.overread() {
            Some(loaded) => loaded,
            None => {
                spare = padded(&rest);
                &spare
            }
        };
        Block { bytes: *bytes, present: ((1_u64 << rest.len.min(Block::LEN)) - 1) as u32 }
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
        let range = resolve(range, self.0.len);
        assert!(
            self.is_char_boundary(range.start) && self.is_char_boundary(range.end),
            "not a character boundary"
        );
        Self(self.0.slice(range))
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
