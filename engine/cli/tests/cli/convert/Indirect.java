import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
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

  /** Each kind of value into each kind of array, at each kind of index. */
  private static String elements(int choice) {
    Object[] arrays = {new boolean[1], new byte[1], new char[1], new short[1], new int[1], new long[1],
        new float[1], new double[1], new String[1], "", null};
    Object[] values = {true, (byte) -1, 'c', (short) -2, -3, Long.MAX_VALUE - 1, 0.1f, 0.1, "text", null};
    Object array = arrays[Math.floorMod(choice, arrays.length)];
    int at = Math.floorMod(choice, 3) - 1;
    try {
      Array.set(array, at, values[Math.floorMod(choice, values.length)]);
      return String.valueOf(Array.get(array, at));
    } catch (RuntimeException thrown) {
      return thrown.getClass().getName();
    }
  }

  @Override
  public String call(Date day, String text) {
    try {
      String time = (String) IN_RADIX.invokeExact(day.getTime(), 36);
      int second = (int) CHAR_AT.invoke(text, 1);
      String scheme = second % 3 == 0 ? "https" : second % 3 == 1 ? "ftp" : "unheard";
      return time + elements((int) day.toLocalDate().toEpochDay()) + second
          + URI.create(scheme + "://example.org/").toURL().getDefaultPort();
    } catch (Throwable thrown) {
      return thrown.getClass().getName();
    }
  }
}
