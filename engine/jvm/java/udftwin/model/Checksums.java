package udftwin.model;

/** The checksums of `java.util.zip` that a JVM leaves to zlib. Their callers have checked each range. */
final class Checksums {
  private static final int REVERSED_POLYNOMIAL = 0xEDB88320;
  private static final int ADLER_MODULUS = 65521;
  private static final int[] REMAINDERS = new int[256];

  static {
    for (int value = 0; value < REMAINDERS.length; value++) {
      int remainder = value;
      for (int bit = 0; bit < Byte.SIZE; bit++) {
        remainder = remainder >>> 1 ^ (remainder & 1) * REVERSED_POLYNOMIAL;
      }
      REMAINDERS[value] = remainder;
    }
  }

  private Checksums() {}

  @Replaces("java/util/zip/CRC32.update(II)I")
  static int crc(int crc, int value) {
    return ~(REMAINDERS[(~crc ^ value) & 0xFF] ^ ~crc >>> Byte.SIZE);
  }

  @Replaces("java/util/zip/CRC32.updateBytes0")
  static int crc(int crc, byte[] bytes, int start, int count) {
    for (int at = start; at < start + count; at++) {
      crc = crc(crc, bytes[at]);
    }
    return crc;
  }

  @Replaces("java/util/zip/Adler32.update(II)I")
  static int adler(int sums, int value) {
    int low = ((sums & 0xFFFF) + (value & 0xFF)) % ADLER_MODULUS;
    return ((sums >>> 16) + low) % ADLER_MODULUS << 16 | low;
  }

  @Replaces("java/util/zip/Adler32.updateBytes")
  static int adler(int sums, byte[] bytes, int start, int count) {
    for (int at = start; at < start + count; at++) {
      sums = adler(sums, bytes[at]);
    }
    return sums;
  }
}
