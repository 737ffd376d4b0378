package udftwin.shortcut;

import static udftwin.shortcut.Lean.*;

/** Doubles, and short decimals as their text. */
final class Doubles {
  /** A double holds each whole number of so many digits, so one division rounds such a decimal rightly. */
  private static final int EXACT_DIGITS = 15;
  private static final int SHORT_PLACES = 6;
  static final long[] POWERS = new long[EXACT_DIGITS + 1];

  static {
    POWERS[0] = 1;
    for (int at = 1; at < POWERS.length; at++) {
      POWERS[at] = 10 * POWERS[at - 1];
    }
  }

  private Doubles() {}

  @Shortcut("java/lang/Double.parseDouble")
  static double parseDouble(String text) {
    byte[] bytes = Strings.bytesOf(text);
    int end = bytes.length;
    int minus = Bytes.mask(bytes, 0, end, '-', '-') & 1;
    int points = Bytes.mask(bytes, 0, end, '.', '.');
    int digits = Integer.bitCount(Bytes.mask(bytes, 0, end, '0', '9'));
    int point = select(points == 0, end, Integer.numberOfTrailingZeros(points));
    int fraction = select(points == 0, end, point + 1);
    if (!Strings.isNarrow(text) || digits < 1 || digits > EXACT_DIGITS
        || minus + digits + fraction - point != end) {
      throw original();
    }
    long scale = POWERS[end - fraction];
    double size =
        (double) (Integers.read(bytes, minus, point) * scale + Integers.read(bytes, fraction, end)) / scale;
    return select(minus == 0, size, -size);
  }

  /** Null unless it is the nearest double to a short decimal that is written with no exponent. */
  private static String shortText(double number) {
    double size = abs(number);
    double millionths = Math.rint(size * POWERS[SHORT_PLACES]);
    if (!(size >= 1e-3 && size < 1e7 && millionths / POWERS[SHORT_PLACES] == size)) {
      return null;
    }
    byte[] text = Bytes.reserved(BLOCK);
    int end = writeFixed(number, (long) millionths, SHORT_PLACES, text);
    int last = Bytes.last(text, end, '1', '9');
    return Strings.narrow(view(text, 0, select(last > end - SHORT_PLACES, last, end - SHORT_PLACES) + 1));
  }

  /** Writes the number's sign, and `scaled` with so many places. Returns where that ends. */
  static int writeFixed(double number, long scaled, int places, byte[] text) {
    Bytes.set(text, 0, '-');
    int point =
        Integers.write(scaled / POWERS[places], text, (int) (Double.doubleToRawLongBits(number) >>> 63));
    Bytes.set(text, point, '.');
    return places == 0 ? point : Integers.writeWord(scaled % POWERS[places], places, text, point + 1);
  }

  @Shortcut("java/lang/Double.toString")
  static String toString(double number) {
    String text = shortText(number);
    if (text == null) {
      throw original();
    }
    return text;
  }

  @Shortcut("java/lang/StringBuilder.append")
  static StringBuilder append(StringBuilder builder, double number) {
    return builder.append(Double.toString(number));
  }

  /** The JDK's has branches, which data would often mislead. */
  @Shortcut("java/lang/Math.min")
  static double min(double first, double second) {
    if (first != first | second != second | first == 0 & second == 0) {
      throw original();
    }
    return select(first < second, first, second);
  }

  @Shortcut("java/lang/Math.max")
  static double max(double first, double second) {
    if (first != first | second != second | first == 0 & second == 0) {
      throw original();
    }
    return select(first > second, first, second);
  }

  /** A whole number that sorts as the double does. */
  private static long rank(double number) {
    long bits = Double.doubleToRawLongBits(select(number != number, Double.NaN, number));
    return bits ^ bits >> 63 >>> 1;
  }

  @Shortcut("java/lang/Double.compare")
  static int compare(double first, double second) {
    return select(rank(first) < rank(second), -1, select(rank(first) > rank(second), 1, 0));
  }

  @Shortcut("java/lang/Math.abs")
  static double abs(double number) {
    return Double.longBitsToDouble(Double.doubleToRawLongBits(number) & Long.MAX_VALUE);
  }

  @Shortcut("java/lang/Math.round")
  static long round(double number) {
    double below = Math.floor(number);
    // The difference is exact, or else it is over a half and stays so.
    return (long) below + select(number - below >= 0.5, 1, 0);
  }
}
