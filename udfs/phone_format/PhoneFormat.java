import java.util.regex.Pattern;
import org.apache.spark.sql.api.java.UDF1;

/** Formats a North American number as (555) 123-4567, or gives null if it is not one. */
public class PhoneFormat implements UDF1<String, String> {
  private static final long serialVersionUID = 1;
  private static final Pattern NON_DIGITS = Pattern.compile("\\D+");

  @Override
  public String call(String phone) {
    if (phone == null) {
      return null;
    }
    String digits = NON_DIGITS.matcher(phone).replaceAll("");
    if (digits.length() == 11 && digits.startsWith("1")) {
      digits = digits.substring(1);
    }
    if (digits.length() != 10) {
      return null;
    }
    return "(" + digits.substring(0, 3) + ") " + digits.substring(3, 6) + "-" + digits.substring(6);
  }
}
