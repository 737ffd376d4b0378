__device__ Row<> row(Opt<Str> phone, TextOut& out) {
  if (!phone) return null();
  // Four bits a digit, so that they stay in registers.
  u64 digits = 0;
  int count = 0;
  for (const u8 byte : *phone) {
    const u32 digit = byte - '0';
    if (digit < 10) {
      digits = digits << 4 | digit;
      count++;
    }
  }
  if (count != 10 && !(count == 11 && digits >> 40 == 1)) return null();
  int left = 10;
#pragma unroll
  for (int at = 0; at < 14; at++) {
    const char mark = "(...) ...-...."[at];
    out.push(u8(mark == '.' ? '0' + (digits >> 4 * --left & 15) : mark));
  }
  return done();
}
