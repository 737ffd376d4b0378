// Arguments and results as Java arrays, which Cells.java turns into Spark's values and back. Each function
// takes the machine first, so that the others are found whatever their order here.

namespace machine {

__device__ inline i32 words_cell(Machine& m, i64 low, i64 high, i32 count) {
  const i32 cell = m.new_array<i64>(LONGS_CLASS, count);
  for (i32 at = 0; !m.failed && at < count; at++) m.elements<i64>(cell)[at] = at == 0 ? low : high;
  return cell;
}

// As lean code takes an argument: 1 and a number's bits; 1 more than twice the count of some bytes, and a
// pointer to them; or any other cell.
struct Words {
  i32 cell;
  i64 bits;
};

constexpr int WORD_DIGITS = 18;

template <class T>
constexpr bool IS_WORD = false;

#define NUMBER(Type, to_bits, from_bits)                                                            \
  template <>                                                                                       \
  constexpr bool IS_WORD<Type> = true;                                                              \
  template <>                                                                                       \
  constexpr bool IS_WORD<ValueOut<Type>> = true;                                                    \
  __device__ inline Words to_words(Machine&, Type value) { return {1, to_bits}; }                   \
  __device__ inline Row<Type> write_word(Machine&, i64 bits, ValueOut<Type>&) { return from_bits; } \
  __device__ inline i32 to_cell(Machine& m, Type value) { return words_cell(m, to_bits, 0, 1); }    \
  __device__ inline Row<Type> from_cell(Machine& m, i32 cell, Type*) {                              \
    const i64 bits = m.elements<i64>(cell)[0];                                                      \
    return from_bits;                                                                               \
  }
NUMBER(bool, value, bits != 0)
NUMBER(i8, value, i8(bits))
NUMBER(i16, value, i16(bits))
NUMBER(i32, value, i32(bits))
NUMBER(i64, value, bits)
NUMBER(float, fbits(value), float_of(i32(bits)))
NUMBER(double, dbits(value), double_of(bits))
NUMBER(Date, value.days, Date{i32(bits)})
NUMBER(Timestamp, value.micros, Timestamp{bits})
NUMBER(TimestampNtz, value.micros, TimestampNtz{bits})
#undef NUMBER

template <int P, int S>
__device__ i32 to_cell(Machine& m, Decimal<P, S> value) {
  return words_cell(m, i64(value.unscaled), i64(value.unscaled >> 64), 2);
}

template <int P, int S>
__device__ Row<Decimal<P, S>> from_cell(Machine& m, i32 cell, Decimal<P, S>*) {
  const u64* words = m.elements<u64>(cell);
  return Decimal<P, S>{i128(u128(words[1]) << 64 | words[0])};
}

template <bool TEXT>
__device__ i32 to_cell(Machine& m, ByteView<TEXT> bytes) {
  const i32 cell = m.new_array<u8>(BYTES_CLASS, bytes.size);
  if (!m.failed) quads::copy(m.own(cell, ELEMENTS_OFFSET), bytes.data, bytes.size);
  return cell;
}

template <class T>
__device__ void set(Machine& m, i32 array, int at, Opt<T> value) {
  const i32 cell = value && !m.failed ? to_cell(m, *value) : 0;
  if (!m.failed) m.elements<i32>(array)[at] = cell;
}

template <class T>
__device__ i32 to_cell(Machine& m, List<T> list) {
  const i32 cell =
      IS_WORD<T> ? m.new_array<i64>(LONGS_CLASS, 2 * list.size) : m.new_array<i32>(OBJECTS_CLASS, list.size);
  for (int at = 0; !m.failed && at < list.size; at++) {
    const Opt<T> item = list[at];
    if constexpr (IS_WORD<T>) {
      m.elements<i64>(cell)[2 * at] = item.present;
      m.elements<i64>(cell)[2 * at + 1] = to_words(m, item.value).bits;
    } else {
      set(m, cell, at, item);
    }
  }
  return cell;
}

template <class K, class V>
__device__ i32 to_cell(Machine& m, Map<K, V> map) {
  const i32 cell = m.new_array<i32>(OBJECTS_CLASS, 2 * map.size);
  for (int at = 0; !m.failed && at < map.size; at++) {
    set(m, cell, 2 * at, Opt<K>(map.key(at)));
    set(m, cell, 2 * at + 1, map.value(at));
  }
  return cell;
}

template <int I = 0, class... Fields>
__device__ i32 to_cell(Machine& m, Struct<Fields...> fields) {
  if constexpr (I == sizeof...(Fields)) {
    return m.new_array<i32>(OBJECTS_CLASS, I);
  } else {
    const i32 cell = to_cell<I + 1>(m, fields);
    set(m, cell, I, fields.template field<I>());
    return cell;
  }
}

template <class T>
__device__ Words to_words(Machine& m, T value) {
  return {to_cell(m, value), 0};
}

template <int P, int S>
__device__ Words to_words(Machine& m, Decimal<P, S> value) {
  return {P <= WORD_DIGITS ? 1 : to_cell(m, value), i64(value.unscaled)};
}

template <bool TEXT>
__device__ Words to_words(Machine& m, ByteView<TEXT> bytes) {
  if (bytes.size >= 1 << 30) m.bail();
  return {i32(2U * bytes.size + 1), i64(bytes.data)};
}

template <class T>
__device__ Words to_words(Machine& m, Opt<T> value) {
  return value && !m.failed ? to_words(m, *value) : Words{0, 0};
}

template <class T>
__device__ Row<T> write_cell(Machine& m, i32 cell, ValueOut<T>&) {
  return from_cell(m, cell, static_cast<T*>(nullptr));
}

__device__ inline bool is_utf8(Bytes bytes) {
  for (int at = quads::first(bytes.data, bytes.size, 0x80, 0xFF); at < bytes.size;) {
    const u8 first = bytes[at++];
    const int more = first < 0x80 ? 0 : first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3;
    if (more > 0 && (first < 0xC2 || first > 0xF4 || at + more > bytes.size)) return false;
    const u8 least = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
    const u8 most = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
    for (int i = 0; i < more; i++, at++) {
      if (bytes[at] < (i == 0 ? least : 0x80) || bytes[at] > (i == 0 ? most : 0xBF)) return false;
    }
  }
  return true;
}

template <bool TEXT>
__device__ Row<> write_cell(Machine& m, i32 cell, ByteWriter<TEXT>& out) {
  m.set_length(m.length(cell));
  return write_word(m, m.pointer(cell) + ELEMENTS_OFFSET, out);
}

// As lean code gives a result: a number's bits; a pointer to bytes, whose count it has set; or any other
// cell.
template <class W>
__device__ Row<> write_word(Machine& m, i64 word, W& out) {
  return write_cell(m, i32(word), out);
}

template <int P, int S>
__device__ Row<Decimal<P, S>> write_word(Machine& m, i64 word, ValueOut<Decimal<P, S>>& out) {
  return P <= WORD_DIGITS ? Decimal<P, S>{word} : write_cell(m, i32(word), out);
}

template <bool TEXT>
__device__ Row<> write_word(Machine& m, i64 word, ByteWriter<TEXT>& out) {
  const Bytes bytes{m.byte_at(word, 0), m.result_bytes};
  if (TEXT && !is_utf8(bytes)) return defer("its result is not UTF-8");
  out.push(bytes);
  return done();
}

template <class W>
__device__ Row<> push(Machine& m, i32 array, int at, ColumnOut<W>& out) {
  const i32 cell = m.elements<i32>(array)[at];
  return out.push_with([&](W& writer) -> Row<typename W::Value> {
    if (cell == 0) return null();
    return write_cell(m, cell, writer);
  });
}

template <class W>
__device__ Row<> write_cell(Machine& m, i32 cell, ListOut<W>& out) {
  for (int at = 0; at < m.length(cell) >> IS_WORD<W>; at++) {
    if constexpr (IS_WORD<W>) {
      const i64* pair = m.elements<i64>(cell) + 2 * at;
      TRY(out.push_with([&](W& writer) -> Row<typename W::Value> {
        if (pair[0] == 0) return null();
        return write_word(m, pair[1], writer);
      }));
    } else {
      TRY(push(m, cell, at, out));
    }
  }
  return done();
}

template <class K, class V>
__device__ Row<> write_cell(Machine& m, i32 cell, MapOut<K, V>& out) {
  for (int at = 0; at < m.length(cell); at += 2) {
    TRY(push(m, cell, at, out.keys));
    TRY(push(m, cell, at + 1, out.values));
  }
  return done();
}

template <class... Writers>
__device__ Row<> write_fields(Machine&, i32, int, FieldsOut<Writers...>&) {
  return done();
}

template <class First, class... Rest>
__device__ Row<> write_fields(Machine& m, i32 cell, int at, FieldsOut<First, Rest...>& out) {
  TRY(push(m, cell, at, out.first));
  return write_fields(m, cell, at + 1, out.rest);
}

template <class... Writers>
__device__ Row<> write_cell(Machine& m, i32 cell, StructOut<Writers...>& out) {
  return write_fields(m, cell, 0, out.fields_);
}

// Runs `attempt` on a new machine until that has not asked for more objects to write to.
template <class T, class Attempt>
__device__ __forceinline__ Row<T> run(Snapshot snapshot, Arena& arena, Stop otherwise, Attempt attempt) {
  const u32 room = arena.left();
  u64* words = arena.take<u64>(room / 8);
  for (;; snapshot.writable = snapshot.scratch) {
    const u32 copied = snapshot.bytes - snapshot.writable;
    if (room < copied) return arena_full();
    for (u32 at = 0; at < copied / 8; at++) words[at] = snapshot.words[snapshot.writable / 8 + at];
    Machine m{snapshot,
              reinterpret_cast<u8*>(words),
              u32(snapshot.bytes),
              snapshot.writable + room,
              stack_position() - STACK_BYTES,
              false,
              0,
              otherwise};
    const Row<T> result = attempt(m);
    if (!m.needs_scratch) return result;
  }
}

// `function` takes the cell of all its arguments, and returns that of the result.
template <i32 (*function)(Machine&, i32), class W, class... Arguments>
__device__ Row<typename W::Value> run_general(Snapshot snapshot, Arena& arena, W& out,
                                              Opt<Arguments>... arguments) {
  using T = typename W::Value;
  return run<T>(snapshot, arena, defer("an exception that nothing caught"), [&](Machine& m) -> Row<T> {
    const i32 cells = m.new_array<i32>(OBJECTS_CLASS, sizeof...(Arguments));
    int at = 0;
    (set(m, cells, at++, arguments), ...);
    const i32 result = m.failed ? 0 : function(m, cells);
    if (m.failed) return m.stop;
    if (result == 0) return null();
    return write_cell(m, result, out);
  });
}

// `function` takes the words of each argument, and returns that of the result.
template <i64 (*function)(Machine&, const Words*), class W, class... Arguments>
__device__ __forceinline__ Row<typename W::Value> run_lean(Snapshot snapshot, Arena& arena, W& out,
                                                           Opt<Arguments>... arguments) {
  using T = typename W::Value;
  // To lean code, the objects that many rows write to are what the scratch ones are to general code.
  snapshot.scratch = snapshot.writable, snapshot.writable = snapshot.bytes;
  return run<T>(snapshot, arena, bailed(), [&](Machine& m) -> Row<T> {
    const Words given[] = {to_words(m, arguments)..., Words{}};
    const i64 word = m.failed ? 0 : function(m, given);
    if (m.failed) return m.stop;
    return write_word(m, word, out);
  });
}

}  // namespace machine
