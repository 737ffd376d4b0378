package udftwin.model;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.BreakIterator;
import java.util.Calendar;
import java.util.List;
import java.util.Locale;

/**
 * Calls that the JVM answers while a UDF is converted, where each argument is a number or an object of the
 * snapshot. Each gives the same immutable or shared object whenever it is asked. For other arguments,
 * converted code runs the method's own bytecode if the profile did, and else defers.
 */
public final class Asked {
  /** `Class.name`, for every overload. */
  public static final List<String> METHODS = List.of("udftwin/model/Asked.identityHash",
      "udftwin/model/Asked.digest", "udftwin/model/Asked.calendar", "udftwin/model/Asked.words",
      "udftwin/shortcut/Projections.ofStages", "udftwin/shortcut/Projections.ofCoder",
      "udftwin/shortcut/Formats.piecesOf", "udftwin/shortcut/RegexStep.of",
      "udftwin/shortcut/RegexStep.alone", "udftwin/shortcut/Encodings.constant",
      "udftwin/shortcut/DateLayout.of", "java/lang/Class.getName", "java/lang/Class.getSimpleName",
      "java/lang/Class.getCanonicalName", "java/lang/Class.getTypeName", "java/lang/Class.isInterface",
      "java/lang/Class.isEnum", "java/lang/Class.getSuperclass", "java/lang/Class.arrayType",
      "java/lang/Class.getModifiers", "java/lang/Class.getEnumConstantsShared",
      "java/lang/Class.enumConstantDirectory", "java/lang/ClassValue.get", "java/lang/String.intern",
      "java/lang/ThreadLocal.get", "java/nio/charset/Charset.lookup", "java/util/regex/Pattern.compile",
      "java/time/ZoneId.of", "java/time/format/DateTimeFormatter.ofPattern",
      "java/time/format/DecimalStyle.of", "java/time/temporal/WeekFields.of",
      "java/util/Locale.forLanguageTag", "java/util/Currency.getInstance",
      "sun/util/locale/provider/LocaleProviderAdapter.getAdapter",
      "sun/util/locale/provider/LocaleProviderAdapter.getLocaleResources",
      "sun/util/locale/provider/JRELocaleProviderAdapter.getLocaleResources",
      "sun/util/locale/provider/CalendarDataUtility.retrieveFirstDayOfWeek",
      "sun/util/locale/provider/CalendarDataUtility.retrieveMinimalDaysInFirstWeek",
      "sun/util/calendar/CalendarSystem.forName", "org/apache/spark/sql/types/DataType.catalogString",
      "org/apache/spark/sql/types/DataType.sql", "org/apache/spark/sql/errors/QueryErrorsBase.toSQLExpr",
      "org/apache/spark/sql/catalyst/types/PhysicalDataType$.apply",
      "org/apache/spark/sql/internal/SQLConf$.get", "org/apache/spark/sql/internal/SqlApiConf$.get",
      "org/apache/spark/sql/internal/SQLConf.getConf");

  private Asked() {}

  /** Null if there is none. It is only ever cloned. */
  static MessageDigest digest(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (NoSuchAlgorithmException unknown) {
      return null;
    }
  }

  /** It is only ever cloned. */
  static Calendar calendar(Locale locale) {
    Calendar calendar = Calendar.getInstance(locale);
    calendar.setTimeInMillis(0);
    return calendar;
  }

  /** It is only ever cloned. */
  static BreakIterator words(Locale locale) {
    return BreakIterator.getWordInstance(locale);
  }

  static int identityHash(Object object) {
    return System.identityHashCode(object);
  }
}
