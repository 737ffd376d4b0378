package releases;

import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.apache.hadoop.io.IntWritable;

@Description(name = "compare_versions",
    value = "_FUNC_(a, b) - -1, 0 or 1 as version a is older than b, the same or newer",
    extended = "1.2 equals 1.2.0. The result is null if a part that is compared is no number.")
public class CompareVersions extends GenericUDF {
  private final IntWritable result = new IntWritable();
  private transient StringObjectInspector left;
  private transient StringObjectInspector right;

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    if (arguments.length != 2 || !(arguments[0] instanceof StringObjectInspector)
        || !(arguments[1] instanceof StringObjectInspector)) {
      throw new UDFArgumentException("compare_versions takes two strings");
    }
    left = (StringObjectInspector) arguments[0];
    right = (StringObjectInspector) arguments[1];
    return PrimitiveObjectInspectorFactory.writableIntObjectInspector;
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    String a = left.getPrimitiveJavaObject(arguments[0].get());
    String b = right.getPrimitiveJavaObject(arguments[1].get());
    if (a == null || b == null) {
      return null;
    }
    try {
      result.set(compare(a.split("\\."), b.split("\\.")));
      return result;
    } catch (NumberFormatException notANumber) {
      return null;
    }
  }

  private static int compare(String[] a, String[] b) {
    for (int i = 0; i < Math.max(a.length, b.length); i++) {
      int x = i < a.length ? Integer.parseInt(a[i]) : 0;
      int y = i < b.length ? Integer.parseInt(b[i]) : 0;
      if (x != y) {
        return x < y ? -1 : 1;
      }
    }
    return 0;
  }

  @Override
  public String getDisplayString(String[] children) {
    return getStandardDisplayString("compare_versions", children);
  }
}
