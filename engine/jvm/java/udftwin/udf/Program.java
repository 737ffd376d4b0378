package udftwin.udf;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import udftwin.Refusal;
import udftwin.code.Code;
import udftwin.code.Effect;
import udftwin.code.Finding;
import udftwin.code.Instructions;
import udftwin.code.Method;
import udftwin.code.Reach;
import udftwin.code.Rewriter;

/** One UDF with its classes, as they are to be loaded. Nothing of it runs until it is made {@link Live}. */
public final class Program {
  private static Map.Entry<JsonNode, Program> latest = new SimpleEntry<>(null, null);

  public final Code code;
  public final Udf udf;
  /** For each name that --with gives, the method that computes its value. */
  final Map<String, Udf> given = new LinkedHashMap<>();
  final Site site;
  /** To run first: the bodies of the Scala Apps whose fields the UDF reads. */
  final List<Site> appBodies = new ArrayList<>();
  final boolean typesOnly;
  private final GivenFields givenFields;
  private Reach values;
  private Boolean changesItself;
  private final Map<String, byte[]> prepared = new HashMap<>();

  /** A command loads one UDF many times over, and reads its classes once. */
  public static Program of(JsonNode request) throws IOException {
    JsonNode wanted = request.get("program");
    latest = wanted.equals(latest.getKey()) ? latest : new SimpleEntry<>(wanted, new Program(wanted));
    return latest.getValue();
  }

  private Program(JsonNode request) throws IOException {
    code = codeOf(request);
    Selector selector = new Selector(code);
    JsonNode with = request.path("with");
    with.fieldNames().forEachRemaining(name -> given.put(name, selector.one(with.get(name).asText())));
    Udf asCompiled = selector.one(request.get("selector").asText());
    givenFields = new GivenFields(code, asCompiled.owner.name, given.keySet());
    List<String> fields = given.keySet().stream().filter(givenFields::has).toList();
    if (!fields.isEmpty()) {
      code.editWith(givenFields::rewrite);
    }
    udf = fields.isEmpty() ? asCompiled : new Selector(code).one(asCompiled.selector());
    typesOnly = false;
    site = udf.kind == Udf.Kind.SITE ? new Site(code, udf, given.keySet(), false) : null;
    findAppBodies();
    for (String name : given.keySet()) {
      if (!fields.contains(name) && !takes(name)) {
        throw new Refusal(udf.selector() + " takes no value from a variable `" + name
            + "`; correct --with, or take it out of udf.toml. A field of another class is `Class." + name
            + "`");
      }
    }
  }

  private void findAppBodies() {
    Set<Code.Field> read = values().fieldsRead;
    read.stream()
        .map(Code.Field::owner)
        .distinct()
        .sorted()
        .flatMap(type -> code.methodsOf(type).stream())
        .filter(body -> body.node().name.startsWith("delayedEndpoint$") && !body.equals(udf.method))
        .forEach(body -> appBodies.add(Site.ofAppBody(code, body, read, given.keySet())));
  }

  /** Whether a variable or a parameter of this name leads to the UDF. */
  private boolean takes(String name) {
    Stream<Method> called = Stream.concat(Stream.ofNullable(udf.kind == Udf.Kind.MEMBER ? udf.method : null),
        needsInstance() ? Live.constructorOf(code, udf.owner.name, given.keySet()).stream() : Stream.empty());
    return name.equals("this") && needsInstance() || sites().anyMatch(any -> any.takes(name))
        || called.anyMatch(method -> method.parameterNamesOrPositions().contains(name));
  }

  private Stream<Site> sites() {
    return Stream.concat(appBodies.stream(), Stream.ofNullable(site));
  }

  private boolean needsInstance() {
    if (site != null) {
      return site.runsWhole() ? !udf.method.node().name.equals("<clinit>")
                              : site.takes("this") || site.takes("$this");
    }
    int access = udf.method != null ? udf.method.node().access : udf.field != null ? udf.field.access : 0;
    return (access & Opcodes.ACC_STATIC) == 0;
  }

  /** With no --with. For only the types at a site, it has no initializer and no function. */
  Program(Code code, Udf udf, boolean typesOnly) {
    this.code = code;
    this.udf = udf;
    this.typesOnly = typesOnly;
    givenFields = new GivenFields(code, udf.owner.name, given.keySet());
    site = udf.kind == Udf.Kind.SITE ? new Site(code, udf, given.keySet(), typesOnly) : null;
  }

  static Code codeOf(JsonNode request) throws IOException {
    return new Code(texts(request.get("classpath")).stream().map(Path::of).toList(),
        texts(request.get("search")).stream().map(Path::of).toList(), texts(request.path("include")));
  }

  public static List<String> texts(JsonNode list) {
    List<String> texts = new ArrayList<>();
    list.forEach(text -> texts.add(text.asText()));
    return texts;
  }

  /** All of the user's code that the results can depend on. */
  Reach values() {
    values = values == null ? findValues() : values;
    return values;
  }

  private Reach findValues() {
    Reach reach = new Reach(code, Reach.Extent.VALUES);
    given.values().forEach(value -> reach.from(value.method));
    switch (udf.kind) {
      case SITE -> reach.from(udf.method, site.slice.needed());
      case CLASS -> {
        Entry.of(code, udf).forEach(entry -> reach.from(entry.body()));
        reach.fromObject(udf.owner.name);
      }
      default -> {
        if (udf.field == null) {
          reach.from(udf.method);
        } else {
          reach.fromField(new Code.Field(udf.owner.name, udf.field.name));
        }
      }
    }
    return reach;
  }

  /** The initializers that run because `values` does. */
  Reach setup() {
    Reach setup = new Reach(code, Reach.Extent.SETUP).fromClass(udf.owner.name);
    values().classes.forEach(setup::fromClass);
    appBodies.forEach(body -> setup.from(body.slice.flow.method, body.slice.needed()));
    if (needsInstance() && !given.containsKey("this")) {
      Live.constructorOf(code, udf.owner.name, given.keySet()).ifPresent(setup::from);
    }
    return setup;
  }

  /** Whether it is an object that assigns its own fields, as one does that remembers its last pattern. */
  public boolean changesItself() {
    if (changesItself == null) {
      Set<Code.Field> own = new HashSet<>(values().fieldsRead);
      own.removeIf(field -> !code.supertypes(udf.owner.name).contains(field.owner()));
      changesItself = udf.kind == Udf.Kind.CLASS && values().assignsAny(own);
    }
    return changesItself;
  }

  /** The methods that Spark may call, as far as the bytecode shows. */
  public Stream<Method> entries() {
    return Entry.of(code, udf).stream().flatMap(entry -> Stream.ofNullable(entry.body()));
  }

  void checkEffects() {
    List<Finding> effects = Effect.findAll(values(), setup());
    if (!effects.isEmpty()) {
      throw Effect.refusal(effects);
    }
  }

  /** What its own bytecode shows that no conversion can do. */
  public List<Finding> blockers() {
    List<Finding> found = Effect.findAll(values(), setup());
    for (Reach.Use use : values().uses) {
      MethodInsnNode call = Instructions.asCall(use.instruction());
      boolean mayBeNative = call != null
          && (code.isOwn(call.owner)
              || call.owner.equals("java/lang/StrictMath") && !call.name.equals("sqrt"));
      if (mayBeNative) {
        code.methodsOf(call.owner)
            .stream()
            .filter(callee -> callee.is(call.name, call.desc) && callee.has(Opcodes.ACC_NATIVE))
            .forEach(callee
                -> found.add(new Finding(use.method().place(use.instruction()),
                    "calls native code (" + callee.label() + ")", use.chain())));
      }
    }
    return found;
  }

  /** The class as it runs: without Spark's session, and able to hand over the UDF. */
  public byte[] prepare(String type, byte[] classFile) {
    return prepared.computeIfAbsent(type, unprepared -> {
      List<Site> here = sites().filter(any -> any.owner().equals(type)).toList();
      if (!typesOnly && given.isEmpty() && here.isEmpty() && !Code.mentions(classFile, "org/apache/spark/")) {
        return classFile;
      }
      ClassNode node = Code.parse(classFile);
      List<MethodNode> changed = new ArrayList<>();
      Method.allOf(node).stream().filter(givenFields::rewrite).forEach(method -> changed.add(method.node()));
      for (MethodNode written : here.stream().map(Site::write).toList()) {
        Predicate<MethodNode> replaced =
            method -> method.name.equals(written.name) && method.desc.equals(written.desc);
        node.methods.removeIf(replaced);
        changed.removeIf(replaced);
        node.methods.add(written);
        changed.add(written);
      }
      for (Method method : Method.allOf(node)) {
        boolean emptied = typesOnly && method.node().name.equals("<clinit>");
        if (emptied) {
          method.node().instructions.insert(new InsnNode(Opcodes.RETURN));
        }
        if ((Sessionless.rewrite(method) || emptied) && !changed.contains(method.node())) {
          changed.add(method.node());
        }
      }
      return Rewriter.with(code, classFile, changed);
    });
  }

  public ClassLoader plainLoader() {
    return new UserLoader(code, false, this::prepare);
  }

  public ClassLoader loader(BiFunction<String, byte[], byte[]> instrument) {
    return new UserLoader(code, true, (type, classFile) -> instrument.apply(type, prepare(type, classFile)));
  }
}
