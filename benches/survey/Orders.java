package survey;

import java.sql.Date;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.api.java.UDF3;

/** The Java UDFs of the benchmark set. */
@SuppressWarnings("serial")
public class Orders {
  public static class AgeBand implements UDF2<Date, Date, String> {
    public String call(Date born, Date seen) {
      if (born == null || seen == null) {
        return "unknown";
      }
      int years = Period.between(born.toLocalDate(), seen.toLocalDate()).getYears();
      int decade = years / 10 * 10;
      return years < 18 ? "minor" : decade + "-" + (decade + 9);
    }
  }

  public static class CardMask implements UDF1<String, String> {
    public String call(String card) {
      if (card == null) {
        return null;
      }
      StringBuilder masked = new StringBuilder();
      for (int i = 0; i < card.length(); i++) {
        char c = card.charAt(i);
        masked.append(Character.isDigit(c) && i < card.length() - 4 ? '*' : c);
      }
      return masked.toString();
    }
  }

  public static class CleanName implements UDF1<String, String> {
    public String call(String name) {
      return StringUtils.isBlank(name)
          ? null
          : StringUtils.capitalize(StringUtils.normalizeSpace(name).toLowerCase());
    }
  }

  public static class GridCell implements UDF2<Double, Double, String> {
    private static final String ALPHABET = "0123456789bcdefghjkmnpqrstuvwxyz";
    private final int length;

    public GridCell(int length) {
      this.length = length;
    }

    public String call(Double latitude, Double longitude) {
      if (latitude == null || longitude == null) {
        return null;
      }
      double[] north = {-90, 90};
      double[] east = {-180, 180};
      StringBuilder cell = new StringBuilder();
      for (int bit = 0, digit = 0; cell.length() < length; bit++) {
        double[] range = bit % 2 == 0 ? east : north;
        double middle = (range[0] + range[1]) / 2;
        boolean isAbove = (bit % 2 == 0 ? longitude : latitude) >= middle;
        range[isAbove ? 0 : 1] = middle;
        digit = digit << 1 | (isAbove ? 1 : 0);
        if (bit % 5 == 4) {
          cell.append(ALPHABET.charAt(digit));
          digit = 0;
        }
      }
      return cell.toString();
    }
  }

  public static class LogStatus implements UDF1<String, Integer> {
    private static final Pattern LINE =
        Pattern.compile("^(\\S+) \\S+ \\S+ \\[([^\\]]+)\\] \"(\\w+) (\\S+) [^\"]*\" (\\d{3}) (\\d+|-)");

    public Integer call(String line) {
      if (line == null) {
        return null;
      }
      Matcher parts = LINE.matcher(line);
      return parts.find() ? Integer.valueOf(parts.group(5)) : null;
    }
  }

  public static class ParseAmount implements UDF1<String, Double> {
    public Double call(String text) {
      if (text == null || text.isEmpty()) {
        return null;
      }
      try {
        return Double.parseDouble(text.replace("$", "").replace(",", "").trim());
      } catch (NumberFormatException e) {
        return null;
      }
    }
  }

  public static class RiskScore implements UDF3<Integer, Double, Double, Double> {
    public Double call(Integer age, Double income, Double debt) {
      if (age == null || income == null || debt == null || income <= 0) {
        return null;
      }
      double score = 600 - 250 * Math.min(debt / income, 1.5);
      score += age < 25 ? -30 : age > 60 ? 10 : 25;
      score += income > 80000 ? 40 : 0;
      return Math.round(Math.max(300, score) * 10) / 10.0;
    }
  }

  public static class ToEpoch implements UDF1<String, Long> {
    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss");

    public Long call(String stamp) {
      return stamp == null ? null : LocalDateTime.parse(stamp, STAMP).toEpochSecond(ZoneOffset.UTC);
    }
  }

  public static class UserKey implements UDF1<String, String> {
    public String call(String email) {
      return email == null ? null : DigestUtils.md5Hex(email.trim().toLowerCase());
    }
  }
}
