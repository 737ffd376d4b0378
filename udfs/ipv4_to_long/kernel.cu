// The usual case, in one pass: four groups of ASCII digits, none above 255. Else -1.
__device__ i64 plain_address(Str ip) {
  u32 number = 0, octet = 0, dots = 0;
  bool in_group = false;
  for (const u32 byte : ip) {
    if (byte == '.' && in_group) {
      number = number << 8 | octet;
      octet = 0;
      dots++;
    } else if (byte - '0' >= 10 || (octet = octet * 10 + byte - '0') > 255) {
      return -1;
    }
    in_group = byte != '.';
  }
  return dots == 3 && in_group ? i64(number << 8 | octet) : -1;
}

__device__ Row<i64> row(Opt<Str> ip) {
  if (!ip) return null();
  if (const i64 plain = plain_address(*ip); plain >= 0) return plain;
  int parts = 0;
  for (java::Split split(*ip, '.'); split.more(); split.next()) parts++;
  if (parts != 4) return throws(java::ILLEGAL_ARGUMENT);
  i64 number = 0;
  for (java::Split split(*ip, '.'); split.more();) {
    const Opt<i32> octet = java::parse_int(split.next());
    if (!octet) return throws(java::NUMBER_FORMAT);
    if (*octet < 0 || *octet > 255) return throws(java::ILLEGAL_ARGUMENT);
    number = number << 8 | *octet;
  }
  return number;
}
