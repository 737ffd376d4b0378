__device__ int hex_digit(u8 byte) { return byte < 0x80 ? java::digit(byte, 16) : -1; }

// Reads the escape at `at` and moves past it; -1 if it is malformed.
__device__ int read_escape(Str url, int& at) {
  at += 3;
  if (at > url.size) return -1;
  const int high = hex_digit(url[at - 2]), low = hex_digit(url[at - 1]);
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
