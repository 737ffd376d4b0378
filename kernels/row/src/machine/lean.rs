//! What only lean code calls. It reads and writes bytes a whole block at a time, so it may reach up to a block past
//! the end of a range: the memory has that much to spare, and a write is to the newest object or to spare room in one.

use super::{Bits, ELEMENTS_OFFSET, MEMORY_BYTES, Machine, SMALL_OBJECT_BYTES};
use crate::block::Block;

const BLOCK: i32 = Block::LEN as i32;
/// After the last object.
pub(super) const SPARE_BYTES: usize = 4 * Block::LEN;

/// Whether this processor has what lean code is compiled for.
pub(super) fn can_run() -> bool {
    #[cfg(target_arch = "x86_64")]
    return crate::shell::has_avx2();
    #[cfg(not(target_arch = "x86_64"))]
    true
}

/// Compiles each function for the processors that [`can_run`] accepts.
#[macro_export]
#[doc(hidden)]
macro_rules! lean {
    ($($function:item)*) => {$(
        #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,fma"))]
        $function
    )*};
}

#[inline(always)]
fn present(count: usize) -> u32 {
    ((1_u64 << count.min(Block::LEN)) - 1) as u32
}

/// What [`Machine::pour`] makes of a byte.
#[inline(always)]
pub fn poured(byte: u8, [low, high, by]: [i32; 3]) -> u8 {
    byte.wrapping_add(if byte.wrapping_sub(low as u8) <= (high - low) as u8 { by as u8 } else { 0 })
}

/// With no branch, for which a float must pass through an integer.
#[inline(always)]
pub fn select<T: Bits>(condition: i32, first: T, second: T) -> T {
    T::from_bits64(std::hint::select_unpredictable(condition != 0, first.bits64(), second.bits64()))
}

/// The bytes to take for an object whose size varies. Short ones all take the same, so that the processor knows where
/// the next one goes before it knows this one's size.
#[inline(always)]
pub fn padded(bytes: i64) -> i64 {
    if bytes <= SMALL_OBJECT_BYTES as i64 {
        return SMALL_OBJECT_BYTES as i64;
    }
    std::hint::cold_path();
    std::hint::black_box(bytes)
}

/// Leaves the row to the next tier.
#[inline(always)]
pub fn bail<T>() -> Option<T> {
    std::hint::cold_path();
    None
}

impl Machine {
    #[inline(always)]
    pub fn null<T>(&mut self) -> Option<T> {
        self.is_null = true;
        None
    }

    #[inline(always)]
    pub fn claim(&mut self, object: i32) -> Option<()> {
        if object < self.changed {
            std::hint::cold_path();
            self.changed = Some(self.snapshot.writable).filter(|writable| object >= *writable)?;
        }
        Some(())
    }

    #[inline(always)]
    pub fn reserve(&mut self, class: i32, bytes: i64) -> Option<i32> {
        let (object, bytes) = (self.next, (bytes as usize).max(ELEMENTS_OFFSET as usize).next_multiple_of(8));
        if object + bytes > MEMORY_BYTES - SPARE_BYTES {
            return bail();
        }
        self.next += bytes;
        // SAFETY: the object is within the memory.
        unsafe { self.put_int(object as i32, 0, class) };
        Some(object as i32)
    }

    /// # Safety
    /// The offset is within the object, or at its end.
    #[inline(always)]
    pub(super) unsafe fn block(&self, object: i32, offset: i32, count: i32) -> Block {
        // SAFETY: the caller's promise, and the spare bytes. A new machine's memory is zeroed.
        let bytes = unsafe { self.at(object, offset).cast::<[u8; Block::LEN]>().read() };
        Block { bytes, present: present(count as u32 as usize) }
    }

    /// A bit for each byte that is from `low` to `high`, among the first 32 of the range.
    ///
    /// # Safety
    /// The object has this range.
    #[inline(always)]
    pub unsafe fn within(&self, object: i32, offset: i32, count: i32, low: i32, high: i32) -> i32 {
        // SAFETY: the caller's promise.
        unsafe { self.block(object, offset, count) }.between(low as u8, high as u8) as i32
    }

    /// The index in the range of the first such byte, or else `count`.
    ///
    /// # Safety
    /// The object has this range.
    #[inline(always)]
    pub unsafe fn first(&self, object: i32, offset: i32, count: i32, low: i32, high: i32) -> i32 {
        let mut done = 0;
        loop {
            // SAFETY: the caller's promise.
            let found = unsafe { self.within(object, offset + done, BLOCK, low, high) };
            let index = done + found.trailing_zeros() as i32;
            done += BLOCK;
            if done >= count || found != 0 {
                return index.min(count);
            }
        }
    }

    /// That of the last, or else -1.
    ///
    /// # Safety
    /// The object has this range.
    #[inline(always)]
    pub unsafe fn last(&self, object: i32, offset: i32, mut count: i32, low: i32, high: i32) -> i32 {
        loop {
            let start = (count - BLOCK).max(0);
            // SAFETY: the caller's promise.
            let found = unsafe { self.within(object, offset + start, count - start, low, high) };
            if start == 0 || found != 0 {
                return start + BLOCK - 1 - found.leading_zeros() as i32;
            }
            count = start;
        }
    }

    /// # Safety
    /// Both objects have these ranges.
    #[inline(always)]
    pub unsafe fn are_equal(
        &self,
        left: i32,
        left_offset: i32,
        right: i32,
        right_offset: i32,
        count: i32,
    ) -> i32 {
        let mut done = 0;
        loop {
            // SAFETY: the caller's promise.
            let [own, other] = unsafe {
                [
                    self.block(left, left_offset + done, count - done),
                    self.block(right, right_offset + done, 0),
                ]
            };
            let is_same = own.zip_map(other, |own, other| own ^ other).equal_to(0) == own.present;
            done += BLOCK;
            if done >= count || !is_same {
                return is_same.into();
            }
        }
    }

    /// Writes a `char` for each byte.
    ///
    /// # Safety
    /// As for [`Self::pour`].
    #[inline(always)]
    pub unsafe fn widen(&mut self, from: i32, from_offset: i32, to: i32, to_offset: i32, count: i32) -> i32 {
        for done in (0..count).step_by(Block::LEN) {
            // SAFETY: the caller's promise.
            unsafe {
                let units = self.block(from, from_offset + done, 0).bytes.map(u16::from);
                self.at(to, to_offset + 2 * done).cast::<[u16; Block::LEN]>().write_unaligned(units);
            }
        }
        1
    }

    /// Writes the low byte of each `char`, and tells whether that was all of each.
    ///
    /// # Safety
    /// As for [`Self::pour`].
    #[inline(always)]
    pub unsafe fn narrow(&mut self, from: i32, from_offset: i32, to: i32, to_offset: i32, count: i32) -> i32 {
        let mut wide = 0;
        for done in (0..count).step_by(Block::LEN) {
            // SAFETY: the caller's promise.
            let units =
                unsafe { self.at(from, from_offset + 2 * done).cast::<[u16; Block::LEN]>().read_unaligned() };
            let high = Block {
                bytes: units.map(|unit| (unit >> 8) as u8),
                present: present((count - done) as usize),
            };
            wide |= high.equal_to(0) ^ high.present;
            // SAFETY: the same.
            unsafe {
                self.at(to, to_offset + done).cast::<[u8; Block::LEN]>().write(units.map(|unit| unit as u8))
            };
        }
        (wide == 0).into()
    }

    /// Copies the range, and adds `by` to each byte that is from `low` to `high`.
    ///
    /// # Safety
    /// Both objects have these ranges, which do not overlap, and a block's room after the target's is unused.
    #[inline(always)]
    #[allow(clippy::too_many_arguments)]
    pub unsafe fn pour(
        &mut self,
        from: i32,
        from_offset: i32,
        to: i32,
        to_offset: i32,
        count: i32,
        low: i32,
        high: i32,
        by: i32,
    ) {
        let mut done = 0;
        loop {
            // SAFETY: the caller's promise.
            unsafe {
                let block = self.block(from, from_offset + done, 0);
                let block = if by == 0 { block } else { block.map(|byte| poured(byte, [low, high, by])) };
                self.at(to, to_offset + done).cast::<[u8; Block::LEN]>().write(block.bytes);
            }
            done += BLOCK;
            if done >= count {
                break;
            }
        }
    }
}
