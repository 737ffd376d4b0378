package udftwin.shortcut;

import static udftwin.model.Machine.*;
import static udftwin.shortcut.Lean.*;

/** Whole numbers as decimal text, eight digits at a time. */
final class Integers {
  private static final int WORD_DIGITS = 8;
  private static final long WORD_LIMIT = 100_000_000;
  private static final long ZEROS = 0x3030303030303030L;
  /** With a sign. */
  private static final int MAX_LENGTH = 20;
  /** No number of so many digits overflows a long. */
  private static final int SAFE_DIGITS = 18;

  private Integers() {}

  /** The value of each digit in a byte, the first lowest. */
  private static long spread(long number) {
    long halves = number / 10_000 | number % 10_000 << 32;
    long hundreds = halves * 10_486 >>> 20 & 0x7F0000007FL;
    long pairs = hundreds | halves - 100 * hundreds << 16;
    long tens = pairs * 103 >>> 10 & 0x000F000F000F000FL;
    return tens | pairs - 10 * tens << 8;
  }

  /** Takes one below the limit, and gives its eight digits as they lie in memory. */
  static long digitsOf(long number) {
    return spread(number) | ZEROS;
  }

  /** Takes one below the limit. It has at least `least` digits, from 1 to 8. Returns where they end. */
  static int writeWord(long number, int least, byte[] to, int at) {
    long digits = spread(number);
    int zeros = Long.numberOfTrailingZeros(digits | 1L << Byte.SIZE * (WORD_DIGITS - least)) / Byte.SIZE;
    storeLong(to, ELEMENTS_OFFSET + at, (digits | ZEROS) >>> Byte.SIZE * zeros);
    return at + WORD_DIGITS - zeros;
  }

  /** `Math.abs`, with no branch. */
  static long size(long number) {
    return (number ^ number >> 63) - (number >> 63);
  }

  /** Takes any but the least long, and an array with a block of room. Returns where it ends. */
  static int write(long number, byte[] to, int at) {
    Bytes.set(to, at, '-');
    int start = at + (int) (number >>> 63);
    long size = size(number);
    return size < WORD_LIMIT ? writeWord(size, 1, to, start) : writeLarge(size, to, start);
  }

  @Apart
  private static int writeLarge(long number, byte[] to, int at) {
    long high = number / WORD_LIMIT;
    int end = high < WORD_LIMIT
        ? writeWord(high, 1, to, at)
        : writeWord(high % WORD_LIMIT, WORD_DIGITS, to, writeWord(high / WORD_LIMIT, 1, to, at));
    return writeWord(number % WORD_LIMIT, WORD_DIGITS, to, end);
  }

  private static String text(long number) {
    byte[] digits = Bytes.reserved(MAX_LENGTH);
    return Strings.narrow(view(digits, 0, write(number, digits, 0)));
  }

  @Shortcut("java/lang/Integer.toString")
  static String toString(int number) {
    return text(number);
  }

  @Shortcut("java/lang/Long.toString")
  static String toString(long number) {
    if (number == Long.MIN_VALUE) {
      throw original();
    }
    return text(number);
  }

  private static long readWord(byte[] bytes, int from, int to) {
    long digits = Bytes.word(bytes, from, to) & 0x0F0F0F0F0F0F0F0FL;
    long pairs = digits * (10 << 8 | 1) >>> 8 & 0x00FF00FF00FF00FFL;
    long fours = pairs * (100 << 16 | 1) >>> 16 & 0x0000FFFF0000FFFFL;
    return fours * (10_000L << 32 | 1) >>> 32;
  }

  /** Takes up to 18 digits. */
  static long read(byte[] bytes, int from, int to) {
    if (to - from <= WORD_DIGITS) {
      return readWord(bytes, from, to);
    }
    int middle = to - WORD_DIGITS;
    int top = select(middle - from > WORD_DIGITS, middle - WORD_DIGITS, from);
    return (readWord(bytes, from, top) * WORD_LIMIT + readWord(bytes, top, middle)) * WORD_LIMIT
        + readWord(bytes, middle, to);
  }

  /** The least long, unless they are from 1 to 18 digits after an optional minus. */
  private static long parse(byte[] bytes, int from, int to) {
    int minus = Bytes.mask(bytes, from, to, '-', '-') & 1;
    int count = to - from - minus;
    if (count < 1 || count > SAFE_DIGITS
        || Integer.bitCount(Bytes.mask(bytes, from, to, '0', '9')) != count) {
      return Long.MIN_VALUE;
    }
    return (read(bytes, from + minus, to) ^ -minus) + minus;
  }

  private static long parse(String text, int radix) {
    boolean isPlain = radix == 10 && text != null && Strings.isNarrow(text);
    return isPlain ? parse(Strings.bytesOf(text), 0, text.length()) : Long.MIN_VALUE;
  }

  @Shortcut("java/lang/Integer.parseInt")
  static int parseInt(String text, int radix) {
    long number = parse(text, radix);
    if (number != (int) number) {
      throw original();
    }
    return (int) number;
  }

  @Shortcut("java/lang/Long.parseLong")
  static long parseLong(String text, int radix) {
    long number = parse(text, radix);
    if (number == Long.MIN_VALUE) {
      throw original();
    }
    return number;
  }
}
