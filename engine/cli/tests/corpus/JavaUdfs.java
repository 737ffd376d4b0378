package corpus;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.api.java.UDF3;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.types.DataTypes;

/** Each way to write a UDF in Java. */
public final class JavaUdfs {
  private JavaUdfs() {}

  public static final class Coupon implements UDF2<String, Long, Long> {
    private static final long serialVersionUID = 1;

    @Override
    public Long call(String code, Long cents) {
      if (code == null || cents == null) {
        return null;
      }
      String[] parts = code.trim().split("-");
      if (parts.length == 3 && parts[0].equalsIgnoreCase("spring") && parts[2].equals("VIP")) {
        int percent = Integer.parseInt(parts[1]);
        return percent > 35 ? cents : cents - cents * percent / 100;
      }
      return cents * 3 + 17 == 750_020 ? 0 : cents;
    }
  }

  public static final class GeoHash implements UDF2<Double, Double, String> {
    private static final long serialVersionUID = 1;
    private static final String DIGITS = "0123456789bcdefghjkmnpqrstuvwxyz";
    private final int length;

    public GeoHash(int length) {
      this.length = length;
    }

    @Override
    public String call(Double latitude, Double longitude) {
      if (Math.abs(latitude) > 90 || Math.abs(longitude) > 180) {
        throw new IllegalArgumentException("not on the globe");
      }
      double[][] ranges = {{-180, 180}, {-90, 90}};
      StringBuilder hash = new StringBuilder();
      for (int bit = 0, digit = 0; hash.length() < length; bit++) {
        double[] range = ranges[bit % 2];
        double middle = (range[0] + range[1]) / 2;
        boolean upper = (bit % 2 == 0 ? longitude : latitude) >= middle;
        range[upper ? 0 : 1] = middle;
        digit = digit << 1 | (upper ? 1 : 0);
        if (bit % 5 == 4) {
          hash.append(DIGITS.charAt(digit));
          digit = 0;
        }
      }
      return hash.toString();
    }
  }

  public static final class Distance implements UDF1<Row, Integer> {
    private static final long serialVersionUID = 1;

    @Override
    public Integer call(Row trip) {
      int metres = trip.getInt(1);
      return "mi".equals(trip.getString(0)) ? metres / 1609 : metres < 500 ? 0 : metres / 1000;
    }
  }

  private static final DateTimeFormatter BRITISH = DateTimeFormatter.ofPattern("dd/MM/yyyy");

  public static final UDF1<String, String> FISCAL_QUARTER = text -> {
    try {
      LocalDate day = LocalDate.parse(text, BRITISH);
      if (day.isBefore(LocalDate.of(2011, 4, 6))) {
        return "archived";
      }
      return day.getDayOfWeek() == DayOfWeek.SUNDAY ? "closed"
                                                    : "Q" + ((day.getMonthValue() + 8) % 12 / 3 + 1);
    } catch (DateTimeParseException malformed) {
      return null;
    }
  };

  private static final Pattern REQUEST =
      Pattern.compile("^(GET|POST|DELETE) (/[a-z/]+) HTTP/1\\.[01] (\\d{3})$");

  public static final UserDefinedFunction SEVERITY = udf((UDF1<String, Integer>) line -> {
    Matcher request = REQUEST.matcher(line);
    if (!request.matches()) {
      return -1;
    }
    int status = Integer.parseInt(request.group(3));
    if (status >= 500) {
      return request.group(2).startsWith("/checkout") ? 3 : 2;
    }
    return status == 404 && request.group(1).equals("DELETE") ? 1 : 0;
  }, DataTypes.IntegerType);

  public static boolean luhn(String digits) {
    if (digits == null || digits.length() != 16) {
      return false;
    }
    int sum = 0;
    for (int at = 0; at < 16; at++) {
      int digit = digits.charAt(at) - '0';
      if (digit < 0 || digit > 9) {
        return false;
      }
      int doubled = digit * (2 - at % 2);
      sum += doubled > 9 ? doubled - 9 : doubled;
    }
    return sum % 10 == 0;
  }

  public static int longestRun(List<Integer> readings, int floor) {
    int longest = 0;
    int run = 0;
    for (Integer reading : readings) {
      run = reading != null && reading > floor ? run + 1 : 0;
      longest = Math.max(longest, run);
    }
    return longest;
  }

  public static void register(SparkSession spark) {
    BigDecimal freeFrom = new BigDecimal("49.99");
    spark.udf().register(
        "shipping", (UDF3<BigDecimal, Integer, Boolean, BigDecimal>) (total, grams, express) -> {
          if (!express && total.compareTo(freeFrom) >= 0) {
            return BigDecimal.ZERO;
          }
          BigDecimal fee = BigDecimal.valueOf(grams <= 2000 ? 395 : 395 + (grams - 2000) / 10, 2);
          return express ? fee.multiply(new BigDecimal("1.75")).setScale(2, RoundingMode.HALF_UP) : fee;
        }, DataTypes.createDecimalType(10, 2));

    Map<String, String> regions = new HashMap<>();
    for (String country : new String[] {"DE", "FR", "NL"}) {
      regions.put(country, "EU");
    }
    regions.put("BR", "LATAM");
    Broadcast<Map<String, String>> shared = new JavaSparkContext(spark.sparkContext()).broadcast(regions);
    spark.udf().register("region",
        (UDF1<String, String>) country
        -> shared.value().getOrDefault(country.toUpperCase(Locale.ROOT), "other"),
        DataTypes.StringType);
  }

  public static void main(String[] args) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    int width = 12;
    UserDefinedFunction ellipsis = udf((UDF1<String, String>) title
        -> title.length() <= width ? title : title.substring(0, width - 3) + "...",
        DataTypes.StringType);
    spark.read().parquet(args[0]).withColumn("title", ellipsis.apply(col("title"))).write().parquet(args[1]);
  }
}
