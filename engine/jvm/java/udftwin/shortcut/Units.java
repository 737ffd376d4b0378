package udftwin.shortcut;

import static udftwin.model.Machine.*;
import static udftwin.shortcut.Lean.*;

/** Between strings and arrays of `char`. */
final class Units {
  private static final char[] NONE = {};

  private Units() {}

  @Member("java/lang/String.value") private static native void setBytes(String text, byte[] bytes);

  @Member("java/lang/String.coder") private static native void setCoder(String text, byte coder);

  /** Not zeroed, and with two blocks to spare after it. */
  static Object reserved(int length) {
    Object units = reserve(typeOf(NONE), ELEMENTS_OFFSET + 2 * ((long) length + BLOCK));
    storeInt(units, LENGTH_OFFSET, length);
    return units;
  }

  @Shortcut("java/lang/String.toCharArray")
  static Object toCharArray(String text) {
    if (!Strings.isNarrow(text)) {
      throw original();
    }
    Object units = reserved(text.length());
    widen(Strings.bytesOf(text), ELEMENTS_OFFSET, units, ELEMENTS_OFFSET, text.length());
    return units;
  }

  /** Each constructor that takes them has checked its range, and comes here. */
  @Shortcut("java/lang/String.<init>")
  static void construct(String text, char[] units, int from, int count, Void unused) {
    byte[] bytes = Bytes.reserved(count);
    if (!narrowed(units, ELEMENTS_OFFSET + 2 * from, bytes, ELEMENTS_OFFSET, count)) {
      throw original();
    }
    setBytes(text, bytes);
    setCoder(text, (byte) 0);
  }
}
