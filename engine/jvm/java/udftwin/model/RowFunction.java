package udftwin.model;

import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;

/** What is converted: Spark's own generated code around the UDF, from cells to a cell. */
public final class RowFunction {
  /** The classes whose methods replace others. */
  public static final List<Class<?>> MODELS = List.of(Memory.class, AnyArray.class, Raw.class, Errors.class,
      SparkErrors.class, Library.class, Powers.class, Checksums.class, Urls.class);

  public record Stage(List<Expression> expressions, UnsafeProjection projection) {}

  private final Cells arguments;
  private final Cells result;
  /** For lean code, which compiles them in its own way. */
  final List<Stage> stages;
  private final Function<InternalRow, UnsafeRow> projection;

  public RowFunction(DataType arguments, List<String> likely, List<Stage> stages,
      Function<InternalRow, UnsafeRow> projection) {
    this.arguments = Cells.ofArguments(arguments, likely);
    this.result = Cells.of(stages.get(stages.size() - 1).expressions.get(0).dataType());
    this.stages = stages;
    this.projection = projection;
  }

  private InternalRow project(InternalRow row) {
    return projection.apply(row);
  }

  Object row(Object cells) {
    try {
      return result.toCellOrNull(project((InternalRow) arguments.toSpark(cells)), 0);
    } catch (Throwable thrown) {
      throw SparkErrors.stop(thrown);
    }
  }
}
