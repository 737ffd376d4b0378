package udftwin.udf;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.UDFRegistration;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.hive.HiveGenericUDF;
import org.apache.spark.sql.hive.HiveShim;
import org.apache.spark.sql.hive.HiveSimpleUDF;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import scala.Function1;
import scala.reflect.api.TypeTags;
import udftwin.Refusal;
import udftwin.Seqs;

/** A live UDF as an expression, made by Spark's own `register` or as `CREATE FUNCTION` makes it. */
public final class Call {
  private static final String NAME = "udf";

  final Object function;
  /** Null unless the function is a bare one, which Spark has not yet seen. */
  final Class<?> base;
  private final Live live;

  public Call(Live live) {
    this.live = live;
    function = live.function();
    base = Forms.baseOf(function.getClass()).orElse(null);
    if (base == null && !(function instanceof UserDefinedFunction || function instanceof Live.Registered)) {
      throw new Refusal(
          live.program.udf.selector() + " is a " + function.getClass().getName() + ", and no UDF");
    }
  }

  @SuppressWarnings("unchecked")
  public static Expression identity(List<Expression> argument) {
    Sessionless.registration().register(NAME, (UDF1<String, String>) text -> text, DataTypes.StringType);
    return ((Function1<Object, Expression>) Sessionless.registered).apply(Seqs.of(argument));
  }

  boolean isHive() {
    return base != null && Forms.isHive(base.getName());
  }

  /** Whether Spark must be told what it returns. */
  boolean isUntyped() {
    return base != null && !isHive() && !Forms.isScala(base.getName());
  }

  @SuppressWarnings("unchecked")
  public Expression on(List<Expression> arguments, DataType returns) {
    try {
      return isHive() ? Hive.call(function, base, arguments)
                      : ((Function1<Object, Expression>) builder(returns)).apply(Seqs.of(arguments));
    } catch (ReflectiveOperationException | LinkageError failure) {
      if (failure instanceof InvocationTargetException && !(failure.getCause() instanceof LinkageError)) {
        throw new Refusal(
            "Spark refuses " + live.program.udf.selector() + ": " + failure.getCause().getMessage());
      }
      throw Refusal.cannotLoad(live.program.udf.selector(), failure);
    }
  }

  private Function1<?, ?> builder(DataType returns) throws ReflectiveOperationException {
    if (function instanceof Live.Registered registered) {
      return registered.builder();
    }
    List<Class<?>> types =
        new ArrayList<>(List.of(String.class, base == null ? UserDefinedFunction.class : base));
    List<Object> arguments = new ArrayList<>(List.of(NAME, function));
    if (isUntyped()) {
      types.add(DataType.class);
      arguments.add(returns);
    } else if (base != null) {
      for (Object tag : ScalaTypes.tags(live, base, function.getClass())) {
        types.add(TypeTags.TypeTag.class);
        arguments.add(tag);
      }
    }
    UDFRegistration.class.getMethod("register", types.toArray(Class<?>[] ::new))
        .invoke(Sessionless.registration(), arguments.toArray());
    return Sessionless.registered;
  }

  /** Apart, so that no other UDF loads Hive. */
  private static final class Hive {
    static Expression call(Object function, Class<?> base, List<Expression> arguments) {
      var wrapper =
          new HiveShim.HiveFunctionWrapper(function.getClass().getName(), function, function.getClass());
      return base.getSimpleName().equals("UDF") ? new HiveSimpleUDF(NAME, wrapper, Seqs.of(arguments))
                                                : new HiveGenericUDF(NAME, wrapper, Seqs.of(arguments));
    }
  }
}
