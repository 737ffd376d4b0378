import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import org.apache.spark.sql.api.java.UDF1;

/** Encodes text as application/x-www-form-urlencoded. */
public class UrlEncode implements UDF1<String, String> {
  private static final long serialVersionUID = 1;

  @Override
  public String call(String text) {
    return text == null ? null : URLEncoder.encode(text, StandardCharsets.UTF_8);
  }
}
