__device__ Row<i32> row(Opt<Str> text) {
  if (!text) return null();
  int words = 0;
  bool after_space = true;
  for (const u32 byte : java::trim(*text)) {
    const bool space = byte == ' ' || byte - '\t' < 5;
    words += after_space && !space;
    after_space = space;
  }
  return words;
}
