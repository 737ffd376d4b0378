// Walks the bytes of a tag's slug.
class Slug {
 public:
  __device__ explicit Slug(Str tag) : tag_(tag) {}

  // 0 at the end.
  __device__ u8 next() {
    if (const u8 held = held_) {
      held_ = 0;
      return held;
    }
    while (at_ < tag_.size) {
      const u32 code = java::next_char(tag_, at_);
      // Only these two characters beyond ASCII lower-case to any of it. The first adds a combining dot.
      const u32 lower = code == 0x130 ? 'i' : code == 0x212A ? 'k' : code - 'A' < 26 ? code | 0x20 : code;
      const bool kept = lower - 'a' < 26 || lower - '0' < 10, needs_dash = in_gap_ && started_;
      in_gap_ = !kept || code == 0x130;
      if (!kept) continue;
      started_ = true;
      held_ = needs_dash ? lower : 0;
      return needs_dash ? '-' : lower;
    }
    return 0;
  }

 private:
  Str tag_;
  int at_ = 0;
  u8 held_ = 0;
  bool in_gap_ = false, started_ = false;
};

__device__ bool same_slug(Slug a, Slug b) {
  for (u8 byte = a.next(); byte == b.next(); byte = a.next()) {
    if (byte == 0) return true;
  }
  return false;
}

struct Seen {
  u32 hash;
  // 1 more than the tag's index, or 0 in a free slot.
  int tag;
};

__device__ Row<> row(Opt<List<Str>> tags, ListOut<TextOut>& out, Arena& arena) {
  if (!tags) return null();
  constexpr int FEW = 16;
  Seen local[FEW];
  const u32 slots = tags->size < FEW ? FEW : 4U << (31 - __clz(tags->size));
  Seen* seen = slots == FEW ? local : arena.take<Seen>(slots);
  if (!seen) return arena_full();
  for (u32 slot = 0; slot < slots; slot++) seen[slot].tag = 0;

  for (int index = 0; index < tags->size; index++) {
    const Opt<Str> tag = (*tags)[index];
    if (!tag || Slug(*tag).next() == 0) continue;
    u32 hash = 0;
    for (Slug slug(*tag); const u8 byte = slug.next();) hash = (hash + byte) * 0x9E3779B1;
    u32 slot = __umulhi(hash, slots);
    while (seen[slot].tag &&
           !(seen[slot].hash == hash && same_slug(Slug(*tag), Slug(*(*tags)[seen[slot].tag - 1])))) {
      slot = (slot + 1) & (slots - 1);
    }
    if (seen[slot].tag) continue;
    seen[slot] = {hash, index + 1};
    TRY(out.push_with([&](TextOut& text) {
      for (Slug slug(*tag); const u8 byte = slug.next();) text.push(byte);
      return done();
    }));
  }
  return done();
}
