package udftwin.udf;

import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import udftwin.snapshot.ClassFiles;
import udftwin.snapshot.Inside;

/**
 * A plain method as a function that Spark can register. It is plain bytecode, so that it can be converted
 * too.
 */
public final class Adapter {
  private static final Type OBJECT = Type.getType(Object.class);
  private static final Type SELF = Type.getType(Adapter.class);
  private static final String RECEIVER = "receiver";

  private Adapter() {}

  /**
   * Spark's encoders serve a Scala method. A Java one gets Java's collections, and null for a null
   * primitive. `receiver` is null for a static method.
   */
  static Object of(Class<?> owner, String name, MethodType method, Object receiver, boolean scala)
      throws Throwable {
    // As the owner's nestmate, it may call a private method.
    MethodHandles.Lookup host =
        owner.getModule().isNamed() ? MethodHandles.lookup() : Inside.LOOKUP.in(owner);
    String folder = host.lookupClass().getPackageName().replace('.', '/');
    Type type = Type.getObjectType((folder.isEmpty() ? "" : folder + "/") + "PlainMethod");
    String functional = (scala ? Forms.SCALA_PREFIX : Forms.JAVA_PREFIX) + method.parameterCount();
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    writer.visit(V17, ACC_PUBLIC | ACC_FINAL, type.getInternalName(), null, OBJECT.getInternalName(),
        new String[] {functional});
    writer.visitField(ACC_PRIVATE | ACC_FINAL, RECEIVER, OBJECT.getDescriptor(), null, null);

    GeneratorAdapter out =
        new GeneratorAdapter(ACC_PUBLIC, new Method("<init>", "(Ljava/lang/Object;)V"), null, null, writer);
    out.loadThis();
    out.invokeConstructor(OBJECT, new Method("<init>", "()V"));
    out.loadThis();
    out.loadArg(0);
    out.putField(type, RECEIVER, OBJECT);
    out.returnValue();
    out.endMethod();

    Type[] objects = new Type[method.parameterCount()];
    Arrays.fill(objects, OBJECT);
    out = new GeneratorAdapter(
        ACC_PUBLIC, new Method(scala ? "apply" : "call", OBJECT, objects), null, null, writer);
    writeCall(out, type, owner, name, method, receiver != null, scala);
    byte[] classFile = writer.toByteArray();
    Class<?> defined =
        host.defineHiddenClass(classFile, true, MethodHandles.Lookup.ClassOption.NESTMATE).lookupClass();
    return ClassFiles.keep(defined, classFile).getConstructor(Object.class).newInstance(receiver);
  }

  private static void writeCall(GeneratorAdapter out, Type self, Class<?> owner, String name,
      MethodType method, boolean hasReceiver, boolean scala) {
    Class<?>[] parameters = method.parameterArray();
    for (int at = 0; at < parameters.length && !scala; at++) {
      if (parameters[at].isPrimitive()) {
        Label present = out.newLabel();
        out.loadArg(at);
        out.ifNonNull(present);
        out.push((String) null);
        out.returnValue();
        out.mark(present);
      }
    }
    if (hasReceiver) {
      out.loadThis();
      out.getField(self, RECEIVER, OBJECT);
      out.checkCast(Type.getType(owner));
    }
    for (int at = 0; at < parameters.length; at++) {
      out.loadArg(at);
      writeConversion(out, parameters[at], scala);
    }
    int opcode = !hasReceiver ? INVOKESTATIC : owner.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
    out.visitMethodInsn(
        opcode, Type.getInternalName(owner), name, method.toMethodDescriptorString(), owner.isInterface());
    out.valueOf(Type.getType(method.returnType()));
    out.returnValue();
    out.endMethod();
  }

  private static void writeConversion(GeneratorAdapter out, Class<?> parameter, boolean scala) {
    Type type = Type.getType(parameter);
    if (parameter.isPrimitive()) {
      out.invokeStatic(SELF, new Method(parameter.getName() + "Of", type, new Type[] {OBJECT}));
      return;
    }
    if (!scala
        && (parameter.isArray() && parameter != byte[].class || parameter == Iterable.class
            || parameter.getName().startsWith("java.util."))) {
      out.push(type);
      out.invokeStatic(SELF, Method.getMethod("Object toJava(Object, Class)"));
    }
    out.checkCast(type);
  }

  // Each widens as a Java call does.

  public static boolean booleanOf(Object value) {
    return (Boolean) value;
  }

  public static char charOf(Object value) {
    return (Character) value;
  }

  public static byte byteOf(Object value) {
    return (Byte) value;
  }

  public static short shortOf(Object value) {
    return value instanceof Byte narrower ? narrower : (Short) value;
  }

  public static int intOf(Object value) {
    return value instanceof Integer own ? own : value instanceof Character unit ? unit : shortOf(value);
  }

  public static long longOf(Object value) {
    return value instanceof Long own ? own : intOf(value);
  }

  public static float floatOf(Object value) {
    return value instanceof Float own ? own : longOf(value);
  }

  public static double doubleOf(Object value) {
    return value instanceof Double own    ? own
        : value instanceof Float narrower ? narrower
                                          : (double) longOf(value);
  }

  public static Object toJava(Object value, Class<?> wanted) {
    if (value instanceof scala.collection.Map<?, ?> entries) {
      Map<Object, Object> map = new LinkedHashMap<>();
      entries.foreach(entry -> map.put(toJava(entry._1(), List.class), toJava(entry._2(), List.class)));
      return map;
    }
    if (!(value instanceof scala.collection.Seq<?> items)) {
      return value;
    }
    List<Object> list = new ArrayList<>();
    items.foreach(item -> list.add(toJava(item, wanted.isArray() ? wanted.getComponentType() : List.class)));
    if (!wanted.isArray()) {
      return wanted == Set.class ? new LinkedHashSet<>(list) : list;
    }
    Object array = Array.newInstance(wanted.getComponentType(), list.size());
    for (int at = 0; at < list.size(); at++) {
      Array.set(array, at,
          wanted.getComponentType().isPrimitive() ? Objects.requireNonNull(list.get(at)) : list.get(at));
    }
    return array;
  }
}
