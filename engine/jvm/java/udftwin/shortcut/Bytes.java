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

  static int at(byte[] bytes, int index) {
    return loadByte(bytes, ELEMENTS_OFFSET + index) & 0xFF;
  }

  static void set(byte[] bytes, int index, int value) {
    storeByte(bytes, ELEMENTS_OFFSET + index, (byte) value);
  }

  static int mask(byte[] bytes, int from, int to, int low, int high) {
    return within(bytes, ELEMENTS_OFFSET + from, to - from, low, high);
  }

  /** The target has a block to spare. */
  static void put(byte[] from, int start, byte[] to, int at, int count) {
    pour(from, ELEMENTS_OFFSET + start, to, ELEMENTS_OFFSET + at, count, 0, 0, 0);
  }

  /** Of a byte from `low` to `high`, or else -1. */
  static int first(byte[] bytes, int from, int to, int low, int high) {
    for (int at = from;; at += BLOCK) {
      int found = mask(bytes, at, to, low, high);
      if (found != 0) {
        return at + Integer.numberOfTrailingZeros(found);
      } else if (to - at <= BLOCK) {
        return -1;
      }
    }
  }

  static int last(byte[] bytes, int from, int to, int low, int high) {
    for (int end = to;; end -= BLOCK) {
      int start = select(end - from > BLOCK, end - BLOCK, from);
      int found = mask(bytes, start, end, low, high);
      if (found != 0) {
        return start + BLOCK - 1 - Integer.numberOfLeadingZeros(found);
      } else if (start == from) {
        return -1;
      }
    }
  }

  static boolean isAscii(byte[] bytes, int from, int to) {
    return first(bytes, from, to, 0x80, 0xFF) < 0;
  }

  static boolean areEqual(byte[] left, int leftStart, byte[] right, int rightStart, int count) {
    for (int done = 0;; done += BLOCK) {
      int offset = ELEMENTS_OFFSET + done;
      if (differing(left, offset + leftStart, right, offset + rightStart, count - done) != 0) {
        return false;
      } else if (count - done <= BLOCK) {
        return true;
      }
    }
  }

  static byte[] shifted(byte[] bytes, int low, int high, int by) {
    byte[] result = reserved(bytes.length);
    pour(bytes, ELEMENTS_OFFSET, result, ELEMENTS_OFFSET, bytes.length, low, high, by);
    return result;
  }
}
