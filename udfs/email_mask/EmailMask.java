import org.apache.spark.sql.api.java.UDF1;

/** Hides all but the first character of an address's local part. */
public class EmailMask implements UDF1<String, String> {
  private static final long serialVersionUID = 1;

  @Override
  public String call(String email) {
    if (email == null) {
      return null;
    }
    int at = email.indexOf('@');
    if (at < 1) {
      return null;
    }
    return email.charAt(0) + "*".repeat(at - 1) + email.substring(at);
  }
}
