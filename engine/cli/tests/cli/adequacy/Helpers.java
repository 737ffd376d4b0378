import org.apache.commons.lang3.StringUtils;

/** Methods with code that no row can reach, and with code that only seems so. */
final class Helpers {
  private Helpers() {}

  static String shout(CharSequence text) {
    return text == null ? null : finish(text, false);
  }

  private static String finish(CharSequence text, boolean asks) {
    if (text == null || !(text instanceof String)) {
      return unused();
    }
    return text + (asks ? "?" : "!");
  }

  private static String unused() {
    return "";
  }

  /** The search cannot invert the hash. Each later branch is as feasible as the first. */
  static int hidden(long key, int count) {
    long mixed = Long.reverse(key * 0x9E3779B97F4A7C15L) * 0x9E3779B97F4A7C15L;
    if (Long.reverse(mixed) != 0x1234_5678_9ABCL) {
      return 0;
    }
    int sum = count > 0 && count + 1 < 0 ? 1 : 0;
    for (int at = 0; at < 100; at++) {
      sum += at == 77 ? depth(9) : 2;
    }
    try {
      sum += 10 / count;
    } catch (ArithmeticException byZero) {
      sum += java.util.stream.IntStream.of(count).map(n -> depth(n - 5)).sum();
    }
    return sum;
  }

  private static int depth(int left) {
    return left == 0 ? 0 : left < 0 ? -1 : 1 + depth(left - 1);
  }

  static String parity(int n) {
    if (n * n % 4 == 2) {
      return "no square leaves 2";
    }
    return n % 2 == 0 ? "even" : "odd";
  }

  static String padded(int width) {
    return width < 0 || width > 9000 ? "" : width > 8192 ? "-".repeat(width) : "+";
  }

  static String capitalized(String text) {
    return StringUtils.capitalize(text);
  }

  static boolean isLicensed(String key) {
    return key != null && java.util.UUID.nameUUIDFromBytes(key.getBytes()).toString().startsWith("de8c377c");
  }
}
