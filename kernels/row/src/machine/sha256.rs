//! SHA-256 on the processor's own instructions, which a JVM uses too.

use super::Machine;

impl Machine {
    /// Adds a block of 64 bytes to the eight words of a state. It gives 0, and does nothing, if the processor cannot.
    ///
    /// # Safety
    /// Both objects have these ranges.
    #[inline(always)]
    pub unsafe fn sha256(&mut self, from: i64, from_offset: i32, to: i32, to_offset: i32, _: i32) -> i32 {
        let (_block, _state) = (super::ranges::byte_at(from, from_offset), self.at(to, to_offset));
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("sha") {
            // SAFETY: the caller's promise. Each processor that has these instructions has SSE 4.1.
            unsafe { x86::compress(_state.cast(), _block.cast()) };
            return 1;
        }
        0
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    /// The first 32 bits after the point of the cube roots of the first 64 primes.
    const ROUND_CONSTANTS: [u32; 64] = {
        let (mut constants, mut count, mut number) = ([0; 64], 0, 2_u128);
        while count < constants.len() {
            let mut divisor = 2;
            while number % divisor != 0 {
                divisor += 1;
            }
            let (mut root, mut bit) = (0_u128, 1 << 35);
            while divisor == number && bit > 0 {
                root += if (root + bit).pow(3) <= number << 96 { bit } else { 0 };
                (constants[count], bit) = (root as u32, bit >> 1);
            }
            (count, number) = (count + (divisor == number) as usize, number + 1);
        }
        constants
    };

    /// # Safety
    /// The processor has the features, and the two are there to be read and written.
    #[target_feature(enable = "sha,ssse3,sse4.1")]
    pub unsafe fn compress(state: *mut [__m128i; 2], block: *const [__m128i; 4]) {
        // SAFETY: the caller's promise.
        let ([abcd, efgh], words) = unsafe { (state.read_unaligned(), block.read_unaligned()) };
        let big_endian = _mm_set_epi8(12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3);
        let mut words = words.map(|four| _mm_shuffle_epi8(four, big_endian));
        // The instructions want A, B, E and F in one register, and the others in a second, highest first.
        let reversed = |four| _mm_shuffle_epi32::<0x1B>(four);
        let before = [reversed(_mm_unpacklo_epi64(abcd, efgh)), reversed(_mm_unpackhi_epi64(abcd, efgh))];
        let [mut abef, mut cdgh] = before;
        for &[first, second, third, fourth] in ROUND_CONSTANTS.as_chunks().0 {
            let sums = _mm_add_epi32(
                words[0],
                _mm_setr_epi32(first as i32, second as i32, third as i32, fourth as i32),
            );
            cdgh = _mm_sha256rnds2_epu32(cdgh, abef, sums);
            abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(sums, sums));
            let mixed = _mm_add_epi32(
                _mm_sha256msg1_epu32(words[0], words[1]),
                _mm_alignr_epi8::<4>(words[3], words[2]),
            );
            words = [words[1], words[2], words[3], _mm_sha256msg2_epu32(mixed, words[3])];
        }
        let [abef, cdgh] =
            [reversed(_mm_add_epi32(abef, before[0])), reversed(_mm_add_epi32(cdgh, before[1]))];
        // SAFETY: the caller's promise.
        unsafe { state.write_unaligned([_mm_unpacklo_epi64(abef, cdgh), _mm_unpackhi_epi64(abef, cdgh)]) }
    }
}
