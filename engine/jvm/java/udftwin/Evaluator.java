package udftwin;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.arrow.ArrowWriter;
import org.apache.spark.unsafe.types.UTF8String;

/** Gives each row its outcome, as the columns (value, kind, text, message). */
final class Evaluator {
  private static final byte THREW = 0;
  private static final byte NO_OUTCOME = 3;
  private static final int MAX_RESULT_BYTES = 64 << 20;
  /** A count or a width drawn at random must not fill a batch with gigabytes. */
  private static final int GENERATED_RESULT_BYTES = 64 << 10;
  private static final int MAX_REPLY_BYTES = 256 << 20;
  private static final int MAX_MESSAGE_CHARS = 200;
  private static final InternalRow NO_STOP = new GenericInternalRow(3);

  private final SparkFunction function;
  private final UnsafeProjection projection;
  private final Schema outcomes;
  private final Progress progress;

  /** Takes the schema of the outcomes from an empty table of them. */
  Evaluator(SparkFunction function, byte[] noOutcomes, Progress progress)
      throws IOException, Refusal, ReflectiveOperationException {
    this.function = function;
    this.progress = progress;
    projection = function.newProjection();
    try (ArrowStreamReader reader =
             new ArrowStreamReader(new ByteArrayInputStream(noOutcomes), SparkFunction.ALLOCATOR)) {
      outcomes = reader.getVectorSchemaRoot().getSchema();
    }
  }

  SparkFunction function() {
    return function;
  }

  /** Stops early after a row with no outcome, so that the parent can steer away from its like. */
  byte[] evaluate(byte[] table, boolean generated) throws IOException, Refusal {
    List<UnsafeRow> rows = function.readRows(table);
    try (VectorSchemaRoot root = VectorSchemaRoot.create(outcomes, SparkFunction.ALLOCATOR)) {
      ArrowWriter writer = ArrowWriter.create(root);
      JoinedRow joined = new JoinedRow();
      long replyBytes = 0;
      for (int index = 0; index < rows.size() && replyBytes < MAX_REPLY_BYTES; index++) {
        progress.at(index);
        InternalRow outcome;
        try {
          UnsafeRow result = projection.apply(rows.get(index));
          replyBytes += result.getSizeInBytes();
          long limit =
              generated ? GENERATED_RESULT_BYTES + 16L * rows.get(index).getSizeInBytes() : MAX_RESULT_BYTES;
          outcome = result.getSizeInBytes() > limit
              ? stop(NO_OUTCOME, "its result passes " + (limit >> 10) + " KiB", null)
              : joined.apply(result, NO_STOP);
        } catch (Throwable thrown) {
          outcome = describe(thrown);
        }
        // A UDF that leaves the thread interrupted would close the channel.
        Thread.interrupted();
        writer.write(outcome);
        if (!outcome.isNullAt(1) && outcome.getByte(1) == NO_OUTCOME) {
          break;
        }
      }
      progress.at(Progress.NO_ROW);
      writer.finish();
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ArrowStreamWriter stream = new ArrowStreamWriter(root, null, bytes)) {
        stream.writeBatch();
      }
      return bytes.toByteArray();
    }
  }

  private InternalRow describe(Throwable thrown) throws Refusal {
    boolean wrapped = "FAILED_EXECUTE_UDF".equals(condition(thrown)) && thrown.getCause() != null;
    Throwable cause = wrapped ? thrown.getCause() : thrown;
    if (cause instanceof LinkageError) {
      // A missing class is a fault of the classpath, and no outcome to hold a conversion to.
      progress.at(Progress.NO_ROW);
      throw UserClasses.cannotLoad("a class that the UDF needs",
          cause.getCause() instanceof RuntimeException ? cause.getCause() : cause);
    }
    if (cause instanceof StackOverflowError) {
      return stop(NO_OUTCOME, "it ran out of stack", null);
    }
    if (cause instanceof OutOfMemoryError) {
      return stop(NO_OUTCOME, "it ran out of memory", null);
    }
    String condition = condition(cause);
    return stop(THREW, condition == null ? cause.getClass().getName() : condition, cause.getMessage());
  }

  private static String condition(Throwable thrown) {
    return thrown instanceof SparkThrowable error ? error.getCondition() : null;
  }

  private static InternalRow stop(byte kind, String text, String message) {
    String shortened =
        message == null ? null : message.substring(0, Math.min(message.length(), MAX_MESSAGE_CHARS));
    return new GenericInternalRow(
        new Object[] {null, kind, UTF8String.fromString(text), UTF8String.fromString(shortened)});
  }
}
