// Ranges of bytes, four at a time. The threads of a warp work far apart, so each access costs as much
// whatever its width.

namespace quads {

constexpr u32 LOW_BITS = 0x01010101, HIGH_BITS = 0x80808080;

// The first four bytes of a range of at least one. Any past its end are arbitrary.
__device__ __forceinline__ u32 load(const u8* bytes, i32 count) {
  const i32 skipped = u64(bytes) % 4;
#ifdef __CUDA_ARCH__
  const u32* words = reinterpret_cast<const u32*>(bytes - skipped);
  return __funnelshift_r(words[0], skipped + min(count, 4) > 4 ? words[1] : 0, 8 * skipped);
#else
  // The sanitizer would object to whole words.
  u32 quad = 0;
  for (i32 i = 0; i < 4; i++) quad |= u32(i < count ? bytes[i] : u8(count + 67 * skipped + 31 * i)) << 8 * i;
  return quad;
#endif
}

__device__ __forceinline__ u64 load_two(const u8* bytes, i32 count) {
  return load(bytes, count) | u64(count > 4 ? load(bytes + 4, count - 4) : 0) << 32;
}

// Adds to each byte apart.
__device__ __forceinline__ u32 add(u32 a, u32 b) {
  return ((a & ~HIGH_BITS) + (b & ~HIGH_BITS)) ^ ((a ^ b) & HIGH_BITS);
}

// The high bit of each byte that is from `low` to `high`.
__device__ __forceinline__ u32 marks(u32 quad, u8 low, u8 high) {
  // A byte is too far above `low` if adding this carries out of it.
  const u32 above = add(quad, u8(-low) * LOW_BITS), room = u8(~(high - low)) * LOW_BITS;
  const u32 carried = (above & ~HIGH_BITS) + (room & ~HIGH_BITS);
  return ~((above & room) | ((above | room) & carried)) & HIGH_BITS;
}

// A bit for each such byte, of up to 32.
__device__ inline u32 within(const u8* bytes, i32 count, u8 low, u8 high) {
  u32 mask = 0;
  for (i32 at = 0; at < count; at += 4) {
    // The product gathers the four marks at the top.
    mask |= marks(load(bytes + at, count - at), low, high) * 0x00204081 >> 28 << at;
  }
  return count <= 0 ? 0 : mask & ~0U >> (32 - count);
}

// The index of the first such byte, or else `count`.
__device__ inline i32 first(const u8* bytes, i32 count, u8 low, u8 high) {
  for (i32 at = 0; at < count; at += 4) {
    const u32 found = marks(load(bytes + at, count - at), low, high);
    if (found != 0) return min(count, at + __ffs(found) / 8 - 1);
  }
  return max(count, 0);
}

__device__ inline bool are_equal(const u8* left, const u8* right, i32 count) {
  for (i32 at = 0; at < count; at += 4) {
    const u32 differing = load(left + at, count - at) ^ load(right + at, count - at);
    if (differing != 0) return at + (__ffs(differing) - 1) / 8 >= count;
  }
  return count >= 0;
}

// Goes from the front, and adds `by` to each byte from `low` to `high`.
__device__ inline void copy(u8* to, const u8* from, i32 count, u8 low = 0, u8 high = 0, u8 by = 0) {
  for (i32 at = 0, some; at < count; at += some) {
    some = min(count - at, 4 - i32(u64(to + at) % 4));
    u32 quad = load(from + at, some);
    if (by != 0) quad = add(quad, (marks(quad, low, high) >> 7) * by);
    if (some == 4) {
      *reinterpret_cast<u32*>(to + at) = quad;
    } else {
      to[at] = u8(quad);
      if (some > 1) to[at + 1] = u8(quad >> 8);
      if (some > 2) to[at + 2] = u8(quad >> 16);
    }
  }
}

}  // namespace quads
