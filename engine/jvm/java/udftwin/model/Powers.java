package udftwin.model;

/**
 * Java promises exact powers of whole numbers, and exact logarithms of powers of ten. CUDA does not, and code
 * that truncates the result would be off by one.
 */
final class Powers {
  private static final double TWO_TO_THE_53 = 0x1p53;
  private static final int MAX_BINARY_EXPONENT = 1074;
  private static final int MAX_EXACT_POWER_OF_TEN = 22;

  private Powers() {}

  private static native double pow(double base, double exponent);

  private static native double log10(double value);

  @Replaces("java/lang/Math.pow")
  static double power(double base, double exponent) {
    if (exponent != exponent || Math.abs(base) == 1 && Double.isInfinite(exponent)) {
      return Double.NaN;
    }
    int count = (int) exponent;
    boolean areWhole = count == exponent && Math.abs(exponent) <= MAX_BINARY_EXPONENT
        && Math.rint(base) == base && Math.abs(base) > 1 && !Double.isInfinite(base);
    return areWhole ? wholePower(base, count) : pow(base, exponent);
  }

  /** A double holds the power only if it holds that of the base's odd factor. */
  private static double wholePower(double base, int count) {
    double odd = base;
    int twos = 0;
    for (; Math.rint(odd / 2) == odd / 2; twos++) {
      odd /= 2;
    }
    double product = 1;
    for (int left = Math.abs(count); left > 0 && Math.abs(product) < TWO_TO_THE_53; left--) {
      product *= odd;
    }
    boolean isExact = Math.abs(product) < (count < 0 ? 2 : TWO_TO_THE_53);
    return isExact ? Math.scalb(product, twos * count) : pow(base, count);
  }

  @Replaces("java/lang/Math.log10")
  static double commonLogarithm(double value) {
    double logarithm = log10(value);
    double whole = Math.rint(logarithm);
    boolean isExact = whole >= 0 && whole <= MAX_EXACT_POWER_OF_TEN && wholePower(10, (int) whole) == value;
    return isExact ? Math.abs(whole) : logarithm;
  }
}
