package udftwin.udf;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;
import udftwin.Refusal;
import udftwin.code.Code;
import udftwin.code.Method;

/** From what the user calls a UDF to where it is. Several results are a method's overloads. */
public final class Selector {
  /** The class that the parent writes for expressions, with a method for each. */
  static final String EXPRESSIONS = "UdftwinExpressions";
  private static final Pattern FILE_AND_LINE = Pattern.compile("(?:.*/)?([^/]+\\.\\w+):(\\d{1,9})");
  private static final Pattern OPEN_RESULT = Pattern.compile(".*\\.(BigDecimal|Row|Object)");
  /** A declaration can stand this far above its first instruction. */
  private static final int HEADER_LINES = 3;
  private static final int MAX_LISTED = 20;

  private final Code code;
  private final Finder finder;

  public Selector(Code code) {
    this.code = code;
    finder = new Finder(code);
  }

  List<Udf> all() {
    return finder.all();
  }

  public Udf one(String selector) {
    List<Udf> found = resolve(selector);
    Udf udf = found.size() == 1 ? found.get(0) : only(found, selector + " is overloaded");
    // An expression stands for the first class that it uses, other than Spark's.
    Stream<String> used = !udf.owner.name.contains(EXPRESSIONS)
        ? Stream.empty()
        : udf.method.each(MethodInsnNode.class).map(call -> call.owner).filter(type -> !Code.isShared(type));
    code.centreOn(used.findFirst().orElse(udf.owner.name));
    return udf;
  }

  /** A null selector asks for the only UDF. */
  List<Udf> resolve(String selector) {
    if (selector == null) {
      List<Udf> udfs = all().isEmpty() ? plainCandidates() : all();
      if (udfs.isEmpty()) {
        throw new Refusal("there is no UDF here; name a class, a method or a value with --udf");
      }
      return List.of(only(udfs, "there are several UDFs"));
    }
    Matcher place = FILE_AND_LINE.matcher(selector);
    List<Udf> found = place.matches() ? atLine(place.group(1), Integer.parseInt(place.group(2)))
                                      : named(selector.replace(" ", ""));
    if (found.isEmpty()) {
      throw new Refusal("there is no UDF " + selector
          + (all().isEmpty() ? "; check --udf and --classpath" : "; pick one with --udf: " + list(all())));
    }
    boolean overloads = found.stream().allMatch(udf
        -> udf.kind == Udf.Kind.METHOD && udf.owner == found.get(0).owner
            && udf.name.equals(found.get(0).name));
    return overloads ? found : List.of(only(found, selector + " fits several UDFs"));
  }

  private static Udf only(List<Udf> udfs, String problem) {
    if (udfs.size() > 1) {
      throw new Refusal(problem + "; pick one with --udf: " + list(udfs));
    }
    return udfs.get(0);
  }

  private static String list(List<Udf> udfs) {
    String more = udfs.size() > MAX_LISTED ? ", and more, which `udftwin scan` lists" : "";
    return udfs.stream().map(Udf::selector).sorted().limit(MAX_LISTED).collect(Collectors.joining(", "))
        + more;
  }

  private List<Udf> named(String selector) {
    List<Udf> found = new ArrayList<>();
    if (!selector.contains("#")) {
      // A registered name such as `Clean` may also be a class's.
      found.addAll(selector.contains(".") ? List.of() : answeringTo(selector));
      if (found.isEmpty()) {
        classes(selector).forEach(
            type -> finder.ofClass(type, true).map(this::orItsSite).ifPresent(found::add));
      }
    }
    int split = selector.contains("#") ? selector.indexOf('#') : selector.lastIndexOf('.');
    if (found.isEmpty() && split > 0) {
      classes(selector.substring(0, split))
          .forEach(type -> found.addAll(members(type, selector.substring(split + 1))));
    }
    if (found.isEmpty()) {
      found.addAll(answeringTo(selector));
    }
    if (found.isEmpty() && split < 0) {
      code.searched().forEach(type -> found.addAll(members(type, selector)));
    }
    return found;
  }

  private List<Udf> answeringTo(String name) {
    return all().stream().filter(udf -> udf.selectors.contains(name)).toList();
  }

  /** A class that leaves its construction or its result's type open takes them from its one registration. */
  private Udf orItsSite(Udf udf) {
    boolean constructible = code.isModule(udf.owner.name)
        || Method.allOf(udf.owner).stream().anyMatch(m -> m.is("<init>", "()V"));
    boolean openResult = Entry.of(code, udf).stream().anyMatch(entry
        -> entry.base().startsWith(Forms.JAVA_PREFIX)
            && OPEN_RESULT.matcher(entry.erased().getReturnType().getClassName()).matches());
    List<Udf> sites = constructible && !openResult
        ? List.of()
        : all().stream().filter(site -> site.kind == Udf.Kind.SITE && finder.uses(site, udf)).toList();
    if (sites.size() != 1) {
      return udf;
    }
    sites.get(0).name = udf.name;
    return sites.get(0);
  }

  /** By the full name, with `.` or `$` before a nested class, or by its end. With their Scala objects. */
  private List<String> classes(String name) {
    Predicate<String> exists = type -> code.node(type).isPresent();
    for (String type = name.replace('.', '/');; type = type.replaceFirst("/([^/]*)$", "\\$$1")) {
      List<String> exact = Stream.of(type, type + "$", type + "/package$").filter(exists).toList();
      if (!exact.isEmpty()) {
        return exact;
      }
      if (!type.contains("/")) {
        return code.searched().stream().filter(any -> Udf.endsWith(any, name)).toList();
      }
    }
  }

  private List<Udf> members(String type, String member) {
    if (type.endsWith(EXPRESSIONS + "$") || type.endsWith(EXPRESSIONS) && !code.isScala(type)) {
      Udf expression = Finder.member(code.node(type).orElseThrow(), member);
      expression.method =
          code.methodsOf(type).stream().filter(m -> m.node().name.equals(member)).findFirst().orElseThrow();
      return List.of(expression);
    }
    String qualified = Udf.dotted(type) + "." + member;
    List<Udf> found = Stream.concat(finder.sitesIn(type).stream(), finder.membersOf(type, true).stream())
                          .filter(udf -> udf.selectors.contains(qualified))
                          .limit(1)
                          .toList();
    found.forEach(udf -> udf.selectors.add(0, qualified));
    return !found.isEmpty()
        ? found
        : methodsOf(type)
              .stream()
              .filter(udf
                  -> udf.name.equals(member)
                      || udf.selectors.stream().anyMatch(own -> own.endsWith("#" + member)))
              .toList();
  }

  /** Those that could be called as a UDF. */
  private List<Udf> methodsOf(String type) {
    List<Method> methods = code.methodsOf(type)
                               .stream()
                               .filter(method -> {
                                 boolean forwards = code.isScala(type) && method.has(ACC_STATIC);
                                 return !method.isInitializer() && !method.has(ACC_SYNTHETIC | ACC_ABSTRACT)
                                     && !forwards && !method.node().desc.matches("\\(\\).*|.*\\)V")
                                     && !method.node().name.contains("$");
                               })
                               .toList();
    List<Udf> udfs = new ArrayList<>();
    for (Method method : methods) {
      Udf udf = new Udf(Udf.Kind.METHOD, method.owner(), method.node().name);
      udf.method = method;
      boolean overloaded = methods.stream().filter(other -> other.node().name.equals(udf.name)).count() > 1;
      String parameters = Stream.of(Type.getArgumentTypes(method.node().desc))
                              .map(parameter -> parameter.getClassName().replaceAll(".*\\.", ""))
                              .collect(Collectors.joining(",", "(", ")"));
      udf.selectors.add(Udf.dotted(type) + "#" + udf.name + (overloaded ? parameters : ""));
      udf.selectors.add(Udf.dotted(type) + "#" + udf.name + parameters);
      udfs.add(udf);
    }
    return udfs;
  }

  /** Where nothing is declared as a UDF: Scala functions, or else public methods. */
  private List<Udf> plainCandidates() {
    List<String> types = List.copyOf(code.searched());
    List<Udf> functions = functionsIn(types);
    return !functions.isEmpty()
        ? functions
        : types.stream()
              .filter(type -> isNamed(type) && !isCaseClass(type.replaceAll("\\$$", "")))
              .flatMap(type -> methodsOf(type).stream())
              .filter(udf -> udf.method.has(ACC_PUBLIC))
              .toList();
  }

  /** The classes and members that are functions. The companion of a case class is one, and is left out. */
  private List<Udf> functionsIn(List<String> types) {
    List<Udf> functions = new ArrayList<>();
    for (String type : types) {
      if (isNamed(type) && !(type.endsWith("$") && isCaseClass(type.substring(0, type.length() - 1)))) {
        finder.ofClass(type, true).ifPresent(functions::add);
        functions.addAll(finder.membersOf(type, true));
      }
    }
    return functions;
  }

  static boolean isNamed(String type) {
    return !type.contains("$$") && !type.matches(".*\\$\\d+");
  }

  private boolean isCaseClass(String type) {
    return code.supertypes(type).contains("scala/Product");
  }

  private List<Udf> atLine(String file, int line) {
    List<Udf> udfs = all().stream().filter(udf -> file.equals(udf.owner.sourceFile)).toList();
    List<Udf> exact = udfs.stream().filter(udf -> udf.selectors.contains(file + ":" + line)).toList();
    if (!exact.isEmpty()) {
      return exact;
    }
    // Where they tie, what is declared as a UDF comes before a function, and that before a method.
    List<Udf> candidates = new ArrayList<>(udfs);
    List<String> types =
        code.searched()
            .stream()
            .filter(type -> code.node(type).filter(node -> file.equals(node.sourceFile)).isPresent())
            .toList();
    candidates.addAll(functionsIn(types));
    types.forEach(type -> candidates.addAll(methodsOf(type)));
    return nearest(candidates.stream(), line).stream().toList();
  }

  /** The UDF whose code is on this line, or else starts just below it. */
  private Optional<Udf> nearest(Stream<Udf> udfs, int line) {
    ToIntFunction<Udf> gap = udf -> {
      List<Method> bodies = udf.kind == Udf.Kind.CLASS
          ? Method.allOf(udf.owner)
          : Entry.of(code, udf).stream().map(Entry::body).toList();
      return bodies.stream()
          .filter(body -> body != null && body.file().equals(udf.owner.sourceFile))
          .filter(body -> body.firstLine() > 0 && line <= body.lines().getMax())
          .mapToInt(body -> Math.max(0, body.firstLine() - line))
          .min()
          .orElse(Integer.MAX_VALUE);
    };
    return udfs.filter(udf -> gap.applyAsInt(udf) <= HEADER_LINES).min(Comparator.comparingInt(gap));
  }
}
