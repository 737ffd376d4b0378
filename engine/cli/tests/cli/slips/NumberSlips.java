import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Locale;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.api.java.UDF3;

@SuppressWarnings("serial")
public class NumberSlips {
  public static class IsNumber implements UDF1<String, Boolean> {
    public Boolean call(String s) {
      if (s == null)
        return null;
      try {
        Double.parseDouble(s);
        return true;
      } catch (NumberFormatException e) {
        return false;
      }
    }
  }

  public static class Dollars implements UDF1<Integer, String> {
    public String call(Integer cents) {
      if (cents == null)
        return null;
      return Double.toString(cents / 100.0);
    }
  }

  public static class AsReal implements UDF1<Long, String> {
    public String call(Long n) {
      if (n == null)
        return null;
      return Double.toString(n.doubleValue());
    }
  }

  public static class Remainder implements UDF2<Long, Long, Long> {
    public Long call(Long a, Long b) {
      if (a == null || b == null)
        return null;
      return a % b;
    }
  }

  public static class Quotient implements UDF2<Long, Long, Long> {
    public Long call(Long a, Long b) {
      if (a == null || b == null)
        return null;
      return a / b;
    }
  }

  public static class Bucket implements UDF1<Long, Long> {
    public Long call(Long id) {
      if (id == null)
        return null;
      return Math.abs(id) % 10;
    }
  }

  public static class ToInt implements UDF1<Double, Integer> {
    public Integer call(Double x) {
      if (x == null)
        return null;
      return x.intValue();
    }
  }

  public static class ToByte implements UDF1<Double, Byte> {
    public Byte call(Double x) {
      if (x == null)
        return null;
      return x.byteValue();
    }
  }

  public static class Greater implements UDF2<Double, Double, Double> {
    public Double call(Double a, Double b) {
      if (a == null || b == null)
        return null;
      return Math.max(a, b);
    }
  }

  public static class Lesser implements UDF2<Double, Double, Double> {
    public Double call(Double a, Double b) {
      if (a == null || b == null)
        return null;
      return Math.min(a, b);
    }
  }

  public static class Unchanged implements UDF2<Double, Double, Boolean> {
    public Boolean call(Double before, Double after) {
      if (before == null || after == null)
        return null;
      return before.doubleValue() == after.doubleValue();
    }
  }

  public static class Compare implements UDF2<Double, Double, Integer> {
    public Integer call(Double a, Double b) {
      if (a == null || b == null)
        return null;
      return Double.compare(a, b);
    }
  }

  public static class RoundPrice implements UDF1<Double, Double> {
    public Double call(Double price) {
      if (price == null)
        return null;
      if (!(Math.abs(price) < 1e9))
        throw new IllegalArgumentException("not a price");
      return BigDecimal.valueOf(price).setScale(2, RoundingMode.HALF_UP).doubleValue();
    }
  }

  public static class FormatPrice implements UDF1<Double, String> {
    public String call(Double price) {
      if (price == null)
        return null;
      if (!(Math.abs(price) < 1e9))
        throw new IllegalArgumentException("not a price");
      return String.format(Locale.ROOT, "%.2f", price);
    }
  }

  public static class ShowRate implements UDF1<BigDecimal, String> {
    public String call(BigDecimal rate) {
      if (rate == null)
        return null;
      return rate.toString();
    }
  }

  public static class Magnitude implements UDF1<Integer, Integer> {
    public Integer call(Integer n) {
      if (n == null)
        return null;
      return n <= 0 ? null : (int) Math.log10(n);
    }
  }

  public static class CubeSide implements UDF1<Integer, Integer> {
    public Integer call(Integer volume) {
      if (volume == null)
        return null;
      return (int) Math.cbrt(volume);
    }
  }

  public static class Total implements UDF3<Double, Double, Double, Double> {
    public Double call(Double price, Double quantity, Double fee) {
      if (price == null || quantity == null || fee == null)
        return null;
      return price * quantity + fee;
    }
  }

  public static class Nearest implements UDF1<Double, Long> {
    public Long call(Double x) {
      if (x == null)
        return null;
      return Math.round(x);
    }
  }

  public static class Flag implements UDF1<Integer, Integer> {
    public Integer call(Integer bit) {
      if (bit == null)
        return null;
      return 1 << bit;
    }
  }

  public static class Wrap implements UDF2<Long, Long, Long> {
    public Long call(Long n, Long period) {
      if (n == null || period == null)
        return null;
      return Math.floorMod(n, period);
    }
  }
}
