package udftwin.code;

import java.util.regex.Pattern;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Recognises calls to the parts of Spark that a job's driver uses, and that need a running session. */
public final class DriverApi {
  private static final Pattern OWNERS = Pattern.compile("org/apache/spark/(SparkContext|api/java/Java\\w+"
      + "|rdd/\\w+|sql/(classic/|catalog/|streaming/)?(SparkSession\\w*|SQLContext|SQLImplicits|Dataset\\w*"
      + "|DataFrame\\w+|DataStream\\w+|RuntimeConfig|\\w+GroupedDataset|Catalog|Column(Name)?|functions))"
      + "(\\$.*)?");

  private DriverApi() {}

  public static boolean owns(String type) {
    return type.startsWith("org/apache/spark/") && OWNERS.matcher(type).matches();
  }

  public static boolean isCall(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call && !makesUdf(call)
        && (owns(call.owner) || isUdf(call.owner) && call.name.equals("apply"));
  }

  public static boolean isBroadcast(AbstractInsnNode instruction) {
    return isCall(instruction) && ((MethodInsnNode) instruction).desc.endsWith("/Broadcast;");
  }

  public static boolean isUdf(String type) {
    return type.equals("org/apache/spark/sql/expressions/UserDefinedFunction");
  }

  public static boolean isRegistration(String type) {
    return type.startsWith("org/apache/spark/sql/") && type.endsWith("/UDFRegistration");
  }

  /** Whether it is a call that gives a UDF to Spark. */
  public static boolean isSite(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call && (makesUdf(call) || registers(call));
  }

  /** `udf(...)`. */
  private static boolean makesUdf(MethodInsnNode call) {
    return call.name.equals("udf") && call.owner.startsWith("org/apache/spark/sql/functions");
  }

  /** `spark.udf.register(...)`, of anything but an aggregate. */
  public static boolean registers(MethodInsnNode call) {
    return call.name.equals("register") && isRegistration(call.owner) && !call.desc.contains("Aggregate");
  }
}
