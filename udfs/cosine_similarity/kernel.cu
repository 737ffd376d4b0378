struct alignas(16) Four {
  float values[4];
};

__device__ Row<double> row(Opt<List<float>> a, Opt<List<float>> b) {
  if (!a || !b) return null();
  if (a->size != b->size) return throws(java::ILLEGAL_ARGUMENT);
  const float *xs = a->values(), *ys = b->values();
  if (!xs || !ys) return throws(java::NULL_POINTER);
  // Each sum must be taken in Java's order. A product of two floats is exact, so fusing changes nothing.
  double dot = 0, squares_a = 0, squares_b = 0;
  const auto add = [&](double x, double y) {
    dot = fma(x, y, dot);
    squares_a = fma(x, x, squares_a);
    squares_b = fma(y, y, squares_b);
  };
  int at = 0;
  // Neighbouring threads are a whole vector apart, so each takes all that one load can give.
  if ((u64(xs) | u64(ys)) % sizeof(Four) == 0) {
#pragma unroll 4
    for (; at + 4 <= a->size; at += 4) {
      const Four x = *reinterpret_cast<const Four*>(xs + at), y = *reinterpret_cast<const Four*>(ys + at);
      for (int i = 0; i < 4; i++) add(x.values[i], y.values[i]);
    }
  }
  for (; at < a->size; at++) add(xs[at], ys[at]);
  if (squares_a == 0 || squares_b == 0) return null();
  return dot / sqrt(squares_a * squares_b);
}
