// 0 past the last part; null for one that is no number.
__device__ Opt<i32> next_number(java::Split& parts) {
  if (!parts.more()) return 0;
  const Str part = parts.next();
  // The usual case, with no 64-bit arithmetic: one to nine ASCII digits.
  if (part.size == 0 || part.size > 9) return java::parse_int(part);
  i32 number = 0;
  for (const u32 byte : part) {
    if (byte - '0' >= 10) return java::parse_int(part);
    number = number * 10 + (byte - '0');
  }
  return number;
}

__device__ Row<i32> row(Opt<Str> a, Opt<Str> b) {
  if (!a || !b) return null();
  for (java::Split left(*a, '.'), right(*b, '.'); left.more() || right.more();) {
    const Opt<i32> x = next_number(left), y = next_number(right);
    if (!x || !y) return null();
    if (*x != *y) return *x < *y ? -1 : 1;
  }
  return 0;
}
