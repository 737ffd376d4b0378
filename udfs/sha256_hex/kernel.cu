// SHA-256, as FIPS 180-4 defines it.

// The fractions of the cube roots of the first 64 primes.
__constant__ const u32 ROUND_CONSTANTS[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

__device__ u32 rotate(u32 x, int bits) { return __funnelshift_r(x, x, bits); }

// Fully unrolled, so that `words` and `v` stay in registers.
__device__ __forceinline__ void compress(u32 (&state)[8], u32 (&words)[16]) {
  u32 v[8];
  for (int i = 0; i < 8; i++) v[i] = state[i];
#pragma unroll
  for (int round = 0; round < 64; round++) {
    u32& word = words[round % 16];
    if (round >= 16) {
      const u32 early = words[(round + 1) % 16], late = words[(round + 14) % 16];
      word += (rotate(early, 7) ^ rotate(early, 18) ^ early >> 3) + words[(round + 9) % 16] +
              (rotate(late, 17) ^ rotate(late, 19) ^ late >> 10);
    }
    const u32 first = v[7] + (rotate(v[4], 6) ^ rotate(v[4], 11) ^ rotate(v[4], 25)) +
                      ((v[4] & v[5]) ^ (~v[4] & v[6])) + ROUND_CONSTANTS[round] + word;
    const u32 second = (rotate(v[0], 2) ^ rotate(v[0], 13) ^ rotate(v[0], 22)) +
                       ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]));
    for (int i = 7; i > 0; i--) v[i] = v[i - 1];
    v[4] += first;
    v[0] = first + second;
  }
  for (int i = 0; i < 8; i++) state[i] += v[i];
}

// The measuring pass stores nothing, so the compiler drops the hashing from it.
__device__ __forceinline__ Row<> row(Opt<Str> text, TextOut& out) {
  if (!text) return null();
  // The fractions of the square roots of the first 8 primes.
  u32 state[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                  0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
  const u32 size = text->size, blocks = (size + 8) / 64 + 1;
  for (u32 block = 0; block < blocks; block++) {
    u32 words[16] = {};
#pragma unroll
    for (u32 i = 0; i < 64; i++) {
      const u32 at = block * 64 + i;
      words[i / 4] = words[i / 4] << 8 | (at < size ? text->data[at] : at == size ? 0x80 : 0);
    }
    if (block + 1 == blocks) {
      words[14] = size >> 29;
      words[15] = size << 3;
    }
    compress(state, words);
  }
#pragma unroll
  for (int i = 0; i < 64; i++) {
    const u32 value = state[i / 8] >> (28 - i % 8 * 4) & 15;
    out.push(u8(value + (value < 10 ? '0' : 'a' - 10)));
  }
  return done();
}
