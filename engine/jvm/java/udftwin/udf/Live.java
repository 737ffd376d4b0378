package udftwin.udf;

import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.broadcast.Broadcast;
import org.objectweb.asm.Type;

import udftwin.Refusal;
import udftwin.code.Code;
import udftwin.code.DriverApi;
import udftwin.code.Method;

/** A program in one class loader. It runs the user's code as far as it takes to get the UDF's object. */
public final class Live {
  /** The one that is setting up, for the code that {@link Site} writes. */
  private static Live current;

  public final Program program;
  public final ClassLoader loader;
  private Object handedOver;

  public Live(Program program, ClassLoader loader) {
    this.program = program;
    this.loader = loader;
  }

  /** A UDFn, a Scala function, a Hive UDF, a UserDefinedFunction, or a {@link Registered}. */
  Object function() {
    current = this;
    Thread.currentThread().setContextClassLoader(loader);
    Udf udf = program.udf;
    try {
      Object function = switch (udf.kind) {
        case CLASS -> instanceOf(load(udf.owner.name));
        case METHOD -> Adapter.of(handle(udf.method), program.code.isScala(udf.owner.name));
        case MEMBER -> valueOf(udf);
        case SITE -> runToSite();
      };
      if (function == null) {
        throw new Refusal(
            udf.selector() + " is null, or is never reached; select the place where it is made");
      }
      return function;
    } catch (Throwable thrown) {
      throw Refusal.cannotLoad(udf.selector(), thrown);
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
      lookup(owner).findStatic(owner, Site.SLICE, MethodType.methodType(void.class)).invoke();
    } else if (program.udf.method.node().name.equals("<clinit>")) {
      Class.forName(owner.getName(), true, loader);
    } else {
      instanceOf(owner);
    }
    return handedOver;
  }

  private Object valueOf(Udf member) throws Throwable {
    if (member.field == null) {
      return handle(member.method).invoke();
    }
    Class<?> owner = load(member.owner.name);
    Field field = owner.getDeclaredField(member.field.name);
    field.setAccessible(true);
    return field.get((member.field.access & ACC_STATIC) == 0 ? instanceOf(owner) : null);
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
    throw new Refusal("the UDF captures `" + name
        + "`, which is known only when the job runs; give its value "
        + "with --with '" + name + " = EXPRESSION'");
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
    if (java.lang.reflect.Modifier.isAbstract(type.getModifiers())) {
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
    List<Object> arguments = new ArrayList<>();
    for (String parameter : constructor.parameterNames()) {
      arguments.add(supply(String.valueOf(parameter), signature.parameterType(arguments.size())));
    }
    return lookup(type).findConstructor(type, signature).invokeWithArguments(arguments);
  }

  /** Among those whose every parameter is given or is Spark's: the one that uses most of what is given. */
  static Optional<Method> constructorOf(Code code, String type, Set<String> given) {
    return code.methodsOf(type)
        .stream()
        .filter(method -> method.node().name.equals("<init>"))
        .filter(constructor -> {
          Type[] types = Type.getArgumentTypes(constructor.node().desc);
          return java.util.stream.IntStream.range(0, types.length)
              .allMatch(at
                  -> DriverApi.owns(types[at].getInternalName())
                      || given.contains(constructor.parameterNames().get(at)));
        })
        .max(Comparator.comparing(
            constructor -> constructor.parameterNames().stream().filter(given::contains).count()));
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
