package udftwin.shortcut;

import static udftwin.model.Machine.*;
import static udftwin.shortcut.Lean.*;

/** Arrays of bytes, a block at a time. Each takes indices that its caller has checked. */
final class Bytes {
  private static final byte[] NONE = {};

  private Bytes() {}

  /** Not zeroed, and with a block to spare after it. */
  static byte[] reserved(int length) {
    Object array = reserve(typeOf(NONE), ELEMENTS_OFFSET + BLOCK + (long) length);
    storeInt(array, LENGTH_OFFSET, length);
    return (byte[]) array;
  }

  /** A bit for each byte of the range's first block. */
  static int present(int from, int to) {
    return (int) (1L << select(to - from < BLOCK, to - from, BLOCK)) - 1;
  }

  static int at(byte[] bytes, int index) {
    return loadByte(bytes, ELEMENTS_OFFSET + index) & 0xFF;
  }

  static void set(byte[] bytes, int index, int value) {
    storeByte(bytes, ELEMENTS_OFFSET + index, (byte) value);
  }

  static int mask(byte[] bytes, int from, int to, int low, int high) {
    return within(bytes, ELEMENTS_OFFSET + from, to - from, low, high);
  }

  static long word(byte[] bytes, int from, int to) {
    return Lean.word(bytes, ELEMENTS_OFFSET + from, to - from);
  }

  /** The target has a block to spare. */
  static void put(byte[] from, int start, byte[] to, int at, int count) {
    pour(from, ELEMENTS_OFFSET + start, to, ELEMENTS_OFFSET + at, count, 0, 0, 0);
  }

  /** Of a byte from `low` to `high`, or else `to`. */
  static int first(byte[] bytes, int from, int to, int low, int high) {
    return from + Lean.first(bytes, ELEMENTS_OFFSET + from, to - from, low, high);
  }

  /** The same before `to`, or else -1. */
  static int last(byte[] bytes, int to, int low, int high) {
    return Lean.last(bytes, ELEMENTS_OFFSET, to, low, high);
  }

  static boolean isAscii(byte[] bytes, int from, int to) {
    return first(bytes, from, to, 0x80, 0xFF) == to;
  }

  static boolean areEqual(byte[] left, int leftStart, byte[] right, int rightStart, int count) {
    return Lean.areEqual(left, ELEMENTS_OFFSET + leftStart, right, ELEMENTS_OFFSET + rightStart, count);
  }

  static byte[] shifted(byte[] bytes, int low, int high, int by) {
    byte[] result = reserved(bytes.length);
    pour(bytes, ELEMENTS_OFFSET, result, ELEMENTS_OFFSET, bytes.length, low, high, by);
    return result;
  }
}
