package udftwin.udf;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import udftwin.Refusal;
import udftwin.SparkFunction;
import udftwin.code.Code;
import udftwin.code.Constants;
import udftwin.code.Finding;

/** Answers the parent's questions about the user's classes. */
public final class Inspector {
  private Inspector() {}

  record Inspection(Description description, Collection<String> strings, Collection<Double> numbers,
      Collection<String> inexactCalls, String sparksCopy) {}

  record Scanned(Description udf, List<Finding> blockers) {}

  /** For each class in which UDFs are sought, whether it was written in Scala. */
  public static Map<String, Boolean> classes(JsonNode request) throws IOException {
    Code code = Program.codeOf(request);
    List<String> words = Program.texts(request.get("words"));
    Map<String, Boolean> classes = new TreeMap<>();
    for (String type : code.searched()) {
      if (Selector.isNamed(type) && words.contains(Udf.dotted(type).replaceAll(".*[.$]", ""))) {
        classes.put(Udf.dotted(type).replace('$', '.'), code.isScala(type));
      }
    }
    return classes;
  }

  /** What a selector may mean: one UDF, or a method's overloads. It runs none of the user's code. */
  public static List<?> select(JsonNode request) throws IOException {
    Code code = Program.codeOf(request);
    return new Selector(code)
        .resolve(request.get("selector").textValue())
        .stream()
        .flatMap(udf -> declared(code, udf).stream())
        .toList();
  }

  /** Every UDF, and each overload of a Hive one. It runs none of the user's code. */
  public static List<?> scan(JsonNode request) throws IOException {
    Code code = Program.codeOf(request);
    List<Scanned> found = new ArrayList<>();
    for (Udf udf : new Selector(code).all()) {
      List<Finding> blockers = blockers(code, udf);
      for (Description declared : declared(code, udf)) {
        found.add(new Scanned(typesAtSite(code, udf).map(declared::withTypesOf).orElse(declared), blockers));
      }
    }
    return found;
  }

  private static List<Finding> blockers(Code code, Udf udf) {
    try {
      return new Program(code, udf, false).blockers();
    } catch (Refusal needsMore) {
      // It cannot be followed without --with, and `gen` says so.
      return List.of();
    }
  }

  private static List<Description> declared(Code code, Udf udf) {
    ClassLoader loader = new UserLoader(code, false, (type, classFile) -> classFile);
    List<Entry> entries = Entry.of(code, udf);
    Type type = declaredType(udf, loader);
    return entries.isEmpty()
        ? List.of(Description.of(code, udf, null, loader, null))
        : entries.stream().map(entry -> Description.of(code, udf, entry, loader, type)).toList();
  }

  /** The class or the member's type, where it may say more than the entry's erased types. */
  private static Type declaredType(Udf udf, ClassLoader loader) {
    try {
      Class<?> owner = Class.forName(udf.owner.name.replace('/', '.'), false, loader);
      if (udf.kind != Udf.Kind.MEMBER) {
        return udf.kind == Udf.Kind.CLASS ? owner : null;
      }
      Type type = udf.field != null ? owner.getDeclaredField(udf.field.name).getGenericType()
                                    : udf.method.reflect(loader).getGenericReturnType();
      return type instanceof ParameterizedType ? type : null;
    } catch (ReflectiveOperationException | LinkageError | TypeNotPresentException missing) {
      return null;
    }
  }

  private static Optional<ScalaUDF> typesAtSite(Code code, Udf udf) {
    Optional<Origin> origin = Origin.of(code, udf).filter(made -> made.site() != null);
    try {
      return origin.map(made -> made.innermostSite(code)).map(made -> {
        Udf site = new Udf(Udf.Kind.SITE, made.method().owner(), udf.name);
        site.selectors.addAll(udf.selectors);
        site.method = made.method();
        site.call = made.site();
        Program program = new Program(code, site, true);
        return program.site.isInert() ? Description.probe(new Call(new Live(program, program.plainLoader())))
                                      : null;
      });
    } catch (RuntimeException needsMore) {
      // The declared types still stand.
      return Optional.empty();
    }
  }

  /** Looks for effects, and only then sets the UDF up to learn its types. */
  public static Object inspect(JsonNode request) throws IOException {
    Program program = Program.of(request);
    if (!request.get("allow_effects").asBoolean()) {
      program.checkEffects();
    }
    Code code = program.code;
    Udf udf = program.udf;
    SparkFunction.applySettings(request);
    Live live = new Live(program, program.plainLoader());
    Call call = new Call(live);
    ScalaUDF typed = call.isHive() || call.isUntyped() ? null : Description.probe(call);
    Object function = typed == null ? call.function : typed.function();
    List<Entry> entries = udf.kind == Udf.Kind.METHOD ? Entry.of(code, udf) : Entry.of(code, function);
    boolean hasClass = !function.getClass().isHidden();
    Type type = hasClass ? function.getClass() : declaredType(udf, live.loader);
    Description description =
        Description.of(code, udf, entries.isEmpty() ? null : entries.get(0), live.loader, type);
    if (typed != null) {
      description = description.withTypesOf(typed);
    } else if (call.isHive()) {
      description = request.hasNonNull("args") ? hive(request, live, description) : description;
    }
    Constants constants = new Constants(program.values());
    constants.strings.addAll(new Constants(program.setup()).strings);
    boolean shadowed = code.searched().contains(udf.owner.name) && Code.isSparks(udf.owner.name);
    return new Inspection(description, constants.strings, constants.numbers, constants.inexactCalls,
        shadowed ? code.jarOf(udf.owner.name) : null);
  }

  /** Hive picks the overload and the result's type from the arguments' types. */
  private static Description hive(JsonNode request, Live live, Description first) {
    try {
      return first.withAnyArguments().returning(new SparkFunction(request, live).resultType());
    } catch (LinkageError missing) {
      throw Refusal.cannotLoad(first.selector(), missing);
    }
  }
}
