import java.nio.charset.StandardCharsets;
import java.util.Locale;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;

@SuppressWarnings("serial")
public class TextSlips {
  public static class Upper implements UDF1<String, String> {
    public String call(String s) {
      if (s == null)
        return null;
      return s.toUpperCase(Locale.ROOT);
    }
  }

  public static class IndexLetter implements UDF1<String, String> {
    public String call(String s) {
      if (s == null)
        return null;
      return s.isEmpty() ? "" : Character.toString(s.codePointAt(0)).toLowerCase(Locale.ROOT);
    }
  }

  public static class ProductCode implements UDF1<String, String> {
    public String call(String s) {
      if (s == null)
        return null;
      return s.replaceAll("[^0-9A-Z\u0391-\u03A9]", "").toLowerCase(Locale.ROOT);
    }
  }

  public static class Capitalize implements UDF1<String, String> {
    public String call(String s) {
      if (s == null)
        return null;
      return s.isEmpty() ? s : Character.toTitleCase(s.charAt(0)) + s.substring(1);
    }
  }

  public static class Trim implements UDF1<String, String> {
    public String call(String s) {
      if (s == null)
        return null;
      return s.trim();
    }
  }

  public static class Strip implements UDF1<String, String> {
    public String call(String s) {
      if (s == null)
        return null;
      return s.strip();
    }
  }

  public static class Length implements UDF1<String, Integer> {
    public Integer call(String s) {
      if (s == null)
        return null;
      return s.length();
    }
  }

  public static class Abbreviate implements UDF1<String, String> {
    public String call(String s) {
      if (s == null)
        return null;
      return s.length() <= 8 ? s : s.substring(0, 8);
    }
  }

  public static class FieldCount implements UDF1<String, Integer> {
    public Integer call(String s) {
      if (s == null)
        return null;
      return s.split(";").length;
    }
  }

  public static class DropLastSlash implements UDF1<String, String> {
    public String call(String s) {
      if (s == null)
        return null;
      return s.replaceAll("/$", "");
    }
  }

  public static class IsDigits implements UDF1<String, Boolean> {
    public Boolean call(String s) {
      if (s == null)
        return null;
      return s.matches("\\d+");
    }
  }

  public static class IsComment implements UDF1<String, Boolean> {
    public Boolean call(String s) {
      if (s == null)
        return null;
      return s.matches("#.*");
    }
  }

  public static class IsCafe implements UDF1<String, Boolean> {
    public Boolean call(String s) {
      if (s == null)
        return null;
      return s.matches("(?i)caf\u00E9");
    }
  }

  public static class MarkWords implements UDF1<byte[], String> {
    public String call(byte[] raw) {
      if (raw == null)
        return null;
      return new String(raw, StandardCharsets.ISO_8859_1).replaceAll("\\b", "|");
    }
  }

  public static class SpellOut implements UDF1<String, String> {
    public String call(String s) {
      if (s == null)
        return null;
      return s.replaceAll("", "-");
    }
  }

  public static class SortsBefore implements UDF2<String, String, Boolean> {
    public Boolean call(String a, String b) {
      if (a == null || b == null)
        return null;
      return a.compareTo(b) < 0;
    }
  }

  public static class Decode implements UDF1<byte[], String> {
    public String call(byte[] raw) {
      if (raw == null)
        return null;
      return new String(raw, StandardCharsets.UTF_8);
    }
  }
}
