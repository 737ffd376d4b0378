package udftwin.snapshot;

import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Type;

/** The JVM keeps no class file of a lambda, so what it calls is read from its constant pool. */
final class Lambdas {
  /** `methods` are the names and descriptors that it implements. */
  record Lambda(int kind, int owner, String name, String descriptor, List<List<String>> methods) {}

  private Lambdas() {}

  static boolean isLambda(Class<?> type) {
    return type.isHidden() && type.getName().contains("$$Lambda");
  }

  private static boolean isBoxing(Executable member) {
    Class<?> owner = member.getDeclaringClass();
    boolean isBox =
        owner == Number.class || MethodType.methodType(owner).hasWrappers() && owner != Void.class;
    return isBox
        && (member.getName().endsWith("Value") && member.getParameterCount() == 0
            || member.getName().equals("valueOf") && member.getParameterCount() == 1
                && member.getParameterTypes()[0].isPrimitive());
  }

  private static List<Executable> called(Class<?> type) throws Throwable {
    Object pool = Inside.call(type, "getConstantPool");
    List<Executable> members = new ArrayList<>();
    for (int at = 1; at < (int) Inside.call(pool, "getSize"); at++) {
      if (Inside.call(pool, "getTagAt", at).toString().endsWith("METHODREF")) {
        members.add((Executable) Inside.call(pool, "getMethodAt", at));
      }
    }
    members.removeIf(member
        -> member instanceof Constructor
            && List
                .of(type, Object.class, java.lang.invoke.SerializedLambda.class,
                    java.io.NotSerializableException.class)
                .contains(member.getDeclaringClass()));
    return members;
  }

  /** Null where boxing cannot be told from the call itself. */
  static Lambda describe(Class<?> type, Snapshot snapshot) throws Throwable {
    List<Executable> called = called(type);
    if (called.size() > 1) {
      called.removeIf(Lambdas::isBoxing);
    }
    if (called.size() != 1) {
      return null;
    }
    Executable target = called.get(0);
    List<List<String>> methods =
        Arrays.stream(type.getDeclaredMethods())
            .filter(method -> Modifier.isPublic(method.getModifiers()))
            .map(method -> List.of(method.getName(), Type.getMethodDescriptor(method)))
            .toList();
    int owner = snapshot.handleOf(target.getDeclaringClass());
    if (target instanceof Method method) {
      int kind = Modifier.isStatic(method.getModifiers()) ? MethodHandleInfo.REF_invokeStatic
                                                          : MethodHandleInfo.REF_invokeVirtual;
      return new Lambda(kind, owner, method.getName(), Type.getMethodDescriptor(method), methods);
    }
    String descriptor = Type.getConstructorDescriptor((Constructor<?>) target);
    return new Lambda(MethodHandleInfo.REF_newInvokeSpecial, owner, "<init>", descriptor, methods);
  }
}
