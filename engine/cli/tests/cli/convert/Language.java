import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntBinaryOperator;
import java.util.function.Supplier;
import org.apache.spark.sql.api.java.UDF2;

/** Each part of the language that the converter must lower, chosen by the number. */
public class Language implements UDF2<Integer, String, String> {
  private static final long serialVersionUID = 1;
  private static final long[] POWERS = {1, 10, 100};

  enum Step {
    UP {
      @Override
      int from(int n) {
        return n + 1;
      }
    },
    STAY;

    int from(int n) {
      return n;
    }
  }

  interface Shape {
    default String kind() {
      return "a shape of " + size();
    }

    double size();
  }

  record Box(float side, String label, long tag) implements Shape {
    @Override
    public double size() {
      return side * side;
    }
  }

  static class Counted implements Cloneable, AutoCloseable {
    final StringBuilder log;
    byte count;

    Counted(StringBuilder log) {
      this.log = log;
    }

    Counted copy() throws CloneNotSupportedException {
      return (Counted) clone();
    }

    @Override
    public void close() {
      log.append("closed at ").append(count++);
    }
  }

  private static int depth(int n) {
    return n <= 0 ? 0 : 1 + depth(n - 1);
  }

  private static String exceptions(int n, String text) {
    StringBuilder log = new StringBuilder();
    for (int kind = 0; kind < 6; kind++) {
      try (Counted counted = new Counted(log)) {
        counted.count = (byte) n;
        Object[] strings = new String[1];
        Object chosen = n % 3 == 0 ? (Object) n : text;
        switch (kind) {
          case 0 -> log.append(POWERS[n % 5]);
          case 1 -> log.append(100 / (n % 4));
          case 2 -> log.append(((String) chosen).length());
          case 3 -> strings[0] = chosen;
          case 4 -> log.append(new int[n % 3][2].length);
          default -> log.append(counted.copy().count);
        }
      } catch (ArithmeticException | ArrayStoreException expected) {
        log.append(expected.getClass().getSimpleName());
      } catch (RuntimeException | CloneNotSupportedException other) {
        log.append(other instanceof NullPointerException ? 'n' : 'o');
      } finally {
        log.append(';');
      }
    }
    return log.toString();
  }

  private static String loops(int n, String text) {
    long[][] grid = new long[3][4];
  rows:
    for (int row = 0; row < grid.length; row++) {
      for (int column = 0;; column++) {
        if (column == (n >> row & 3)) {
          continue rows;
        }
        synchronized (grid) {
          grid[row][column] += grid[0][0]++ - (long) n * n;
        }
      }
    }
    return switch (text) {
      case "Aa", "BB" -> "\ud800" + grid[1][1];
      case "" -> Step.values()[n & 1] + "\u0001" + Step.values()[n & 1].from(n);
      default -> grid[0][0] + ":" + grid[2][1] + ":" + depth(n % 50);
    };
  }

  private static String functions(int n, String text) {
    IntBinaryOperator larger = Math::max;
    Supplier<List<String>> lists = ArrayList::new;
    List<String> words = lists.get();
    words.addAll(List.of(text.split(" ")));
    words.sort(Comparator.comparing(String::length).thenComparing(Comparator.reverseOrder()));
    TreeMap<String, Integer> counts = new TreeMap<>();
    words.forEach(word -> counts.merge(word, n, Integer::sum));
    return words + " " + counts
        + Optional.of(text).filter(String::isBlank).map(blank -> larger.applyAsInt(n, 7));
  }

  @Override
  public String call(Integer n, String text) {
    Box box = new Box(n / 8f, text, n);
    return switch (Math.floorMod(n, 5)) {
      case 0 -> exceptions(n / 5, text);
      case 1 -> loops(n / 5, text);
      case 2 -> functions(n, text);
      case 3 -> box + box.kind() + box.hashCode() + box.equals(new Box(1, "", 8));
      default -> BigInteger.valueOf(n).pow(5).add(new BigInteger(text)).toString(36);
    };
  }
}
