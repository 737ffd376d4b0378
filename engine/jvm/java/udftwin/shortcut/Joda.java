package udftwin.shortcut;

import static udftwin.shortcut.Lean.*;

import org.joda.time.chrono.GregorianChronology;

/** The fields of Joda's dates, by way of `Dates`. Its instants here are local ones. */
final class Joda {
  private static final String CHRONOLOGY = "org/joda/time/chrono/BasicChronology.";
  private static final int ISO_DAYS_IN_FIRST_WEEK = 4;

  private Joda() {}

  private static boolean isIso(Object chronology, long millis) {
    return chronology instanceof GregorianChronology gregorian
        && gregorian.getMinimumDaysInFirstWeek() == ISO_DAYS_IN_FIRST_WEEK && Dates.isGregorian(millis);
  }

  @Shortcut(CHRONOLOGY + "getYear")
  static int getYear(Object chronology, long millis) {
    if (!isIso(chronology, millis)) {
      throw original();
    }
    return Dates.ofMillis(millis).getYear();
  }

  @Shortcut(CHRONOLOGY + "getMonthOfYear")
  static int getMonthOfYear(Object chronology, long millis) {
    if (!isIso(chronology, millis)) {
      throw original();
    }
    return Dates.ofMillis(millis).getMonthValue();
  }

  @Shortcut(CHRONOLOGY + "getDayOfMonth")
  static int getDayOfMonth(Object chronology, long millis) {
    if (!isIso(chronology, millis)) {
      throw original();
    }
    return Dates.ofMillis(millis).getDayOfMonth();
  }

  @Shortcut(CHRONOLOGY + "getWeekyear")
  static int getWeekyear(Object chronology, long millis) {
    if (!isIso(chronology, millis)) {
      throw original();
    }
    return Dates.thursdayNear(millis).getYear();
  }

  @Shortcut(CHRONOLOGY + "getWeekOfWeekyear")
  static int getWeekOfWeekyear(Object chronology, long millis) {
    if (!isIso(chronology, millis)) {
      throw original();
    }
    return (Dates.thursdayNear(millis).getDayOfYear() + 6) / 7;
  }
}
