import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import org.apache.spark.sql.api.java.UDF1;

/** Decodes application/x-www-form-urlencoded text. */
public class UrlDecode implements UDF1<String, String> {
  private static final long serialVersionUID = 1;

  @Override
  public String call(String url) {
    return url == null ? null : URLDecoder.decode(url, StandardCharsets.UTF_8);
  }
}
