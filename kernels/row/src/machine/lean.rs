//! What only lean code calls, besides the operations on ranges.

use super::{Bits, ELEMENTS_OFFSET, MEMORY_BYTES, Machine, SMALL_OBJECT_BYTES};
use crate::block::Block;

/// After the last object, for what works a block at a time.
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
    pub fn set_length(&mut self, bytes: i32) {
        self.result_bytes = bytes as usize;
    }

    #[inline(always)]
    pub fn claim(&mut self, object: i32) -> Option<()> {
        if object < self.changed {
            std::hint::cold_path();
            self.ready_for = std::ptr::null();
            self.changed = Some(object).filter(|object| *object >= self.snapshot.writable)?;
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
}
