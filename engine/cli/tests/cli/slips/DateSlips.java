import java.text.ParseException;
import java.text.SimpleDateFormat;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.Date;
import java.util.Locale;
import java.util.TimeZone;
import org.apache.spark.sql.api.java.UDF1;

@SuppressWarnings("serial")
public class DateSlips {
  private static final long MILLIS_PER_DAY = 86_400_000;

  private static SimpleDateFormat utcFormat() {
    SimpleDateFormat format = new SimpleDateFormat("yyyy-MM-dd", Locale.US);
    format.setTimeZone(TimeZone.getTimeZone("UTC"));
    return format;
  }

  public static class ShowDay implements UDF1<Integer, String> {
    public String call(Integer day) {
      if (day == null)
        return null;
      return utcFormat().format(new Date(day * MILLIS_PER_DAY));
    }
  }

  public static class ParseDay implements UDF1<String, Long> {
    public Long call(String s) throws ParseException {
      if (s == null)
        return null;
      if (!s.matches("20\\d\\d-\\d\\d-\\d\\d"))
        return null;
      return utcFormat().parse(s).getTime() / MILLIS_PER_DAY;
    }
  }

  public static class NewYorkSeconds implements UDF1<LocalDateTime, Long> {
    public Long call(LocalDateTime local) {
      if (local == null)
        return null;
      return local.getYear() < 2007 ? null : local.atZone(ZoneId.of("America/New_York")).toEpochSecond();
    }
  }

  public static class MexicoOffset implements UDF1<LocalDate, Integer> {
    public Integer call(LocalDate day) {
      if (day == null)
        return null;
      if (day.getYear() < 2002)
        return null;
      return day.atStartOfDay(ZoneId.of("America/Mexico_City")).getOffset().getTotalSeconds();
    }
  }

  public static class ClockTime implements UDF1<Integer, String> {
    public String call(Integer minutes) {
      if (minutes == null)
        return null;
      DateTimeFormatter format = DateTimeFormatter.ofLocalizedTime(FormatStyle.SHORT).withLocale(Locale.US);
      return LocalTime.MIDNIGHT.plusMinutes(minutes).format(format);
    }
  }
}
