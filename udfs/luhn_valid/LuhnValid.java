package payments;

import java.util.regex.Pattern;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.Text;

@Description(name = "luhn_valid", value = "_FUNC_(card) - Whether a card number has the right check digit")
public class LuhnValid extends UDF {
  private static final Pattern SEPARATORS = Pattern.compile("[ -]");
  private static final Pattern CARD_NUMBER = Pattern.compile("\\d{12,19}");
  private final BooleanWritable result = new BooleanWritable();

  public BooleanWritable evaluate(Text card) {
    if (card == null) {
      return null;
    }
    String digits = SEPARATORS.matcher(card.toString()).replaceAll("");
    result.set(CARD_NUMBER.matcher(digits).matches() && checksum(digits) % 10 == 0);
    return result;
  }

  private static int checksum(String digits) {
    int sum = 0;
    boolean doubled = false;
    for (int i = digits.length() - 1; i >= 0; i--) {
      int digit = digits.charAt(i) - '0';
      if (doubled) {
        digit = digit < 5 ? 2 * digit : 2 * digit - 9;
      }
      sum += digit;
      doubled = !doubled;
    }
    return sum;
  }
}
