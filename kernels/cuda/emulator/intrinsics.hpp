// CUDA's keywords and the intrinsics that the shell and row functions may use.

#include <math.h>

#define __device__
#define __global__
#define __constant__
#define __grid_constant__
#define __launch_bounds__(...)
#define __shared__ static
#define __forceinline__ inline
#define __noinline__

inline void __syncthreads() { threads::block_barrier.wait_for(threads::BLOCK); }

inline unsigned __ballot_sync(unsigned mask, bool vote) {
  const unsigned long long* votes = threads::exchange(mask, vote);
  unsigned ballot = 0;
  for (int lane = 0; lane < threads::WARP; lane++) ballot |= unsigned(votes[lane]) << lane;
  return ballot;
}

template <class T>
T __shfl_up_sync(unsigned mask, T value, unsigned delta) {
  static_assert(T(0.5) == 0, "the emulator shuffles integers only");
  const unsigned long long* values = threads::exchange(mask, value);
  const unsigned lane = threadIdx.x % threads::WARP;
  return T(values[lane >= delta ? lane - delta : lane]);
}

template <class T>
T atomicCAS(T* address, T expected, T value) {
  const T old = *address;
  if (old == expected) *address = value;
  return old;
}

template <class A, class B>
auto min(A a, B b) {
  using Common = decltype(a + b);
  // On a GPU, floating-point min and max ignore a NaN.
  return Common(b) < Common(a) || a != a ? Common(b) : Common(a);
}

template <class A, class B>
auto max(A a, B b) {
  using Common = decltype(a + b);
  return Common(b) > Common(a) || a != a ? Common(b) : Common(a);
}

template <class T>
T __ldg(const T* address) {
  return *address;
}

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x ? __builtin_clz(x) : 32; }
inline int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline unsigned __umulhi(unsigned a, unsigned b) { return (unsigned long long)a * b >> 32; }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return (unsigned __int128)a * b >> 64;
}
inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return ((unsigned long long)high << 32 | low) >> (shift & 31);
}
inline long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
inline double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
inline int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
inline float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
