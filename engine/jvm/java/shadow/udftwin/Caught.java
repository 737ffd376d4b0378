package udftwin;

import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.TryEval;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import scala.collection.Seq;
import scala.runtime.AbstractFunction1;

/**
 * An expression's outcome as a struct: its value, the class that it threw, or why it has no outcome. A driver
 * may have no javac, so Spark's Janino compiles this, and it keeps to Java 7.
 */
@SuppressWarnings({"rawtypes", "unchecked", "serial"})
public final class Caught extends TryEval implements CodegenFallback {
  public Caught(Expression call) {
    super(call);
  }

  /** For the session's registry of functions. */
  public static final class Builder extends AbstractFunction1 implements java.io.Serializable {
    public Builder() {}

    @Override
    public Object apply(Object arguments) {
      return new Caught((Expression) ((Seq) arguments).head());
    }
  }

  @Override
  public DataType dataType() {
    return new StructType()
        .add("value", child().dataType().asNullable())
        .add("thrown", DataTypes.StringType)
        .add("missing", DataTypes.StringType);
  }

  @Override
  public boolean nullIntolerant() {
    return false;
  }

  @Override
  public Object eval(InternalRow row) {
    Object[] outcome = new Object[3];
    try {
      outcome[0] = child().eval(row);
    } catch (Throwable thrown) {
      Throwable cause = Thrown.unwrap(thrown);
      if (cause instanceof LinkageError) {
        // A missing class is a fault of the classpath, and no outcome.
        throw (LinkageError) cause;
      }
      if (TaskContext.get() != null) {
        TaskContext.get().killTaskIfInterrupted();
      }
      String missing = Thrown.whyNoOutcome(cause);
      outcome[missing == null ? 1 : 2] =
          UTF8String.fromString(missing == null ? Thrown.name(cause) : missing);
    }
    return new GenericInternalRow(outcome);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return CodegenFallback.doGenCode$(this, context, result);
  }

  @Override
  public Expression withNewChildInternal(Expression call) {
    return new Caught(call);
  }
}
