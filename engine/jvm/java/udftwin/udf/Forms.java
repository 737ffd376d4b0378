package udftwin.udf;

import java.util.Optional;
import java.util.regex.Pattern;
import udftwin.code.Code;
import udftwin.code.DriverApi;

/** The types that a UDF can have, by their internal names. */
final class Forms {
  static final String HIVE_SIMPLE = "org/apache/hadoop/hive/ql/exec/UDF";
  static final String HIVE_GENERIC = "org/apache/hadoop/hive/ql/udf/generic/GenericUDF";
  static final String JAVA_PREFIX = "org/apache/spark/sql/api/java/UDF";
  static final String SCALA_PREFIX = "scala/Function";
  private static final Pattern BASES =
      Pattern.compile("(" + JAVA_PREFIX + "|" + SCALA_PREFIX + ")\\d+|" + HIVE_SIMPLE + "|" + HIVE_GENERIC);

  private Forms() {}

  /** The one of UDFn, FunctionN and Hive's two classes that the type extends. */
  static Optional<String> baseOf(Code code, String type) {
    return code.supertypes(type)
        .stream()
        .filter(parent -> BASES.matcher(parent).matches())
        .sorted()
        .findFirst();
  }

  static Optional<Class<?>> baseOf(Class<?> type) {
    if (type == null || BASES.matcher(type.getName().replace('.', '/')).matches()) {
      return Optional.ofNullable(type);
    }
    Optional<Class<?>> base = baseOf(type.getSuperclass());
    for (Class<?> parent : type.getInterfaces()) {
      base = base.or(() -> baseOf(parent));
    }
    return base;
  }

  static boolean isScala(String base) {
    return base.replace('.', '/').startsWith(SCALA_PREFIX);
  }

  static boolean isHive(String base) {
    return base.contains("hive");
  }

  static int arity(String base) {
    return Integer.parseInt(base.replaceAll(".*\\D", ""));
  }

  /** Whether a value of this type is meant as a UDF. A Scala function may be anything. */
  static boolean isUdf(Code code, String type) {
    return DriverApi.isUdf(type) || baseOf(code, type).filter(base -> !isScala(base)).isPresent();
  }
}
