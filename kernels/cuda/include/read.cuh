// The argument types, and how each is read from its nodes.

// Days since 1970-01-01.
struct Date {
  i32 days;
};

// Microseconds since 1970-01-01T00:00Z.
struct Timestamp {
  i64 micros;
};

// Microseconds since 1970-01-01T00:00, in no zone.
struct TimestampNtz {
  i64 micros;
};

__device__ constexpr u128 power_of_ten(int exponent) {
  u128 power = 1;
  for (int i = 0; i < exponent; i++) power *= 10;
  return power;
}

template <int P, int S>
struct Decimal {
  i128 unscaled;

  // Rounds unscaled * 10^-scale half up, as Spark does to a returned BigDecimal.
  // Null if it does not fit, where Spark throws under ANSI and gives null otherwise.
  __device__ static Opt<Decimal> rounded(i128 unscaled, int scale) {
    constexpr u128 LIMIT = power_of_ten(P);
    u128 magnitude = unscaled < 0 ? -u128(unscaled) : u128(unscaled);
    if (scale <= S) {
      const u128 factor = power_of_ten(S - scale);
      if (magnitude >= LIMIT / factor) return {};
      magnitude *= factor;
    } else if (scale - S > 38) {
      magnitude = 0;
    } else {
      const u128 unit = power_of_ten(scale - S), biased = magnitude + unit / 2;
      // A 64-bit division by a constant is a multiplication; a 128-bit one is a loop.
      magnitude = (biased | unit) >> 64 ? biased / unit : u64(biased) / u64(unit);
    }
    if (magnitude >= LIMIT) return {};
    return Decimal{unscaled < 0 ? -i128(magnitude) : i128(magnitude)};
  }
};

template <bool TEXT>
struct ByteView {
  const u8* data;
  int size;

  __device__ u8 operator[](int at) const { return data[at]; }
  __device__ ByteView slice(int from, int to) const { return {data + from, to - from}; }
  __device__ const u8* begin() const { return data; }
  __device__ const u8* end() const { return data + size; }
};

// A string is UTF-8, where Java's is UTF-16; `size` counts bytes.
using Str = ByteView<true>;
using Bytes = ByteView<false>;

__device__ inline bool bit_at(const u8* bitmap, int at) { return bitmap[at >> 3] >> (at & 7) & 1; }

template <class T>
struct Reader {
  static constexpr int NODES = 1;
  __device__ static T get(const Node* node, int slot) {
    return reinterpret_cast<const T*>(node->values)[slot];
  }
};

template <class T>
__device__ Opt<T> read_slot(const Node* node, int slot) {
  if (node->validity && !bit_at(node->validity, slot)) return {};
  return Reader<T>::get(node, slot);
}

template <>
struct Reader<bool> {
  static constexpr int NODES = 1;
  __device__ static bool get(const Node* node, int slot) { return bit_at(node->values, slot); }
};

struct Span {
  int start;
  int size;
};

__device__ inline Span span_of(const Node* node, int slot) {
  const int start = node->offsets[slot];
  return {start - int(node->first_offset), node->offsets[slot + 1] - start};
}

template <bool TEXT>
struct Reader<ByteView<TEXT>> {
  static constexpr int NODES = 1;
  __device__ static ByteView<TEXT> get(const Node* node, int slot) {
    const Span span = span_of(node, slot);
    return {node->values + span.start, span.size};
  }
};

template <class T>
struct List {
  const Node* items;
  int start;
  int size;

  __device__ Opt<T> operator[](int at) const { return read_slot<T>(items, start + at); }

  // For a fixed-width type other than bool: the elements, or null if one of them is null.
  __device__ const T* values() const {
    for (int at = 0; items->validity && at < size; at++) {
      if (!bit_at(items->validity, start + at)) return nullptr;
    }
    return reinterpret_cast<const T*>(items->values) + start;
  }
};

template <>
const bool* List<bool>::values() const = delete;

template <class T>
struct Reader<List<T>> {
  static constexpr int NODES = 1 + Reader<T>::NODES;
  __device__ static List<T> get(const Node* node, int slot) {
    const Span span = span_of(node, slot);
    return {node + 1, span.start, span.size};
  }
};

// The entries are in stored order. A Java UDF may see them in another.
template <class K, class V>
struct Map {
  const Node* keys;
  int start;
  int size;

  __device__ K key(int at) const { return Reader<K>::get(keys, start + at); }
  __device__ Opt<V> value(int at) const { return read_slot<V>(keys + Reader<K>::NODES, start + at); }
};

template <class K, class V>
struct Reader<Map<K, V>> {
  static constexpr int NODES = 1 + Reader<K>::NODES + Reader<V>::NODES;
  __device__ static Map<K, V> get(const Node* node, int slot) {
    const Span span = span_of(node, slot);
    return {node + 1, span.start, span.size};
  }
};

template <int I, class First, class... Rest>
__device__ auto read_field(const Node* node, int slot) {
  if constexpr (I == 0) {
    return read_slot<First>(node, slot);
  } else {
    return read_field<I - 1, Rest...>(node + Reader<First>::NODES, slot);
  }
}

template <class... Fields>
struct Struct {
  const Node* fields;
  int slot;

  template <int I>
  __device__ auto field() const {
    return read_field<I, Fields...>(fields, slot);
  }
};

template <class... Fields>
struct Reader<Struct<Fields...>> {
  static constexpr int NODES = (1 + ... + Reader<Fields>::NODES);
  __device__ static Struct<Fields...> get(const Node* node, int slot) { return {node + 1, slot}; }
};
