package udftwin.shortcut;

import static udftwin.model.Machine.*;
import static udftwin.shortcut.Lean.*;

/** Splitting at one character. */
final class Splits {
  private Splits() {}

  /** The one character of ASCII that the pattern matches, or else -1. */
  private static int separatorOf(String pattern) {
    int last = pattern.isEmpty() ? 0xFF : pattern.charAt(pattern.length() - 1);
    boolean isPlain = pattern.length() == 1
        ? ".$|()[{^?*+\\".indexOf(last) < 0
        : pattern.length() == 2 && pattern.charAt(0) == '\\' && !Character.isLetterOrDigit(last);
    return isPlain && last < 0x80 ? last : -1;
  }

  @Shortcut("java/lang/String.split")
  static String[] split(String text, String pattern) {
    return text.split(pattern, 0);
  }

  @Shortcut("java/lang/String.split")
  static String[] split(String text, String pattern, int limit) {
    int separator = separatorOf(pattern);
    if (separator < 0 || !Strings.isNarrow(text)) {
      throw original();
    }
    return split(text, separator, limit);
  }

  /** Scala would build a pattern for the character. */
  @Shortcut("scala/collection/StringOps$.split$extension")
  static String[] splitOn213(Object operations, String text, char separator) {
    if (separator >= 0x80 || !Strings.isNarrow(text)) {
      throw original();
    }
    return split(text, separator, 0);
  }

  @Shortcut("scala/collection/immutable/StringOps.split")
  static String[] splitOn212(Object operations, char separator) {
    if (separator >= 0x80 || !Strings.isNarrow(operations.toString())) {
      throw original();
    }
    return split(operations.toString(), separator, 0);
  }

  /** Where no separator comes before `end`. */
  static String[] onePart(String text, int end) {
    return end == 0 && !text.isEmpty() ? new String[0] : new String[] {Strings.part(text, 0, end)};
  }

  static void put(String[] parts, int index, byte[] bytes, int from, int to) {
    if (from == to) {
      parts[index] = "";
    } else {
      storeReference(
          parts, ELEMENTS_OFFSET + Integer.BYTES * index, Strings.narrow(view(bytes, from, to - from)));
    }
  }

  private static String[] split(String text, int separator, int limit) {
    byte[] bytes = Strings.bytesOf(text);
    int end = bytes.length;
    while (limit == 0 && end > 0 && Bytes.at(bytes, end - 1) == separator) {
      end--;
    }
    int count = 1;
    for (int at = 0; at < end; at += BLOCK) {
      count += Integer.bitCount(Bytes.mask(bytes, at, end, separator, separator));
    }
    count = select(limit > 0 && limit < count, limit, count);
    if (count == 1) {
      return onePart(text, end);
    }
    String[] parts = new String[count];
    int block = 0;
    int found = Bytes.mask(bytes, 0, end, separator, separator);
    for (int part = 0, from = 0; part < count; part++, found &= found - 1) {
      while (end - block > BLOCK && found == 0) {
        block += BLOCK;
        found = Bytes.mask(bytes, block, end, separator, separator);
      }
      int to = select(part + 1 == count, end, block + Integer.numberOfTrailingZeros(found));
      put(parts, part, bytes, from, to);
      from = to + 1;
    }
    return parts;
  }
}
