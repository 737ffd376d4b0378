package udftwin.shortcut;

import java.util.List;

/**
 * What shortcuts have besides `Machine`. The JVM never calls these either. Offsets count from an object's
 * start.
 */
public final class Lean {
  public static final List<Class<?>> SHORTCUTS =
      List.of(Boxes.class, Projections.class, CellArray.class, Strings.class, Cases.class, Searches.class,
          Splits.class, Encodings.class, Builders.class, Characters.class, Integers.class, Doubles.class,
          Formats.class, Regexes.class, Spans.class, Bytes.class, Units.class, Dates.class, DateTexts.class,
          Digests.class, Separators.class, UrlForms.class, Decimals.class, Joda.class, Jackson.class);

  /** The bytes that are handled at once. */
  static final int BLOCK = 32;

  private Lean() {}

  /** Leaves the row to the next tier. */
  static native Error bail();
  /** Returns what the method that this shortcut stands in for does, on the arguments as they were given. */
  static native Error original();

  /** Not zeroed. */
  static native Object reserve(int type, long bytes);
  /** `existing`, unless that is null. The two are immutable, and equal in all but identity. */
  static native Object prefer(Object existing, Object made);
  /** With no branch. */
  static native int select(boolean condition, int first, int second);
  static native double select(boolean condition, double first, double second);

  /** A bit for each unsigned byte that is from `low` to `high`, among the first block of the range. */
  static native int within(byte[] bytes, int offset, int count, int low, int high);
  /** The index in the range of the first such byte, or else `count`. */
  static native int first(byte[] bytes, int offset, int count, int low, int high);
  /** That of the last, or else -1. */
  static native int last(byte[] bytes, int offset, int count, int low, int high);
  /** From none to eight bytes. They come last in the word, after zeros. */
  static native long word(byte[] bytes, int offset, int count);
  static native boolean areEqual(byte[] left, int leftOffset, byte[] right, int rightOffset, int count);
  /**
   * Copies, and adds `by` to each byte from `low` to `high`. It may spoil a block of the target after the
   * range.
   */
  static native void pour(
      byte[] from, int fromOffset, byte[] to, int toOffset, int count, int low, int high, int by);

  /**
   * Copies the bytes that have a bit in `kept`, which are all in the first block of the range, and gives
   * their count. Those that have one in `swapped` become `by`. It may spoil a block.
   */
  static native int sift(
      byte[] from, int fromOffset, byte[] to, int toOffset, int count, int kept, int swapped, int by);

  /** A `char` for each byte. It may spoil two blocks. */
  static native boolean widen(byte[] from, int fromOffset, Object to, int toOffset, int count);
  /** The low byte of each `char`, and whether that was all of each. It may spoil a block. */
  static native boolean narrowed(char[] from, int fromOffset, byte[] to, int toOffset, int count);
  /** Adds 64 bytes to a digest's state, unless the processor has no instructions for that. */
  static native boolean sha256(byte[] from, int fromOffset, int[] state, int stateOffset, int count);

  // Each of these is a copy of a part, by index, that is only made if it must be.

  /** Neither array ever changes. */
  static native byte[] view(byte[] source, int start, int length);
  /** The source never changes. */
  static native byte[] thawed(byte[] source, int start, int length);
  /** The copy never changes. */
  static native byte[] frozen(byte[] source, int start, int length);
}
