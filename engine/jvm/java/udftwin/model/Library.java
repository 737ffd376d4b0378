package udftwin.model;

import static udftwin.model.Machine.*;

import java.nio.charset.CoderResult;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.BreakIterator;
import java.text.DateFormat;
import java.util.Calendar;
import java.util.Locale;
import java.util.Objects;
import java.util.TimeZone;
import udftwin.snapshot.Inside;

/** Parts of the JDK that are native, or that reach for what a row does not have. */
final class Library {
  private static final int RESULT_LENGTH = Inside.offsetOf(CoderResult.class, "length");
  private static final CoderResult MALFORMED = CoderResult.malformedForLength(1);
  private static final CoderResult UNMAPPABLE = CoderResult.unmappableForLength(1);

  private Library() {}

  /** Lower case needs it, for a final sigma. The JDK's cache holds only the last locale. */
  @Replaces("java/text/BreakIterator.getWordInstance")
  static BreakIterator words(Locale locale) {
    return (BreakIterator) Asked.words(locale).clone();
  }

  /** The JDK keeps these in a map that all rows would share. */
  private static Object withLength(CoderResult like, int length) {
    if (length <= 0) {
      throw new IllegalArgumentException("Non-positive length");
    }
    Object result = Memory.duplicate(like);
    storeInt(result, RESULT_LENGTH, length);
    return result;
  }

  @Replaces("java/nio/charset/CoderResult.malformedForLength")
  static Object malformed(int length) {
    return withLength(MALFORMED, length);
  }

  @Replaces("java/nio/charset/CoderResult.unmappableForLength")
  static Object unmappable(int length) {
    return withLength(UNMAPPABLE, length);
  }

  /** For a `switch` on patterns. */
  static boolean fitsLabel(Object value, String label) {
    return label.equals(value instanceof Enum<?> constant ? constant.name() : value);
  }

  static boolean fitsLabel(Object value, int label) {
    return value instanceof Number number ? number.intValue() == label
                                          : value instanceof Character unit && unit == label;
  }

  /** Jackson interns the names that it reads only to save time, and compares them by their text too. */
  @Replaces("com/fasterxml/jackson/core/util/InternCache.intern")
  static String fieldName(Object cache, String name) {
    return name;
  }

  @Replaces("java/lang/Thread.yield")
  static void yieldThread() {}

  /** Looking up a provider takes reflection, so the JVM does that. */
  @Replaces("java/security/MessageDigest.getInstance")
  static MessageDigest digest(String algorithm) throws NoSuchAlgorithmException, CloneNotSupportedException {
    MessageDigest unused = Asked.digest(Objects.requireNonNull(algorithm));
    if (unused == null) {
      throw new NoSuchAlgorithmException(algorithm + " MessageDigest not available");
    }
    return (MessageDigest) unused.clone();
  }

  /** Both parsing and formatting set the calendar's time, so the clock's is never seen. */
  @Replaces("java/text/SimpleDateFormat.initializeCalendar")
  static void initializeCalendar(DateFormat format, Locale locale) {
    Calendar calendar = (Calendar) Asked.calendar(locale).clone();
    calendar.setTimeZone(TimeZone.getDefault());
    format.setCalendar(calendar);
  }

  /** The converter defers any row that reads what this would set. */
  @Replaces("java/text/SimpleDateFormat.initializeDefaultCentury")
  static void initializeDefaultCentury(DateFormat format) {}

  @Replaces("java/text/DateFormat.getCalendar")
  static Calendar calendarOf(DateFormat format) {
    throw defer("the clock, in a DateFormat's calendar");
  }

  @Replaces({"java/lang/ThreadLocal.set(Ljava/lang/Object;)V"})
  static void setThreadLocal(Object local, Object value) {
    throw defer("state between rows, in a ThreadLocal");
  }

  @Replaces("java/lang/System.getSecurityManager()Ljava/lang/SecurityManager;")
  static Object securityManager() {
    return null;
  }

  @Replaces({"java/lang/System.currentTimeMillis", "java/lang/System.nanoTime"})
  static long clock() {
    throw defer("the clock");
  }

  @Replaces({"java/lang/System.getenv(Ljava/lang/String;)Ljava/lang/String;",
      "java/lang/System.getProperty(Ljava/lang/String;)Ljava/lang/String;"})
  static String environment(String name) {
    throw defer("the environment");
  }

  @Replaces("java/lang/System.getProperty")
  static String environment(String name, String otherwise) {
    return environment(name);
  }

  @Replaces({"java/lang/Math.random", "java/lang/StrictMath.random"})
  static double random() {
    throw defer("randomness");
  }
}
