// Reads the escape at `at` and moves past it; -1 if it is malformed.
// JDK 17 reads the two characters with parseInt, so %+5, %-0 and other scripts' digits pass.
__device__ int read_escape(Str url, int& at) {
  if (++at == url.size) return -1;
  const u32 first = java::next_char(url, at);
  if (at == url.size) return -1;
  const int low = java::digit(java::next_char(url, at), 16);
  const int high = first == '+' || (first == '-' && low == 0) ? 0 : java::digit(first, 16);
  return high < 0 || low < 0 ? -1 : high << 4 | low;
}

__device__ Row<> row(Opt<Str> url, TextOut& out) {
  if (!url) return null();
  java::Utf8Decoder decoder;
  for (int at = 0; at < url->size;) {
    int byte = (*url)[at];
    if (byte == '%') {
      byte = read_escape(*url, at);
      if (byte < 0) return throws(java::ILLEGAL_ARGUMENT);
    } else {
      byte = byte == '+' ? ' ' : byte;
      at++;
    }
    decoder.push(out, byte);
  }
  decoder.finish(out);
  return done();
}
