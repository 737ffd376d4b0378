package udftwin.shortcut;

import static udftwin.shortcut.Integers.size;
import static udftwin.shortcut.Lean.*;

import java.math.RoundingMode;
import java.util.stream.LongStream;

/** A `BigDecimal` that fits a long, with no branch on its digits. */
final class Decimals {
  private static final String BIG = "java/math/BigDecimal.";
  /** What it holds in place of a value that does not fit. */
  private static final long INFLATED = Long.MIN_VALUE;
  /** The greatest number of each count of digits. */
  private static final long[] NINES = LongStream.iterate(0, nines -> 10 * nines + 9).limit(19).toArray();
  private static final int HALF_UP = RoundingMode.HALF_UP.ordinal();
  private static final int HALF_DOWN = RoundingMode.HALF_DOWN.ordinal();
  private static final int HALF_EVEN = RoundingMode.HALF_EVEN.ordinal();

  private Decimals() {}

  @Shortcut(BIG + "longDigitLength")
  static int digitsOf(long number) {
    long size = size(number) | 1;
    // 1233 / 4096 is about the logarithm of 2.
    int fewest = (Long.SIZE - Long.numberOfLeadingZeros(size)) * 1233 >>> 12;
    return fewest + select(size > NINES[fewest], 1, 0);
  }

  @Shortcut(BIG + "multiply")
  static long multiply(long first, long second) {
    long product = first * second;
    return Math.multiplyHigh(first, second) == product >> 63 ? product : INFLATED;
  }

  @Shortcut(BIG + "needIncrement")
  static boolean roundsAway(long divisor, int mode, int sign, long quotient, long remainder) {
    if (mode != HALF_UP && mode != HALF_DOWN && mode != HALF_EVEN) {
      throw original();
    }
    long tie = mode == HALF_UP ? 1 : mode == HALF_DOWN ? 0 : quotient & 1;
    return size(remainder) + tie > size(divisor) - size(remainder);
  }
}
