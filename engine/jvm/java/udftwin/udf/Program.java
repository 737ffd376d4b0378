package udftwin.udf;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.AbstractMap.SimpleEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;
import udftwin.code.Code;
import udftwin.code.Effect;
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
  final boolean typesOnly;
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
    udf = selector.one(request.get("selector").asText());
    typesOnly = false;
    site = udf.kind == Udf.Kind.SITE ? new Site(code, udf, given.keySet(), false) : null;
  }

  /** For the types at a site, with no initializer and no function. */
  Program(Code code, Udf udf) {
    this.code = code;
    this.udf = udf;
    typesOnly = true;
    site = new Site(code, udf, given.keySet(), true);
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
  Reach setup(Reach values) {
    Reach setup = new Reach(code, Reach.Extent.SETUP).fromClass(udf.owner.name);
    values.classes.forEach(setup::fromClass);
    boolean isStatic = udf.method != null
        ? udf.method.has(Opcodes.ACC_STATIC) || udf.kind == Udf.Kind.SITE && !site.runsWhole()
        : udf.field != null && (udf.field.access & Opcodes.ACC_STATIC) != 0;
    boolean constructed = !isStatic
        || site != null
            && site.slice.flow.parameters.keySet().stream().anyMatch(arrival
                -> arrival.var == 0 && !udf.method.has(Opcodes.ACC_STATIC) && site.slice.needs(arrival));
    if (constructed) {
      Live.constructorOf(code, udf.owner.name, given.keySet()).ifPresent(setup::from);
    }
    return setup;
  }

  public void checkEffects() {
    Reach values = values();
    Effect.check(values, setup(values));
  }

  /** The class as it runs: without Spark's session, and able to hand over the UDF. */
  public byte[] prepare(String type, byte[] classFile) {
    return prepared.computeIfAbsent(type, unprepared -> {
      boolean hasSite = site != null && type.equals(udf.owner.name);
      if (!typesOnly && !hasSite && !Code.mentions(classFile, "org/apache/spark/")) {
        return classFile;
      }
      ClassNode node = Code.parse(classFile);
      List<MethodNode> changed = new ArrayList<>();
      if (hasSite) {
        MethodNode written = site.write();
        node.methods.removeIf(method -> method.name.equals(written.name) && method.desc.equals(written.desc));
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
