package udftwin;

import java.lang.reflect.InvocationTargetException;
import org.apache.spark.SparkThrowable;

/** What a throw counts as. A shadow check compiles this with Spark's Janino, so it keeps to Java 7. */
public final class Thrown {
  private Thrown() {}

  /** Without Spark's wrapper, and the two that Hive's reflective call to `evaluate` adds. */
  static Throwable unwrap(Throwable thrown) {
    Throwable cause = "FAILED_EXECUTE_UDF".equals(condition(thrown)) && thrown.getCause() != null
        ? thrown.getCause()
        : thrown;
    if (!cause.getClass().getSimpleName().equals("HiveException") || cause.getCause() == null) {
      return cause;
    }
    StackTraceElement[] trace = cause.getStackTrace();
    if (trace.length == 0
        || !trace[0].getClassName().matches(
            "org\\.apache\\.spark\\..*|.*\\.(Hive)?FunctionRegistry(Utils)?")) {
      return cause;
    }
    return cause.getCause() instanceof InvocationTargetException ? cause.getCause().getCause()
                                                                 : cause.getCause();
  }

  /** Null if it is an outcome. */
  static String whyNoOutcome(Throwable cause) {
    if (cause instanceof StackOverflowError) {
      return "it ran out of stack";
    }
    return cause instanceof OutOfMemoryError ? "it ran out of memory" : null;
  }

  /** Its class, or the error condition if it is Spark's own. */
  static String name(Throwable cause) {
    return condition(cause) == null ? cause.getClass().getName() : condition(cause);
  }

  /** Null unless the error is Spark's own. Spark 3.5 lacks the newer name, `getCondition`. */
  @SuppressWarnings("deprecation")
  public static String condition(Throwable thrown) {
    return thrown instanceof SparkThrowable ? ((SparkThrowable) thrown).getErrorClass() : null;
  }
}
