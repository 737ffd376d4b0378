package udftwin.shortcut;

import static udftwin.shortcut.Lean.*;

/** The classes and cases of ASCII. */
final class Characters {
  private static final String CHARACTER = "java/lang/Character.";
  static final int CASE_BIT = 'a' - 'A';

  private Characters() {}

  private static boolean isBeyondAscii(int point) {
    return point >>> 7 != 0;
  }

  private static boolean isWithin(int point, int low, int high) {
    return point - low + Integer.MIN_VALUE <= high - low + Integer.MIN_VALUE;
  }

  @Shortcut(CHARACTER + "isDigit")
  static boolean isDigit(int point) {
    if (isBeyondAscii(point)) {
      throw original();
    }
    return isWithin(point, '0', '9');
  }

  @Shortcut(CHARACTER + "isLetter")
  static boolean isLetter(int point) {
    if (isBeyondAscii(point)) {
      throw original();
    }
    return isWithin(point | CASE_BIT, 'a', 'z');
  }

  @Shortcut(CHARACTER + "isLetterOrDigit")
  static boolean isLetterOrDigit(int point) {
    if (isBeyondAscii(point)) {
      throw original();
    }
    return isWithin(point | CASE_BIT, 'a', 'z') | isWithin(point, '0', '9');
  }

  @Shortcut(CHARACTER + "isUpperCase")
  static boolean isUpperCase(int point) {
    if (isBeyondAscii(point)) {
      throw original();
    }
    return isWithin(point, 'A', 'Z');
  }

  @Shortcut(CHARACTER + "isLowerCase")
  static boolean isLowerCase(int point) {
    if (isBeyondAscii(point)) {
      throw original();
    }
    return isWithin(point, 'a', 'z');
  }

  @Shortcut(CHARACTER + "isWhitespace")
  static boolean isWhitespace(int point) {
    if (isBeyondAscii(point)) {
      throw original();
    }
    return isWithin(point, '\t', '\r') | isWithin(point, 0x1C, ' ');
  }

  @Shortcut({CHARACTER + "toUpperCase", CHARACTER + "toTitleCase"})
  static int toUpperCase(int point) {
    if (isBeyondAscii(point)) {
      throw original();
    }
    return select(isWithin(point, 'a', 'z'), point - CASE_BIT, point);
  }

  @Shortcut(CHARACTER + "toLowerCase")
  static int toLowerCase(int point) {
    if (isBeyondAscii(point)) {
      throw original();
    }
    return select(isWithin(point, 'A', 'Z'), point + CASE_BIT, point);
  }
}
