import java.time.LocalDate;
import java.time.temporal.IsoFields;
import org.apache.spark.sql.api.java.UDF1;

/** Turns a date such as 2021-01-03 into its ISO week, 2020-W53. */
public class IsoWeek implements UDF1<String, String> {
  private static final long serialVersionUID = 1;

  @Override
  public String call(String date) {
    if (date == null) {
      return null;
    }
    LocalDate day = LocalDate.parse(date);
    int week = day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
    return day.get(IsoFields.WEEK_BASED_YEAR) + (week < 10 ? "-W0" : "-W") + week;
  }
}
