import com.fasterxml.jackson.databind.ObjectMapper;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.binary.Hex;
import org.apache.spark.sql.api.java.UDF4;
import org.joda.time.Chronology;
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.chrono.GregorianChronology;
import org.joda.time.chrono.ISOChronology;
import org.joda.time.chrono.JulianChronology;

/** Each class calls one family of the methods that lean code has shortcuts for. */
@SuppressWarnings("serial")
public class Shortcuts {
  private interface Family extends UDF4<Integer, String, String, Long, String> {}

  /** With what a program could tell of its identity. */
  private static String seen(String result, String source) {
    return result + (result == source ? "=" : "") + (result == "" ? "0" : "");
  }

  public static class Texts implements Family {
    public String call(Integer op, String s, String t, Long n) {
      int at = (int) (n % 80);
      return switch (op) {
        case 0 -> seen(s.substring(Math.min(at, s.length())), s) + seen(s.substring(0, s.length() / 2), s);
        case 1 -> seen(s.trim(), s) + s.hashCode() + seen(s.concat(t), s);
        case 2 -> seen(s.toUpperCase(Locale.ROOT), s) + seen(s.toLowerCase(Locale.ROOT), s);
        case 3 ->
          seen(s.replace('a', '\u00e9'), s) + seen(s.replace(t, "<>"), s) + seen(s.replace("a", ""), s);
        case 4 ->
          s.indexOf(',', at) + " " + s.lastIndexOf('a', at) + " " + s.indexOf(t, at) + " "
              + s.lastIndexOf(",");
        case 5 -> s.startsWith(t, at) + " " + s.endsWith(t) + " " + s.contains(t) + " " + s.equals(t);
        case 6 -> {
          StringBuilder parts = new StringBuilder();
          for (String part : s.split(",", at % 5 - 1)) {
            parts.append(seen(part, s)).append('|');
          }
          yield parts.append(s.split("\\.").length).toString();
        }
        case 7 -> {
          char[] units = s.toCharArray();
          for (int i = 0; i < units.length; i++) {
            char c = units[i];
            units[i] = Character.isDigit(c) || Character.isWhitespace(c) ? '_'
                : Character.isLowerCase(c) && Character.isLetter(c)      ? Character.toUpperCase(c)
                : Character.isUpperCase(c)                               ? Character.toLowerCase(c)
                : Character.isLetterOrDigit(c)                           ? '?'
                                                                         : c;
          }
          yield new String(units, units.length / 3, units.length / 2);
        }
        case 8 -> {
          StringBuilder text = new StringBuilder(s).append(t, 0, t.length() / 2);
          String before = text.toString();
          text.setLength(at);
          yield before + text.append(n).append(s).insert(0, at).append(s);
        }
        default -> {
          byte[] bytes = s.getBytes(StandardCharsets.UTF_8);
          String before = HexFormat.of().formatHex(bytes);
          bytes[at % (bytes.length + 1) / 2] ^= 1;
          yield before + s + Hex.encodeHexString(bytes);
        }
      };
    }
  }

  public static class Numbers implements Family {
    public String call(Integer op, String s, String t, Long n) throws Exception {
      double eighths = n / 8.0;
      return switch (op) {
        case 0 -> Integer.toString(Integer.parseInt(s)) + " " + n.intValue();
        case 1 -> Long.toString(Long.parseLong(s)) + Long.toString(n);
        case 2 -> Double.doubleToLongBits(Double.parseDouble(t)) + " " + Double.parseDouble(t);
        case 3 ->
          Math.round(eighths) + " "
              + Double.doubleToLongBits(Math.abs(eighths) + Math.rint(eighths) * Math.ceil(eighths));
        case 4 ->
          Double.doubleToLongBits(Math.min(-(n % 3 * 1.0), n % 2)) + " "
              + Double.doubleToLongBits(Math.max(n % 3 / (n % 2 * 1.0), -0.0));
        case 5 -> String.format("%d|%07d|%-6x|%5s%%|%08X", n, n % 100_000, n.intValue() >> 12, s, n);
        case 6 ->
          String.format("%.2f %08.1f %.0f", n % 100_000_000 / 1000.0, n % 10_000 / 100.0, n % 1000 / 2.0);
        case 7 -> String.format(Locale.US, "%f %9.3f", Double.parseDouble(t), Double.parseDouble(t));
        case 8 -> {
          Integer first = (int) (n % 200);
          Integer second = (int) (n % 200);
          Long[] kept = new Long[2 + s.length()];
          kept[s.length()] = n % 200;
          yield "" + (first == second) + (kept[s.length()] == (Long) (n % 200));
        }
        default ->
          Hex.encodeHexString(
              MessageDigest.getInstance("SHA-256").digest(s.repeat((int) (n & 15)).getBytes("UTF-8")));
      };
    }
  }

  public static class Days implements Family {
    private static final DateTimeFormatter PACKED = DateTimeFormatter.ofPattern("yyyyMMdd");
    private static final DateTimeFormatter GREEDY_YEAR = DateTimeFormatter.ofPattern("yyyy[MM]dd");
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss");
    private static final DateTimeFormatter DAY_FIRST = DateTimeFormatter.ofPattern("dd/MM/yyyy HH:mm");

    public String call(Integer op, String s, String t, Long n) {
      LocalDate day = LocalDate.ofEpochDay(n % 4_000_000);
      return switch (op) {
        case 0 -> day.get(IsoFields.WEEK_BASED_YEAR) + " " + day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
        case 1 ->
          day + " " + day.getDayOfYear() + " " + day.lengthOfMonth() + " "
              + day.plusMonths(n % 30).toEpochDay();
        case 2 -> new java.sql.Date(n % 4_000_000 * 80_000_000).toLocalDate().toString();
        case 3, 4 -> LocalDate.parse(s).format(PACKED);
        case 5 -> LocalDate.parse(s.replace("-", ""), PACKED).toString();
        case 9 -> LocalDate.parse(s.replace("-", ""), GREEDY_YEAR).toString();
        case 6, 7 -> LocalDateTime.parse(s + "T" + t, STAMP).format(DAY_FIRST);
        default -> LocalDateTime.parse(s + "T" + t).format(STAMP);
      };
    }
  }

  public static class Separated implements Family {
    private static final Pattern RUN = Pattern.compile("[ ,]+");
    private static final Pattern ONE = Pattern.compile("[^a-c%]");

    private static String seen(String[] parts, String source) {
      StringBuilder text = new StringBuilder();
      for (String part : parts) {
        text.append(Shortcuts.seen(part, source)).append('|');
      }
      return text.toString();
    }

    public String call(Integer op, String s, String t, Long n) {
      int limit = (int) (n % 5);
      return switch (op) {
        case 0 -> Shortcuts.seen(RUN.matcher(s).replaceAll(t), s);
        case 1 -> Shortcuts.seen(ONE.matcher(s).replaceAll(""), s) + s.replaceAll("\\W+", "_");
        case 2 -> {
          Matcher matcher = RUN.matcher(s);
          yield matcher.appendTail(new StringBuilder(matcher.replaceAll(t))).toString() + matcher.find();
        }
        case 3 -> seen(RUN.split(s), s);
        case 4 -> seen(RUN.split(s, limit - 1), s);
        case 5 -> seen(ONE.split(s, limit - 1), s);
        case 6 -> Shortcuts.seen(URLEncoder.encode(s, StandardCharsets.UTF_8), s);
        case 7, 8 -> Shortcuts.seen(URLDecoder.decode(s, StandardCharsets.UTF_8), s);
        default -> Shortcuts.seen(t.repeat((int) (n % 80)), t);
      };
    }
  }

  public static class Amounts implements Family {
    public String call(Integer op, String s, String t, Long n) {
      BigDecimal amount = BigDecimal.valueOf(n, 3);
      BigDecimal result = switch (op) {
        case 0, 1, 2 -> amount.setScale(2, RoundingMode.values()[op + 4]);
        case 3 -> amount.setScale(1, RoundingMode.values()[(int) (n & 7) % 7]);
        case 4, 5 -> amount.multiply(BigDecimal.valueOf(Long.parseLong(s), 2));
        case 6, 7 -> amount.divide(BigDecimal.valueOf(n % 9 * 2), 3, RoundingMode.HALF_EVEN);
        case 8 -> BigDecimal.valueOf(Long.parseLong(s));
        default -> BigDecimal.valueOf(Double.compare(n % 3 / (n % 4 * 1.0), -(n % 5 / (n % 7 * 1.0))));
      };
      return result.unscaledValue().longValue() + " " + result.precision() + " " + result.scale();
    }
  }

  public static class Libraries implements Family {
    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final Chronology[] CALENDARS = {ISOChronology.getInstanceUTC(),
        ISOChronology.getInstance(DateTimeZone.forOffsetHours(-9)),
        GregorianChronology.getInstance(DateTimeZone.UTC, 1), JulianChronology.getInstanceUTC()};

    public String call(Integer op, String s, String t, Long n) throws Exception {
      if (op < 3) {
        String json = "{\"a\":\"" + s.replaceAll("[^a-c]", "") + "\\n\",\"b\":" + op + "}";
        return MAPPER.readTree(json).path("a").asText() + MAPPER.readTree("[" + n + "]").path(0).asLong();
      }
      DateTime time = new DateTime(n % 3_000_000 * 50_000_000, CALENDARS[op % CALENDARS.length]);
      return time.getYear() + " " + time.getMonthOfYear() + " " + time.getDayOfMonth() + " "
          + time.getWeekyear() + " " + time.getWeekOfWeekyear();
    }
  }

  /** No shortcuts, but objects that are merged, shared, changed in loops and compared. */
  public static class Objects implements Family {
    private static final class Box {
      long value;
      Box next;
      final int[] few = new int[3];
    }

    private record Pair(String text, long number) {}

    private static final Pair EMPTY = new Pair("", 0);

    private static long sum(Box box, int depth) {
      return box == null || depth == 0 ? 0 : box.value + box.few[depth % 3] + 3 * sum(box.next, depth - 1);
    }

    public String call(Integer op, String s, String t, Long n) {
      Box first = new Box();
      Box second = op % 2 == 0 ? first : new Box();
      Box maybe = op % 3 == 0 ? null : op % 3 == 1 ? second : new Box();
      Pair best = op < 5 ? EMPTY : new Pair(t, n);
      Pair start = best;
      Box chain = null;
      List<String> kept = new ArrayList<>();
      for (int i = 0; i < s.length(); i++) {
        int c = s.charAt(i);
        second.value += c;
        first.few[c % 3] += (int) first.value;
        if (c % 5 == 0) {
          Box other = first;
          first = second;
          second = other;
        } else if (c % 5 == 1 && maybe != null) {
          maybe.next = c % 2 == 0 ? first : maybe;
        } else if (c % 5 == 2) {
          Box link = new Box();
          link.next = chain;
          link.value = second.value;
          chain = link;
        } else if (c > best.number() % 128) {
          best = new Pair(s.substring(i), c);
          kept.add(c % 2 == 0 ? best.text() : s);
        }
      }
      int same = 0;
      for (String text : kept) {
        same += (text == s ? 1 : 0) + (text == best.text() ? 100 : 0);
      }
      String found = Optional.ofNullable(maybe)
                         .map(box -> box.next)
                         .filter(box -> box.value % 2 == 0)
                         .map(box -> t)
                         .orElse("none");
      return sum(first, 4) + " " + sum(second, 2) + " " + sum(maybe, 5) + " " + sum(chain, 9)
          + (best == start) + (best == EMPTY) + (maybe == first) + best.text() + same + found;
    }
  }
}
