import static java.util.Locale.ROOT;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.Arrays;
import java.util.Locale;
import java.util.TimeZone;
import org.apache.spark.sql.api.java.UDF4;

/** Where Java differs from the obvious native code. semantics.jsonl has a row that shows each. */
public class Semantics implements UDF4<Integer, String, Double, Long, String> {
  private static final long serialVersionUID = 1;

  @Override
  public String call(Integer kind, String s, Double d, Long n) throws ParseException {
    return switch (Math.floorMod(kind, 20)) {
      case 0 -> s.toUpperCase(ROOT) + s.toLowerCase(ROOT) + Character.toTitleCase(s.charAt(0));
      case 1 -> s.trim() + "|" + s.strip();
      case 2 -> s.length() + s.substring(0, 2) + s.compareTo("\uD83E\uDD80");
      case 3 -> Arrays.asList(s.split(";")) + " " + s.split(";").length;
      case 4 -> s.replaceAll("7$", "#") + s.replaceAll("\\b", "|") + s.replaceAll("", "-");
      case 5 -> "" + s.matches("\\d") + s.matches("a.b") + s.matches("(?i)\u00E9");
      case 6 -> Long.toHexString(Double.doubleToLongBits(Double.parseDouble(s)));
      case 7 -> Double.toString(d);
      case 8 -> n % d.longValue() + " " + n / d.longValue() + " " + Math.abs(n);
      case 9 -> d.intValue() + " " + d.byteValue() + " " + Math.round(d);
      case 10 -> Math.max(d, 4.0) + " " + Math.min(0.0, d) + (0.0 == d);
      case 11 -> BigDecimal.valueOf(d).setScale(2, RoundingMode.HALF_UP) + " " + BigDecimal.valueOf(n, 8);
      case 12 -> String.valueOf(utcFormat().parse(s).getTime() / 86_400_000);
      case 13 -> LocalDateTime.parse(s).atZone(ZoneId.of("America/New_York")).toInstant().toString();
      case 14 -> new String(s.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
      case 15 -> String.valueOf(d * n + -1);
      case 16 -> String.format("%.2f %.1f", d, d);
      case 17 -> (1 << n) + " " + Math.floorMod(7, n) + " " + Double.compare(Double.longBitsToDouble(n), 1.0);
      case 18 ->
        LocalTime.MIDNIGHT.plusMinutes(n).format(
            DateTimeFormatter.ofLocalizedTime(FormatStyle.SHORT).withLocale(Locale.US));
      default -> LocalDateTime.parse(s).atZone(ZoneId.of("America/Asuncion")).getOffset().toString();
    };
  }

  private static SimpleDateFormat utcFormat() {
    SimpleDateFormat format = new SimpleDateFormat("yyyy-MM-dd");
    format.setTimeZone(TimeZone.getTimeZone("UTC"));
    return format;
  }
}
