package udftwin.udf;

import static org.objectweb.asm.Opcodes.*;

import java.lang.invoke.SerializedLambda;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import udftwin.code.Code;
import udftwin.code.Instructions;
import udftwin.code.Method;

/**
 * The method that a row enters, if it is known, and the erased types that it takes and returns. `base` is
 * the function's interface or Hive's class; for a plain method it is null.
 */
record Entry(String base, Method body, Type erased) {
  /** As far as the bytecode shows. A Hive UDF has one for each overload. */
  static List<Entry> of(Code code, Udf udf) {
    return switch (udf.kind) {
      case CLASS -> ofClass(code, udf.owner.name);
      case METHOD -> List.of(new Entry(null, udf.method, Type.getMethodType(udf.method.node().desc)));
      case MEMBER, SITE -> Origin.of(code, udf).map(origin -> of(code, origin)).orElse(List.of());
    };
  }

  private static List<Entry> of(Code code, Origin origin) {
    AbstractInsnNode made = origin.function(code).instruction();
    Handle body = Instructions.lambdaBody(made);
    if (body != null) {
      InvokeDynamicInsnNode lambda = (InvokeDynamicInsnNode) made;
      String type = Type.getReturnType(lambda.desc).getInternalName();
      return ofLambda(code, type, body.getOwner(), body.getName(), body.getDesc(), (Type) lambda.bsmArgs[2]);
    }
    return made.getOpcode() == NEW ? ofClass(code, ((TypeInsnNode) made).desc) : List.of();
  }

  /** From a live function, which Spark may have wrapped in one of its own. */
  static List<Entry> of(Code code, Object function) {
    SerializedLambda lambda = serialized(function);
    if (lambda == null) {
      return ofClass(code, Type.getInternalName(function.getClass()));
    }
    if (lambda.getCapturingClass().startsWith("org/apache/spark/") && lambda.getCapturedArgCount() == 1) {
      return of(code, lambda.getCapturedArg(0));
    }
    return ofLambda(code, lambda.getFunctionalInterfaceClass(), lambda.getImplClass(),
        lambda.getImplMethodName(), lambda.getImplMethodSignature(),
        Type.getMethodType(lambda.getInstantiatedMethodType()));
  }

  private static SerializedLambda serialized(Object function) {
    try {
      java.lang.reflect.Method replace = function.getClass().getDeclaredMethod("writeReplace");
      replace.setAccessible(true);
      return replace.invoke(function) instanceof SerializedLambda lambda ? lambda : null;
    } catch (ReflectiveOperationException notALambda) {
      return null;
    }
  }

  private static List<Entry> ofLambda(
      Code code, String type, String owner, String name, String descriptor, Type erased) {
    Method body = code.resolve(owner, name, descriptor).orElse(null);
    return Forms.baseOf(code, type).map(base -> new Entry(base, body, erased)).stream().toList();
  }

  private static List<Entry> ofClass(Code code, String type) {
    String base = Forms.baseOf(code, type).orElse(null);
    if (base == null) {
      return List.of();
    }
    String name = Forms.isHive(base) ? "evaluate" : Forms.isScala(base) ? "apply" : "call";
    Stream<Method> bodies =
        code.supertypes(type)
            .stream()
            .flatMap(parent -> code.methodsOf(parent).stream())
            .filter(method -> method.node().name.equals(name) && method.has(ACC_PUBLIC))
            .filter(method -> !method.has(ACC_BRIDGE | ACC_ABSTRACT | ACC_STATIC))
            .filter(method
                -> Forms.isHive(base) || Type.getArgumentCount(method.node().desc) == Forms.arity(base));
    return bodies.limit(base.equals(Forms.HIVE_SIMPLE) ? Long.MAX_VALUE : 1)
        .map(body -> new Entry(base, body, Type.getMethodType(body.node().desc)))
        .toList();
  }

  boolean takesAnyArguments() {
    return Forms.HIVE_GENERIC.equals(base) || Forms.HIVE_SIMPLE.equals(base) && body.has(ACC_VARARGS);
  }

  /** A lambda's own parameters come after what it captures. */
  List<String> parameterNames() {
    int arity = erased.getArgumentCount();
    List<String> names = new ArrayList<>(Collections.nCopies(arity, null));
    Optional.ofNullable(body).ifPresent(known -> names.addAll(known.parameterNames()));
    return names.subList(names.size() - arity, names.size());
  }
}
