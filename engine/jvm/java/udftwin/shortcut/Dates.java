package udftwin.shortcut;

import static udftwin.model.Machine.*;
import static udftwin.shortcut.Lean.*;

import java.time.LocalDate;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.util.TimeZone;

/**
 * Days of the years 1 to 9999, with no branches. Years are counted from March, so that a leap day comes
 * last.
 */
final class Dates {
  private static final String LOCAL = "java/time/LocalDate.";
  private static final int DAYS_IN_400_YEARS = 146_097;
  private static final int DAYS_IN_4_YEARS = 1461;
  /** From 1 March of the year 0. */
  private static final int DAYS_TO_1970 = 719_468;
  private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  /** `java.sql` has the Julian calendar until shortly before. */
  private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1600, 1, 1).toEpochDay();
  private static final long DAY_MILLIS = 86_400_000;
  private static final int ISO_LENGTH = 10;

  private Dates() {}

  @Member(LOCAL + "<init>(III)V") static native LocalDate of(int year, int month, int day);

  @Member("java/util/Date.cdate") private static native Object fieldsOf(Object date);

  @Member("java/util/TimeZone.getDefaultRef()Ljava/util/TimeZone;") private static native TimeZone zone();

  static boolean isPlain(int year) {
    return year >= 1 && year <= 9999;
  }

  @Shortcut(LOCAL + "ofEpochDay")
  static LocalDate ofEpochDay(long epochDay) {
    if (epochDay < FIRST_DAY || epochDay > LAST_DAY) {
      throw original();
    }
    int quarters = 4 * ((int) epochDay + DAYS_TO_1970) + 3 & Integer.MAX_VALUE;
    int inCentury = quarters % DAYS_IN_400_YEARS | 3;
    int inYear = inCentury % DAYS_IN_4_YEARS / 4;
    int months = (5 * inYear + 2) / 153;
    int isNextYear = select(months >= 10, 1, 0);
    return of(quarters / DAYS_IN_400_YEARS * 100 + inCentury / DAYS_IN_4_YEARS + isNextYear,
        months + 3 - 12 * isNextYear, inYear - daysIn(months) + 1);
  }

  /** So many months from March on. */
  private static int daysIn(int months) {
    return 979 * months + 18 >> 5;
  }

  @Shortcut(LOCAL + "toEpochDay")
  static long toEpochDay(LocalDate date) {
    if (!isPlain(date.getYear())) {
      throw original();
    }
    int isEarly = select(date.getMonthValue() < 3, 1, 0);
    int year = date.getYear() - isEarly & Short.MAX_VALUE;
    return DAYS_IN_4_YEARS * year / 4 - year / 100 + year / 400
        + daysIn(date.getMonthValue() - 3 + 12 * isEarly) + date.getDayOfMonth() - 1 - DAYS_TO_1970;
  }

  @Shortcut("java/time/chrono/IsoChronology.isLeapYear")
  static boolean isLeapYear(Object chronology, long year) {
    return (year & select(year % 25 == 0, 15, 3)) == 0;
  }

  static int lengthOf(int year, int month) {
    return select(month == 2, select(isLeapYear(null, year), 29, 28), 30 | month ^ month >> 3);
  }

  @Shortcut(LOCAL + "lengthOfMonth")
  static int lengthOfMonth(LocalDate date) {
    return lengthOf(date.getYear(), date.getMonthValue());
  }

  @Shortcut(LOCAL + "create")
  static LocalDate create(int year, int month, int day) {
    if (day > lengthOf(year, month)) {
      throw bail();
    }
    return of(year, month, day);
  }

  @Shortcut(LOCAL + "getDayOfYear")
  static int getDayOfYear(LocalDate date) {
    int month = date.getMonthValue();
    int toMarch = select(isLeapYear(null, date.getYear()), 60, 59);
    return select(month < 3, 31 * (month - 1), toMarch + daysIn(month - 3)) + date.getDayOfMonth();
  }

  /** A week belongs to the year that has its Thursday. */
  @Shortcut(LOCAL + "get")
  static int get(LocalDate date, TemporalField field) {
    if (field != IsoFields.WEEK_OF_WEEK_BASED_YEAR && field != IsoFields.WEEK_BASED_YEAR
        || !isPlain(date.getYear())) {
      throw original();
    }
    // The first day is a Monday.
    int thursday = date.getDayOfYear() + 3 - ((int) (date.toEpochDay() - FIRST_DAY) & Integer.MAX_VALUE) % 7;
    int days = select(isLeapYear(null, date.getYear() - select(thursday < 1, 1, 0)), 366, 365);
    int years = select(thursday < 1, -1, select(thursday > days, 1, 0));
    return field == IsoFields.WEEK_BASED_YEAR ? date.getYear() + years : (thursday - years * days + 6) / 7;
  }

  @Shortcut(LOCAL + "toString")
  static String toString(LocalDate date) {
    if (!isPlain(date.getYear())) {
      throw original();
    }
    byte[] text = Bytes.reserved(ISO_LENGTH);
    long digits =
        Integers.digitsOf((date.getYear() * 100 + date.getMonthValue()) * 100 + date.getDayOfMonth());
    storeLong(text, ELEMENTS_OFFSET,
        digits & 0xFFFFFFFFL | (digits >>> 32 & 0xFFFF) << 40 | (long) '-' << 32 | (long) '-' << 56);
    storeShort(text, ELEMENTS_OFFSET + Long.BYTES, (short) (digits >>> 48));
    return Strings.narrow(text);
  }

  static boolean isGregorian(long millis) {
    return millis >= FIRST_GREGORIAN_DAY * DAY_MILLIS && millis <= LAST_DAY * DAY_MILLIS;
  }

  /** Takes a time after the first day began, as do the next two. */
  private static int daysSinceFirst(long millis) {
    return (int) ((millis - FIRST_DAY * DAY_MILLIS & Long.MAX_VALUE) / DAY_MILLIS) & Integer.MAX_VALUE;
  }

  static LocalDate ofMillis(long millis) {
    return LocalDate.ofEpochDay(FIRST_DAY + daysSinceFirst(millis));
  }

  /** That of its ISO week. */
  static LocalDate thursdayNear(long millis) {
    return LocalDate.ofEpochDay(FIRST_DAY + daysSinceFirst(millis) / 7 * 7 + 3);
  }

  @Shortcut("java/sql/Date.toLocalDate")
  static LocalDate toLocalDate(java.sql.Date date) {
    if (date.getClass() != java.sql.Date.class || fieldsOf(date) != null || !isGregorian(date.getTime())) {
      throw original();
    }
    return ofMillis(date.getTime() + zone().getOffset(date.getTime()));
  }
}
