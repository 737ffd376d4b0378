package udftwin.shortcut;

import static udftwin.shortcut.Lean.*;

import udftwin.model.Machine;

/** `StringBuilder` and `StringBuffer`, while each character takes one byte. */
final class Builders {
  private static final String BUILDER = "java/lang/AbstractStringBuilder.";
  private static final int FIRST_CAPACITY = 128;

  private static final int MAX_LENGTH = 1 << 29;

  private Builders() {}

  @Member(BUILDER + "value") private static native byte[] bytesOf(Object builder);

  @Member(BUILDER + "value") private static native void setBytes(Object builder, byte[] bytes);

  @Member(BUILDER + "coder") private static native byte coderOf(Object builder);

  @Member(BUILDER + "count") private static native int countOf(Object builder);

  @Member(BUILDER + "count") private static native void setCount(Object builder, int count);

  @Shortcut(BUILDER + "<init>")
  static void start(Object builder, int capacity) {
    if (capacity < 0) {
      throw bail();
    }
    setBytes(builder, Bytes.reserved(FIRST_CAPACITY));
  }

  /** It is not the JDK's here. */
  @Shortcut(BUILDER + "capacity")
  static int capacity(Object builder) {
    throw bail();
  }

  @Apart
  private static byte[] grown(byte[] bytes, int count, int needed) {
    if (needed > MAX_LENGTH) {
      throw bail();
    }
    byte[] larger = Bytes.reserved(2 * (needed + BLOCK));
    Bytes.put(bytes, 0, larger, 0, count);
    return larger;
  }

  /** With a block to spare after that. */
  private static byte[] withRoom(Object builder, int more) {
    int count = countOf(builder);
    if (count + more > bytesOf(builder).length - BLOCK) {
      setBytes(builder, grown(bytesOf(builder), count, count + more));
    }
    return bytesOf(builder);
  }

  @Shortcut(BUILDER + "append")
  static Object append(Object builder, char unit) {
    if (coderOf(builder) != 0 || unit > 0xFF) {
      throw original();
    }
    Bytes.set(withRoom(builder, 1), countOf(builder), unit);
    setCount(builder, countOf(builder) + 1);
    return builder;
  }

  private static Object appendPart(Object builder, String text, int from, int to) {
    Bytes.put(Strings.bytesOf(text), from, withRoom(builder, to - from), countOf(builder), to - from);
    setCount(builder, countOf(builder) + to - from);
    return builder;
  }

  @Shortcut(BUILDER + "append")
  static Object append(Object builder, String text) {
    String shown = text == null ? "null" : text;
    if (coderOf(builder) != 0 || !Strings.isNarrow(shown)) {
      throw original();
    }
    return appendPart(builder, shown, 0, shown.length());
  }

  @Shortcut(BUILDER + "append")
  static Object append(Object builder, CharSequence sequence, int from, int to) {
    if (coderOf(builder) != 0 || !(sequence instanceof String text) || !Strings.isNarrow(text)) {
      throw original();
    } else if (from < 0 || from > to || to > text.length()) {
      throw bail();
    }
    return appendPart(builder, text, from, to);
  }

  @Shortcut(BUILDER + "append")
  static Object append(Object builder, int number) {
    if (coderOf(builder) != 0) {
      throw original();
    }
    return append(builder, (long) number);
  }

  @Shortcut(BUILDER + "append")
  static Object appendLong(Object builder, long number) {
    if (coderOf(builder) != 0 || number == Long.MIN_VALUE) {
      throw original();
    }
    return append(builder, number);
  }

  private static Object append(Object builder, long number) {
    setCount(builder, Integers.write(number, withRoom(builder, 0), countOf(builder)));
    return builder;
  }

  @Shortcut("java/lang/StringBuilder.toString")
  static String toString(StringBuilder builder) {
    if (coderOf(builder) != 0 || countOf(builder) == 0) {
      throw original();
    } else if (Machine.isShared(builder)) {
      return Strings.narrow(frozen(bytesOf(builder), 0, countOf(builder)));
    }
    // The string takes the bytes. The builder's copy is made only if it is used again.
    byte[] bytes = bytesOf(builder);
    setBytes(builder, thawed(bytes, 0, countOf(builder)));
    return Strings.narrow(view(bytes, 0, countOf(builder)));
  }
}
