package udftwin.shortcut;

import static udftwin.model.Machine.*;
import static udftwin.shortcut.Characters.CASE_BIT;
import static udftwin.shortcut.Lean.*;

import java.util.Locale;
import java.util.function.BiFunction;

/** The case of a string in ASCII, or in the alphabets below U+0800. */
final class Cases {
  private static final int UNITS = 0x800;
  /** In a table, what is left to the JDK has this bit. */
  private static final char HARD = 0x8000;
  /** Its lower case depends on what follows. */
  private static final char SIGMA = 0x3A3;
  private static final char[] LOWER = table(String::toLowerCase);
  private static final char[] UPPER = table(String::toUpperCase);

  private Cases() {}

  /** Its last entry stands for all later units. */
  private static char[] table(BiFunction<String, Locale, String> change) {
    char[] table = new char[UNITS + 1];
    for (char unit = 0; unit <= UNITS; unit++) {
      String text = String.valueOf(unit);
      String changed = change.apply(text, Locale.ROOT);
      // For a few, the JDK makes a new string that is no different.
      boolean isPlain = changed.length() == 1 && (changed == text || !changed.equals(text));
      table[unit] = isPlain && unit != UNITS && unit != SIGMA ? changed.charAt(0) : HARD;
    }
    return table;
  }

  /** Null if it is left to the JDK. */
  @Rare
  private static String wide(String text, boolean isLower) {
    char[] table = isLower ? LOWER : UPPER;
    byte[] bytes = Strings.bytesOf(text);
    byte[] result = Bytes.reserved(bytes.length);
    int changes = 0;
    int all = 0;
    for (int at = 0; at < bytes.length; at += Character.BYTES) {
      int unit = loadShort(bytes, ELEMENTS_OFFSET + at) & 0xFFFF;
      int changed = table[select(unit < UNITS, unit, UNITS)];
      storeShort(result, ELEMENTS_OFFSET + at, (short) changed);
      changes |= changed ^ unit;
      all |= changed;
    }
    // The JDK would make a result of Latin-1 narrow.
    return all >= HARD || all <= 0xFF ? null : changes == 0 ? text : Strings.of(result, (byte) 1);
  }

  private static String changed(String text, Locale locale, boolean isLower) {
    String language = locale.getLanguage();
    byte[] bytes = Strings.bytesOf(text);
    if (language.equals("tr") || language.equals("az") || language.equals("lt")) {
      return null;
    } else if (!Strings.isNarrow(text)) {
      return wide(text, isLower);
    } else if (!Bytes.isAscii(bytes, 0, bytes.length)) {
      return null;
    }
    return isLower ? Strings.shifted(text, 'A', 'Z', CASE_BIT) : Strings.shifted(text, 'a', 'z', -CASE_BIT);
  }

  @Shortcut("java/lang/String.toLowerCase")
  static String toLowerCase(String text, Locale locale) {
    String lower = changed(text, locale, true);
    if (lower == null) {
      throw original();
    }
    return lower;
  }

  @Shortcut("java/lang/String.toUpperCase")
  static String toUpperCase(String text, Locale locale) {
    String upper = changed(text, locale, false);
    if (upper == null) {
      throw original();
    }
    return upper;
  }
}
