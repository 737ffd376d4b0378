import java.util.regex.Pattern;
import org.apache.spark.sql.api.java.UDF1;

/** Counts the runs of characters between white space. */
public class WordCount implements UDF1<String, Integer> {
  private static final long serialVersionUID = 1;
  private static final Pattern SPACES = Pattern.compile("\\s+");

  @Override
  public Integer call(String text) {
    if (text == null) {
      return null;
    }
    String trimmed = text.trim();
    return trimmed.isEmpty() ? 0 : SPACES.split(trimmed).length;
  }
}
