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
import udftwin.code.Reach;
import udftwin.code.Slice;

/** The instruction that makes a value, followed back through variables, fields and the user's methods. */
record Origin(Method method, AbstractInsnNode instruction) {
  private static final int MAX_STEPS = 8;

  static Optional<Origin> ofOperand(Code code, Method method, AbstractInsnNode user, int operand) {
    return follow(code, method, user, operand, MAX_STEPS);
  }

  /** The function that a call to `udf` or `register` is given. */
  static Optional<Origin> ofFunction(Code code, Method method, MethodInsnNode call) {
    return ofOperand(code, method, call, functionOperand(call));
  }

  static int functionOperand(MethodInsnNode call) {
    return (call.getOpcode() == INVOKESTATIC ? 0 : 1) + (DriverApi.registers(call) ? 1 : 0);
  }

  static Optional<Origin> ofMember(Code code, Udf udf) {
    return udf.field == null ? ofResult(code, udf.method, MAX_STEPS)
                             : ofField(code, new Code.Field(udf.owner.name, udf.field.name), MAX_STEPS);
  }

  /** This origin as a call to `udf` or `register`, or null. */
  MethodInsnNode site() {
    return instruction instanceof MethodInsnNode call
            && (DriverApi.makesUdf(call) || DriverApi.registers(call))
        ? call
        : null;
  }

  /** Past any calls to `udf` and `register`. */
  Origin function(Code code) {
    return site() == null ? this
                          : ofFunction(code, method, site()).map(inner -> inner.function(code)).orElse(this);
  }

  private static Optional<Origin> follow(
      Code code, Method method, AbstractInsnNode user, int operand, int steps) {
    Flow flow = new Flow(method);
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
    return code.methodsOf(field.owner())
        .stream()
        .flatMap(method
            -> Reach.puts(code, method, field)
                .stream()
                .flatMap(
                    put -> follow(code, method, put, put.getOpcode() == PUTFIELD ? 1 : 0, steps).stream()))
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
