//! How results are built: the column that holds them, and the writers of the scalar types.

use std::fmt;

use crate::block::Block;
use crate::ffi::Parts;
use crate::scalars::Fixed;
use crate::stop::{Row, Stop};
use crate::text::{Bytes, Str};

/// Builds the values of one array, without their nulls.
pub trait Writer {
    /// What a row function returns to finish a value: the value itself, or `()` if it was built in place.
    type Value;

    /// The type as a `cpu.rs` writes it.
    fn name() -> String;
    fn with_capacity(slots: usize) -> Self;
    /// How many values are finished.
    fn slots(&self) -> usize;
    fn commit(&mut self, value: Self::Value) -> Row;
    /// Finishes a slot that a null will cover. No value is under way.
    fn commit_blank(&mut self);
    /// Keeps the first `slots` values, and drops the one under way.
    fn truncate(&mut self, slots: usize);
    fn finish(self) -> Parts;
}

/// The elements of a list, the keys or values of a map, or one field of a struct.
pub struct ColumnOut<W> {
    pub(crate) writer: W,
    nulls: Vec<usize>,
}

impl<W: Writer> ColumnOut<W> {
    pub(crate) fn with_capacity(slots: usize) -> Self {
        Self { writer: W::with_capacity(slots), nulls: Vec::new() }
    }

    #[inline(always)]
    pub(crate) fn slots(&self) -> usize {
        self.writer.slots()
    }

    pub(crate) fn last_null(&self) -> Option<usize> {
        self.nulls.last().copied()
    }

    #[inline]
    pub fn push_null(&mut self) {
        let slot = self.slots();
        self.writer.truncate(slot);
        self.writer.commit_blank();
        self.nulls.push(slot);
    }

    /// Adds the value that `build` makes, as a row function would. `null()` there adds a null, and any
    /// other stop is passed on.
    #[inline(always)]
    pub fn push_with(&mut self, build: impl FnOnce(&mut W) -> Row<W::Value>) -> Row {
        match build(&mut self.writer) {
            Ok(value) => self.writer.commit(value),
            Err(Stop::Null) => {
                self.push_null();
                Ok(())
            }
            Err(stop) => {
                self.writer.truncate(self.slots());
                Err(stop)
            }
        }
    }

    pub(crate) fn truncate(&mut self, slots: usize) {
        self.writer.truncate(slots);
        while self.nulls.pop_if(|slot| *slot >= slots).is_some() {}
    }

    pub(crate) fn finish(self) -> Parts {
        self.writer.finish().nulls_at(&self.nulls)
    }
}

/// A type that a row function returns directly.
pub trait Returned: Copy + Default {
    fn name() -> String;
    fn into_parts(values: Vec<Self>) -> Parts;
}

impl<T: Fixed> Returned for T {
    fn name() -> String {
        <T as Fixed>::name()
    }

    fn into_parts(values: Vec<T>) -> Parts {
        Parts::new(values.len()).buffer(values)
    }
}

impl Returned for bool {
    fn name() -> String {
        "bool".into()
    }

    fn into_parts(values: Vec<bool>) -> Parts {
        let pack = |flags: &[bool]| flags.iter().rev().fold(0, |byte, flag| byte << 1 | u8::from(*flag));
        Parts::new(values.len()).buffer(values.chunks(8).map(pack).collect())
    }
}

/// Writes booleans, numbers, decimals, dates or timestamps.
pub struct ValueOut<T>(Vec<T>);

impl<T: Returned> Writer for ValueOut<T> {
    type Value = T;

    fn name() -> String {
        format!("ValueOut<{}>", T::name())
    }

    fn with_capacity(slots: usize) -> Self {
        Self(Vec::with_capacity(slots))
    }

    #[inline(always)]
    fn slots(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn commit(&mut self, value: T) -> Row {
        self.0.push(value);
        Ok(())
    }

    #[inline]
    fn commit_blank(&mut self) {
        self.0.push(T::default());
    }

    #[inline]
    fn truncate(&mut self, slots: usize) {
        self.0.truncate(slots);
    }

    fn finish(self) -> Parts {
        T::into_parts(self.0)
    }
}

impl<T: Returned> ColumnOut<ValueOut<T>> {
    /// Adds a value, or an `Option` of one.
    #[inline(always)]
    pub fn push(&mut self, value: impl Into<Option<T>>) {
        match value.into() {
            Some(value) => self.writer.0.push(value),
            None => self.push_null(),
        }
    }
}

/// Where each finished value of a variable-width array ends.
pub(crate) struct Ends(Vec<i32>);

impl Ends {
    pub fn with_capacity(slots: usize) -> Self {
        let mut offsets = Vec::with_capacity(slots + 1);
        offsets.push(0);
        Self(offsets)
    }

    #[inline(always)]
    pub fn slots(&self) -> usize {
        self.0.len() - 1
    }

    #[inline(always)]
    pub fn last(&self) -> usize {
        self.0[self.slots()] as usize
    }

    #[inline(always)]
    pub fn push(&mut self, end: usize) -> Row {
        self.0.push(i32::try_from(end).map_err(|_| Stop::Defer(crate::RESULTS_TOO_LARGE))?);
        Ok(())
    }

    #[inline]
    pub fn push_empty(&mut self) {
        self.0.push(self.last() as i32);
    }

    /// Returns where the values that are kept end.
    #[inline]
    pub fn truncate(&mut self, slots: usize) -> usize {
        self.0.truncate(slots + 1);
        self.last()
    }

    pub fn finish(self) -> Parts {
        Parts::new(self.slots()).buffer(self.0)
    }
}

/// Never valid in UTF-8, so text that was claimed but not written is caught.
const UNWRITTEN: u8 = 0xFF;
/// A first guess; the buffer doubles from there.
const BYTES_PER_SLOT: usize = 24;

/// Writes a string or a binary value in place. The engine checks that a string is UTF-8.
pub struct ByteWriter<const TEXT: bool> {
    ends: Ends,
    /// Initialised throughout, and never shorter than `len`.
    buffer: Vec<u8>,
    len: usize,
}

pub type TextOut = ByteWriter<true>;
pub type BytesOut = ByteWriter<false>;

impl<const TEXT: bool> ByteWriter<TEXT> {
    /// Room for `len` more bytes. Fill some of it, then say how much with [`Self::advance`].
    #[inline(always)]
    pub fn spare(&mut self, len: usize) -> &mut [u8] {
        #[cold]
        fn grow(buffer: &mut Vec<u8>, more: usize) {
            buffer.resize(buffer.len().saturating_add(more.max(buffer.len())), UNWRITTEN);
        }
        if self.buffer.len() - self.len < len {
            grow(&mut self.buffer, len);
        }
        // SAFETY: the lines above made the room.
        unsafe { self.buffer.get_unchecked_mut(self.len..self.len + len) }
    }

    #[inline(always)]
    pub fn advance(&mut self, len: usize) {
        assert!(len <= self.buffer.len() - self.len, "advanced past the spare room");
        self.len += len;
    }

    #[inline(always)]
    pub fn push_byte(&mut self, byte: u8) {
        self.push_bytes(&[byte]);
    }

    #[inline(always)]
    pub fn push_bytes(&mut self, bytes: &[u8]) {
        self.spare(bytes.len()).copy_from_slice(bytes);
        self.len += bytes.len();
    }

    #[inline(always)]
    pub fn push_str(&mut self, text: &str) {
        self.push_bytes(text.as_bytes());
    }

    #[inline]
    pub fn push_char(&mut self, c: char) {
        self.len += c.encode_utf8(self.spare(4)).len();
    }

    /// Out of line, or the compiler merges the short case into its call of `memcpy`.
    #[inline(never)]
    fn copy_long(&mut self, bytes: &[u8]) {
        self.push_bytes(bytes);
    }

    /// Appends the bytes of a block that `mask` selects.
    #[inline(always)]
    pub fn push_selected(&mut self, block: &Block, mask: u32) {
        block.select_into(mask, self.spare(Block::LEN).first_chunk_mut().expect("there is room for a block"));
        self.len += mask.count_ones() as usize;
    }

    /// Appends an argument or a slice of one. A short one costs a single store.
    #[inline(always)]
    pub fn copy<'a>(&mut self, bytes: impl Into<Bytes<'a>>) {
        let bytes = bytes.into();
        match bytes.overread() {
            Some(block) if bytes.len() <= Block::LEN => {
                self.spare(Block::LEN).copy_from_slice(block);
                self.len += bytes.len();
            }
            _ => self.copy_long(&bytes),
        }
    }

    #[inline(always)]
    pub(crate) fn finished(&self, slot: usize) -> &[u8] {
        &self.buffer[self.ends.0[slot] as usize..self.ends.0[slot + 1] as usize]
    }

    /// The value so far.
    #[inline(always)]
    pub fn written(&mut self) -> &mut [u8] {
        &mut self.buffer[self.ends.last()..self.len]
    }

    /// Cuts the value so far to `len` bytes.
    #[inline(always)]
    pub fn shorten_to(&mut self, len: usize) {
        self.len = self.len.min(self.ends.last().saturating_add(len));
    }
}

impl TextOut {
    /// Lets `write!(out, …)` be a plain statement.
    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        struct Sink<'a>(&'a mut TextOut);
        impl fmt::Write for Sink<'_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0.push_str(text);
                Ok(())
            }
        }
        fmt::write(&mut Sink(self), arguments).expect("a Display implementation failed");
    }
}

impl<const TEXT: bool> Writer for ByteWriter<TEXT> {
    type Value = ();

    fn name() -> String {
        if TEXT { "TextOut" } else { "BytesOut" }.into()
    }

    fn with_capacity(slots: usize) -> Self {
        Self { ends: Ends::with_capacity(slots), buffer: vec![UNWRITTEN; slots * BYTES_PER_SLOT], len: 0 }
    }

    #[inline(always)]
    fn slots(&self) -> usize {
        self.ends.slots()
    }

    #[inline(always)]
    fn commit(&mut self, (): ()) -> Row {
        self.ends.push(self.len)
    }

    #[inline]
    fn commit_blank(&mut self) {
        self.ends.push_empty();
    }

    #[inline]
    fn truncate(&mut self, slots: usize) {
        self.len = self.ends.truncate(slots);
    }

    fn finish(self) -> Parts {
        self.ends.finish().buffer(self.buffer)
    }
}

impl ColumnOut<TextOut> {
    /// Adds a string argument, or an `Option` of one.
    #[inline(always)]
    pub fn push<'a>(&mut self, text: impl Into<Option<Str<'a>>>) -> Row {
        self.push_with(|out| text.into().map(|text| out.copy(text)).ok_or(Stop::Null))
    }

    pub fn push_str(&mut self, text: &str) -> Row {
        self.push(Str::from(text))
    }
}

impl ColumnOut<BytesOut> {
    /// Adds a binary argument, or an `Option` of one.
    #[inline(always)]
    pub fn push<'a>(&mut self, bytes: impl Into<Option<Bytes<'a>>>) -> Row {
        self.push_with(|out| bytes.into().map(|bytes| out.copy(bytes)).ok_or(Stop::Null))
    }
}
