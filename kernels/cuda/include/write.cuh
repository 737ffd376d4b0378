// The writers of results.
//
// A result with variable-width parts (strings, binaries, lists, maps) may be run twice: once to measure each
// part, and once to write it. A writer is a cursor with a limit, past which it counts but stores nothing.
// Measuring is writing with a low limit, so a row function never sees which pass it is in, and no row can
// store outside its own range.
//
// Besides what authors call, each writer has:
//   Value          what a row function returns to finish one
//   NODES, PARTS   how many nodes and variable-width parts it covers
//   open           points it at its nodes, with a row's range in each part
//   commit, blank  finish a value or a null; `slot` is negative where nothing may be stored
//   sizes          how far each part has come

// One row's share of one variable-width part.
struct Range {
  u32 start;
  u32 size;
};

__device__ inline Stop fault(const char* what) { return {StopKind::Fault, what}; }

__device__ inline void end_slot(i32* offsets, int slot, u32 end) {
  if (slot >= 0) offsets[slot + 1] = end;
}

// Writes booleans, numbers, decimals, dates or timestamps.
template <class T>
struct ValueOut {
  using Value = T;
  static constexpr int NODES = 1, PARTS = 0;
  T* values_;

  __device__ void open(const Node* node, const Range*, Range) {
    values_ = reinterpret_cast<T*>(node->values);
  }
  __device__ Row<> commit(int slot, T value) {
    if (slot >= 0) values_[slot] = value;
    return done();
  }
  __device__ void blank(int slot) { (void)commit(slot, T{}); }
  __device__ void sizes(u32*) const {}
};

template <bool TEXT>
struct ByteWriter {
  using Value = Done;
  static constexpr int NODES = 1, PARTS = 1;
  i32* offsets_;
  u8* data_;
  Range range_;
  u32 at_;
  u32 value_start_;

  __device__ void push(u8 byte) {
    if (at_ < range_.size) data_[at_] = byte;
    at_++;
  }

  template <bool ANY>
  __device__ void push(ByteView<ANY> bytes) {
    if (at_ < range_.size) quads::copy(data_ + at_, bytes.data, min(u32(bytes.size), range_.size - at_));
    at_ += bytes.size;
  }

  template <int N>
  __device__ void push(const char (&literal)[N]) {
    for (int i = 0; i < N - 1; i++) push(u8(literal[i]));
  }

  // Appends a code point as UTF-8.
  __device__ void push_char(u32 code) {
    const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    push(u8(more == 0 ? code : 0xFF80 >> more | code >> 6 * more));
    for (int i = more - 1; i >= 0; i--) push(u8(0x80 | (code >> 6 * i & 0x3F)));
  }

  // Appends a number in decimal, with zeros in front up to `min_digits`.
  __device__ void push_number(i64 number, int min_digits = 1) {
    u64 magnitude = number < 0 ? -u64(number) : u64(number);
    if (number < 0) push('-');
    int digits = 1;
    for (u64 rest = magnitude; rest >= 10 || digits < min_digits; rest /= 10) digits++;
    for (int i = digits - 1; i >= 0; i--, magnitude /= 10) {
      if (at_ + i < range_.size) data_[at_ + i] = '0' + magnitude % 10;
    }
    at_ += digits;
  }

  // The bytes in the value so far.
  __device__ int size() const { return at_ - value_start_; }

  __device__ void shorten_to(int bytes) {
    if (bytes >= 0 && bytes < size()) at_ = value_start_ + bytes;
  }

  __device__ void open(const Node* node, const Range* parts, Range) {
    range_ = parts[0];
    offsets_ = node->offsets;
    data_ = node->values + range_.start;
    at_ = value_start_ = 0;
  }
  __device__ Row<> commit(int slot, Done) {
    blank(slot);
    value_start_ = at_;
    return done();
  }
  __device__ void blank(int slot) { end_slot(offsets_, slot, range_.start + at_); }
  __device__ void sizes(u32* sizes) const { sizes[0] = at_; }
};

using TextOut = ByteWriter<true>;
using BytesOut = ByteWriter<false>;

// The elements of a list, the keys or values of a map, or one field of a struct.
template <class W>
struct ColumnOut {
  W writer_;
  u8* validity_;
  Range slots_;
  u32 at_;
  bool has_null_;

  __device__ void push_null() {
    writer_.blank(slot());
    finish_slot(false);
    has_null_ = true;
  }

  // Adds the value that `build(writer)` makes, as a row function would. null() there adds a null, and any
  // other stop is passed on.
  template <class Build>
  __device__ Row<> push_with(Build build) {
    const W before = writer_;
    const Row<typename W::Value> built = build(writer_);
    const Row<> result = built.stopped() ? Row<>(built.stop) : writer_.commit(slot(), built.value);
    if (!result.stopped()) {
      finish_slot(true);
      return result;
    }
    writer_ = before;
    if (result.stop.kind != StopKind::Null) return result;
    push_null();
    return done();
  }

  // Adds a fixed-width value, a string or a binary.
  template <class T>
  __device__ void push(const T& value) {
    (void)push_with([&](W& writer) -> Row<typename W::Value> {
      if constexpr (W::PARTS == 0) {
        return typename W::Value(value);
      } else {
        writer.push(value);
        return done();
      }
    });
  }

  template <class T>
  __device__ void push(const Opt<T>& value) {
    value ? push(*value) : push_null();
  }

  __device__ void open(const Node* node, const Range* parts, Range slots) {
    writer_.open(node, parts, slots);
    validity_ = node->validity;
    slots_ = slots;
    at_ = 0;
    has_null_ = false;
  }
  __device__ int slot() const { return at_ < slots_.size ? int(slots_.start + at_) : -1; }
  __device__ void finish_slot(bool valid) {
    if (at_ < slots_.size) validity_[slot()] = valid;
    at_++;
  }
};

// Writes an array: push each element.
template <class W>
struct ListOut : ColumnOut<W> {
  using Value = Done;
  static constexpr int NODES = 1 + W::NODES, PARTS = 1 + W::PARTS;
  i32* offsets_;

  __device__ void open(const Node* node, const Range* parts, Range) {
    offsets_ = node->offsets;
    ColumnOut<W>::open(node + 1, parts + 1, parts[0]);
  }
  __device__ Row<> commit(int slot, Done) {
    blank(slot);
    return done();
  }
  __device__ void blank(int slot) { end_slot(offsets_, slot, this->slots_.start + this->at_); }
  __device__ void sizes(u32* sizes) const {
    sizes[0] = this->at_;
    this->writer_.sizes(sizes + 1);
  }
};

// Writes a map: push a key and a value for each entry.
template <class K, class V>
struct MapOut {
  using Value = Done;
  static constexpr int NODES = 1 + K::NODES + V::NODES, PARTS = 1 + K::PARTS + V::PARTS;
  ColumnOut<K> keys;
  ColumnOut<V> values;
  i32* offsets_;

  __device__ void open(const Node* node, const Range* parts, Range) {
    offsets_ = node->offsets;
    keys.open(node + 1, parts + 1, parts[0]);
    values.open(node + 1 + K::NODES, parts + 1 + K::PARTS, parts[0]);
  }
  __device__ Row<> commit(int slot, Done) {
    if (keys.at_ != values.at_ || keys.has_null_)
      return fault("a map entry needs one key, not null, and one value");
    blank(slot);
    return done();
  }
  __device__ void blank(int slot) { end_slot(offsets_, slot, keys.slots_.start + keys.at_); }
  __device__ void sizes(u32* sizes) const {
    sizes[0] = keys.at_;
    keys.writer_.sizes(sizes + 1);
    values.writer_.sizes(sizes + 1 + K::PARTS);
  }
};

template <class... Writers>
struct FieldsOut {
  __device__ void open(const Node*, const Range*, Range) {}
  __device__ bool all_hold(u32) const { return true; }
  __device__ void push_nulls() {}
  __device__ void sizes(u32*) const {}
};

template <class First, class... Rest>
struct FieldsOut<First, Rest...> {
  ColumnOut<First> first;
  FieldsOut<Rest...> rest;

  template <int I>
  __device__ auto& get() {
    if constexpr (I == 0) {
      return first;
    } else {
      return rest.template get<I - 1>();
    }
  }
  __device__ void open(const Node* node, const Range* parts, Range slots) {
    first.open(node, parts, slots);
    rest.open(node + First::NODES, parts + First::PARTS, slots);
  }
  __device__ bool all_hold(u32 count) const { return first.at_ == count && rest.all_hold(count); }
  __device__ void push_nulls() {
    first.push_null();
    rest.push_nulls();
  }
  __device__ void sizes(u32* sizes) const {
    first.writer_.sizes(sizes);
    rest.sizes(sizes + First::PARTS);
  }
};

// Writes a struct: push one value to each of field<0>(), field<1>() and so on.
template <class... Writers>
struct StructOut {
  using Value = Done;
  static constexpr int NODES = (1 + ... + Writers::NODES), PARTS = (0 + ... + Writers::PARTS);
  FieldsOut<Writers...> fields_;
  u32 count_;

  template <int I>
  __device__ auto& field() {
    return fields_.template get<I>();
  }

  __device__ void open(const Node* node, const Range* parts, Range slots) {
    fields_.open(node + 1, parts, slots);
    count_ = 0;
  }
  __device__ Row<> commit(int, Done) {
    if (!fields_.all_hold(++count_)) return fault("a struct needs exactly one value in each field");
    return done();
  }
  __device__ void blank(int) {
    fields_.push_nulls();
    count_++;
  }
  __device__ void sizes(u32* sizes) const { fields_.sizes(sizes); }
};
