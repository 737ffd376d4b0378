package udftwin.shortcut;

import static udftwin.model.Machine.*;
import static udftwin.shortcut.Lean.*;

import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;

/** The escapes of `application/x-www-form-urlencoded`, in UTF-8. */
final class UrlForms {
  private static final int MAX_LENGTH = 1 << 28;
  private static final int ESCAPE_BYTES = 3;
  /** What each byte becomes, as it lies in memory, and then how long that is. */
  private static final int[] ENCODED = IntStream.range(0, 256).map(UrlForms::encoded).toArray();
  /** Negative for a byte that is no digit. */
  private static final int[] DIGITS =
      IntStream.range(0, 256).map(unit -> Character.digit(unit, 16)).toArray();

  private UrlForms() {}

  private static int encoded(int unit) {
    String text = URLEncoder.encode(Character.toString(unit), StandardCharsets.ISO_8859_1);
    return IntStream.range(0, text.length()).map(at -> text.charAt(at) << Byte.SIZE * at).sum()
        | text.length() << Byte.SIZE * ESCAPE_BYTES;
  }

  @Shortcut("java/net/URLEncoder.encode")
  static String encode(String text, Charset charset) {
    if (charset != StandardCharsets.UTF_8 || text.length() > MAX_LENGTH) {
      throw original();
    }
    byte[] bytes = text.getBytes(charset);
    byte[] result = Bytes.reserved(ESCAPE_BYTES * bytes.length);
    int end = 0;
    for (int at = 0; at < bytes.length; at++) {
      int encoded = ENCODED[Bytes.at(bytes, at)];
      storeInt(result, ELEMENTS_OFFSET + end, encoded);
      end += encoded >>> Byte.SIZE * ESCAPE_BYTES;
    }
    boolean isSame = end == bytes.length && Bytes.first(bytes, 0, end, ' ', ' ') == end;
    return isSame ? text : Strings.narrow(view(result, 0, end));
  }

  @Shortcut("java/net/URLDecoder.decode")
  static String decode(String text, Charset charset) {
    byte[] bytes = Strings.bytesOf(text);
    if (charset != StandardCharsets.UTF_8 || !Strings.isNarrow(text)
        || !Bytes.isAscii(bytes, 0, bytes.length)) {
      throw original();
    }
    int escape = Bytes.first(bytes, 0, bytes.length, '%', '%');
    if (escape == bytes.length) {
      return text.replace('+', ' ');
    }
    byte[] result = Bytes.reserved(bytes.length);
    int end = 0;
    int seen = 0;
    for (int at = 0;; escape = Bytes.first(bytes, at, bytes.length, '%', '%')) {
      pour(bytes, ELEMENTS_OFFSET + at, result, ELEMENTS_OFFSET + end, escape - at, '+', '+', ' ' - '+');
      end += escape - at;
      at = escape + ESCAPE_BYTES;
      if (at > bytes.length) {
        break;
      }
      int value = DIGITS[Bytes.at(bytes, at - 2)] << 4 | DIGITS[Bytes.at(bytes, at - 1)];
      Bytes.set(result, end++, value);
      seen |= value;
    }
    if (seen < 0 || escape < bytes.length) {
      throw original();
    }
    return seen < 0x80 ? Strings.narrow(view(result, 0, end)) : Encodings.decodeAny(result, 0, end);
  }
}
