package udftwin.udf;

import static org.objectweb.asm.Opcodes.*;

import java.util.List;
import java.util.Optional;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import udftwin.code.Code;
import udftwin.code.DriverApi;
import udftwin.code.Flow;
import udftwin.code.Method;
import udftwin.code.Slice;
import udftwin.code.Store;

/** The instruction that makes a value, followed back through variables, fields and the user's methods. */
record Origin(Method method, AbstractInsnNode instruction) {
  private static final int MAX_STEPS = 8;

  /** The function that a call to `udf` or `register` is given. */
  static Optional<Origin> ofFunction(Code code, Method method, MethodInsnNode call) {
    return follow(code, method, call, functionOperand(call), MAX_STEPS);
  }

  static int functionOperand(MethodInsnNode call) {
    return (call.getOpcode() == INVOKESTATIC ? 0 : 1) + (DriverApi.registers(call) ? 1 : 0);
  }

  /** Empty for a class or a plain method. */
  static Optional<Origin> of(Code code, Udf udf) {
    return switch (udf.kind) {
      case CLASS, METHOD -> Optional.empty();
      case SITE -> Optional.of(new Origin(udf.method, udf.call));
      case MEMBER ->
        udf.field == null ? ofResult(code, udf.method, MAX_STEPS)
                          : ofField(code, new Code.Field(udf.owner.name, udf.field.name), MAX_STEPS);
    };
  }

  /** This origin as a call to `udf` or `register`, or null. */
  MethodInsnNode site() {
    return DriverApi.isSite(instruction) ? (MethodInsnNode) instruction : null;
  }

  /** The call that was given the bare function, where this one is given another's result. */
  Origin innermostSite(Code code) {
    return ofFunction(code, method, site())
        .filter(inner -> inner.site() != null)
        .map(inner -> inner.innermostSite(code))
        .orElse(this);
  }

  String place() {
    return method.place(instruction);
  }

  /** Past any calls to `udf` and `register`. */
  Origin function(Code code) {
    return site() == null ? this
                          : ofFunction(code, method, site()).map(inner -> inner.function(code)).orElse(this);
  }

  private static Optional<Origin> follow(
      Code code, Method method, AbstractInsnNode user, int operand, int steps) {
    Flow flow = code.flowOf(method);
    // A lazy value's accessor has two origins, and either leads to the same place.
    List<AbstractInsnNode> origins = flow.origins(user, operand);
    if (origins.isEmpty() || steps == 0 || flow.parameters.containsKey(origins.get(0))) {
      return Optional.empty();
    }
    AbstractInsnNode made = origins.get(0);
    Code.Field field = Slice.fieldReadBy(code, made);
    Optional<Origin> further = Optional.empty();
    if (field != null && !field.name().equals("MODULE$")) {
      further = ofField(code, field, steps - 1);
    } else if (made instanceof MethodInsnNode call && DriverApi.isUdf(call.owner)) {
      further = follow(code, method, call, 0, steps - 1);
    } else if (made instanceof MethodInsnNode call && !Code.isSparks(call.owner)) {
      further =
          code.resolve(call.owner, call.name, call.desc).flatMap(callee -> ofResult(code, callee, steps - 1));
    }
    return further.or(() -> Optional.of(new Origin(method, made)));
  }

  private static Optional<Origin> ofField(Code code, Code.Field field, int steps) {
    return Store.allTo(code, field)
        .flatMap(
            store -> follow(code, store.method(), store.instruction(), store.valueOperand(), steps).stream())
        .findFirst();
  }

  private static Optional<Origin> ofResult(Code code, Method method, int steps) {
    return method.instructions()
        .stream()
        .filter(exit -> exit.getOpcode() == ARETURN)
        .findFirst()
        .flatMap(exit -> follow(code, method, exit, 0, steps));
  }
}
