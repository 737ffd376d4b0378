import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.apache.spark.sql.api.java.UDF1;

/** The SHA-256 of a string's UTF-8, in lower-case hex. */
public class Sha256Hex implements UDF1<String, String> {
  private static final long serialVersionUID = 1;

  @Override
  public String call(String text) throws NoSuchAlgorithmException {
    if (text == null) {
      return null;
    }
    return HexFormat.of().formatHex(
        MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8)));
  }
}
