package udftwin.shortcut;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.encoders.ExpressionEncoder;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeAndComment;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import scala.Function1;
import udftwin.Seqs;
import udftwin.model.RowFunction.Stage;
import udftwin.snapshot.Inside;

/**
 * Spark's projections keep their variables in fields, and copy each result to a buffer. These have the same
 * generated code for each expression, but a new instance for each row, and return the values themselves.
 */
public final class Projections {
  private static final String ENCODER = "org/apache/spark/sql/catalyst/encoders/ExpressionEncoder$";
  private static final String SOURCE =
      "public Object generate(Object[] references) { return new Maker(references); }\n"
      + "class Maker implements java.util.function.Function {\n"
      + "  private final Object[] references;\n"
      + "  Maker(Object[] references) { this.references = references; }\n"
      + "  public Object apply(Object row) { return new Body(references).run((InternalRow) row); }\n"
      + "}\n"
      + "class Body {\n"
      + "  private Object[] references; %s\n"
      + "  Body(Object[] references) { this.references = references; int partitionIndex = 0; %s %s }\n"
      + "  Object[] run(InternalRow i) { Object[] results = new Object[%s]; %s return results; }\n"
      + "  %s\n"
      + "}\n";
  private static final String RESULT =
      "%nif (%s ? %s : (results[%s] = %s) == null) throw new IllegalStateException();%n";

  private Projections() {}

  private static List<?> classesOf(Object[] objects) {
    return Arrays.stream(objects).map(object -> object == null ? null : object.getClass()).toList();
  }

  /**
   * `warmed` are the objects that Spark's own projection refers to, in which what is lazy has happened. On a
   * null that Spark would not expect the result throws, and so the row bails.
   */
  @SuppressWarnings("unchecked")
  private static Function<InternalRow, Object[]> compile(List<Expression> expressions, Object[] warmed) {
    CodegenContext context = new CodegenContext();
    StringBuilder code = new StringBuilder();
    int at = 0;
    for (Expression expression : expressions) {
      ExprCode value = expression.genCode(context);
      code.append(value.code().code())
          .append(String.format(RESULT, value.isNull(), !expression.nullable(), at++, value.value()));
    }
    String source = SOURCE.formatted(context.declareMutableStates(), context.initMutableStates(),
        context.initPartition(), at, code, context.declareAddedFunctions());
    var generated =
        CodeGenerator.compile(new CodeAndComment(source, context.getPlaceHolderToComments()))._1();
    Object[] references = Seqs.toList(context.references()).toArray();
    boolean areAlike = classesOf(references).equals(classesOf(warmed));
    references = Arrays.stream(areAlike ? warmed : references).map(Projections::withoutRow).toArray();
    return (Function<InternalRow, Object[]>) generated.generate(references);
  }

  /** A Scala UDF converts an argument in a closure that keeps one row to put it in. */
  private static Object withoutRow(Object reference) {
    if (reference instanceof Function1<?, ?>[] converters) {
      return Arrays.stream(converters).map(Projections::withoutRow).toArray(Function1<?, ?>[] ::new);
    }
    try {
      if (reference.getClass().getName().startsWith(ScalaUDF.class.getName() + "$$Lambda")
          && Inside.field(reference, "arg$1") instanceof GenericInternalRow
          && Inside.field(reference, "arg$2") instanceof ExpressionEncoder.Deserializer<?> deserializer) {
        return (Function1<Object, Object>)
                   value -> deserializer.apply(new GenericInternalRow(new Object[] {value}));
      }
    } catch (Throwable ofAnotherKind) {
      // It is used as it is.
    }
    return reference;
  }

  /** Asked, as is the next. */
  static Function<InternalRow, Object[]> ofStages(List<Stage> stages) throws Throwable {
    Stage last = stages.get(stages.size() - 1);
    var own = compile(last.expressions(), (Object[]) Inside.field(last.projection(), "references"));
    return stages.size() == 1
        ? own
        : own.compose(ofStages(stages.subList(0, stages.size() - 1)).andThen(GenericInternalRow::new));
  }

  @SuppressWarnings("unchecked")
  static Function<InternalRow, Object[]> ofCoder(Object coder) throws Throwable {
    return compile(
        Seqs.toList((scala.collection.Seq<Expression>) Inside.field(coder, "expressions")), new Object[0]);
  }

  @Member("udftwin/model/RowFunction.stages") private static native List<Stage> stagesOf(Object function);

  @Shortcut("udftwin/model/RowFunction.project")
  static InternalRow project(Object function, InternalRow row) throws Throwable {
    return new GenericInternalRow(ofStages(stagesOf(function)).apply(row));
  }

  @Shortcut(ENCODER + "Serializer.apply(Ljava/lang/Object;)Lorg/apache/spark/sql/catalyst/InternalRow;")
  static InternalRow serialize(Object serializer, Object value) throws Throwable {
    return new GenericInternalRow(ofCoder(serializer).apply(new GenericInternalRow(new Object[] {value})));
  }

  @Shortcut(ENCODER + "Deserializer.apply")
  static Object deserialize(Object deserializer, InternalRow row) throws Throwable {
    return ofCoder(deserializer).apply(row)[0];
  }
}
