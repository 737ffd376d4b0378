package udftwin.trace;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.DateFormat;
import java.text.ParseException;
import java.text.ParsePosition;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import udftwin.trace.Slip.Replaces;

/** Parsing, printing and rounding of numbers and times, as native code would have them. See {@link Slip}. */
public final class FormatSlips {
  private static final String INT = "(Integer.(parseInt|valueOf)|StringOps.toInt)\\(String;\\)";
  private static final String LONG = "(Long.(parseLong|valueOf)|StringOps.toLong)\\(String;\\)";
  private static final String DOUBLE = "(Double.(parseDouble|valueOf)|StringOps.toDouble)\\(String;\\)";
  private static final String PRINT = "(Double.toString|String.valueOf)\\(D";
  private static final String SCALE = "BigDecimal.setScale\\(IRoundingMode";
  private static final String PARSE_DATE = "(Simple)?DateFormat.parse\\(String;\\)";

  private FormatSlips() {}

  @Replaces(call = INT, shows = "digits go beyond ASCII")
  public static int parseAsciiInt(String text) {
    return Integer.parseInt(without(text, "[^ -~]"));
  }

  @Replaces(call = LONG, shows = "digits go beyond ASCII")
  public static long parseAsciiLong(String text) {
    return Long.parseLong(without(text, "[^ -~]"));
  }

  @Replaces(call = INT, shows = "a number may start with +")
  public static int parseIntWithoutPlus(String text) {
    return Integer.parseInt(without(text, "\\+"));
  }

  @Replaces(call = LONG, shows = "a number may start with +")
  public static long parseLongWithoutPlus(String text) {
    return Long.parseLong(without(text, "\\+"));
  }

  @Replaces(call = INT, shows = "a number that does not fit is refused")
  public static int parseWideInt(String text) {
    return (int) Long.parseLong(text);
  }

  @Replaces(call = DOUBLE, shows = "a double may end in f or d")
  public static double parseWithoutSuffix(String text) {
    return Double.parseDouble(without(text, "[fFdD]$"));
  }

  @Replaces(call = DOUBLE, shows = "a double may be in hex")
  public static double parseWithoutHex(String text) {
    return Double.parseDouble(without(text, "[xX]"));
  }

  @Replaces(call = DOUBLE, shows = "a double may have spaces around it")
  public static double parseWithoutSpaces(String text) {
    return Double.parseDouble(without(text, "[\\x00- ]"));
  }

  @Replaces(call = DOUBLE, shows = "inf is no double")
  public static double parseInf(String text) {
    return "inf".equals(text) ? Double.POSITIVE_INFINITY : Double.parseDouble(text);
  }

  @Replaces(call = PRINT, shows = "a large double has an exponent")
  public static String printLargePlain(double x) {
    return Double.isFinite(x) && Math.abs(x) > 1 ? BigDecimal.valueOf(x).toPlainString() : Double.toString(x);
  }

  @Replaces(call = PRINT, shows = "a small double has an exponent")
  public static String printSmallPlain(double x) {
    return x != 0 && Math.abs(x) < 1e-3 ? BigDecimal.valueOf(x).toPlainString() : Double.toString(x);
  }

  @Replaces(call = PRINT, shows = "a double's digits are not always the fewest")
  public static String printShortest(double x) {
    if (!Double.isFinite(x) || x == 0) {
      return Double.toString(x);
    }
    BigDecimal shortest = IntStream.rangeClosed(1, 17)
                              .mapToObj(digits -> new BigDecimal(x, new MathContext(digits)))
                              .filter(rounded -> rounded.doubleValue() == x)
                              .findFirst()
                              .orElseThrow();
    return shortest.precision() < BigDecimal.valueOf(x).stripTrailingZeros().precision() ? shortest.toString()
                                                                                         : Double.toString(x);
  }

  @Replaces(call = "BigDecimal.valueOf\\(D", shows = "valueOf takes a double's decimal digits")
  public static BigDecimal exactValue(double x) {
    BigDecimal printed = BigDecimal.valueOf(x);
    return new BigDecimal(x).compareTo(printed) == 0 ? printed : new BigDecimal(x);
  }

  @Replaces(call = SCALE, shows = "a half rounds by the given mode")
  public static BigDecimal otherHalf(BigDecimal x, int scale, RoundingMode mode) {
    return x.setScale(scale, mode == RoundingMode.HALF_UP ? RoundingMode.HALF_EVEN : RoundingMode.HALF_UP);
  }

  @Replaces(call = SCALE, shows = "a negative half rounds by the given mode")
  public static BigDecimal negativeHalfUp(BigDecimal x, int scale, RoundingMode mode) {
    return x.setScale(scale, x.signum() < 0 ? RoundingMode.HALF_DOWN : mode);
  }

  @Replaces(call = "BigDecimal.toString\\(", shows = "a decimal can have an exponent")
  public static String printPlain(BigDecimal x) {
    return x.toPlainString();
  }

  @Replaces(call = "String.format\\(String", shows = "format rounds a double's decimal digits")
  public static String formatExact(String format, Object[] values) {
    return String.format(format, each(values, BigDecimal::new));
  }

  @Replaces(call = "String.format\\(Locale", shows = "format rounds a double's decimal digits")
  public static String formatExact(Locale locale, String format, Object[] values) {
    return String.format(locale, format, each(values, BigDecimal::new));
  }

  @Replaces(call = "String.format\\(String", shows = "format rounds a half up")
  public static String formatHalfDown(String format, Object[] values) {
    return String.format(format, each(values, FormatSlips::belowHalf));
  }

  @Replaces(call = "String.format\\(Locale", shows = "format rounds a half up")
  public static String formatHalfDown(Locale locale, String format, Object[] values) {
    return String.format(locale, format, each(values, FormatSlips::belowHalf));
  }

  @Replaces(call = PARSE_DATE, shows = "a day or month out of range rolls over")
  public static Date parseStrictly(DateFormat format, String text) throws ParseException {
    DateFormat strict = (DateFormat) format.clone();
    strict.setLenient(false);
    return strict.parse(text);
  }

  @Replaces(call = PARSE_DATE, shows = "text after a date is ignored")
  public static Date parseWhole(DateFormat format, String text) throws ParseException {
    ParsePosition end = new ParsePosition(0);
    format.parse(text, end);
    return format.parse(end.getIndex() == text.length() ? text : "");
  }

  @Replaces(call = PARSE_DATE, shows = "dates before 1582 are Julian")
  public static Date parseProleptic(DateFormat format, String text) throws ParseException {
    return proleptic(format).parse(text);
  }

  @Replaces(call = "(Simple)?DateFormat.format\\(Date;\\)", shows = "dates before 1582 are Julian")
  public static String formatProleptic(DateFormat format, Date date) {
    return proleptic(format).format(date);
  }

  @Replaces(call = "LocalDateTime.atZone|ZonedDateTime.of\\(LocalDateTime;ZoneId;\\)",
      shows = "a time in a DST gap moves on")
  public static ZonedDateTime
  refuseGap(LocalDateTime time, ZoneId zone) {
    return ZonedDateTime.ofStrict(time, time.atZone(zone).getOffset(), zone);
  }

  @Replaces(call = "LocalDateTime.atZone|ZonedDateTime.of\\(LocalDateTime;ZoneId;\\)",
      shows = "a time that comes twice is the earlier")
  public static ZonedDateTime
  laterOfOverlap(LocalDateTime time, ZoneId zone) {
    return time.atZone(zone).withLaterOffsetAtOverlap();
  }

  private static String without(String text, String regex) {
    return text == null ? null : text.replaceAll(regex, "?");
  }

  /** Only a double that is exactly what it prints as can be a true half. */
  private static Object belowHalf(double x) {
    return exactValue(x).equals(BigDecimal.valueOf(x)) && x % 1 != 0 ? Math.nextAfter(x, 0) : x;
  }

  private static Object[] each(Object[] values, DoubleFunction<Object> change) {
    return Stream.of(values)
        .map(value -> value instanceof Double x && x != 0 && Math.abs(x) < 1e9 ? change.apply(x) : value)
        .toArray();
  }

  private static DateFormat proleptic(DateFormat format) {
    DateFormat copy = (DateFormat) format.clone();
    if (copy.getCalendar() instanceof GregorianCalendar calendar) {
      calendar.setGregorianChange(new Date(Long.MIN_VALUE));
    }
    return copy;
  }
}
