__device__ u8 hex_digit(u32 value) { return value + (value < 10 ? '0' : 'A' - 10); }

__device__ Row<> row(Opt<Str> text, TextOut& out) {
  if (!text) return null();
  for (const u32 byte : *text) {
    // '-' and '.' come just before '/' and the digits.
    const bool kept =
        (byte | 0x20) - 'a' < 26 || (byte - '-' < 13 && byte != '/') || byte == '*' || byte == '_';
    out.push(u8(kept ? byte : byte == ' ' ? '+' : '%'));
    if (!kept && byte != ' ') {
      out.push(hex_digit(byte >> 4));
      out.push(hex_digit(byte & 15));
    }
  }
  return done();
}
