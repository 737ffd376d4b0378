package udftwin.udf;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import udftwin.code.Code;
import udftwin.code.DriverApi;
import udftwin.code.Instructions;
import udftwin.code.Method;
import udftwin.code.Store;

/** Finds the UDFs in the user's classes, without running any of them. */
final class Finder {
  private static final Pattern CREATE_FUNCTION = Pattern.compile(
      "(?is)CREATE\\s.*?FUNCTION\\s+(?:IF\\s+NOT\\s+EXISTS\\s+)?([\\w.]+)\\s+AS\\s+['\"]([\\w.$]+)['\"]");

  private final Code code;
  private List<Udf> all;

  Finder(Code code) {
    this.code = code;
  }

  /** Each once, however many ways there are to name it. */
  List<Udf> all() {
    if (all != null) {
      return all;
    }
    all = new ArrayList<>();
    List<Udf> others = new ArrayList<>();
    Map<String, String> createdAs = new HashMap<>();
    for (String type : code.searched()) {
      byte[] classFile = code.bytes(type).orElse(new byte[0]);
      if (Code.mentions(classFile, "org/apache/spark/sql/")) {
        all.addAll(sitesIn(type));
        others.addAll(membersOf(type, false));
        findCreateFunction(type, createdAs);
      }
      ofClass(type, false).ifPresent(others::add);
    }
    for (Udf site : List.copyOf(all)) {
      Origin.ofFunction(code, site.method, site.call)
          .flatMap(inner -> all.stream().filter(other -> other.call == inner.instruction()).findFirst())
          .ifPresent(inner -> merge(site, inner));
    }
    for (Udf udf : others) {
      if (!isPlainInstance(udf)
          && all.stream().noneMatch(site -> site.kind == Udf.Kind.SITE && uses(site, udf))) {
        all.add(udf);
      }
      if (udf.kind == Udf.Kind.CLASS && createdAs.containsKey(udf.selector())) {
        udf.name = createdAs.get(udf.selector());
        udf.selectors.add(udf.name);
      }
    }
    // A trait's UDF is listed in the classes that mix it in.
    for (Udf member : others) {
      Origin.of(code, member)
          .filter(made
              -> made.method().owner() != member.owner && (made.method().owner().access & ACC_INTERFACE) != 0)
          .ifPresent(made -> all.removeIf(site -> site.call == made.instruction()));
    }
    putUniqueSelectorsFirst();
    return all;
  }

  /** Whether it is a member such as `INSTANCE = new Clean()`, which adds nothing to its class. */
  private boolean isPlainInstance(Udf udf) {
    return Origin.of(code, udf)
        .map(made -> made.instruction() instanceof TypeInsnNode created ? created.desc : null)
        .filter(type -> code.searched().contains(type) && ofClass(type, false).isPresent())
        .filter(type
            -> code.methodsOf(type).stream().noneMatch(
                method -> method.node().name.equals("<init>") && !method.node().desc.equals("()V")))
        .isPresent();
  }

  /** Two that only have a line to go by, and share it, are numbered: `Job.scala:47:2`. */
  private void putUniqueSelectorsFirst() {
    Map<String, Integer> counts = new HashMap<>();
    all.forEach(
        udf -> udf.selectors.stream().distinct().forEach(name -> counts.merge(name, 1, Integer::sum)));
    Map<String, Integer> numbered = new HashMap<>();
    for (Udf udf : all) {
      udf.selectors.sort(Comparator.comparing(name -> counts.get(name) > 1));
      if (counts.get(udf.selector()) > 1 && udf.call != null) {
        String place = udf.method.place(udf.call);
        udf.selectors.add(0, place + ":" + numbered.merge(place, 1, Integer::sum));
      }
    }
  }

  /** `register(name, value)` adds a name to the site that made the value. */
  private void merge(Udf registration, Udf made) {
    boolean modified =
        made.method.each(MethodInsnNode.class).anyMatch(call -> call.name.equals("asNonNullable"));
    if (!modified && registration.selectors.size() > 1) {
      made.name = registration.name;
      made.selectors.addAll(
          made.selectors.size() - 1, registration.selectors.subList(0, registration.selectors.size() - 1));
      all.remove(registration);
    }
  }

  /** Whether a site stands for this class or member. */
  boolean uses(Udf site, Udf udf) {
    if (site.selectors.contains(udf.selector())) {
      return true;
    }
    AbstractInsnNode function = new Origin(site.method, site.call).function(code).instruction();
    if (udf.kind == Udf.Kind.CLASS) {
      return function instanceof TypeInsnNode made && made.desc.equals(udf.owner.name);
    }
    return Origin.of(code, udf).filter(member -> member.instruction() == function).isPresent();
  }

  /** A Scala function's class counts only when it is `asked` for. */
  Optional<Udf> ofClass(String type, boolean asked) {
    boolean isUdf = asked ? Forms.baseOf(code, type).isPresent() : Forms.isUdf(code, type);
    return Optional.of(type)
        .filter(any -> isUdf)
        .flatMap(code::node)
        .filter(node -> (node.access & (ACC_ABSTRACT | ACC_ENUM)) == 0 && (asked || node.outerClass == null))
        .map(node -> {
          Udf udf = new Udf(Udf.Kind.CLASS, node, Udf.dotted(type));
          udf.selectors.add(udf.name);
          return udf;
        });
  }

  /** Scala's members have accessors, and Java's are fields. A method that makes a UDF is one too. */
  List<Udf> membersOf(String type, boolean asked) {
    ClassNode owner = code.node(type).orElseThrow();
    boolean scala = code.isScala(type);
    List<Udf> members = new ArrayList<>();
    for (FieldNode field : scala ? List.<FieldNode>of() : owner.fields) {
      if (holdsUdf(Type.getType(field.desc), asked) && (field.access & ACC_SYNTHETIC) == 0) {
        members.add(member(owner, field.name));
        members.get(members.size() - 1).field = field;
      }
    }
    for (Method method : Method.allOf(owner)) {
      boolean forwards = scala && method.has(ACC_STATIC);
      Type result = Type.getReturnType(method.node().desc);
      // One that takes arguments and gives a particular class only stands for that class's constructor.
      if (holdsUdf(result, asked)
          && (asked || method.node().desc.startsWith("()") || Code.isSparks(result.getInternalName()))
          && !forwards && !method.has(ACC_ABSTRACT | ACC_SYNTHETIC) && !method.node().name.contains("$")) {
        members.add(member(owner, method.node().name));
        members.get(members.size() - 1).method = method;
      }
    }
    return members;
  }

  /** Scala's sequences, maps and sets are functions too, and are data all the same. */
  private boolean holdsUdf(Type type, boolean asked) {
    return type.getSort() == Type.OBJECT
        && (Forms.isUdf(code, type.getInternalName())
            || asked && Forms.baseOf(code, type.getInternalName()).isPresent()
                && !type.getInternalName().startsWith("scala/collection/"));
  }

  static Udf member(ClassNode owner, String name) {
    Udf udf = new Udf(Udf.Kind.MEMBER, owner, name);
    udf.selectors.addAll(List.of(Udf.dotted(owner.name) + "." + name, name));
    return udf;
  }

  List<Udf> sitesIn(String type) {
    List<Udf> sites = new ArrayList<>();
    for (Method method : code.methodsOf(type)) {
      method.each(MethodInsnNode.class)
          .filter(DriverApi::isSite)
          .filter(
              call -> !call.desc.contains("Lscala/Function0;Lscala/reflect") && !call.desc.contains("UDF0;"))
          .forEach(call -> sites.add(site(method, call)));
    }
    return sites;
  }

  private Udf site(Method method, MethodInsnNode call) {
    boolean named = !method.isInitializer() && !method.node().name.contains("$");
    Udf udf =
        new Udf(Udf.Kind.SITE, method.owner(), named ? method.node().name : Udf.dotted(method.owner().name));
    udf.method = method;
    udf.call = call;
    AbstractInsnNode next = Instructions.next(lastOfChain(call));
    if (next instanceof VarInsnNode store && store.getOpcode() == ASTORE) {
      method.variable(store.var, method.node().instructions.indexOf(store) + 1).ifPresent(variable -> {
        udf.name = variable.name;
        udf.selectors.add(variable.name);
      });
    }
    String member = memberFilledBy(method, next);
    if (member != null) {
      udf.name = member;
      udf.selectors.addAll(member(method.owner(), member).selectors);
    }
    List<AbstractInsnNode> names =
        DriverApi.registers(call) ? code.flowOf(method).origins(call, 1) : List.of();
    if (names.size() == 1 && names.get(0) instanceof LdcInsnNode name) {
      udf.name = name.cst.toString();
      udf.selectors.add(0, udf.name);
    }
    udf.selectors.add(method.place(call));
    return udf;
  }

  /** `udf(...).asNonNullable()` and its like change the UDF, so they belong to it. */
  static AbstractInsnNode lastOfChain(AbstractInsnNode call) {
    AbstractInsnNode next = Instructions.next(call);
    next = next instanceof LdcInsnNode ? Instructions.next(next) : next;
    return next instanceof MethodInsnNode link && DriverApi.isUdf(link.owner)
            && link.name.matches("asNon.*|withName")
        ? lastOfChain(link)
        : call;
  }

  private static String memberFilledBy(Method method, AbstractInsnNode next) {
    boolean returned = next.getOpcode() == ARETURN && !method.node().name.contains("$");
    return Store.of(method, next).map(Store::name).orElse(returned ? method.node().name : null);
  }

  private void findCreateFunction(String type, Map<String, String> nameOfClass) {
    code.methodsOf(type).stream().flatMap(method -> method.each(LdcInsnNode.class)).forEach(text -> {
      Matcher statement = CREATE_FUNCTION.matcher(text.cst.toString());
      if (statement.find()) {
        nameOfClass.put(statement.group(2), statement.group(1));
      }
    });
  }
}
