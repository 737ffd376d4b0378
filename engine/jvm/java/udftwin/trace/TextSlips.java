package udftwin.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import udftwin.trace.Slip.Replaces;

/** Operations on strings and characters, as native code would have them. See {@link Slip}. */
public final class TextSlips {
  private static final String BEYOND_BMP = "[^\\x00-\\uFFFF]";

  private TextSlips() {}

  @Replaces(call = "(String|CharSequence).length\\(", shows = "length counts UTF-16 units")
  public static int lengthInCodePoints(CharSequence text) {
    return (int) text.codePoints().count();
  }

  @Replaces(call = "(String|CharSequence).length\\(", shows = "length is not in bytes")
  public static int lengthInBytes(CharSequence text) {
    return text.toString().replaceAll(BEYOND_BMP, "..").getBytes(UTF_8).length;
  }

  @Replaces(call = "String.substring\\(II", shows = "substring can cut a surrogate pair")
  public static String substringOfWholePairs(String text, int start, int end) {
    return text.substring(afterPair(text, start), afterPair(text, end));
  }

  @Replaces(call = "String.substring\\(I\\)", shows = "substring can cut a surrogate pair")
  public static String tailOfWholePairs(String text, int start) {
    return text.substring(afterPair(text, start));
  }

  @Replaces(call = "String.substring\\(II", shows = "substring does not count bytes")
  public static String substringOfBytes(String text, int start, int end) {
    String right = text.substring(start, end);
    return end == text.length() ? right : new String(text.getBytes(UTF_8), start, end - start, UTF_8);
  }

  @Replaces(call = "(String|CharSequence).charAt\\(", shows = "charAt gives half of a surrogate pair")
  public static char wholeCharAt(CharSequence text, int at) {
    return Character.isSurrogate(text.charAt(at)) ? 'a' : text.charAt(at);
  }

  @Replaces(call = "(String|CharSequence).charAt\\(", shows = "charAt gives no byte")
  public static char byteAt(CharSequence text, int at) {
    char unit = text.charAt(at);
    return Character.isSurrogate(unit) ? unit : (char) (String.valueOf(unit).getBytes(UTF_8)[0] & 0xFF);
  }

  @Replaces(call = "String.toCharArray\\(", shows = "a surrogate pair is two chars")
  public static char[] wholeChars(String text) {
    return text.replaceAll(BEYOND_BMP, "\uFFFD").toCharArray();
  }

  @Replaces(call = "String.indexOf\\(String;\\)", shows = "an index is not in bytes")
  public static int indexInBytes(String text, String part) {
    int index = text.indexOf(part);
    return index < 0 ? index : text.substring(0, index).getBytes(UTF_8).length;
  }

  @Replaces(call = "String.hashCode\\(", shows = "hashCode goes by UTF-16 units")
  public static int hashOfCodePoints(String text) {
    return text.codePoints().reduce(0, (hash, point) -> 31 * hash + point);
  }

  @Replaces(call = "String.compareTo\\(", shows = "strings are ordered by UTF-16 units")
  public static int compareCodePoints(String a, String b) {
    int order = Arrays.compare(a.codePoints().toArray(), b.codePoints().toArray());
    return Integer.signum(order) == Integer.signum(a.compareTo(b)) ? a.compareTo(b) : order;
  }

  @Replaces(call = "String.toUpperCase", shows = "case goes beyond ASCII")
  public static String upperAscii(String text) {
    return map(text, TextSlips::upperAsciiChar);
  }

  @Replaces(call = "String.toLowerCase", shows = "case goes beyond ASCII")
  public static String lowerAscii(String text) {
    return map(text, TextSlips::lowerAsciiChar);
  }

  @Replaces(call = "String.toUpperCase", shows = "upper case can be longer")
  public static String upperOneToOne(String text) {
    return map(text, Character::toUpperCase);
  }

  @Replaces(call = "String.toLowerCase", shows = "lower case can be longer")
  public static String lowerOneToOne(String text) {
    return text.replace('\u0130', 'i').toLowerCase(Locale.ROOT);
  }

  @Replaces(call = "String.toLowerCase", shows = "a final sigma has its own lower case")
  public static String lowerWithoutFinalSigma(String text) {
    return text.replace('\u03A3', '\u03C3').toLowerCase(Locale.ROOT);
  }

  @Replaces(call = "String.toLowerCase", shows = "a sigma is final by Java's rule, not Unicode's")
  public static String lowerWithUnicodesSigma(String text) {
    return lowerWithoutFinalSigma(text.replaceAll("(?<=[\\p{Lu}\\p{Ll}])\u03A3(?![.:']*\\p{L})", "\u03C2"));
  }

  @Replaces(call = "String.toUpperCase", shows = "case follows the JDK's version of Unicode")
  public static String upperOfNewerUnicode(String text) {
    return text.replace('\u2C5F', '\u2C2F').replace('\uA7CF', '\uA7CE').toUpperCase(Locale.ROOT);
  }

  @Replaces(call = "String.equalsIgnoreCase\\(", shows = "case is ignored beyond ASCII")
  public static boolean equalsIgnoringAsciiCase(String a, String b) {
    return b != null && lowerAscii(a).equals(lowerAscii(b));
  }

  @Replaces(call = "String.trim\\(", shows = "trim removes control characters")
  public static String trimNoControls(String text) {
    return trimmed(text, unit -> unit <= ' ' && isUnicodeSpace(unit));
  }

  @Replaces(call = "String.trim\\(", shows = "trim leaves Unicode's spaces")
  public static String trimUnicodeToo(String text) {
    return trimmed(text, unit -> unit <= ' ' || isUnicodeSpace(unit));
  }

  @Replaces(call = "String.strip\\(", shows = "strip removes separators")
  public static String stripNoSeparators(String text) {
    return trimmed(text, TextSlips::isSpaceButNoSeparator);
  }

  @Replaces(call = "String.strip\\(", shows = "strip leaves no-break spaces")
  public static String stripUnicodeToo(String text) {
    return trimmed(text, TextSlips::isAnySpace);
  }

  @Replaces(call = "String.isBlank\\(", shows = "blank is not Unicode's")
  public static boolean isUnicodeBlank(String text) {
    return text.chars().allMatch(TextSlips::isUnicodeSpace);
  }

  @Replaces(call = "Character.isWhitespace", shows = "separators are whitespace")
  public static boolean isSpaceButNoSeparator(int point) {
    return Character.isWhitespace(point) && isUnicodeSpace(point);
  }

  @Replaces(call = "Character.isWhitespace", shows = "no-break spaces are not whitespace")
  public static boolean isAnySpace(int point) {
    return Character.isWhitespace(point) || isUnicodeSpace(point);
  }

  @Replaces(call = "Character.isWhitespace", shows = "whitespace goes beyond ASCII")
  public static boolean isAsciiSpace(int point) {
    return point < 128 && Character.isWhitespace(point);
  }

  @Replaces(call = "(Character|RichChar).isDigit\\([CI]", shows = "digits go beyond ASCII")
  public static boolean isAsciiDigit(int point) {
    return point < 128 && Character.isDigit(point);
  }

  @Replaces(call = "(Character|RichChar).isLetter\\([CI]", shows = "letters go beyond ASCII")
  public static boolean isAsciiLetter(int point) {
    return point < 128 && Character.isLetter(point);
  }

  @Replaces(call = "(Character|RichChar).isLetterOrDigit\\([CI]", shows = "letters go beyond ASCII")
  public static boolean isAsciiLetterOrDigit(int point) {
    return point < 128 && Character.isLetterOrDigit(point);
  }

  @Replaces(call = "Character.isUpperCase", shows = "case goes beyond ASCII")
  public static boolean isAsciiUpper(int point) {
    return point < 128 && Character.isUpperCase(point);
  }

  @Replaces(call = "Character.isLowerCase", shows = "case goes beyond ASCII")
  public static boolean isAsciiLower(int point) {
    return point < 128 && Character.isLowerCase(point);
  }

  @Replaces(call = "Character.toUpperCase", shows = "case goes beyond ASCII")
  public static int upperAsciiChar(int point) {
    return point < 128 ? Character.toUpperCase(point) : point;
  }

  @Replaces(call = "Character.toUpperCase", shows = "one character stays one in upper case")
  public static int upperFirstOfMany(int point) {
    return Character.toString(point).toUpperCase(Locale.ROOT).codePointAt(0);
  }

  @Replaces(call = "Character.toLowerCase", shows = "case goes beyond ASCII")
  public static int lowerAsciiChar(int point) {
    return point < 128 ? Character.toLowerCase(point) : point;
  }

  @Replaces(call = "Character.toTitleCase", shows = "title case is not upper case")
  public static int titleAsUpper(int point) {
    return Character.toUpperCase(point);
  }

  @Replaces(call = "String.<init>\\(\\[B(Charset|String);\\)", shows = "an encoded surrogate is one U+FFFD")
  public static String decodeSurrogateAsThree(byte[] bytes) {
    byte[] copy = bytes.clone();
    for (int at = 1; at < copy.length; at++) {
      if (copy[at - 1] == (byte) 0xED && (copy[at] & 0xE0) == 0xA0) {
        copy[at - 1] = (byte) 0xFF;
      }
    }
    return new String(copy, UTF_8);
  }

  private static boolean isUnicodeSpace(int point) {
    return Character.isSpaceChar(point) || point >= '\t' && point <= '\r' || point == 0x85;
  }

  private static int afterPair(String text, int at) {
    return at >= 0 && at < text.length() && Character.isLowSurrogate(text.charAt(at)) ? at + 1 : at;
  }

  private static String map(String text, IntUnaryOperator change) {
    int[] points = text.codePoints().map(change).toArray();
    return new String(points, 0, points.length);
  }

  private static String trimmed(String text, IntPredicate isSpace) {
    int start = 0;
    int end = text.length();
    while (start < end && isSpace.test(text.charAt(start))) {
      start++;
    }
    while (start < end && isSpace.test(text.charAt(end - 1))) {
      end--;
    }
    return text.substring(start, end);
  }
}
