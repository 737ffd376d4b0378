package udftwin.shortcut;

import static udftwin.snapshot.Inside.field;

import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatter;
import java.time.format.DecimalStyle;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where a formatter has each number, if each has a fixed place in the years 1 to 9999. It is worked out on
 * the JVM.
 *
 * @param text What it writes, with a 0 for each digit. Null if it has no such layout.
 * @param starts The place of each of {@link #FIELDS}, or -1.
 * @param digits A bit for each digit of the text.
 * @param mayWriteMore Whether it has more to write than the layout, for some times.
 */
record DateLayout(String text, int[] starts, int digits, boolean mayWriteMore) {
  static final List<ChronoField> FIELDS =
      List.of(ChronoField.YEAR, ChronoField.MONTH_OF_YEAR, ChronoField.DAY_OF_MONTH, ChronoField.HOUR_OF_DAY,
          ChronoField.MINUTE_OF_HOUR, ChronoField.SECOND_OF_MINUTE);
  private static final DateLayout NONE = new DateLayout(null, null, 0, false);

  /** Asked. */
  static DateLayout of(DateTimeFormatter formatter) {
    boolean isPlain = formatter.getZone() == null && formatter.getResolverFields() == null
        && formatter.getDecimalStyle().equals(DecimalStyle.STANDARD)
        && (formatter.getChronology() == null || formatter.getChronology() == IsoChronology.INSTANCE);
    try {
      return isPlain ? laidOut(parts(field(formatter, "printerParser")), formatter.getResolverStyle()) : NONE;
    } catch (Throwable unknownJdk) {
      return NONE;
    }
  }

  /** An optional section is always taken where the text has it. */
  private static List<Object> parts(Object part) throws Throwable {
    List<Object> parts = new ArrayList<>();
    if (kind(part).equals("CompositePrinterParser")) {
      for (Object inner : (Object[]) field(part, "printerParsers")) {
        parts.addAll(parts(inner));
      }
    } else if (!List.of("SENSITIVE", "INSENSITIVE")
                   .contains(part instanceof Enum<?> setting ? setting.name() : "")) {
      parts.add(part);
    }
    return parts;
  }

  private static String kind(Object part) {
    return part.getClass().getSimpleName();
  }

  private static DateLayout laidOut(List<Object> parts, ResolverStyle style) throws Throwable {
    StringBuilder text = new StringBuilder();
    int[] starts = new int[FIELDS.size()];
    Arrays.fill(starts, -1);
    Integer afterYear = null;
    Object last = parts.get(parts.size() - 1);
    boolean mayWriteMore = List.of("FractionPrinterParser", "NanosPrinterParser").contains(kind(last))
        && (int) field(last, "minWidth") == 0;
    for (Object part : parts.subList(0, parts.size() - (mayWriteMore ? 1 : 0))) {
      if (kind(part).endsWith("LiteralPrinterParser")
          && field(part, "literal").toString().matches("[ -~&&[^0-9]]*")) {
        text.append(field(part, "literal"));
        continue;
      }
      Object named = kind(part).equals("NumberPrinterParser") ? field(part, "field") : "";
      int at = named == ChronoField.YEAR_OF_ERA && style != ResolverStyle.STRICT ? 0 : FIELDS.indexOf(named);
      if (at < 0 || starts[at] >= 0 || (int) field(part, "minWidth") != widthOf(at)
          || field(part, "signStyle").toString().equals("ALWAYS")
          || (int) field(part, "maxWidth") != widthOf(at) && at > 0) {
        return NONE;
      }
      if ((int) field(part, "maxWidth") != widthOf(at)) {
        afterYear = (int) field(part, "subsequentWidth");
      }
      starts[at] = text.length();
      text.append("0".repeat(widthOf(at)));
    }
    int count = (int) Arrays.stream(starts).takeWhile(start -> start >= 0).count();
    if (count < 3 || count == 4 || Arrays.stream(starts).skip(count).anyMatch(start -> start >= 0)
        || text.length() > Lean.BLOCK) {
      return NONE;
    }
    // A year of no fixed width takes all the digits there, but for those that it knows to leave.
    if (afterYear != null
        && text.substring(starts[0]).replaceFirst("[^0].*", "").length() != widthOf(0) + afterYear) {
      return NONE;
    }
    int digits = IntStream.range(0, text.length()).map(at -> text.charAt(at) == '0' ? 1 << at : 0).sum();
    return new DateLayout(text.toString(), starts, digits, mayWriteMore);
  }

  static int widthOf(int field) {
    return field == 0 ? 4 : 2;
  }
}
