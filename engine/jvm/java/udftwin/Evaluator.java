package udftwin;

import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** Gives each row its outcome. */
public final class Evaluator {
  private static final int MAX_RESULT_BYTES = 64 << 20;
  /** A count or a width drawn at random must not fill a batch with gigabytes. */
  private static final int GENERATED_RESULT_BYTES = 64 << 10;
  private static final int MAX_REPLY_BYTES = 256 << 20;

  public final SparkFunction function;
  private Function<InternalRow, UnsafeRow> projection;

  public Evaluator(SparkFunction function) {
    this.function = function;
    projection = function.newProjection();
  }

  /** Stops early after a row with no outcome, so that the parent can steer away from its like. */
  void evaluate(byte[] table, boolean generated, Progress progress, Outcome.Table outcomes)
      throws IOException {
    List<UnsafeRow> rows = function.readRows(table);
    long replyBytes = 0;
    for (int index = 0; index < rows.size() && replyBytes < MAX_REPLY_BYTES; index++) {
      progress.at(index);
      Outcome outcome = outcome(rows.get(index), generated);
      replyBytes += outcome.value() == null ? 0 : outcome.value().getSizeInBytes();
      outcomes.add(outcome);
      // A throw ends Spark's task, so no row ever sees what it left half done.
      if (outcome.value() == null && function.changesItself()) {
        progress.at(Progress.NO_ROW);
        projection = function.newProjection();
      }
      if (outcome.isMissing()) {
        break;
      }
    }
  }

  /** Its value is good until the next call. */
  public Outcome outcome(UnsafeRow row, boolean generated) {
    try {
      UnsafeRow result = projection.apply(row);
      long limit = generated ? GENERATED_RESULT_BYTES + 16L * row.getSizeInBytes() : MAX_RESULT_BYTES;
      if (result.getSizeInBytes() > limit) {
        return Outcome.missing("its result passes " + (limit >> 10) + " KiB");
      }
      if (!Utf8.isValid(result.get(0, function.returns()), function.returns())) {
        return new Outcome(null, function.isSql() ? Outcome.WRONG_TYPE : Outcome.NO_OUTCOME,
            "its result is not UTF-8", null);
      }
      return new Outcome(result, (byte) 0, null, null);
    } catch (SparkFunction.WrongType wrong) {
      return new Outcome(null, Outcome.WRONG_TYPE, wrong.getMessage(), null);
    } catch (Throwable thrown) {
      return describe(thrown);
    } finally {
      // A UDF that leaves the thread interrupted would close the channel.
      Thread.interrupted();
    }
  }

  private Outcome describe(Throwable thrown) {
    Throwable cause = Thrown.unwrap(thrown);
    if (cause instanceof LinkageError || cause instanceof Refusal) {
      // A missing class is a fault of the classpath, and no outcome to hold a conversion to.
      throw Refusal.cannotLoad("a class that the UDF needs", cause);
    }
    if (Thrown.whyNoOutcome(cause) != null) {
      return Outcome.missing(Thrown.whyNoOutcome(cause));
    }
    return new Outcome(
        null, function.isSql() ? Outcome.SQL_ERROR : Outcome.THREW, Thrown.name(cause), cause.getMessage());
  }
}
