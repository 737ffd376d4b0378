//! Lean code's operations on ranges of bytes, as `Lean.java` describes them. A range is a pointer, an offset from that
//! and a count. They work a whole block at a time, and so reach past a range's end.
//!
//! Each has the same condition for safety. A range that is read is in the machine's memory, which has bytes to spare,
//! or in an argument's buffer that goes on for a block after it. A range that is written is in an object that the row
//! may write to, overlaps no other, and has unused room after it.
#![allow(clippy::missing_safety_doc, clippy::too_many_arguments)]

use super::Machine;
use crate::block::Block;

const BLOCK: i32 = Block::LEN as i32;

#[inline(always)]
pub(super) fn pointer_to(bytes: *const u8) -> i64 {
    bytes.expose_provenance() as i64
}

#[inline(always)]
pub(super) fn byte_at(pointer: i64, offset: i32) -> *const u8 {
    std::ptr::with_exposed_provenance((pointer + i64::from(offset as u32)) as usize)
}

#[inline(always)]
unsafe fn read<T>(pointer: i64, offset: i32) -> T {
    // SAFETY: the module's condition. A new machine's memory is zeroed.
    unsafe { byte_at(pointer, offset).cast::<T>().read_unaligned() }
}

#[inline(always)]
fn present(count: i32) -> u32 {
    ((1_u64 << (count as u32).min(BLOCK as u32)) - 1) as u32
}

#[inline(always)]
unsafe fn block(pointer: i64, offset: i32, count: i32) -> Block {
    // SAFETY: the module's condition.
    Block { bytes: unsafe { read(pointer, offset) }, present: present(count) }
}

/// What [`Machine::pour`] makes of a byte.
#[inline(always)]
pub fn poured(byte: u8, [low, high, by]: [i32; 3]) -> u8 {
    byte.wrapping_add(if byte.wrapping_sub(low as u8) <= (high - low) as u8 { by as u8 } else { 0 })
}

/// Calls `step` with the start of each block, of which there is always one, until it gives true.
macro_rules! each_block {
    ($count:expr, |$done:ident| $step:expr) => {{
        let mut $done = 0;
        loop {
            let is_over = $step;
            $done += BLOCK;
            if $done >= $count || is_over {
                break;
            }
        }
    }};
}

macro_rules! peeks {
    ($($name:ident $held:ty as $ty:ty;)*) => {$(
        #[inline(always)]
        pub unsafe fn $name(&self, from: i64, offset: i32) -> $ty {
            // SAFETY: the module's condition.
            unsafe { read::<$held>(from, offset) as $ty }
        }
    )*};
}

impl Machine {
    #[inline(always)]
    pub fn pointer(&self, object: i32) -> i64 {
        pointer_to(self.at(object, 0))
    }

    peeks! {
        peek_byte i8 as i32;
        peek_short i16 as i32;
        peek_char u16 as i32;
        peek_int i32 as i32;
        peek_long i64 as i64;
    }

    #[inline(always)]
    unsafe fn write<T>(&mut self, to: i32, offset: i32, value: T) {
        // SAFETY: the module's condition.
        unsafe { self.at(to, offset).cast::<T>().write_unaligned(value) }
    }

    #[inline(always)]
    pub unsafe fn word(&self, from: i64, offset: i32, count: i32) -> i64 {
        // SAFETY: the module's condition.
        unsafe { read::<i64>(from, offset) }.unbounded_shl(i64::BITS - u8::BITS * count as u32)
    }

    #[inline(always)]
    pub unsafe fn within(&self, from: i64, offset: i32, count: i32, low: i32, high: i32) -> i32 {
        // SAFETY: the module's condition.
        unsafe { block(from, offset, count) }.between(low as u8, high as u8) as i32
    }

    #[inline(always)]
    pub unsafe fn first(&self, from: i64, offset: i32, count: i32, low: i32, high: i32) -> i32 {
        let mut index;
        each_block!(count, |done| {
            // SAFETY: the module's condition.
            let found = unsafe { self.within(from, offset + done, BLOCK, low, high) };
            index = done + found.trailing_zeros() as i32;
            found != 0
        });
        index.min(count)
    }

    #[inline(always)]
    pub unsafe fn last(&self, from: i64, offset: i32, mut count: i32, low: i32, high: i32) -> i32 {
        loop {
            let start = (count - BLOCK).max(0);
            // SAFETY: the module's condition.
            let found = unsafe { self.within(from, offset + start, count - start, low, high) };
            if start == 0 || found != 0 {
                return start + BLOCK - 1 - found.leading_zeros() as i32;
            }
            count = start;
        }
    }

    #[inline(always)]
    pub unsafe fn are_equal(
        &self,
        left: i64,
        left_offset: i32,
        right: i64,
        right_offset: i32,
        count: i32,
    ) -> i32 {
        let mut differ;
        each_block!(count, |done| {
            // SAFETY: the module's condition.
            let [own, other] = unsafe {
                [block(left, left_offset + done, count - done), block(right, right_offset + done, 0)]
            };
            differ = own.zip_map(other, |own, other| own ^ other).equal_to(0) != own.present;
            differ
        });
        (!differ).into()
    }

    #[inline(always)]
    pub unsafe fn pour(
        &mut self,
        from: i64,
        offset: i32,
        to: i32,
        to_offset: i32,
        count: i32,
        low: i32,
        high: i32,
        by: i32,
    ) {
        // SAFETY: the module's condition.
        each_block!(count, |done| unsafe {
            let bytes = block(from, offset + done, 0);
            let bytes = if by == 0 { bytes } else { bytes.map(|byte| poured(byte, [low, high, by])) };
            self.write(to, to_offset + done, bytes.bytes);
            false
        });
    }

    #[inline(always)]
    pub unsafe fn sift(
        &mut self,
        from: i64,
        offset: i32,
        to: i32,
        to_offset: i32,
        _count: i32,
        kept: i32,
        swapped: i32,
        by: i32,
    ) -> i32 {
        // SAFETY: the module's condition.
        let (bytes, target) = unsafe { (block(from, offset, 0), &mut *self.at(to, to_offset).cast()) };
        let a_bit_each =
            |eight: u8| ((u64::from(eight) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201).to_le_bytes();
        let mut marks = bytes;
        marks.bytes.copy_from_slice(swapped.to_le_bytes().map(a_bit_each).as_flattened());
        bytes
            .zip_map(marks, |byte, mark| if mark == 0 { byte } else { by as u8 })
            .select_into(kept as u32, target);
        kept.count_ones() as i32
    }

    #[inline(always)]
    pub unsafe fn widen(&mut self, from: i64, offset: i32, to: i32, to_offset: i32, count: i32) -> i32 {
        // SAFETY: the module's condition.
        each_block!(count, |done| unsafe {
            let (bytes, mut units) = (block(from, offset + done, 0).bytes, [0_u16; Block::LEN]);
            for at in 0..Block::LEN {
                units[at] = bytes[at].into();
            }
            self.write(to, to_offset + 2 * done, units);
            false
        });
        1
    }

    #[inline(always)]
    pub unsafe fn narrow(&mut self, from: i64, offset: i32, to: i32, to_offset: i32, count: i32) -> i32 {
        let mut is_wide;
        // SAFETY: the module's condition.
        each_block!(count, |done| unsafe {
            let (units, mut low) = (read::<[u16; Block::LEN]>(from, offset + 2 * done), [0; Block::LEN]);
            let mut high = Block { bytes: low, present: present(count - done) };
            for at in 0..Block::LEN {
                (low[at], high.bytes[at]) = (units[at] as u8, (units[at] >> 8) as u8);
            }
            self.write(to, to_offset + done, low);
            is_wide = high.equal_to(0) != high.present;
            is_wide
        });
        (!is_wide).into()
    }

    /// Unlike the others it keeps within its ranges, which may overlap.
    #[inline(always)]
    pub unsafe fn put_bytes(&mut self, from: i64, offset: i32, to: i32, to_offset: i32, count: i32) {
        // SAFETY: the module's condition.
        unsafe { self.at(to, to_offset).copy_from(byte_at(from, offset), count as usize) }
    }
}
