package udftwin.model;

import static udftwin.model.Errors.UNKNOWN;
import static udftwin.model.Machine.*;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import org.apache.spark.sql.errors.QueryExecutionErrors;
import udftwin.Seqs;
import udftwin.Thrown;

/** The errors of Spark and Hive, without their messages, and how a row ends with one. */
final class SparkErrors {
  private static final String ERRORS = "org/apache/spark/sql/errors/QueryExecutionErrors$.";
  private static final String ON_2_12 =
      "(Ljava/lang/Exception;Lscala/collection/Seq;)Lorg/apache/spark/SparkRuntimeException;";
  private static final String ON_2_13 =
      "(Ljava/lang/Exception;Lscala/collection/immutable/Seq;)Lorg/apache/spark/SparkRuntimeException;";
  /** These arise outside the UDF, where nothing looks at their causes. */
  private static final Object DECODING =
      QueryExecutionErrors.expressionDecodingError(new Exception(), Seqs.of(List.of()));
  private static final Object ENCODING =
      QueryExecutionErrors.expressionEncodingError(new Exception(), Seqs.of(List.of()));

  /** Stands for the wrappers that an outcome leaves out. */
  private static final class Wrapper extends RuntimeException {
    private static final long serialVersionUID = 1;
    final Throwable inner;

    Wrapper(Throwable inner) {
      this.inner = inner;
    }
  }

  private SparkErrors() {}

  @Replaces({ERRORS + "expressionDecodingError" + ON_2_12, ERRORS + "expressionDecodingError" + ON_2_13})
  static Object decodingError(Object errors, Object cause, Object expressions) {
    return DECODING;
  }

  @Replaces({ERRORS + "expressionEncodingError" + ON_2_12, ERRORS + "expressionEncodingError" + ON_2_13})
  static Object encodingError(Object errors, Object cause, Object expressions) {
    return ENCODING;
  }

  @Replaces({"org/apache/spark/SparkThrowableHelper$.getMessage(Ljava/lang/String;Lscala/collection/"
      + "immutable/Map;)Ljava/lang/String;"})
  static String sparkMessage(Object helper, Object condition, Object parameters) {
    return UNKNOWN;
  }

  @Replaces({"org/apache/spark/SparkThrowableHelper$.getMessage(Ljava/lang/String;Lscala/collection/"
      + "immutable/Map;Ljava/lang/String;)Ljava/lang/String;"})
  static String sparkMessage(Object helper, Object condition, Object parameters, Object context) {
    return UNKNOWN;
  }

  @Replaces(ERRORS + "failedExecuteUserDefinedFunctionError")
  static Throwable failedUdf(Object errors, String name, String arguments, String result, Throwable cause) {
    return cause instanceof Wrapper ? cause : new Wrapper(cause);
  }

  @Replaces({"org/apache/hadoop/hive/ql/exec/FunctionRegistry.invoke",
      "org/apache/hadoop/hive/ql/exec/HiveFunctionRegistryUtils.invoke"})
  static Object invokeHive(Method method, Object udf, Object[] arguments) {
    try {
      return method.invoke(udf, arguments);
    } catch (InvocationTargetException call) {
      throw new Wrapper(call.getCause());
    } catch (Exception other) {
      throw new Wrapper(other);
    }
  }

  /** As `Evaluator.describe` names it. */
  static Error stop(Throwable thrown) {
    Throwable cause = thrown instanceof Wrapper wrapper ? wrapper.inner : thrown;
    if (cause instanceof OutOfMemoryError || cause instanceof StackOverflowError
        || cause instanceof LinkageError) {
      throw giveUp("an error of the JVM's own");
    }
    String condition = Thrown.condition(cause);
    throw condition == null ? stopWithClass(typeOf(cause)) : stopWithCondition(condition);
  }
}
