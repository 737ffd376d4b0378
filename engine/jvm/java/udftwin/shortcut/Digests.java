package udftwin.shortcut;

import static udftwin.model.Machine.*;
import static udftwin.shortcut.Lean.*;

import java.util.HexFormat;

/** Digests, and bytes as hexadecimal digits. */
final class Digests {
  private static final int SHA_BLOCK_BYTES = 64;
  private static final HexFormat PLAIN = HexFormat.of();

  private Digests() {}

  @Member("sun/security/provider/SHA2.state") private static native int[] stateOf(Object digest);

  @Shortcut("sun/security/provider/SHA2.implCompress")
  static void compress(Object digest, byte[] bytes, int from) {
    if (from < 0 || from > bytes.length - SHA_BLOCK_BYTES) {
      throw bail();
    } else if (!sha256(bytes, ELEMENTS_OFFSET + from, stateOf(digest), ELEMENTS_OFFSET, SHA_BLOCK_BYTES)) {
      throw original();
    }
  }

  /** In lower case, four bytes at a time. */
  @Shortcut("org/apache/commons/codec/binary/Hex.encodeHexString")
  static String hex(byte[] bytes) {
    byte[] digits = Bytes.reserved(2 * bytes.length);
    for (int at = 0; at < bytes.length; at += Integer.BYTES) {
      int count = select(bytes.length - at < Integer.BYTES, bytes.length - at, Integer.BYTES);
      long four = Bytes.word(bytes, at, at + count) >>> Long.SIZE - Byte.SIZE * count;
      long pairs = (four | four << 16) & 0x0000FFFF0000FFFFL;
      long apart = (pairs | pairs << 8) & 0x00FF00FF00FF00FFL;
      long values = (apart >>> 4 | apart << 8) & 0x0F0F0F0F0F0F0F0FL;
      long letters = values + 0x0606060606060606L >>> 4 & 0x0101010101010101L;
      storeLong(digits, ELEMENTS_OFFSET + 2 * at, values + 0x3030303030303030L + letters * ('a' - '0' - 10));
    }
    return Strings.narrow(digits);
  }

  @Shortcut("java/util/HexFormat.formatHex")
  static String hex(HexFormat format, byte[] bytes) {
    if (format != PLAIN || bytes.length == 0) {
      throw original();
    }
    return hex(bytes);
  }
}
