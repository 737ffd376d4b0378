package udftwin.shortcut;

import static udftwin.model.Machine.*;
import static udftwin.shortcut.Lean.*;

/** Strings from strings, where each character takes one byte. */
final class Strings {
  private static final int MAX_COUNT_BITS = 28;
  private static final int WORD_FACTOR = 31 * 31 * 31 * 31 * 31 * 31 * 31 * 31;

  private Strings() {}

  @Member("java/lang/String.value") static native byte[] bytesOf(String text);

  @Member("java/lang/String.coder") private static native byte coderOf(String text);

  @Member("java/lang/String.hash") private static native int keptHash(String text);

  @Member("java/lang/String.<init>([BB)V") static native String of(byte[] bytes, byte coder);

  static boolean isNarrow(String text) {
    return coderOf(text) == 0;
  }

  static String narrow(byte[] bytes) {
    return of(bytes, (byte) 0);
  }

  /** Takes an index in it, as does the next. */
  static int unitAt(String text, int index) {
    return isNarrow(text) ? Bytes.at(bytesOf(text), index)
                          : loadShort(bytesOf(text), ELEMENTS_OFFSET + 2 * index) & 0xFFFF;
  }

  static int pointAt(String text, int index) {
    int unit = unitAt(text, index);
    boolean isPair = (unit & ~0x3FF) == Character.MIN_HIGH_SURROGATE && index + 1 < text.length()
        && (unitAt(text, index + 1) & ~0x3FF) == Character.MIN_LOW_SURROGATE;
    return isPair
        ? Character.MIN_SUPPLEMENTARY_CODE_POINT + ((unit & 0x3FF) << 10 | unitAt(text, index + 1) & 0x3FF)
        : unit;
  }

  /** Takes a narrow one, and indices in it. */
  static String part(String text, int from, int to) {
    byte[] bytes = bytesOf(text);
    return to - from == bytes.length ? text : from == to ? "" : narrow(view(bytes, from, to - from));
  }

  @Shortcut("java/lang/String.length")
  static int length(String text) {
    return bytesOf(text).length >> coderOf(text);
  }

  @Shortcut("java/lang/String.charAt")
  static char charAt(String text, int index) {
    if (!isNarrow(text)) {
      throw original();
    }
    return (char) (bytesOf(text)[index] & 0xFF);
  }

  @Shortcut("java/lang/String.substring")
  static String substring(String text, int from, int to) {
    if (!isNarrow(text)) {
      throw original();
    } else if (from < 0 || from > to || to > bytesOf(text).length) {
      throw bail();
    }
    return part(text, from, to);
  }

  @Shortcut("java/lang/String.trim")
  static String trim(String text) {
    if (!isNarrow(text)) {
      throw original();
    }
    byte[] bytes = bytesOf(text);
    int end = Bytes.last(bytes, bytes.length, ' ' + 1, 0xFF) + 1;
    return part(text, Bytes.first(bytes, 0, end, ' ' + 1, 0xFF), end);
  }

  /** The JDK would keep it, and a string that changes cannot be held in variables. */
  @Shortcut("java/lang/String.hashCode")
  static int hashCode(String text) {
    if (keptHash(text) != 0) {
      return keptHash(text);
    } else if (!isNarrow(text)) {
      return wideHash(text);
    }
    // Zeros in front change no hash, so the words are counted from the end.
    byte[] bytes = bytesOf(text);
    int end = (bytes.length - 1 & 2 * Long.BYTES - 1) + select(bytes.length == 0, 1 - 2 * Long.BYTES, 1);
    int middle = select(end > Long.BYTES, end - Long.BYTES, 0);
    int hash = hashOf(Bytes.word(bytes, 0, middle)) * WORD_FACTOR + hashOf(Bytes.word(bytes, middle, end));
    for (; end < bytes.length; end += Long.BYTES) {
      hash = hash * WORD_FACTOR + hashOf(loadLong(bytes, ELEMENTS_OFFSET + end));
    }
    return hash;
  }

  private static int hashOf(long word) {
    long pairs = (word & 0x00FF00FF00FF00FFL) * 31 + (word >>> 8 & 0x00FF00FF00FF00FFL);
    long fours = (pairs & 0x0000FFFF0000FFFFL) * (31 * 31) + (pairs >>> 16 & 0x0000FFFF0000FFFFL);
    return (int) fours * (31 * 31 * 31 * 31) + (int) (fours >>> 32);
  }

  @Rare
  private static int wideHash(String text) {
    int hash = 0;
    for (int at = 0; at < text.length(); at++) {
      hash = 31 * hash + unitAt(text, at);
    }
    return hash;
  }

  static String shifted(String text, int low, int high, int by) {
    byte[] bytes = bytesOf(text);
    return Bytes.first(bytes, 0, bytes.length, low, high) == bytes.length
        ? text
        : narrow(Bytes.shifted(bytes, low, high, by));
  }

  @Shortcut("java/lang/String.replace")
  static String replace(String text, char old, char replacement) {
    if (!isNarrow(text) || (old | replacement) > 0xFF) {
      throw original();
    }
    return old == replacement ? text : shifted(text, old, old, replacement - old);
  }

  @Shortcut("java/lang/String.replace")
  static String replace(String text, CharSequence old, CharSequence replacement) {
    if (!(old instanceof String sought && replacement instanceof String put) || sought.isEmpty()
        || !isNarrow(text) || !isNarrow(sought) || !isNarrow(put)) {
      throw original();
    } else if (sought.length() == 1 && put.length() == 1) {
      return text.replace(sought.charAt(0), put.charAt(0));
    }
    int found = text.indexOf(sought);
    if (found < 0) {
      return text;
    }
    StringBuilder result = new StringBuilder();
    int done = 0;
    do {
      result.append(text, done, found).append(put);
      done = found + sought.length();
      found = text.indexOf(sought, done);
    } while (found >= 0);
    return result.append(text, done, text.length()).isEmpty() ? "" : result.toString();
  }

  @Shortcut("java/lang/String.repeat")
  static String repeat(String text, int count) {
    if (text.length() != 1 || !isNarrow(text) || count >>> MAX_COUNT_BITS != 0) {
      throw original();
    }
    byte[] bytes = Bytes.reserved(count);
    long word = text.charAt(0) * 0x0101010101010101L;
    int at = 0;
    do {
      for (int part = 0; part < BLOCK; part += Long.BYTES) {
        storeLong(bytes, ELEMENTS_OFFSET + at + part, word);
      }
    } while ((at += BLOCK) < count);
    return count == 1 ? text : count == 0 ? "" : narrow(bytes);
  }

  @Shortcut("java/lang/String.concat")
  static String concat(String text, String other) {
    if (!isNarrow(text) || !isNarrow(other)) {
      throw original();
    } else if (other.isEmpty()) {
      return text;
    }
    byte[] both = Bytes.reserved(text.length() + other.length());
    Bytes.put(bytesOf(text), 0, both, 0, text.length());
    Bytes.put(bytesOf(other), 0, both, text.length(), other.length());
    return narrow(both);
  }
}
