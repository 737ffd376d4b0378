package udftwin;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.IllformedLocaleException;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.apache.spark.sql.catalyst.analysis.SimpleAnalyzer;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAlias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.GenerateUnsafeProjection;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.classic.UserDefinedFunctionUtils;
import org.apache.spark.sql.expressions.SparkUserDefinedFunction;
import org.apache.spark.sql.expressions.SparkUserDefinedFunction$;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.ToScalaUDF;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ArrowColumnVector;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A UDF as Spark runs it: through the analyzer, in generated code. Evaluating the bare expression skips
 * Spark's null handling and checks, and gives other answers.
 */
final class SparkFunction {
  static final BufferAllocator ALLOCATOR = new RootAllocator();

  private final JsonNode settings;
  private final UserClasses classes;
  private final StructType arguments;
  private final UnsafeProjection toUnsafeRow;

  SparkFunction(JsonNode request) throws IOException, Refusal {
    settings = request;
    classes = new UserClasses(request.get("classpath"));
    String zone = request.get("timezone").asText();
    String locale = request.get("locale").asText();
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
    enterThread();
    arguments = StructType.fromDDL(request.get("args").asText());
    toUnsafeRow = UnsafeProjection.create(arguments);
  }

  /** Without a session, Spark keeps its settings for each thread. */
  void enterThread() {
    Thread.currentThread().setContextClassLoader(classes.loader);
    SQLConf conf = SQLConf.get();
    conf.setConfString("spark.sql.session.timeZone", settings.get("timezone").asText());
    conf.setConfString("spark.sql.ansi.enabled", settings.get("ansi").asText());
    conf.setConfString("spark.sql.datetime.java8API.enabled", settings.get("java8_api").asText());
  }

  /** Generated code around a new instance of the UDF, as each of Spark's tasks has. */
  UnsafeProjection newProjection() throws Refusal, ReflectiveOperationException {
    Class<?> type = classes.load(settings.get("class").asText());
    int arity = JavaType.declaredBy(type).size() - 1;
    if (arity != arguments.size()) {
      throw new Refusal(
          type.getName() + " takes " + arity + " arguments, and args lists " + arguments.size());
    }
    // This is what `spark.udf().register` does; `functions.udf` stops at UDF10.
    Object scalaFunction = ToScalaUDF.class.getMethod("apply", UserClasses.udfInterface(type).orElseThrow())
                               .invoke(null, instantiate(type));
    DataType returns = DataType.fromDDL(settings.get("returns").asText());
    SparkUserDefinedFunction function =
        SparkUserDefinedFunction$.MODULE$.apply(scalaFunction, returns, arity);

    LocalRelation input = LocalRelation$.MODULE$.apply(arguments);
    Expression call = UserDefinedFunctionUtils.toScalaUDF(function, widen(input.output()));
    List<NamedExpression> selected = List.of(new UnresolvedAlias(call, Option.empty()));
    LogicalPlan plan = new Project(CollectionConverters.asScala(selected).toList(), input);
    Project analyzed = (Project) ReplaceExpressions.apply(SimpleAnalyzer.executeAndCheck(plan, tracker()));
    UnsafeProjection projection = (UnsafeProjection) GenerateUnsafeProjection.generate(
        analyzed.projectList(), analyzed.child().output());
    projection.initialize(0);
    return projection;
  }

  private static QueryPlanningTracker tracker() {
    return new QueryPlanningTracker(Option.empty());
  }

  private static Seq<Expression> widen(Seq<? extends Expression> expressions) {
    return CollectionConverters.asScala(List.<Expression>copyOf(CollectionConverters.asJava(expressions)))
        .toList();
  }

  private static Object instantiate(Class<?> type) throws Refusal {
    try {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      return constructor.newInstance();
    } catch (NoSuchMethodException | InstantiationException | IllegalAccessException missing) {
      throw new Refusal(
          type.getName() + " needs a constructor without parameters; give it one, or a subclass");
    } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
      throw UserClasses.cannotLoad(type.getName(), thrown.getCause());
    } catch (LinkageError broken) {
      throw UserClasses.cannotLoad(type.getName(), broken);
    }
  }

  /** Rows straight from Arrow fail differently on nulls, so they are copied to Spark's own format. */
  List<UnsafeRow> readRows(byte[] table) throws IOException {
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
