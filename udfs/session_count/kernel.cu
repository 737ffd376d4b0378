// Shell's sort: it needs no stack, and is an insertion sort on a few values.
__device__ void sort(i64* values, int size) {
  int gap = 1;
  while (gap < size / 9) gap = 3 * gap + 1;
  for (; gap > 0; gap /= 3) {
    for (int next = gap; next < size; next++) {
      const i64 value = values[next];
      int at = next;
      for (; at >= gap && values[at - gap] > value; at -= gap) values[at] = values[at - gap];
      values[at] = value;
    }
  }
}

__device__ Row<i32> row(Opt<List<i64>> seconds, Opt<i32> timeout_minutes, Arena& arena) {
  if (!timeout_minutes) return null();
  const int size = seconds ? seconds->size : 0;
  constexpr int FEW = 32;
  i64 local[FEW];
  i64* times = size <= FEW ? local : arena.take<i64>(size);
  if (!times) return arena_full();
  for (int at = 0; at < size; at++) {
    const Opt<i64> time = (*seconds)[at];
    // What Spark throws for a null in a Seq[Long].
    if (!time) return throws("NOT_NULL_ASSERT_VIOLATION");
    times[at] = *time;
  }
  if (*timeout_minutes <= 0) return throws(java::ILLEGAL_ARGUMENT);
  sort(times, size);
  i32 sessions = size > 0;
  for (int at = 1; at < size; at++)
    sessions += java::sub(times[at], times[at - 1]) > i64(*timeout_minutes) * 60;
  return sessions;
}
