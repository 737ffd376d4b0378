import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.zip.Adler32;
import java.util.zip.CRC32;
import java.util.zip.Checksum;
import org.apache.spark.sql.api.java.UDF3;

/** Plain operations on strings and numbers, which must leave no gap. */
public class Plain implements UDF3<Integer, String, Double, String> {
  private static final long serialVersionUID = 1;

  @Override
  public String call(Integer n, String s, Double d) {
    int small = n >> 5;
    return switch (n & 31) {
      case 0 -> s.trim() + s.strip() + s.isBlank() + s.length();
      case 1 -> s.toLowerCase() + s.toLowerCase(Locale.ROOT);
      case 2 -> s.toUpperCase() + s.toUpperCase(Locale.ROOT);
      case 3 -> s.substring(small) + s.charAt(0) + s.codePointAt(0);
      case 4 -> s.replace("ab", "c").replace('x', 'y').concat("!").repeat(small & 3);
      case 5 -> "" + s.indexOf("a") + s.lastIndexOf('b', small) + s.contains("c") + s.startsWith("d");
      case 6 -> "" + s.compareTo("m") + s.equalsIgnoreCase("Null") + s.hashCode();
      case 7 -> String.join("|", s.split(","));
      case 8 -> s.replaceAll("\\s+", " ") + s.matches("[a-z]+\\d*");
      case 9 -> new StringBuilder(s).reverse().insert(0, small).deleteCharAt(1).toString();
      case 10 -> new String(s.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
      case 11 -> Character.isLetterOrDigit(s.charAt(0)) + String.valueOf(s.toCharArray());
      case 12 -> Integer.toHexString(Integer.parseInt(s)) + Long.toString(Long.parseLong(s), small);
      case 13 -> d + " " + d.floatValue();
      case 14 -> "" + Double.parseDouble(s) + Float.parseFloat(s);
      case 15 -> "" + Math.round(d) + Math.floorMod(n, small) + Math.addExact(n, n) + (long) Math.sqrt(d);
      case 16 -> checksum(new CRC32(), s, small) + checksum(new Adler32(), s, small);
      default -> numberOr(s, small);
    };
  }

  private static String checksum(Checksum sum, String text, int last) {
    sum.update(text.getBytes(StandardCharsets.UTF_8));
    sum.update(last);
    return Long.toHexString(sum.getValue());
  }

  private static String numberOr(String text, int otherwise) {
    try {
      return Integer.valueOf(text).toString();
    } catch (NumberFormatException notOne) {
      return Integer.toString(otherwise);
    }
  }
}
