package udftwin.udf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.types.AbstractDataType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import udftwin.Refusal;
import udftwin.Seqs;
import udftwin.code.Code;
import udftwin.code.Method;

/** A UDF and its types, as the parent is told of it. `parameters` is null where any arguments may do. */
record Description(
    String selector, String name, String form, String place, List<Parameter> parameters, JavaType returns) {
  private static final int MAX_ARITY = 22;

  record Parameter(String name, JavaType type) {}

  /** As declared. `type` is that of the function, which may bind more than its method shows. */
  static Description of(Code code, Udf udf, Entry entry, ClassLoader loader, java.lang.reflect.Type type) {
    String place = Origin.of(code, udf)
                       .map(Origin::place)
                       .orElseGet(()
                                      -> entry != null && entry.body() != null
                               ? entry.body().place(entry.body().firstLine())
                               : Objects.toString(udf.owner.sourceFile, ""));
    if (entry == null || entry.takesAnyArguments()) {
      return new Description(
          udf.selector(), udf.name, entry == null ? "unknown" : "hive", place, null, JavaType.OPEN);
    }
    String form = entry.base() == null ? (code.isScala(udf.owner.name) ? "scala" : "method")
        : Forms.isHive(entry.base())   ? "hive"
        : Forms.isScala(entry.base())  ? "scala"
                                       : "java";
    List<JavaType> types = new ArrayList<>();
    Stream.of(entry.erased().getArgumentTypes()).map(JavaType::of).forEach(types::add);
    types.add(JavaType.of(entry.erased().getReturnType()));
    // Scala writes Object for a primitive type argument, and then the erased type says more.
    List<JavaType> generic = generic(entry, loader, form.equals("java") ? type : null).orElse(types);
    for (int at = 0; at < types.size(); at++) {
      types.set(at, generic.get(at).equals(JavaType.OPEN) ? types.get(at) : generic.get(at));
    }
    List<Parameter> parameters = new ArrayList<>();
    entry.parameterNames().forEach(name -> parameters.add(new Parameter(name, types.get(parameters.size()))));
    return new Description(udf.selector(), udf.name, form, place, parameters, types.get(parameters.size()));
  }

  /** The parameters and then the result, with their type arguments, if reflection can find those. */
  private static Optional<List<JavaType>> generic(
      Entry entry, ClassLoader loader, java.lang.reflect.Type type) {
    Method body = entry.body();
    try {
      if (type != null) {
        return Optional.of(JavaType.argumentsOf(Class.forName(Udf.dotted(entry.base())), type));
      }
      if (body == null || body.node().signature == null
          || !body.node().desc.equals(entry.erased().getDescriptor())) {
        return Optional.empty();
      }
      java.lang.reflect.Method method = body.reflect(loader);
      return Optional.of(Stream
              .concat(Stream.of(method.getGenericParameterTypes()), Stream.of(method.getGenericReturnType()))
              .map(JavaType::of)
              .toList());
    } catch (ReflectiveOperationException | LinkageError | TypeNotPresentException missing) {
      return Optional.empty();
    }
  }

  /** With the types that Spark has from type tags or from the call to `register`. */
  Description withTypesOf(ScalaUDF call) {
    List<AbstractDataType> inputs = Seqs.toList(call.inputTypes());
    boolean tagged = !inputs.isEmpty() && call.outputEncoder().isDefined();
    List<Parameter> typed = parameters != null ? new ArrayList<>(parameters)
        : tagged ? new ArrayList<>(Collections.nCopies(inputs.size(), new Parameter(null, JavaType.OPEN)))
                 : null;
    for (int at = 0; tagged && at < inputs.size(); at++) {
      if (inputs.get(at) instanceof DataType type) {
        typed.set(at, new Parameter(typed.get(at).name(), typed.get(at).type().standingFor(type)));
      }
    }
    return new Description(
        selector, name, tagged ? "scala" : form, place, typed, returns.standingFor(call.dataType()));
  }

  Description returning(DataType type) {
    return new Description(selector, name, form, place, parameters, returns.standingFor(type));
  }

  Description withAnyArguments() {
    return new Description(selector, name, form, place, null, JavaType.OPEN);
  }

  /** Spark's expression for a function that is not Hive's, on as many nulls as it takes. */
  static ScalaUDF probe(Call call) {
    for (int arity = 1;; arity++) {
      try {
        List<Expression> nulls = Collections.nCopies(arity, Literal.create(null, DataTypes.NullType));
        return (ScalaUDF) call.on(nulls, DataTypes.StringType);
      } catch (Exception wrongArity) {
        if (arity == MAX_ARITY || wrongArity instanceof Refusal) {
          throw wrongArity;
        }
      }
    }
  }
}
