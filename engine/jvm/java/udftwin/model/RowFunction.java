package udftwin.model;

import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.DataType;

/** What is converted: Spark's own generated code around the UDF, from cells to a cell. */
public final class RowFunction {
  /** The classes whose methods replace others. */
  public static final List<Class<?>> MODELS = List.of(Memory.class, AnyArray.class, Raw.class, Errors.class,
      SparkErrors.class, Library.class, Powers.class, Checksums.class, Urls.class);

  private final Cells arguments;
  private final Cells result;
  /** For lean code, which compiles it in its own way. */
  final Project plan;
  private final Function<InternalRow, UnsafeRow> projection;

  public RowFunction(DataType arguments, Project plan, Function<InternalRow, UnsafeRow> projection) {
    this.arguments = Cells.of(arguments);
    this.result = Cells.of(plan.schema().fields()[0].dataType());
    this.plan = plan;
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
