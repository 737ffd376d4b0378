// Myers' bit-vector method on up to 32 rows of the table: the next UTF-16 units of `rows`. Returns how much
// the last column rises over them. `steps` holds the steps along the row above, and takes those along the
// bottom row; it is null where one strip is enough. BITS is how many bits of a unit can be set.
template <int BITS>
__device__ int run_strip(java::Units& rows, Str columns, i8* steps) {
  // Plane b has bit b of each row's unit, so that matching needs no table in memory.
  u32 planes[BITS] = {}, present = 0;
  for (u32 row = 1; row != 0 && rows.more(); row <<= 1) {
    const u32 unit = rows.next();
    present |= row;
#pragma unroll
    for (int bit = 0; bit < BITS; bit++) planes[bit] |= unit >> bit & 1 ? row : 0;
  }
  u32 up = ~0U, down = 0;
  int column = 0;
  for (java::Units units(columns); units.more(); column++) {
    const u32 unit = units.next();
    u32 matches = present;
#pragma unroll
    for (int bit = 0; bit < BITS; bit++) matches &= unit >> bit & 1 ? planes[bit] : ~planes[bit];
    const u32 rises = !steps || steps[column] > 0, falls = steps && steps[column] < 0;
    const u32 vertical = matches | down,
              horizontal = ((((matches | falls) & up) + up) ^ up) | matches | falls;
    const u32 right_up = down | ~(horizontal | up), right_down = up & horizontal;
    if (steps) steps[column] = int(right_up >> 31) - int(right_down >> 31);
    up = right_down << 1 | falls | ~(vertical | right_up << 1 | rises);
    down = (right_up << 1 | rises) & vertical;
  }
  return __popc(up & present) - __popc(down & present);
}

__device__ Row<i32> row(Opt<Str> left, Opt<Str> right, Arena& arena) {
  if (!left || !right) return null();
  java::Units rows(*left);
  int distance = java::length(*right);
  const int row_count = java::length(*left);
  if (row_count <= 32) {
    const bool ascii = row_count == left->size && distance == right->size;
    return distance + (ascii ? run_strip<7>(rows, *right, nullptr) : run_strip<16>(rows, *right, nullptr));
  }
  i8* steps = arena.take<i8>(distance);
  if (!steps) return arena_full();
  for (int column = 0; column < distance; column++) steps[column] = 1;
  while (rows.more()) distance += run_strip<16>(rows, *right, steps);
  return distance;
}
