package udftwin.shortcut;

import static udftwin.model.Machine.*;
import static udftwin.shortcut.Lean.*;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;

/** Parsing and printing with a constant formatter whose numbers have fixed places. */
final class DateTexts {
  private static final int YEAR = 0;
  private static final int MONTH = 1;
  private static final int DAY = 2;
  private static final int HOUR = 3;
  private static final int MINUTE = 4;
  private static final int SECOND = 5;

  private DateTexts() {}

  @Member("java/time/LocalTime.<init>(IIII)V")
  private static native LocalTime timeOf(int hour, int minute, int second, int nano);

  private static boolean hasLayout(DateTimeFormatter formatter) {
    return isShared(formatter) && DateLayout.of(formatter).text() != null;
  }

  private static int number(DateLayout layout, byte[] bytes, int field) {
    int start = layout.starts()[field];
    int number = 0;
    for (int at = start; start >= 0 && at < start + DateLayout.widthOf(field); at++) {
      number = 10 * number + (Bytes.at(bytes, at) & 0x0F);
    }
    return number;
  }

  /** Null unless the text has just that layout, and each number is valid as it stands. */
  private static LocalDateTime read(CharSequence sequence, DateTimeFormatter formatter) {
    if (!hasLayout(formatter) || !(sequence instanceof String text) || !Strings.isNarrow(text)) {
      return null;
    }
    DateLayout layout = DateLayout.of(formatter);
    byte[] bytes = Strings.bytesOf(text);
    int length = layout.text().length();
    if (bytes.length != length) {
      return null;
    }
    boolean fits = Bytes.mask(bytes, 0, length, '0', '9') == layout.digits();
    for (int at = 0; at < length; at++) {
      fits &= layout.text().charAt(at) == '0' || Bytes.at(bytes, at) == layout.text().charAt(at);
    }
    int year = number(layout, bytes, YEAR);
    int month = number(layout, bytes, MONTH);
    int day = number(layout, bytes, DAY);
    int hour = number(layout, bytes, HOUR);
    int minute = number(layout, bytes, MINUTE);
    int second = number(layout, bytes, SECOND);
    fits &= year >= 1 & month >= 1 & month <= 12 & day >= 1 & day <= Dates.lengthOf(year, month) & hour < 24
        & minute < 60 & second < 60;
    return fits ? LocalDateTime.of(Dates.of(year, month, day), timeOf(hour, minute, second, 0)) : null;
  }

  @Shortcut("java/time/LocalDate.parse")
  static LocalDate parseDate(CharSequence text, DateTimeFormatter formatter) {
    LocalDateTime read = read(text, formatter);
    if (read == null) {
      throw original();
    }
    return read.toLocalDate();
  }

  @Shortcut("java/time/LocalDateTime.parse")
  static LocalDateTime parseTime(CharSequence text, DateTimeFormatter formatter) {
    LocalDateTime read = read(text, formatter);
    if (read == null || DateLayout.of(formatter).starts()[HOUR] < 0) {
      throw original();
    }
    // The JDK has one object for each whole hour.
    return (read.getMinute() | read.getSecond()) == 0 ? read.toLocalDate().atTime(read.getHour(), 0) : read;
  }

  private static void put(DateLayout layout, byte[] bytes, int field, int number) {
    int start = layout.starts()[field];
    for (int at = start + DateLayout.widthOf(field) - 1; start >= 0 && at >= start; at--, number /= 10) {
      Bytes.set(bytes, at, '0' + number % 10);
    }
  }

  @Shortcut("java/time/format/DateTimeFormatter.format")
  static String format(DateTimeFormatter formatter, TemporalAccessor value) {
    if (!hasLayout(formatter) || DateLayout.of(formatter).mayWriteMore()) {
      throw original();
    }
    DateLayout layout = DateLayout.of(formatter);
    LocalDate date = value instanceof LocalDateTime time              ? time.toLocalDate()
        : value instanceof LocalDate day && layout.starts()[HOUR] < 0 ? day
                                                                      : null;
    if (date == null || !Dates.isPlain(date.getYear())) {
      throw original();
    }
    byte[] bytes = Bytes.reserved(layout.text().length());
    Bytes.put(Strings.bytesOf(layout.text()), 0, bytes, 0, bytes.length);
    put(layout, bytes, YEAR, date.getYear());
    put(layout, bytes, MONTH, date.getMonthValue());
    put(layout, bytes, DAY, date.getDayOfMonth());
    if (value instanceof LocalDateTime time) {
      put(layout, bytes, HOUR, time.getHour());
      put(layout, bytes, MINUTE, time.getMinute());
      put(layout, bytes, SECOND, time.getSecond());
    }
    return Strings.narrow(bytes);
  }
}
