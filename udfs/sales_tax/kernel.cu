__device__ Row<Decimal<12, 2>> row(Opt<Decimal<12, 2>> amount, Opt<Decimal<5, 4>> rate) {
  if (!amount || !rate) return null();
  if (rate->unscaled < 0) return throws(java::ILLEGAL_ARGUMENT);
  // 12 digits times 5 fit in 64 bits.
  const i64 product = i64(amount->unscaled) * i64(rate->unscaled);
  const u64 magnitude = product < 0 ? -product : product;
  // An exact half rounds up only from an odd number of cents.
  const i64 cents = (magnitude + 4999 + magnitude / 10000 % 2) / 10000;
  const auto tax = Decimal<12, 2>::rounded(product < 0 ? -cents : cents, 2);
  if (!tax) return throws(java::DECIMAL_OVERFLOW);
  return *tax;
}
