package corpus;

import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.StringObjectInspector;
import org.apache.hadoop.io.Text;

/** Both ways to write a UDF for Hive. */
public final class HiveUdfs {
  private HiveUdfs() {}

  public static final class Host extends UDF {
    private final Text result = new Text();

    public Text evaluate(Text url, int labels) {
      String text = url.toString();
      int scheme = text.indexOf("://");
      if (scheme < 0) {
        return null;
      }
      int slash = text.indexOf('/', scheme + 3);
      String host = text.substring(scheme + 3, slash < 0 ? text.length() : slash);
      result.set(labels == 2 && host.startsWith("www.") ? host.substring(4) : host);
      return result;
    }
  }

  public static final class FirstTag extends GenericUDF {
    private ListObjectInspector tags;

    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
      if (arguments.length != 1 || !(arguments[0] instanceof ListObjectInspector)) {
        throw new UDFArgumentException("first_tag takes one array");
      }
      tags = (ListObjectInspector) arguments[0];
      return PrimitiveObjectInspectorFactory.javaStringObjectInspector;
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) throws HiveException {
      Object list = arguments[0].get();
      if (list == null) {
        return null;
      }
      StringObjectInspector strings = (StringObjectInspector) tags.getListElementObjectInspector();
      for (Object item : tags.getList(list)) {
        String tag = strings.getPrimitiveJavaObject(item);
        if (tag != null && tag.startsWith("topic:")) {
          return tag.substring(6);
        }
      }
      throw new HiveException("no topic");
    }

    @Override
    public String getDisplayString(String[] children) {
      return "first_tag";
    }
  }
}
