package udftwin;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.IllformedLocaleException;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.analysis.SimpleAnalyzer$;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAlias;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.GenerateUnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.package$;
import org.apache.spark.sql.catalyst.optimizer.ComputeCurrentTime;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ArrowColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.Option;
import udftwin.model.RowFunction;
import udftwin.model.RowFunction.Stage;
import udftwin.snapshot.Snapshot;
import udftwin.udf.Call;
import udftwin.udf.Live;

/**
 * A UDF or a SQL expression as Spark runs it: through the analyzer, in generated code. Evaluating the bare
 * expression skips Spark's null handling and checks, and gives other answers.
 */
public final class SparkFunction {
  static final BufferAllocator ALLOCATOR = new RootAllocator();

  private final JsonNode settings;
  /** Null for a SQL expression. */
  private final Live live;
  private final StructType arguments;
  private DataType returns;
  private UnsafeProjection toUnsafeRow;

  public SparkFunction(JsonNode request, Live live) {
    settings = request;
    this.live = live;
    enterThread();
    arguments = StructType.fromDDL(request.get("args").asText());
  }

  boolean isSql() {
    return live == null;
  }

  boolean changesItself() {
    return !isSql() && live.program.changesItself();
  }

  public void enterThread() {
    applySettings(settings);
    if (isSql()) {
      Thread.currentThread().setContextClassLoader(SparkFunction.class.getClassLoader());
    } else {
      live.enter();
    }
  }

  /** The JVM has one zone and one locale. Without a session, Spark keeps its settings for each thread. */
  public static void applySettings(JsonNode settings) {
    String zone = settings.get("timezone").asText();
    String locale = settings.get("locale").asText();
    try {
      // Older JDKs take a name such as UTC+09:00 for GMT.
      ZoneId id = zone.startsWith("UT") ? ZoneId.of(zone).normalized() : ZoneId.of(zone);
      TimeZone.setDefault(TimeZone.getTimeZone(id));
      Locale.setDefault(new Locale.Builder().setLanguageTag(locale).build());
    } catch (DateTimeException unknown) {
      throw new Refusal("there is no time zone " + zone + "; give one such as UTC or Europe/Paris");
    } catch (IllformedLocaleException malformed) {
      throw new Refusal(locale + " is not a language tag; give one such as en-US");
    }
    SQLConf conf = SQLConf.get();
    conf.setConfString("spark.sql.session.timeZone", zone);
    conf.setConfString("spark.sql.ansi.enabled", settings.get("ansi").asText());
    conf.setConfString("spark.sql.datetime.java8API.enabled", settings.get("java8_api").asText());
  }

  /**
   * Takes a UDF of its own through the analyzer and the code generator, which loads most of their classes.
   */
  static boolean warmUp() {
    LocalRelation input = LocalRelation$.MODULE$.apply(new StructType().add("s", DataTypes.StringType));
    compile(stages(plan(Call.identity(Seqs.toList(input.output())), input, SimpleAnalyzer$.MODULE$)));
    return true;
  }

  private static Project plan(Expression call, LocalRelation input, Analyzer analyzer) {
    List<NamedExpression> selected = List.of(new UnresolvedAlias(call, Option.empty()));
    LogicalPlan plan = new Project(Seqs.of(selected), input);
    plan = ReplaceExpressions.apply(analyzer.executeAndCheck(plan, new QueryPlanningTracker(Option.empty())));
    plan = Dialect.withoutCommonExpressions(ComputeCurrentTime.apply(plan));
    if (plan.output().size() != 1 || !onlyProjects(plan)) {
      throw new Refusal("it must give one value for each row");
    }
    return (Project) plan;
  }

  public DataType resultType() {
    return analyze(DataTypes.StringType).schema().fields()[0].dataType();
  }

  DataType returns() {
    returns = returns == null ? DataType.fromDDL(settings.get("returns").asText()) : returns;
    return returns;
  }

  /** Generated code around a new instance of the UDF, as each of Spark's tasks has. */
  Function<InternalRow, UnsafeRow> newProjection() {
    DataType returns = returns();
    Project plan = analyze(returns);
    DataType actual = plan.schema().fields()[0].dataType();
    if (!actual.catalogString().equals(returns.catalogString())) {
      String problem = "it gives " + actual.sql() + ", and not " + returns.sql();
      if (!isSql()) {
        throw new Refusal(problem + "; correct --returns");
      }
      return row -> {
        throw new WrongType(problem + "; add CAST(... AS " + returns.sql() + ")");
      };
    }
    return compile(stages(plan));
  }

  /** A new instance, after these rows, for the converter to read. */
  Snapshot snapshot(JsonNode request, byte[] table) throws IOException {
    List<Stage> stages = stages(analyze(returns()));
    Function<InternalRow, UnsafeRow> projection = compile(stages);
    for (UnsafeRow row : readRows(table)) {
      try {
        projection.apply(row);
      } catch (Exception | AssertionError outcome) {
        // It has loaded what such a row needs all the same.
      }
    }
    List<String> likely = new ArrayList<>();
    request.get("likely").forEach(text -> likely.add(text.textValue()));
    return new Snapshot(new RowFunction(arguments, likely, stages, projection), live.program.code::isOwn);
  }

  static final class WrongType extends RuntimeException {
    private static final long serialVersionUID = 1;

    WrongType(String message) {
      super(message, null, false, false);
    }
  }

  private Project analyze(DataType returns) {
    LocalRelation input = LocalRelation$.MODULE$.apply(arguments);
    try {
      Expression call = isSql() ? SparkSql.parse(settings.get("sql").asText())
                                : new Call(live).on(Seqs.toList(input.output()), returns);
      return plan(call, input, isSql() ? SparkSql.ANALYZER : SimpleAnalyzer$.MODULE$);
    } catch (Refusal refusal) {
      throw refusal;
    } catch (Exception rejected) {
      String why =
          rejected instanceof AnalysisException error ? error.getSimpleMessage() : rejected.toString();
      throw new Refusal("Spark refuses it on (" + settings.get("args").asText() + "): " + why);
    }
  }

  private static boolean onlyProjects(LogicalPlan plan) {
    return plan instanceof Project project ? onlyProjects(project.child()) : plan instanceof LocalRelation;
  }

  /** Each takes the row of the one before. */
  private static List<Stage> stages(Project project) {
    List<Stage> stages = project.child() instanceof Project child ? stages(child) : new ArrayList<>();
    var input = package$.MODULE$.AttributeSeq(project.child().output());
    List<Expression> bound = Seqs.toList(project.projectList())
                                 .stream()
                                 .map(named -> BindReferences.bindReference((Expression) named, input, false))
                                 .toList();
    UnsafeProjection projection = (UnsafeProjection) GenerateUnsafeProjection.generate(Seqs.of(bound));
    projection.initialize(0);
    stages.add(new Stage(bound, projection));
    return stages;
  }

  private static Function<InternalRow, UnsafeRow> compile(List<Stage> stages) {
    UnsafeProjection projection = stages.get(stages.size() - 1).projection();
    if (stages.size() > 1) {
      Function<InternalRow, UnsafeRow> before = compile(stages.subList(0, stages.size() - 1));
      return row -> projection.apply(before.apply(row));
    }
    return projection::apply;
  }

  /** Rows straight from Arrow fail differently on nulls, so they are copied to Spark's own format. */
  public List<UnsafeRow> readRows(byte[] table) throws IOException {
    toUnsafeRow = toUnsafeRow == null ? UnsafeProjection.create(arguments) : toUnsafeRow;
    List<UnsafeRow> rows = new ArrayList<>();
    try (ArrowStreamReader reader = new ArrowStreamReader(new ByteArrayInputStream(table), ALLOCATOR)) {
      VectorSchemaRoot root = reader.getVectorSchemaRoot();
      while (reader.loadNextBatch()) {
        ColumnVector[] columns =
            root.getFieldVectors().stream().map(ArrowColumnVector::new).toArray(ColumnVector[] ::new);
        new ColumnarBatch(columns, root.getRowCount())
            .rowIterator()
            .forEachRemaining(row -> rows.add(toUnsafeRow.apply(row).copy()));
      }
    }
    return rows;
  }
}
