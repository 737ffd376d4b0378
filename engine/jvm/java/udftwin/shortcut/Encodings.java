package udftwin.shortcut;

import static udftwin.model.Machine.*;
import static udftwin.shortcut.Lean.*;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.spark.unsafe.types.UTF8String;

/** Between strings and UTF-8. ASCII is the same bytes either way. */
final class Encodings {
  private Encodings() {}

  @Shortcut("org/apache/spark/unsafe/types/UTF8String.toString")
  static String decode(UTF8String text) {
    int from = (int) text.getBaseOffset() - ELEMENTS_OFFSET;
    if (!(text.getBaseObject() instanceof byte[] bytes) || !Bytes.isAscii(bytes, from, from + text.numBytes())) {
      throw original();
    }
    return Strings.narrow(frozen(bytes, from, text.numBytes()));
  }

  @Shortcut("java/lang/String.getBytes")
  static byte[] encode(String text, Charset charset) {
    byte[] bytes = Strings.bytesOf(text);
    if (charset != StandardCharsets.UTF_8 || !Strings.isNarrow(text) || !Bytes.isAscii(bytes, 0, bytes.length)) {
      throw original();
    }
    return thawed(bytes, 0, bytes.length);
  }

  @Shortcut("java/lang/StringCoding.hasNegatives")
  static boolean hasNegatives(byte[] bytes, int from, int count) {
    return !Bytes.isAscii(bytes, from, from + count);
  }

  @Shortcut("java/lang/StringCoding.countPositives")
  static int countPositives(byte[] bytes, int from, int count) {
    int first = Bytes.first(bytes, from, from + count, 0x80, 0xFF);
    return first < 0 ? count : first - from;
  }
}
