__device__ Row<bool> row(Opt<Str> card) {
  if (!card) return null();
  u32 digits = 0, sum = 0;
  for (int at = card->size - 1; at >= 0; at--) {
    const u32 byte = (*card)[at], digit = byte - '0';
    if (byte == ' ' || byte == '-') continue;
    if (digit >= 10) return false;
    sum += digits++ % 2 ? 2 * digit - 9 * (digit >= 5) : digit;
  }
  return digits >= 12 && digits <= 19 && sum % 10 == 0;
}
