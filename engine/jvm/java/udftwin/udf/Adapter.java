package udftwin.udf;

import static org.objectweb.asm.Opcodes.*;

import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** A plain method as a function that Spark can register, at no more cost for each call than a lambda. */
final class Adapter {
  private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

  private Adapter() {}

  /**
   * Spark's encoders serve a Scala method. A Java one gets Java's collections, and null for a null
   * primitive.
   */
  static Object of(MethodHandle method, boolean scala) throws Throwable {
    MethodType declared = method.type();
    MethodHandle generic = method.asType(declared.generic());
    MethodType test = MethodType.methodType(boolean.class, Object.class);
    for (int at = 0; at < declared.parameterCount() && !scala; at++) {
      Class<?> parameter = declared.parameterType(at);
      if (parameter.isPrimitive()) {
        MethodHandle isNull = LOOKUP.findStatic(Objects.class, "isNull", test);
        generic = MethodHandles.guardWithTest(
            MethodHandles.dropArguments(isNull, 0, generic.type().parameterList().subList(0, at)),
            MethodHandles.empty(generic.type()), generic);
      } else if (parameter.isArray() && parameter != byte[].class || parameter == Iterable.class
          || parameter.getName().startsWith("java.util.")) {
        MethodHandle convert = LOOKUP.findStatic(
            Adapter.class, "toJava", MethodType.methodType(Object.class, Class.class, Object.class));
        generic = MethodHandles.filterArguments(generic, at, convert.bindTo(parameter));
      }
    }
    return implement((scala ? Forms.SCALA_PREFIX : Forms.JAVA_PREFIX) + declared.parameterCount(),
        scala ? "apply" : "call", generic);
  }

  private static Object toJava(Class<?> wanted, Object value) {
    if (value instanceof scala.collection.Map<?, ?> entries) {
      Map<Object, Object> map = new LinkedHashMap<>();
      entries.foreach(entry -> map.put(toJava(List.class, entry._1()), toJava(List.class, entry._2())));
      return map;
    }
    if (!(value instanceof scala.collection.Seq<?> items)) {
      return value;
    }
    List<Object> list = new ArrayList<>();
    items.foreach(item -> list.add(toJava(wanted.isArray() ? wanted.getComponentType() : List.class, item)));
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

  private static Object implement(String functional, String name, MethodHandle body) throws Throwable {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    Type object = Type.getType(Object.class);
    writer.visit(
        V17, ACC_FINAL, "udftwin/udf/PlainMethod", null, object.getInternalName(), new String[] {functional});
    Method constructor = new Method("<init>", "()V");
    GeneratorAdapter out = new GeneratorAdapter(ACC_PUBLIC, constructor, null, null, writer);
    out.loadThis();
    out.invokeConstructor(object, constructor);
    out.returnValue();
    out.endMethod();

    String descriptor = body.type().toMethodDescriptorString();
    out = new GeneratorAdapter(ACC_PUBLIC, new Method(name, descriptor), null, null, writer);
    MethodType bootstrap =
        MethodType.methodType(Object.class, MethodHandles.Lookup.class, String.class, Class.class);
    Handle classData = new Handle(H_INVOKESTATIC, Type.getInternalName(MethodHandles.class), "classData",
        bootstrap.toMethodDescriptorString(), false);
    out.push(
        new ConstantDynamic(ConstantDescs.DEFAULT_NAME, Type.getDescriptor(MethodHandle.class), classData));
    out.loadArgs();
    out.invokeVirtual(Type.getType(MethodHandle.class), new Method("invokeExact", descriptor));
    out.returnValue();
    out.endMethod();
    Class<?> type = LOOKUP.defineHiddenClassWithClassData(writer.toByteArray(), body, true).lookupClass();
    return type.getConstructor().newInstance();
  }
}
