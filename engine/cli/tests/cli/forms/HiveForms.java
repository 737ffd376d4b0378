package forms;

import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;

/** Both ways to declare a UDF for Hive. */
public final class HiveForms {
  private HiveForms() {}

  public static final class Tail extends UDF {
    public Text evaluate(Text text, int from) {
      return text == null ? null : new Text(text.toString().substring(from));
    }

    public Long evaluate(Long number) {
      return number % 10;
    }
  }

  public static final class Digits extends GenericUDF {
    private final IntWritable result = new IntWritable();

    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) {
      return PrimitiveObjectInspectorFactory.writableIntObjectInspector;
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) throws HiveException {
      String text = arguments[0].get().toString();
      if (text.isEmpty()) {
        throw new HiveException("no digits");
      }
      result.set(Integer.parseInt(text));
      return result;
    }

    @Override
    public String getDisplayString(String[] children) {
      return "digits";
    }
  }
}
