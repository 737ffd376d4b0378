//! Tests and moves on 32 bytes at once.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

/// Up to 32 bytes of a value. Tests give a mask in which bit `i` stands for byte `i`.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// Those past the value's end may be anything.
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
    #[inline(always)]
    pub fn between(&self, low: u8, high: u8) -> u32 {
        self.map(|byte| if byte.wrapping_sub(low) <= high - low { 0xFF } else { 0 }).non_ascii()
    }

    /// The ASCII letters and digits.
    #[inline(always)]
    pub fn alphanumeric(&self) -> u32 {
        self.map(|byte| byte | 0x20).between(b'a', b'z') | self.between(b'0', b'9')
    }

    #[inline(always)]
    pub fn non_ascii(&self) -> u32 {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 has SSE2, and each load reads one half of `bytes`.
        let top_bits = unsafe {
            let halves = self.bytes.as_ptr().cast::<__m128i>();
            let [low, high] = [_mm_loadu_si128(halves), _mm_loadu_si128(halves.add(1))];
            _mm_movemask_epi8(low) as u32 | (_mm_movemask_epi8(high) as u32) << 16
        };
        #[cfg(not(target_arch = "x86_64"))]
        let top_bits = self.bytes.iter().rev().fold(0, |mask, byte| mask << 1 | u32::from(byte >> 7));
        top_bits & self.present
    }

    /// Changes every byte. With a `change` that has no branch or lookup, this is a few vector instructions.
    #[inline(always)]
    pub fn map(self, change: impl Fn(u8) -> u8) -> Self {
        self.zip_map(self, |byte, _| change(byte))
    }

    /// As [`Self::map`], on the bytes of two blocks side by side.
    #[inline(always)]
    pub fn zip_map(mut self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        for at in 0..Self::LEN {
            self.bytes[at] = combine(self.bytes[at], other.bytes[at]);
        }
        self
    }

    /// Puts the bytes that `mask` selects at the start of `out`, and anything after them.
    #[inline(always)]
    pub fn select_into(&self, mask: u32, out: &mut [u8; Self::LEN]) {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("ssse3") {
            let mut written = 0;
            for (eight, mask) in self.bytes.as_chunks::<8>().0.iter().zip(mask.to_le_bytes()) {
                // SAFETY: the processor has the instruction. Each access is of 8 bytes, and `written` is at
                // most 24.
                unsafe {
                    let positions = _mm_loadl_epi64(SELECTIONS[usize::from(mask)].as_ptr().cast());
                    let selected = _mm_shuffle_epi8(_mm_loadl_epi64(eight.as_ptr().cast()), positions);
                    _mm_storel_epi64(out.as_mut_ptr().add(written).cast(), selected);
                }
                written += mask.count_ones() as usize;
            }
            return;
        }
        let selected = (0..Self::LEN).filter(|at| mask >> at & 1 != 0);
        out.iter_mut().zip(selected).for_each(|(out, at)| *out = self.bytes[at]);
    }
}

/// For each mask of eight bits: the positions of those that are set.
#[cfg(target_arch = "x86_64")]
static SELECTIONS: [[u8; 8]; 256] = {
    let (mut table, mut mask) = ([[0; 8]; 256], 0_usize);
    while mask < 256 {
        let (mut rest, mut count) = (mask, 0);
        while rest != 0 {
            table[mask][count] = rest.trailing_zeros() as u8;
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        mask += 1;
    }
    table
};
