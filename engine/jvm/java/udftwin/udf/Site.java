package udftwin.udf;

import static org.objectweb.asm.Opcodes.*;

import java.util.List;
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
  static final String SLICE = "udftwin$site";

  final Slice slice;
  private final Code code;
  private final Method method;
  private final Flow flow;
  private final Set<String> givenNames;
  private final boolean typesOnly;

  /** With `typesOnly`, the function is null, and the call shows only the types. */
  Site(Code code, Udf udf, Set<String> givenNames, boolean typesOnly) {
    this.code = code;
    this.givenNames = givenNames;
    this.typesOnly = typesOnly;
    method = udf.method;
    flow = new Flow(method);
    Set<AbstractInsnNode> function =
        typesOnly ? flow.operands(udf.call).get(Origin.functionOperand(udf.call)).insns : Set.of();
    slice = new Slice(code, flow, Finder.lastOfChain(udf.call),
        any -> function.contains(any) || typesOnly && findsMirror(any) || givenName(any) != null);
    while (!typesOnly && slice.add(storesThatItReads())) {
      // The values stored may read more fields.
    }
  }

  /** Scala asks an object for its class, to find the mirror for a type tag. */
  private static boolean findsMirror(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call && call.name.equals("getClass");
  }

  /** A Scala App sets its fields in the method that uses them. */
  private List<AbstractInsnNode> storesThatItReads() {
    Set<Code.Field> read = new Reach(code, Reach.Extent.VALUES).from(method, slice.needed()).fieldsRead;
    return slice.before()
        .stream()
        .filter(put -> Instructions.isPut(put) && read.contains(code.resolve((FieldInsnNode) put)))
        .toList();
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

  /** The variable or field that this instruction sets, if --with gives it a value. */
  private String givenName(AbstractInsnNode instruction) {
    String name = instruction instanceof FieldInsnNode put && Instructions.isPut(put) ? put.name
        : Instructions.within(instruction, ISTORE, ASTORE) ? variableName((VarInsnNode) instruction)
                                                           : null;
    return name != null && givenNames.contains(name) ? name : null;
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
    boolean returnsUdf = !((MethodInsnNode) goal).desc.endsWith("V");
    copy.instructions.insert(goal, Instructions.emit(out -> {
      out.visitInsn(returnsUdf ? DUP : ACONST_NULL);
      Instructions.callStatic(out, Live.class, "handOver", "(Ljava/lang/Object;)V");
      out.visitInsn(runsWhole() ? NOP : RETURN);
    }));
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
    MethodNode site = new MethodNode(ACC_PUBLIC | ACC_STATIC | ACC_SYNTHETIC, SLICE, "()V", null, null);
    site.instructions = copy.instructions;
    site.tryCatchBlocks = copy.tryCatchBlocks;
    return site;
  }

  private void arrive(GeneratorAdapter out, VarInsnNode store, Type type) {
    if (slice.needs(store)) {
      String name = store.var == 0 && !method.has(ACC_STATIC) ? "this" : variableName(store);
      supply(out, name == null ? "arg" + store.var : name, type);
    } else {
      Sessionless.pushZero(out, type);
    }
    out.visitVarInsn(store.getOpcode(), store.var);
  }

  private static void supply(GeneratorAdapter out, String name, Type type) {
    out.push(name);
    out.push(type);
    Instructions.callStatic(
        out, Live.class, "supply", "(Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Object;");
    out.unbox(type);
  }

  /** An instruction that is not needed keeps its effect on the stack's shape, and loses all others. */
  private void thin(AbstractInsnNode instruction, AbstractInsnNode[] twins, InsnList list) {
    int index = flow.indexOf(instruction);
    AbstractInsnNode twin = twins[index];
    String given = slice.needs(instruction) ? givenName(instruction) : null;
    if (given != null) {
      Type type = Type.getType(instruction instanceof FieldInsnNode put
              ? put.desc
              : method.variable(((VarInsnNode) instruction).var, index + 1).orElseThrow().desc);
      list.insertBefore(twin, Instructions.emit(out -> {
        out.visitInsn(type.getSize() == 2 ? POP2 : POP);
        supply(out, given, type);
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
    flow.resultKind(instruction)
        .ifPresent(kind -> standIn.add(Instructions.emit(out -> Sessionless.pushZero(out, kind))));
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
