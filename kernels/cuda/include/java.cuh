// What the JVM does, where the obvious C++ does something else. java.rs is its twin for Rust.

namespace java {

constexpr const char* ARITHMETIC = "java.lang.ArithmeticException";
constexpr const char* ILLEGAL_ARGUMENT = "java.lang.IllegalArgumentException";
constexpr const char* NULL_POINTER = "java.lang.NullPointerException";
constexpr const char* NUMBER_FORMAT = "java.lang.NumberFormatException";
// What Spark throws, under ANSI, for a decimal result that does not fit its type.
constexpr const char* DECIMAL_OVERFLOW = "NUMERIC_VALUE_OUT_OF_RANGE.WITH_SUGGESTION";

// Decodes the code point that starts at byte `at`, and moves `at` past it.
__device__ inline u32 next_char(Str text, int& at) {
  const u32 lead = text[at++];
  if (lead < 0x80) return lead;
  const int more = 1 + (lead >= 0xE0) + (lead >= 0xF0);
  u32 code = lead & 0x3F >> more;
  for (int i = 0; i < more; i++) code = code << 6 | (text[at++] & 0x3F);
  return code;
}

// Walks a string's UTF-16 units: its Java chars.
class Units {
 public:
  __device__ explicit Units(Str text) : text_(text) {}
  __device__ bool more() const { return low_ != 0 || at_ < text_.size; }

  __device__ u16 next() {
    const u16 pending = low_;
    low_ = 0;
    if (pending) return pending;
    const u32 code = next_char(text_, at_);
    if (code < 0x10000) return code;
    low_ = 0xDC00 | (code & 0x3FF);
    return 0xD800 | (code - 0x10000) >> 10;
  }

 private:
  Str text_;
  int at_ = 0;
  u16 low_ = 0;
};

// String.length: UTF-16 units.
__device__ inline int length(Str text) {
  int units = 0;
  for (const u8 byte : text) units += ((byte & 0xC0) != 0x80) + (byte >= 0xF0);
  return units;
}

// String.trim: removes U+0000 to U+0020, and no other space.
__device__ inline Str trim(Str text) {
  int start = 0, end = text.size;
  while (end > 0 && text[end - 1] <= ' ') end--;
  while (start < end && text[start] <= ' ') start++;
  return text.slice(start, end);
}

// Walks String.split on one literal ASCII character: drops empty parts at the end.
class Split {
 public:
  __device__ Split(Str text, u8 separator) : text_(text), separator_(separator) {
    while (text_.size > 0 && text_[text_.size - 1] == separator) text_.size--;
    at_ = text_.size == 0 && text.size > 0;
  }
  __device__ bool more() const { return at_ <= text_.size; }

  __device__ Str next() {
    const int start = at_;
    while (at_ < text_.size && text_[at_] != separator_) at_++;
    return text_.slice(start, at_++);
  }

 private:
  Str text_;
  u8 separator_;
  int at_;
};

// The sign of String.compareTo, which orders by UTF-16 units.
__device__ inline int compare_to(Str a, Str b) {
  Units left(a), right(b);
  while (left.more() && right.more()) {
    const int difference = left.next() - right.next();
    if (difference != 0) return difference < 0 ? -1 : 1;
  }
  return left.more() - right.more();
}

// Appends UTF-16 as Spark stores it: a lone surrogate becomes '?'.
__device__ inline void push_utf16(TextOut& out, const u16* units, int count) {
  for (int i = 0; i < count; i++) {
    if ((units[i] & 0xFC00) == 0xD800 && i + 1 < count && (units[i + 1] & 0xFC00) == 0xDC00) {
      out.push_char(0x10000 + ((units[i] & 0x3FF) << 10 | (units[i + 1] & 0x3FF)));
      i++;
    } else {
      out.push_char((units[i] & 0xF800) == 0xD800 ? '?' : units[i]);
    }
  }
}

// new String(bytes, UTF_8), a byte at a time. Java replaces an encoded surrogate as a whole.
class Utf8Decoder {
 public:
  __device__ void push(TextOut& out, u8 byte) {
    if (more_ > 0 && byte >= low_ && byte <= high_) {
      code_ = code_ << 6 | (byte & 0x3F);
      low_ = 0x80;
      high_ = 0xBF;
      if (--more_ == 0) out.push_char(code_ >> 11 == 0xD800 >> 11 ? REPLACEMENT : code_);
      return;
    }
    finish(out);
    if (byte < 0x80) return out.push(byte);
    if (byte < 0xC2 || byte > 0xF4) return out.push_char(REPLACEMENT);
    more_ = 1 + (byte >= 0xE0) + (byte >= 0xF0);
    code_ = byte & 0x3F >> more_;
    // The second byte's range rules out overlong forms and code points past U+10FFFF.
    low_ = byte == 0xE0 ? 0xA0 : byte == 0xF0 ? 0x90 : 0x80;
    high_ = byte == 0xF4 ? 0x8F : 0xBF;
  }

  // Replaces a character that was cut short.
  __device__ void finish(TextOut& out) {
    if (more_ > 0) out.push_char(REPLACEMENT);
    more_ = 0;
  }

 private:
  static constexpr u32 REPLACEMENT = 0xFFFD;
  u32 code_ = 0, more_ = 0, low_ = 0, high_ = 0;
};

// Appends new String(bytes, UTF_8).
__device__ inline void push_decoded(TextOut& out, Bytes bytes) {
  Utf8Decoder decoder;
  for (const u8 byte : bytes) decoder.push(out, byte);
  decoder.finish(out);
}

// The zero of each script's decimal digits within the Basic Multilingual Plane.
__device__ const u16 DIGIT_ZEROS[] = {0x0660, 0x06F0, 0x07C0, 0x0966, 0x09E6, 0x0A66, 0x0AE6, 0x0B66, 0x0BE6,
                                      0x0C66, 0x0CE6, 0x0D66, 0x0DE6, 0x0E50, 0x0ED0, 0x0F20, 0x1040, 0x1090,
                                      0x17E0, 0x1810, 0x1946, 0x19D0, 0x1A80, 0x1A90, 0x1B50, 0x1BB0, 0x1C40,
                                      0x1C50, 0xA620, 0xA8D0, 0xA900, 0xA9D0, 0xA9F0, 0xAA50, 0xABF0, 0xFF10};

// Character.digit(char, radix), which takes the digits of every script, and full-width letters; else -1.
__device__ inline int digit(u32 code, int radix) {
  u32 value = radix;
  if (code >= 0xFF21 && code <= 0xFF5A) code -= 0xFF21 - 'A';
  if (code - '0' < 10) {
    value = code - '0';
  } else if ((code | 0x20) - 'a' < 26) {
    value = (code | 0x20) - 'a' + 10;
  } else if (code >= 0x80) {
#pragma unroll 1
    for (const u32 zero : DIGIT_ZEROS) value = code - zero < 10 ? code - zero : value;
  }
  return value < u32(radix) ? int(value) : -1;
}

// Long.parseLong; null where it throws.
__device__ inline Opt<i64> parse_long(Str text, int radix = 10) {
  const bool negative = text.size > 0 && text[0] == '-';
  int at = negative || (text.size > 0 && text[0] == '+');
  if (at == text.size) return {};
  const u64 limit = (1ULL << 63) - !negative;
  u64 magnitude = 0;
  while (at < text.size) {
    const int value = digit(next_char(text, at), radix);
    if (value < 0 || magnitude > (1ULL << 63) / radix) return {};
    magnitude = magnitude * radix + value;
    if (magnitude > limit) return {};
  }
  return i64(negative ? -magnitude : magnitude);
}

// Integer.parseInt; null where it throws.
__device__ inline Opt<i32> parse_int(Str text, int radix = 10) {
  const Opt<i64> wide = parse_long(text, radix);
  if (!wide || *wide != i32(*wide)) return {};
  return i32(*wide);
}

// Signed overflow wraps in Java and is undefined in C++. These take two ints or two longs.
template <class T>
__device__ T add(T a, T b) {
  return T(u64(a) + u64(b));
}

template <class T>
__device__ T sub(T a, T b) {
  return T(u64(a) - u64(b));
}

template <class T>
__device__ T mul(T a, T b) {
  return T(u64(a) * u64(b));
}

// a / b on longs. For ints, widen both and cast the result back.
__device__ inline Row<i64> div(i64 a, i64 b) {
  if (b == 0) return throws(ARITHMETIC);
  return b == -1 ? sub<i64>(0, a) : a / b;
}

// a % b.
__device__ inline Row<i64> rem(i64 a, i64 b) {
  if (b == 0) return throws(ARITHMETIC);
  return b == -1 ? 0 : a % b;
}

// Math.floorMod: the result has the sign of b.
__device__ inline Row<i64> floor_mod(i64 a, i64 b) {
  Row<i64> rest = rem(a, b);
  if (rest.value != 0 && (rest.value < 0) != (b < 0)) rest.value += b;
  return rest;
}

// (long) x and (int) x: they saturate, and NaN gives 0.
__device__ inline i64 to_long(double x) {
  return x != x ? 0 : x >= 0x1p63 ? 0x7FFFFFFFFFFFFFFF : x <= -0x1p63 ? -0x7FFFFFFFFFFFFFFF - 1 : i64(x);
}

__device__ inline i32 to_int(double x) {
  return x != x ? 0 : x >= 0x1p31 ? 0x7FFFFFFF : x <= -0x1p31 ? -0x7FFFFFFF - 1 : i32(x);
}

// Math.round: a half goes up, not away from zero.
__device__ inline i64 round(double x) {
  const double below = floor(x);
  return to_long(x - below >= 0.5 ? below + 1 : below);
}

// Double.compare: -0.0 is below 0.0, and every NaN is above all else.
__device__ inline int compare(double a, double b) {
  if (a != a || b != b) return (a != a) - (b != b);
  if (a != b) return a < b ? -1 : 1;
  return (__double_as_longlong(b) < 0) - (__double_as_longlong(a) < 0);
}

// Math.max: NaN wins, and 0.0 is above -0.0.
__device__ inline double max(double a, double b) { return compare(a, b) >= 0 ? a : b; }

__device__ inline double min(double a, double b) { return -max(-a, -b); }

}  // namespace java
