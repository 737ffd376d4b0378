package udftwin.trace;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import udftwin.trace.Slip.Replaces;

/** Splitting and regexes, as native code would have them. See {@link Slip}. */
public final class RegexSlips {
  private static final String SPLIT = "String.split\\(String;\\)";
  private static final String CLASSES = "a regex's classes are ASCII";
  private static final String CASE = "a regex ignores only ASCII case";
  private static final String LINES = "a regex knows more line ends than LF";
  private static final String END = "a regex's $ matches before a last line end";

  private RegexSlips() {}

  @Replaces(call = SPLIT, shows = "split drops empty parts at the end")
  public static String[] splitKeepingEmpties(String text, String regex) {
    return text.split(regex, -1);
  }

  @Replaces(call = SPLIT, shows = "split drops all empty parts at the end")
  public static String[] splitDroppingOneEmpty(String text, String regex) {
    String[] parts = text.split(regex, -1);
    int last = parts.length - 1;
    return last > 0 && parts[last].isEmpty() ? Arrays.copyOf(parts, last) : parts;
  }

  @Replaces(call = SPLIT, shows = "split keeps empty parts before the end")
  public static String[] splitDroppingEmpties(String text, String regex) {
    return Arrays.stream(text.split(regex))
        .filter(part -> text.isEmpty() || !part.isEmpty())
        .toArray(String[] ::new);
  }

  @Replaces(call = SPLIT, shows = CLASSES)
  public static String[] splitUnicode(String text, String regex) {
    return text.split("(?U)" + regex);
  }

  @Replaces(call = "String.matches\\(", shows = CLASSES)
  public static boolean matchesUnicode(String text, String regex) {
    return text.matches("(?U-u)" + regex);
  }

  @Replaces(call = "String.matches\\(", shows = CASE)
  public static boolean matchesUnicodeCase(String text, String regex) {
    return text.matches("(?u)" + regex);
  }

  @Replaces(call = "String.matches\\(", shows = LINES)
  public static boolean matchesUnixLines(String text, String regex) {
    return text.matches("(?d)" + regex);
  }

  @Replaces(call = "String.replaceAll\\(", shows = CLASSES)
  public static String replaceUnicode(String text, String regex, String by) {
    return text.replaceAll("(?U)" + regex, by);
  }

  @Replaces(call = "String.replaceAll\\(", shows = "a regex's word boundary follows the JDK")
  public static String replaceAsciiBoundaries(String text, String regex, String by) {
    return text.replaceAll(regex.replace("\\b", "(?:(?<=\\w)(?!\\w)|(?<!\\w)(?=\\w))"), by);
  }

  @Replaces(call = "String.replaceAll\\(", shows = LINES)
  public static String replaceUnixLines(String text, String regex, String by) {
    return text.replaceAll("(?d)" + regex, by);
  }

  @Replaces(call = "String.replaceAll\\(", shows = END)
  public static String replaceAtVeryEnd(String text, String regex, String by) {
    return text.replaceAll(atVeryEnd(regex), by);
  }

  @Replaces(call = "String.replaceFirst\\(", shows = END)
  public static String replaceFirstAtVeryEnd(String text, String regex, String by) {
    return text.replaceFirst(atVeryEnd(regex), by);
  }

  @Replaces(call = "String.replaceAll\\(", shows = "a regex can match inside a surrogate pair")
  public static String replaceOutsidePairs(String text, String regex, String by) {
    return text.replaceAll("(?![\\uDC00-\\uDFFF])(?:" + regex + ")", by);
  }

  @Replaces(call = "Pattern.matcher\\(", shows = CLASSES)
  public static Matcher matcherUnicode(Pattern pattern, CharSequence text) {
    return Pattern.compile("(?U-u)" + pattern.pattern(), pattern.flags()).matcher(text);
  }

  @Replaces(call = "Pattern.matcher\\(", shows = CASE)
  public static Matcher matcherUnicodeCase(Pattern pattern, CharSequence text) {
    return Pattern.compile(pattern.pattern(), pattern.flags() | Pattern.UNICODE_CASE).matcher(text);
  }

  @Replaces(call = "Pattern.matcher\\(", shows = LINES)
  public static Matcher matcherUnixLines(Pattern pattern, CharSequence text) {
    return Pattern.compile(pattern.pattern(), pattern.flags() | Pattern.UNIX_LINES).matcher(text);
  }

  @Replaces(call = "Pattern.matcher\\(", shows = END)
  public static Matcher matcherAtVeryEnd(Pattern pattern, CharSequence text) {
    return Pattern.compile(atVeryEnd(pattern.pattern()), pattern.flags()).matcher(text);
  }

  private static String atVeryEnd(String regex) {
    return regex.replaceAll("(?<!\\\\)\\$(?=[|)]|$)", "\\\\z");
  }
}
