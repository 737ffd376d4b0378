// What the code that `udftwin convert` writes runs on, as `machine` in the Rust runtime.
//
// A reference is an offset. Below `writable` it is one into the snapshot, which all threads share, and from
// there on into the row's arena, which starts with a copy of the rest of the snapshot. A row that writes
// to an object from `scratch` on starts again, with a copy of those too.

namespace machine {

constexpr i32 LEFT_OUT = 1, LENGTH_OFFSET = 12, ELEMENTS_OFFSET = 16;
constexpr i32 CLASS_COUNT_OFFSET = 8, CLASSES_OFFSET = 16, CLASS_RECORD_BYTES = 12;
constexpr i32 BYTES_CLASS = 1, LONGS_CLASS = 2, OBJECTS_CLASS = 3;
#ifdef __CUDA_ARCH__
// src/gpu.rs gives a kernel that recurses twice as much.
constexpr u64 STACK_BYTES = 8 << 10;
#else
constexpr u64 STACK_BYTES = 192 << 10;
#endif

// The host runs these rows again, in the general kernel.
__device__ inline Stop bailed() { return defer("the lean kernel leaves it out"); }

struct Snapshot {
  const u64* words;
  i32 bytes;
  i32 scratch;
  i32 writable;
};

__device__ __forceinline__ u64 stack_position() {
#ifdef __CUDA_ARCH__
  volatile u8 marker;
  return u64(&marker);
#else
  return u64(__builtin_frame_address(0));
#endif
}

// An operation that fails sets `failed`, and its caller then returns at once.
struct Machine {
  Snapshot snapshot;
  u8* arena;
  u32 next, end;
  u64 stack_limit;
  bool failed;
  // The exception under way, or 0 if the row has ended instead.
  i32 thrown;
  Stop stop;
  bool needs_scratch = false;
  i32 result_bytes = 0;

  __device__ u8* at(i32 object, i32 offset) const {
    const u8* start = object < snapshot.writable ? reinterpret_cast<const u8*>(snapshot.words) + object
                                                 : arena + (object - snapshot.writable);
    return const_cast<u8*>(start) + offset;
  }

  __device__ u8* own(i32 object, i32 offset) const { return arena + (object - snapshot.writable) + offset; }

  __device__ void finish(Stop how) { failed = true, thrown = 0, stop = how; }
#ifdef UDFTWIN_LEAN
  __device__ void defer(const char*) { bail(); }
#else
  __device__ void defer(const char* why) { finish(udf::defer(why)); }
#endif
  __device__ void stop_with(const char* name) { finish(throws(name)); }
  __device__ void raise(i32 exception) { failed = true, thrown = exception; }

  // Takes the exception with which a call failed. It stays failed if the row has ended instead.
  __device__ i32 caught() {
    const i32 exception = thrown;
    failed = exception == 0, thrown = 0;
    return exception;
  }

  __device__ void check_stack() {
    if (stack_position() < stack_limit) defer("the recursion is too deep");
  }

  __device__ bool is_writable(i32 object) {
    if (object < snapshot.writable) {
      needs_scratch = object >= snapshot.scratch;
      defer("a write to an object that all rows share");
    }
    return !failed;
  }

  __device__ i32 is_shared(i32 object) const { return object < snapshot.bytes; }

  __device__ const i32* table(i32 offset) const {
    return reinterpret_cast<const i32*>(snapshot.words) + offset / 4;
  }

  __device__ i32 class_fact(i32 type, i32 fact) const {
    return table(CLASSES_OFFSET + type * CLASS_RECORD_BYTES)[fact];
  }

  __device__ i32 is_subtype(i32 type, i32 of) const {
    const i32 count = *table(CLASS_COUNT_OFFSET);
    return bit_at(reinterpret_cast<const u8*>(table(CLASSES_OFFSET + count * CLASS_RECORD_BYTES)),
                  of * count + type);
  }

  __device__ i32 is_instance(i32 object, i32 type, i32 if_null) const {
    return object == 0 ? if_null : is_subtype(load_int(object, 0), type);
  }

  // These end lean code: the row starts again in the general kernel, or its result is null.
  __device__ void bail() { finish(bailed()); }
  __device__ void null() { finish(udf::null()); }

  __device__ void set_length(i32 bytes) { result_bytes = bytes; }
  __device__ void claim(i32 object) { is_writable(object); }

  __device__ i32 reserve(i32 type, i64 wanted) {
    const i64 bytes = (max(wanted, i64(ELEMENTS_OFFSET)) + 7) & -8;
    if (bytes > end - next) return finish(arena_full()), 0;
    const i32 object = next;
    next += bytes;
    put_int(object, 0, type);
    return object;
  }

  __device__ i32 allocate(i32 type, i64 wanted) {
    const i32 object = reserve(type, wanted);
    for (u32 at = 8; !failed && at < next - object; at += 8) put_long(object, at, 0);
    return object;
  }

  __device__ i64 pointer(i32 object) const { return i64(at(object, 0)); }
  __device__ static const u8* byte_at(i64 pointer, i32 offset) {
    return reinterpret_cast<const u8*>(pointer) + offset;
  }

  template <class T>
  __device__ static T unaligned(const u8* bytes) {
    if constexpr (sizeof(T) == 1) return *bytes;
    const u64 bits = quads::load_two(bytes, sizeof(T));
    return *reinterpret_cast<const T*>(&bits);
  }

  // Unsafe may ask for any offset, and a GPU faults on one that is not aligned.
  template <class T>
  __device__ T load(i32 object, i32 offset) const {
    if (offset % sizeof(T) == 0) return *reinterpret_cast<const T*>(at(object, offset));
    return unaligned<T>(at(object, offset));
  }

  template <class T>
  __device__ void put(i32 object, i32 offset, T value) {
    u8* target = own(object, offset);
    if (offset % sizeof(T) == 0) return void(*reinterpret_cast<T*>(target) = value);
    for (u32 i = 0; i < sizeof(T); i++) target[i] = reinterpret_cast<u8*>(&value)[i];
  }

#define ACCESSES(name, Held, Type)                                                                           \
  __device__ Type load_##name(i32 object, i32 offset) const { return load<Held>(object, offset); }           \
  __device__ Type peek_##name(i64 from, i32 offset) const { return unaligned<Held>(byte_at(from, offset)); } \
  __device__ void put_##name(i32 object, i32 offset, Type value) { put(object, offset, Held(value)); }       \
  __device__ void store_##name(i32 object, i32 offset, Type value) {                                         \
    if (is_writable(object)) put_##name(object, offset, value);                                              \
  }
  ACCESSES(byte, i8, i32)
  ACCESSES(short, i16, i32)
  ACCESSES(char, u16, i32)
  ACCESSES(int, i32, i32)
  ACCESSES(long, i64, i64)
  ACCESSES(float, float, float)
  ACCESSES(double, double, double)
#undef ACCESSES

  __device__ i32 load_reference(i32 object, i32 offset) {
    const i32 reference = load_int(object, offset);
    if (reference == LEFT_OUT) defer("an object that is not in the snapshot");
    return reference;
  }

  // It takes no machine, since one whose address is passed on has to leave its registers.
  __device__ __noinline__ static void move_apart(u8* target, const u8* source, i32 bytes) {
    move(target, source, bytes);
  }

  __device__ static void move(u8* target, const u8* source, i32 bytes) {
    if (u64(target) - u64(source) >= u64(bytes)) return quads::copy(target, source, bytes);
    for (i32 i = bytes; i-- > 0;) target[i] = source[i];
  }

  __device__ void copy(i32 from, i32 from_offset, i32 to, i32 to_offset, i32 bytes) {
    if (bytes > 0 && is_writable(to)) move_apart(own(to, to_offset), at(from, from_offset), bytes);
  }

  __device__ void put_bytes(i64 from, i32 from_offset, i32 to, i32 to_offset, i32 bytes) {
    move(own(to, to_offset), byte_at(from, from_offset), bytes);
  }

  // Down to `sha256`, these are the methods of Lean.java. Here they keep within their ranges.
  __device__ i64 word(i64 object, i32 offset, i32 count) const {
    return count <= 0 ? 0 : quads::load_two(byte_at(object, offset), count) << (64 - 8 * count);
  }

  __device__ i32 within(i64 object, i32 offset, i32 count, i32 low, i32 high) const {
    return quads::within(byte_at(object, offset), min(count, 32), low, high);
  }

  __device__ i32 first(i64 object, i32 offset, i32 count, i32 low, i32 high) const {
    return quads::first(byte_at(object, offset), count, low, high);
  }

  __device__ i32 last(i64 object, i32 offset, i32 count, i32 low, i32 high) const {
    const u8* bytes = byte_at(object, offset);
    i32 index = count - 1;
    while (index >= 0 && u8(bytes[index] - low) > u8(high - low)) index--;
    return index;
  }

  __device__ i32 are_equal(i64 left, i32 left_offset, i64 right, i32 right_offset, i32 count) const {
    return quads::are_equal(byte_at(left, left_offset), byte_at(right, right_offset), count);
  }

  __device__ void pour(i64 from, i32 from_offset, i32 to, i32 to_offset, i32 count, i32 low, i32 high,
                       i32 by) {
    quads::copy(own(to, to_offset), byte_at(from, from_offset), count, low, high, by);
  }

  __device__ i32 sift(i64 from, i32 from_offset, i32 to, i32 to_offset, i32, u32 kept, u32 swapped, i32 by) {
    u8* target = own(to, to_offset);
    for (u32 rest = kept; rest != 0; rest &= rest - 1) {
      const i32 at = __ffs(rest) - 1;
      *target++ = swapped >> at & 1 ? u8(by) : *byte_at(from, from_offset + at);
    }
    return __popc(kept);
  }

  __device__ i32 widen(i64 from, i32 from_offset, i32 to, i32 to_offset, i32 count) {
    for (i32 i = 0; i < count; i++) put_char(to, to_offset + 2 * i, *byte_at(from, from_offset + i));
    return true;
  }

  __device__ i32 narrow(i64 from, i32 from_offset, i32 to, i32 to_offset, i32 count) {
    i32 bits = 0;
    for (i32 i = 0; i < count; i++) {
      const i32 unit = peek_char(from, from_offset + 2 * i);
      bits |= unit, *own(to, to_offset + i) = u8(unit);
    }
    return bits <= 0xFF;
  }

  __device__ i32 sha256(i64, i32, i32, i32, i32) { return false; }

  // Its elements are yet to be set.
  template <class T>
  __device__ i32 new_array(i32 type, i32 length) {
    const i32 array = failed ? 0 : reserve(type, ELEMENTS_OFFSET + i64(length) * sizeof(T));
    if (!failed) put_int(array, LENGTH_OFFSET, length);
    return array;
  }

  __device__ i32 length(i32 array) const { return load_int(array, LENGTH_OFFSET); }

  template <class T>
  __device__ T* elements(i32 array) const {
    return reinterpret_cast<T*>(at(array, ELEMENTS_OFFSET));
  }
};

#define PRIMITIVE(Result, name, parameters, ...) \
  __device__ __forceinline__ Result name parameters { return __VA_ARGS__; }
#define INTEGERS(prefix, T, Unsigned, MASK)                               \
  PRIMITIVE(T, prefix##add, (T a, T b), Unsigned(a) + Unsigned(b))        \
  PRIMITIVE(T, prefix##sub, (T a, T b), Unsigned(a) - Unsigned(b))        \
  PRIMITIVE(T, prefix##mul, (T a, T b), Unsigned(a) * Unsigned(b))        \
  PRIMITIVE(T, prefix##neg, (T a), -Unsigned(a))                          \
  PRIMITIVE(T, prefix##div, (T a, T b), b == -1 ? prefix##neg(a) : a / b) \
  PRIMITIVE(T, prefix##rem, (T a, T b), b == -1 ? 0 : a % b)              \
  PRIMITIVE(T, prefix##shl, (T a, i32 b), Unsigned(a) << (b & MASK))      \
  PRIMITIVE(T, prefix##shr, (T a, i32 b), a >> (b & MASK))                \
  PRIMITIVE(T, prefix##ushr, (T a, i32 b), Unsigned(a) >> (b & MASK))     \
  PRIMITIVE(T, prefix##and, (T a, T b), a& b)                             \
  PRIMITIVE(T, prefix## or, (T a, T b), a | b)                            \
  PRIMITIVE(T, prefix## xor, (T a, T b), a ^ b)
#define FLOATS(prefix, T)                                               \
  PRIMITIVE(T, prefix##add, (T a, T b), a + b)                          \
  PRIMITIVE(T, prefix##sub, (T a, T b), a - b)                          \
  PRIMITIVE(T, prefix##mul, (T a, T b), a* b)                           \
  PRIMITIVE(T, prefix##div, (T a, T b), a / b)                          \
  PRIMITIVE(T, prefix##rem, (T a, T b), T(fmod(double(a), double(b))))  \
  PRIMITIVE(T, prefix##neg, (T a), -a)                                  \
  PRIMITIVE(i32, prefix##cmpl, (T a, T b), a > b ? 1 : a == b ? 0 : -1) \
  PRIMITIVE(i32, prefix##cmpg, (T a, T b), a < b ? -1 : a == b ? 0 : 1) \
  PRIMITIVE(i32, prefix##2i, (T a), java::to_int(a))                    \
  PRIMITIVE(i64, prefix##2l, (T a), java::to_long(a))
#define COMPARISON(name, operator) PRIMITIVE(i32, name, (i32 a, i32 b), a operator b)
#define CONVERSION(name, From, Via, To) PRIMITIVE(To, name, (From a), Via(a))
#define MATHS(name) PRIMITIVE(double, d##name, (double a), name(a))

INTEGERS(i, i32, u32, 31)
INTEGERS(l, i64, u64, 63)
FLOATS(f, float)
FLOATS(d, double)
COMPARISON(ieq, ==)
COMPARISON(ine, !=)
COMPARISON(ilt, <)
COMPARISON(ige, >=)
COMPARISON(igt, >)
COMPARISON(ile, <=)
PRIMITIVE(i32, outside, (i32 index, i32 length), u32(index) >= u32(length))
PRIMITIVE(i32, lcmp, (i64 a, i64 b), (a > b) - (a < b))
PRIMITIVE(i64, lhigh, (i64 a, i64 b), __umul64hi(a, b) - (a >> 63 & b) - (b >> 63 & a))
PRIMITIVE(i32, ileading, (i32 a), __clz(a))
PRIMITIVE(i32, itrailing, (i32 a), a == 0 ? 32 : __ffs(a) - 1)
PRIMITIVE(i32, iones, (i32 a), __popc(a))
PRIMITIVE(i32, lleading, (i64 a), __clzll(a))
PRIMITIVE(i32, ltrailing, (i64 a), a == 0 ? 64 : __ffsll(a) - 1)
PRIMITIVE(i32, lones, (i64 a), __popcll(a))
CONVERSION(i2b, i32, i8, i32)
CONVERSION(i2c, i32, u16, i32)
CONVERSION(i2s, i32, i16, i32)
CONVERSION(i2l, i32, i64, i64)
CONVERSION(i2f, i32, float, float)
CONVERSION(i2d, i32, double, double)
CONVERSION(l2i, i64, i32, i32)
CONVERSION(l2f, i64, float, float)
CONVERSION(l2d, i64, double, double)
CONVERSION(f2d, float, double, double)
CONVERSION(d2f, double, float, float)
CONVERSION(fbits, float, __float_as_int, i32)
CONVERSION(dbits, double, __double_as_longlong, i64)
CONVERSION(float_of, i32, __int_as_float, float)
CONVERSION(double_of, i64, __longlong_as_double, double)
MATHS(floor)
MATHS(ceil)
MATHS(rint)
MATHS(sqrt)
MATHS(sin)
MATHS(cos)
MATHS(tan)
MATHS(asin)
MATHS(acos)
MATHS(atan)
MATHS(sinh)
MATHS(cosh)
MATHS(tanh)
MATHS(exp)
MATHS(expm1)
MATHS(log)
MATHS(log10)
MATHS(log1p)
PRIMITIVE(double, datan2, (double a, double b), atan2(a, b))
PRIMITIVE(double, dpow, (double a, double b), pow(a, b))

template <class T>
PRIMITIVE(T, select, (i32 condition, T first, T second), condition != 0 ? first : second)

PRIMITIVE(i64, padded, (i64 bytes), bytes)

#undef PRIMITIVE
#undef INTEGERS
#undef FLOATS
#undef COMPARISON
#undef CONVERSION
#undef MATHS

}  // namespace machine
