package udftwin.udf;

import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.broadcast.Broadcast;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import udftwin.Refusal;
import udftwin.code.Code;
import udftwin.code.DriverApi;
import udftwin.code.Instructions;
import udftwin.code.Method;

/** A program in one class loader. It runs the user's code as far as it takes to get the UDF's object. */
public final class Live {
  /** The one that is running, for the calls that are written into the user's code. */
  private static Live current;

  public final Program program;
  public final ClassLoader loader;
  private Object handedOver;
  /** The first value that could not be had. The user's code may have caught the refusal and gone on. */
  private Refusal lacking;

  public Live(Program program, ClassLoader loader) {
    this.program = program;
    this.loader = loader;
  }

  /** Makes it the one that runs on this thread. */
  public void enter() {
    current = this;
    Thread.currentThread().setContextClassLoader(loader);
  }

  /** A UDFn, a Scala function, a Hive UDF, a UserDefinedFunction, or a {@link Registered}. */
  Object function() {
    enter();
    Udf udf = program.udf;
    try {
      for (Site body : program.appBodies) {
        run(body);
      }
      Object function = switch (udf.kind) {
        case CLASS -> instanceOf(load(udf.owner.name));
        case METHOD -> adapted(udf.method);
        case MEMBER -> valueOf(udf);
        case SITE -> runToSite();
      };
      if (lacking != null) {
        throw lacking;
      }
      if (function == null) {
        throw new Refusal(
            udf.selector() + " is null, or is never reached; select the place where it is made");
      }
      return function;
    } catch (Throwable thrown) {
      throw lacking != null ? lacking : Refusal.cannotLoad(udf.selector(), thrown);
    }
  }

  /** What `register` made of a function. */
  record Registered(scala.Function1<?, ?> builder) {}

  public static void handOver(Object udf) {
    current.handedOver = udf == null ? new Registered(Sessionless.registered) : udf;
  }

  private Object runToSite() throws Throwable {
    Class<?> owner = load(program.udf.owner.name);
    if (!program.site.runsWhole()) {
      run(program.site);
    } else if (program.udf.method.node().name.equals("<clinit>")) {
      Class.forName(owner.getName(), true, loader);
    } else {
      instanceOf(owner);
    }
    return handedOver;
  }

  private void run(Site site) throws Throwable {
    Class<?> owner = load(site.owner());
    lookup(owner).findStatic(owner, site.name(), MethodType.methodType(void.class)).invoke();
  }

  private Object valueOf(Udf member) throws Throwable {
    if (member.field == null) {
      return invoke(handle(member.method), member.method);
    }
    Class<?> owner = load(member.owner.name);
    Field field = owner.getDeclaredField(member.field.name);
    field.setAccessible(true);
    return field.get((member.field.access & ACC_STATIC) == 0 ? instanceOf(owner) : null);
  }

  /** Writes a call to {@link #supply}. */
  static void emitSupply(GeneratorAdapter out, String name, Type type) {
    out.push(name);
    out.push(type);
    Instructions.callStatic(
        out, Live.class, "supply", "(Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;");
    out.unbox(type);
  }

  static Refusal lack(String message) {
    current.lacking = current.lacking == null ? new Refusal(message) : current.lacking;
    return current.lacking;
  }

  /** The value of a parameter or variable that the UDF captures. */
  public static Object supply(String name, Class<?> type) throws Throwable {
    Udf given = current.program.given.get(name);
    String internalName = Type.getInternalName(type);
    if (given != null) {
      Object value = current.valueOf(given);
      return type == Broadcast.class && !(value instanceof Broadcast) ? Sessionless.broadcast(value) : value;
    }
    if (DriverApi.isRegistration(internalName)) {
      return Sessionless.registration();
    }
    if (DriverApi.owns(internalName)) {
      return null;
    }
    if (!current.program.typesOnly
        && (name.endsWith("this") || current.program.code.isModule(internalName))) {
      return current.instanceOf(type);
    }
    throw lack("the UDF depends on `" + name + "`, which is known only when the job runs; give --with '"
        + name + " = EXPRESSION', or the same for a variable that is computed from it");
  }

  private Object instanceOf(Class<?> type) throws Throwable {
    Code code = program.code;
    String name = Type.getInternalName(type);
    if (program.given.containsKey("this") && name.equals(program.udf.owner.name)) {
      return valueOf(program.given.get("this"));
    }
    if (code.isModule(name)) {
      return type.getField("MODULE$").get(null);
    }
    if (Modifier.isAbstract(type.getModifiers())) {
      List<String> concrete =
          code.searched()
              .stream()
              .filter(other -> !other.equals(name) && code.supertypes(other).contains(name))
              .toList();
      if (concrete.size() != 1) {
        throw new Refusal(
            Udf.dotted(name) + " is abstract; give an instance with --with 'this = EXPRESSION'");
      }
      return instanceOf(load(concrete.get(0)));
    }
    Method constructor = constructorOf(code, name, program.given.keySet()).orElseThrow(() -> {
      String example = "new " + Method.simpleName(name).replace('$', '.') + "(...)";
      return new Refusal(Udf.dotted(name) + " needs arguments for its constructor; give "
          + (program.udf.kind == Udf.Kind.CLASS ? "--udf '" : "--with 'this = ") + example + "'");
    });
    MethodType signature = MethodType.fromMethodDescriptorString(constructor.node().desc, loader);
    return invoke(lookup(type).findConstructor(type, signature), constructor);
  }

  private static Object invoke(MethodHandle handle, Method declared) throws Throwable {
    List<Object> arguments = new ArrayList<>();
    for (String parameter : declared.parameterNamesOrPositions()) {
      arguments.add(supply(parameter, handle.type().parameterType(arguments.size())));
    }
    return handle.asFixedArity().invokeWithArguments(arguments);
  }

  /** Among those whose every parameter is given or is Spark's: the one that uses most of what is given. */
  static Optional<Method> constructorOf(Code code, String type, Set<String> given) {
    return code.methodsOf(type)
        .stream()
        .filter(method -> method.node().name.equals("<init>"))
        .filter(constructor -> {
          Type[] types = Type.getArgumentTypes(constructor.node().desc);
          return IntStream.range(0, types.length)
              .allMatch(at
                  -> DriverApi.owns(types[at].getInternalName())
                      || given.contains(constructor.parameterNamesOrPositions().get(at)));
        })
        .max(Comparator.comparing(
            constructor -> constructor.parameterNamesOrPositions().stream().filter(given::contains).count()));
  }

  private Object adapted(Method method) throws Throwable {
    Class<?> owner = Class.forName(method.owner().name.replace('/', '.'), true, loader);
    MethodType type = MethodType.fromMethodDescriptorString(method.node().desc, loader);
    return Adapter.of(owner, method.node().name, type, method.has(ACC_STATIC) ? null : instanceOf(owner),
        program.code.isScala(method.owner().name));
  }

  /** Bound to an instance, if it needs one. */
  private MethodHandle handle(Method method) throws Throwable {
    Class<?> owner = load(method.owner().name);
    MethodType type = MethodType.fromMethodDescriptorString(method.node().desc, loader);
    Class.forName(owner.getName(), true, loader);
    return method.has(ACC_STATIC)
        ? lookup(owner).findStatic(owner, method.node().name, type).asFixedArity()
        : lookup(owner).findVirtual(owner, method.node().name, type).bindTo(instanceOf(owner));
  }

  private static MethodHandles.Lookup lookup(Class<?> type) throws IllegalAccessException {
    return type.getModule().isNamed() ? MethodHandles.publicLookup()
                                      : MethodHandles.privateLookupIn(type, MethodHandles.lookup());
  }

  Class<?> load(String type) throws ClassNotFoundException {
    return Class.forName(type.replace('/', '.'), false, loader);
  }
}
