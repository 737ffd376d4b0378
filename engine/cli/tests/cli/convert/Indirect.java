import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.net.URI;
import java.sql.Date;
import org.apache.spark.sql.api.java.UDF2;

/** Calls whose targets a JVM finds as it runs. Spark 4 makes one more, to pass the date. */
public class Indirect implements UDF2<Date, String, String> {
  private static final long serialVersionUID = 1;
  private static final MethodHandle CHAR_AT;
  private static final MethodHandle IN_RADIX;

  static {
    try {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      CHAR_AT =
          lookup.findVirtual(CharSequence.class, "charAt", MethodType.methodType(char.class, int.class));
      IN_RADIX = lookup.findStatic(
          Long.class, "toString", MethodType.methodType(String.class, long.class, int.class));
    } catch (ReflectiveOperationException missing) {
      throw new IllegalStateException(missing);
    }
  }

  @Override
  public String call(Date day, String text) {
    try {
      String time = (String) IN_RADIX.invokeExact(day.getTime(), 36);
      int second = (int) CHAR_AT.invoke(text, 1);
      String scheme = second % 3 == 0 ? "https" : second % 3 == 1 ? "ftp" : "unheard";
      return time + second + URI.create(scheme + "://example.org/").toURL().getDefaultPort();
    } catch (Throwable thrown) {
      return thrown.getClass().getName();
    }
  }
}
