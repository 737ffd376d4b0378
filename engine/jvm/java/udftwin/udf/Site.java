package udftwin.udf;

import static org.objectweb.asm.Opcodes.*;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import udftwin.code.Code;
import udftwin.code.Effect;
import udftwin.code.Flow;
import udftwin.code.Instructions;
import udftwin.code.Method;
import udftwin.code.Reach;
import udftwin.code.Rewriter;
import udftwin.code.Slice;

/**
 * Gets at the UDF that a call to `udf` or `register` is given. An initializer runs whole, and hands it
 * over in passing. Any other method is copied with all that the call does not depend on taken out, so that
 * a job's `main` gives up its UDF without running the job.
 */
final class Site {
  final Slice slice;
  private final Code code;
  private final Method method;
  private final Flow flow;
  private final Set<String> givenNames;
  private final boolean typesOnly;

  /** With `typesOnly`, the function is null, and the call shows only the types. */
  Site(Code code, Udf udf, Set<String> givenNames, boolean typesOnly) {
    this(code, udf.method, Finder.lastOfChain(udf.call), givenNames,
        typesOnly ? code.flowOf(udf.method).operands(udf.call).get(Origin.functionOperand(udf.call)).insns
                  : Set.of());
    while (!typesOnly && !runsWhole()
        && slice.addChangesTo(new Reach(code, Reach.Extent.VALUES).from(method, slice.needed()).fieldsRead)) {
      // The values stored may read more fields.
    }
  }

  private Site(Code code, Method method, AbstractInsnNode goal, Set<String> givenNames,
      Set<AbstractInsnNode> leftNull) {
    this.code = code;
    this.method = method;
    this.givenNames = givenNames;
    typesOnly = !leftNull.isEmpty();
    flow = code.flowOf(method);
    slice = new Slice(code, flow, goal,
        any -> leftNull.contains(any) || typesOnly && findsMirror(any) || givenName(any) != null);
  }

  /** A Scala App sets its fields in its `main`. This sets those that a UDF outside it reads. */
  static Site ofAppBody(Code code, Method body, Set<Code.Field> read, Set<String> givenNames) {
    AbstractInsnNode end =
        body.instructions().stream().filter(exit -> exit.getOpcode() == RETURN).findFirst().orElseThrow();
    Site site = new Site(code, body, end, givenNames, Set.of());
    site.slice.addChangesTo(read);
    return site;
  }

  String owner() {
    return method.owner().name;
  }

  /** Of the static method that is added to `owner`, unless it {@link #runsWhole}. */
  String name() {
    return slice.goal instanceof MethodInsnNode ? "udftwin$site" : "udftwin$fields";
  }

  /** Whether it takes `this`, a parameter or a variable of this name from outside. */
  boolean takes(String name) {
    return !runsWhole()
        && (slice.needed().stream().anyMatch(instruction -> name.equals(givenName(instruction)))
            || flow.parameters.keySet().stream().anyMatch(
                arrival -> slice.needs(arrival) && name.equals(parameterName(arrival))));
  }

  /** Scala asks an object for its class, to find the mirror for a type tag. */
  private static boolean findsMirror(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call && call.name.equals("getClass");
  }

  /** Whether it would run nothing of the user's but the classes that Scala writes for type tags. */
  boolean isInert() {
    return slice.needed().stream().filter(slice::runs).allMatch(instruction -> {
      if (instruction instanceof MethodInsnNode call) {
        return call.owner.contains("$typecreator")
            || Code.isSparks(call.owner) && Effect.of(call.owner, call.name, call.desc) == null;
      }
      return !(instruction instanceof FieldInsnNode field) || Code.isSparks(field.owner);
    });
  }

  boolean runsWhole() {
    return !typesOnly && (method.isInitializer() || method.node().name.equals("$init$"));
  }

  /** What it takes from --with: the variable that it sets if that is given, or an App's arguments. */
  private String givenName(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call && call.name.equals("args")
        && code.supertypes(call.owner).contains("scala/App")) {
      return call.name;
    }
    String name =
        Instructions.within(instruction, ISTORE, ASTORE) ? variableName((VarInsnNode) instruction) : null;
    return name != null && givenNames.contains(name) ? name : null;
  }

  private String parameterName(VarInsnNode arrival) {
    return arrival.var == 0 && !method.has(ACC_STATIC)
        ? "this"
        : Objects.requireNonNullElse(variableName(arrival), "arg" + arrival.var);
  }

  private String variableName(VarInsnNode store) {
    // Scala numbers the variables that a lambda captures.
    return method.variable(store.var, flow.indexOf(store) + 1)
        .map(variable -> variable.name.replaceAll("\\$\\d+$", ""))
        .orElse(null);
  }

  /** The method to put in the class. */
  MethodNode write() {
    MethodNode copy = Rewriter.copy(method.node());
    AbstractInsnNode[] twins = copy.instructions.toArray();
    AbstractInsnNode goal = twins[flow.indexOf(slice.goal)];
    if (goal instanceof MethodInsnNode call) {
      copy.instructions.insert(goal, Instructions.emit(out -> {
        out.visitInsn(call.desc.endsWith(")V") ? ACONST_NULL : DUP);
        Instructions.callStatic(out, Live.class, "handOver", "(Ljava/lang/Object;)V");
        out.visitInsn(runsWhole() ? NOP : RETURN);
      }));
    }
    if (runsWhole()) {
      return copy;
    }
    for (AbstractInsnNode instruction : method.instructions()) {
      if (instruction.getOpcode() >= 0) {
        thin(instruction, twins, copy.instructions);
      }
    }
    copy.instructions.insert(
        Instructions.emit(out -> flow.parameters.forEach((store, type) -> arrive(out, store, type))));
    MethodNode site = new MethodNode(ACC_PUBLIC | ACC_STATIC | ACC_SYNTHETIC, name(), "()V", null, null);
    site.instructions = copy.instructions;
    site.tryCatchBlocks = copy.tryCatchBlocks;
    return site;
  }

  private void arrive(GeneratorAdapter out, VarInsnNode store, Type type) {
    if (slice.needs(store)) {
      Live.emitSupply(out, parameterName(store), type);
    } else {
      Sessionless.pushZero(out, type);
    }
    out.visitVarInsn(store.getOpcode(), store.var);
  }

  /** An instruction that is not needed keeps its effect on the stack's shape, and loses all others. */
  private void thin(AbstractInsnNode instruction, AbstractInsnNode[] twins, InsnList list) {
    int index = flow.indexOf(instruction);
    AbstractInsnNode twin = twins[index];
    String given = slice.needs(instruction) ? givenName(instruction) : null;
    if (given != null && instruction instanceof VarInsnNode store) {
      Type type = Type.getType(method.variable(store.var, index + 1).orElseThrow().desc);
      list.insertBefore(twin, Instructions.emit(out -> {
        Instructions.pop(out, type);
        Live.emitSupply(out, given, type);
      }));
      return;
    }
    if (typesOnly && findsMirror(instruction)) {
      list.insertBefore(twin, new InsnNode(POP));
      list.set(twin, new LdcInsnNode(Type.getObjectType(method.owner().name)));
      return;
    }
    boolean shuffles = Instructions.within(instruction, POP, SWAP) || instruction.getOpcode() == GOTO;
    if (slice.runs(instruction) || shuffles) {
      return;
    }
    InsnList standIn = new InsnList();
    List<Integer> sizes = flow.operands(instruction).stream().map(operand -> operand.size).toList();
    if (!Instructions.within(instruction, ILOAD, ALOAD) && instruction.getOpcode() != IINC) {
      sizes.forEach(size -> standIn.insert(new InsnNode(size == 2 ? POP2 : POP)));
    }
    flow.resultKind(instruction).ifPresent(kind -> standIn.add(Instructions.emit(out -> {
      if (given == null) {
        Sessionless.pushZero(out, kind);
      } else {
        Live.emitSupply(out, given, Instructions.resultType(instruction));
      }
    })));
    List<Integer> ways = slice.waysOn(index);
    if (flow.successors(index).size() > 1 && !ways.isEmpty() && ways.get(0) != index + 1) {
      standIn.add(new JumpInsnNode(GOTO, (LabelNode) twins[ways.get(0)]));
    } else if (ways.isEmpty()) {
      // No way leads from here to the goal.
      standIn.add(new InsnNode(RETURN));
    }
    standIn.add(new InsnNode(NOP));
    list.insert(twin, standIn);
    list.remove(twin);
  }
}
