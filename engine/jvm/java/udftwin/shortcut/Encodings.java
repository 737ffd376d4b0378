package udftwin.shortcut;

import static udftwin.model.Machine.*;
import static udftwin.shortcut.Lean.*;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.spark.unsafe.types.UTF8String;
import udftwin.model.Cells;

/** Between strings and UTF-8. ASCII is the same bytes either way. */
final class Encodings {
  /** The first byte of U+0100. */
  private static final int FIRST_WIDE_LEAD = 0xC4;

  private Encodings() {}

  @Member("udftwin/model/Cells$Strings.likely") private static native Cells.Constant likelyOf(Object strings);

  /** Nothing changes a string's cell, so its parts need not be copied. */
  @Shortcut("udftwin/model/Cells$Strings.toSpark")
  static Object ofCell(Object strings, Object cell) {
    byte[] bytes = (byte[]) cell;
    Cells.Constant likely = likelyOf(strings);
    if (likely == null) {
      return UTF8String.fromBytes(view(bytes, 0, bytes.length));
    }
    boolean isLikely = bytes.length == likely.bytes().length
        && Bytes.areEqual(bytes, 0, likely.bytes(), 0, likely.bytes().length);
    return isLikely ? likely.value() : unlikely(bytes);
  }

  @Rare
  private static Object unlikely(byte[] bytes) {
    return UTF8String.fromBytes(view(bytes, 0, bytes.length));
  }

  /** Asked. Null for any other string of the snapshot, whose bytes a row might change. */
  static String constant(UTF8String text) {
    return Cells.Constant.TEXTS.get(text);
  }

  @Shortcut("org/apache/spark/unsafe/types/UTF8String.toString")
  static String decode(UTF8String text) {
    if (isShared(text) && constant(text) != null) {
      return constant(text);
    }
    int from = (int) text.getBaseOffset() - ELEMENTS_OFFSET;
    if (!(text.getBaseObject() instanceof byte[] bytes)) {
      throw bail();
    } else if (!Bytes.isAscii(bytes, from, from + text.numBytes())) {
      return decodeAny(bytes, from, from + text.numBytes());
    }
    return Strings.narrow(frozen(bytes, from, text.numBytes()));
  }

  @Shortcut("java/lang/String.getBytes")
  static byte[] encode(String text, Charset charset) {
    byte[] bytes = Strings.bytesOf(text);
    if (charset != StandardCharsets.UTF_8) {
      throw original();
    } else if (!Strings.isNarrow(text) || !Bytes.isAscii(bytes, 0, bytes.length)) {
      return encodeAny(text);
    }
    return thawed(bytes, 0, bytes.length);
  }

  @Shortcut("java/lang/StringCoding.hasNegatives")
  static boolean hasNegatives(byte[] bytes, int from, int count) {
    return !Bytes.isAscii(bytes, from, from + count);
  }

  @Shortcut("java/lang/StringCoding.countPositives")
  static int countPositives(byte[] bytes, int from, int count) {
    return Bytes.first(bytes, from, from + count, 0x80, 0xFF) - from;
  }

  /** It bails on bytes that are not UTF-8. */
  @Rare
  static String decodeAny(byte[] bytes, int from, int to) {
    boolean isNarrow = Bytes.first(bytes, from, to, FIRST_WIDE_LEAD, 0xFF) == to;
    int unitBytes = isNarrow ? 1 : 2;
    byte[] units = Bytes.reserved(unitBytes * (to - from));
    int end = 0;
    for (int at = from; at < to; end += unitBytes) {
      int point = Bytes.at(bytes, at);
      if (point < 0x80) {
        at++;
      } else if (point < 0xE0) {
        point = checked(point - 0xC0 << 6 | trailing(bytes, at + 1, to), 0x80);
        at += 2;
      } else if (point < 0xF0) {
        point = checked(
            point - 0xE0 << 12 | trailing(bytes, at + 1, to) << 6 | trailing(bytes, at + 2, to), 0x800);
        at += 3;
      } else {
        point = checked(point - 0xF0 << 18 | trailing(bytes, at + 1, to) << 12
                | trailing(bytes, at + 2, to) << 6 | trailing(bytes, at + 3, to),
            Character.MIN_SUPPLEMENTARY_CODE_POINT);
        storeShort(units, ELEMENTS_OFFSET + end, (short) Character.highSurrogate(point));
        point = Character.lowSurrogate(point);
        end += 2;
        at += 4;
      }
      storeShort(units, ELEMENTS_OFFSET + end, (short) point);
    }
    return Strings.of(view(units, 0, end), (byte) (unitBytes - 1));
  }

  private static int trailing(byte[] bytes, int at, int to) {
    if (at >= to || (Bytes.at(bytes, at) & 0xC0) != 0x80) {
      throw bail();
    }
    return Bytes.at(bytes, at) & 0x3F;
  }

  private static int checked(int point, int least) {
    if (point < least || point > Character.MAX_CODE_POINT || isSurrogate(point)) {
      throw bail();
    }
    return point;
  }

  private static boolean isSurrogate(int point) {
    return (point & ~0x7FF) == Character.MIN_SURROGATE;
  }

  @Rare
  private static byte[] encodeAny(String text) {
    byte[] bytes = Bytes.reserved(3 * text.length());
    int end = 0;
    for (int at = 0; at < text.length(); at++) {
      int point = Strings.unitAt(text, at);
      if (point < 0x800) {
        boolean isAscii = point < 0x80;
        storeShort(bytes, ELEMENTS_OFFSET + end,
            (short) select(isAscii, point, 0x80C0 | point >> 6 | (point & 0x3F) << 8));
        end += select(isAscii, 1, 2);
      } else if (!isSurrogate(point)) {
        storeInt(bytes, ELEMENTS_OFFSET + end,
            0x8080E0 | point >> 12 | (point >> 6 & 0x3F) << 8 | (point & 0x3F) << 16);
        end += 3;
      } else if ((point = Strings.pointAt(text, at)) > Character.MAX_VALUE) {
        storeInt(bytes, ELEMENTS_OFFSET + end,
            0x808080F0 | point >> 18 | (point >> 12 & 0x3F) << 8 | (point >> 6 & 0x3F) << 16
                | (point & 0x3F) << 24);
        end += 4;
        at++;
      } else {
        Bytes.set(bytes, end++, '?');
      }
    }
    return thawed(bytes, 0, end);
  }
}
