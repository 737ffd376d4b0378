package udftwin.shortcut;

import static udftwin.shortcut.Lean.*;

import static udftwin.shortcut.Strings.bytesOf;
import static udftwin.shortcut.Strings.isNarrow;

/** Comparing strings, and finding characters and strings in them. */
final class Searches {
  private Searches() {}

  @Shortcut("java/lang/String.equals")
  static boolean areEqual(String text, Object object) {
    return object instanceof String other && bytesOf(text).length == bytesOf(other).length
        && isNarrow(text) == isNarrow(other)
        && Bytes.areEqual(bytesOf(text), 0, bytesOf(other), 0, bytesOf(other).length);
  }

  @Shortcut("java/lang/String.startsWith")
  static boolean startsWith(String text, String prefix, int at) {
    if (!isNarrow(text) || !isNarrow(prefix)) {
      throw original();
    }
    return at >= 0 && at <= text.length() - prefix.length()
        && Bytes.areEqual(bytesOf(text), at, bytesOf(prefix), 0, prefix.length());
  }

  @Shortcut("java/lang/String.indexOf")
  static int indexOf(String text, int unit) {
    return text.indexOf(unit, 0);
  }

  @Shortcut("java/lang/String.indexOf")
  static int indexOf(String text, int unit, int from) {
    if (!isNarrow(text) || from < 0) {
      throw original();
    }
    if (from > text.length() || unit >>> Byte.SIZE != 0) {
      return -1;
    }
    int found = Bytes.first(bytesOf(text), from, text.length(), unit, unit);
    return select(found < text.length(), found, -1);
  }

  @Shortcut("java/lang/String.lastIndexOf")
  static int lastIndexOf(String text, int unit, int from) {
    if (!isNarrow(text)) {
      throw original();
    }
    int to = from < text.length() ? from + 1 : text.length();
    return from < 0 || unit >>> Byte.SIZE != 0 ? -1 : Bytes.last(bytesOf(text), to, unit, unit);
  }

  @Shortcut("java/lang/String.indexOf")
  static int indexOf(String text, String sought) {
    return text.indexOf(sought, 0);
  }

  @Shortcut("java/lang/String.indexOf")
  static int indexOf(String text, String sought, int from) {
    if (sought.length() == 1) {
      return text.indexOf(sought.charAt(0), from);
    } else if (!isNarrow(text) || !isNarrow(sought) || sought.isEmpty() || from < 0) {
      throw original();
    }
    for (int at = from, end = text.length() - sought.length() + 1; at < end; at++) {
      at = Bytes.first(bytesOf(text), at, end, sought.charAt(0), sought.charAt(0));
      if (at < end && Bytes.areEqual(bytesOf(text), at, bytesOf(sought), 0, sought.length())) {
        return at;
      }
    }
    return -1;
  }

  @Shortcut("java/lang/String.lastIndexOf")
  static int lastIndexOf(String text, String sought) {
    if (sought.length() != 1) {
      throw original();
    }
    return text.lastIndexOf(sought.charAt(0));
  }
}
