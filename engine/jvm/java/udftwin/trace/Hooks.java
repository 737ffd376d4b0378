package udftwin.trace;

import static org.objectweb.asm.Opcodes.*;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import udftwin.code.Code;
import udftwin.code.Constants;
import udftwin.code.Effect;
import udftwin.code.Instructions;
import udftwin.code.Method;

/** Puts calls to {@link Trace} into a method. */
final class Hooks {
  static final String LOOKUP = "lookup";
  private static final Pattern LOOKUPS = Pattern.compile("(java/util|scala/collection)/"
      + ".*\\.(contains|containsKey|get|getOrDefault|getOrElse|apply|indexOf)\\(Ljava/lang/Object;.*");
  /** Boxing, and the like: their operands are seen again where they are used. */
  private static final Pattern PLUMBING = Pattern.compile("java/lang/\\w+\\.(valueOf\\([^L].*|\\w+Value\\(.*)"
      + "|java/lang/String(Builder|Buffer)\\..*|scala/(Predef|runtime/"
      + "(?!BoxesRunTime\\.equals)(?!Rich)).*|udftwin/.*");
  private static final Pattern ALLOCATES =
      Pattern.compile("java/(lang/String(Builder|Buffer)|util/\\w+(List|Map|Set))\\.<init>.*"
          + "|.*\\.(repeat|copyOf|nCopies|allocate|setLength|leftPad|rightPad|center|fill|tabulate|(\\$times|"
          + "padTo)(\\$extension)?)\\(.*");
  private static final Pattern GROWS_DIGITS = Pattern.compile(
      "(java|scala)/math/Big\\w+\\.(setScale|pow|movePoint\\w+|scaleByPowerOfTen|shift\\w+|divide)\\(.*");
  private static final Type[] NUMBERS = {Type.INT_TYPE, Type.LONG_TYPE, Type.FLOAT_TYPE, Type.DOUBLE_TYPE};

  /** The site of each line that counts steps, by `key:line`; and the other way, each such site's method. */
  final Map<String, Integer> lines = new HashMap<>();
  final Map<Integer, String> methodOfLine = new HashMap<>();

  private final Trace trace;
  private final Code code;
  private final boolean watchesEffects;

  Hooks(Trace trace, Code code, boolean watchesEffects) {
    this.trace = trace;
    this.code = code;
    this.watchesEffects = watchesEffects;
  }

  private static void call(GeneratorAdapter out, String hook, String descriptor) {
    Instructions.callStatic(out, Trace.class, hook, descriptor);
  }

  private int site(Method method, int index, AbstractInsnNode at, String operation) {
    int id = (method.key() + "@" + index + operation).hashCode();
    return trace.add(new Trace.Site(id, operation, method.place(at), Constants.switchKeys(at)));
  }

  /** Returns whether it found a call to watch. */
  boolean watchEffects(Method method) {
    boolean found = false;
    for (MethodInsnNode call :
        watchesEffects ? method.each(MethodInsnNode.class).toList() : List.<MethodInsnNode>of()) {
      Effect effect = Effect.of(call.owner, call.name, call.desc);
      if (effect == Effect.IO || effect == Effect.CLOCK || effect == Effect.RANDOM) {
        int site = site(method, 0, call, effect.describe(call.owner, call.name));
        method.node().instructions.insertBefore(call, Instructions.emit(out -> {
          out.push(site);
          call(out, "effect", "(I)V");
        }));
        found = true;
      }
    }
    return found;
  }

  static void suspendDuring(Method initializer) {
    InsnList list = initializer.node().instructions;
    initializer.instructions()
        .stream()
        .filter(exit -> exit.getOpcode() == RETURN)
        .forEach(exit -> list.insertBefore(exit, Instructions.emit(out -> call(out, "resume", "()V"))));
    list.insert(Instructions.emit(out -> call(out, "suspend", "()V")));
  }

  /** Steps and sizes are always counted, since a mutant may loop or allocate without end. */
  void watch(Method method, String key, boolean reportsOperands) {
    InsnList list = method.node().instructions;
    List<AbstractInsnNode> instructions = method.instructions();
    AbstractInsnNode previous = null;
    boolean afterLabel = true;
    for (int index = 0; index < instructions.size(); index++) {
      AbstractInsnNode instruction = instructions.get(index);
      afterLabel |= instruction instanceof LabelNode;
      if (instruction.getOpcode() < 0) {
        continue;
      }
      if (afterLabel) {
        int line = lines.computeIfAbsent(key + ":" + Method.lineOf(instruction),
            name -> trace.add(new Trace.Site(name.hashCode(), "line", method.place(instruction), List.of())));
        methodOfLine.put(line, key);
        list.insertBefore(instruction, Instructions.emit(out -> {
          out.push(line);
          call(out, "step", "(I)V");
        }));
      }
      list.insertBefore(instruction, hook(method, index, instruction, previous, reportsOperands));
      if (instruction instanceof MethodInsnNode call
          && (call.owner + "." + call.name).equals("java/util/regex/Pattern.matcher")) {
        list.insertBefore(call,
            Instructions.emit(out
                -> Instructions.callStatic(
                    out, Metered.class, "of", "(Ljava/lang/CharSequence;)Ljava/lang/CharSequence;")));
      }
      afterLabel = false;
      previous = instruction;
    }
  }

  private InsnList hook(
      Method method, int index, AbstractInsnNode instruction, AbstractInsnNode previous, boolean reports) {
    int opcode = instruction.getOpcode();
    List<Type> operands = List.of();
    String operation = "compare";
    String guard = null;
    if (opcode == NEWARRAY || opcode == ANEWARRAY) {
      operands = List.of(Type.INT_TYPE);
      operation = "length";
      guard = "allocate";
    } else if (instruction instanceof MethodInsnNode call) {
      String callee = call.owner + "." + call.name + call.desc;
      guard = ALLOCATES.matcher(callee).matches()  ? "allocate"
          : GROWS_DIGITS.matcher(callee).matches() ? "digits"
                                                   : null;
      reports &= !PLUMBING.matcher(callee).matches();
      guard = code.isOwn(call.owner) ? null : guard;
      operands = code.isOwn(call.owner) ? List.of() : Instructions.operandTypes(call);
      // An object that is not yet constructed cannot be passed on, and a Scala object says nothing.
      boolean skipsReceiver =
          call.name.equals("<init>") || call.owner.endsWith("$") && opcode != INVOKESTATIC;
      operands = operands.subList(skipsReceiver && !operands.isEmpty() ? 1 : 0, operands.size());
      operation =
          LOOKUPS.matcher(callee).matches() ? LOOKUP : Method.simpleName(call.owner) + "." + call.name;
    } else if (Instructions.within(instruction, IF_ICMPEQ, IF_ICMPLE)) {
      operands = List.of(Type.INT_TYPE, Type.INT_TYPE);
    } else if (Instructions.within(instruction, LCMP, DCMPG)) {
      Type type = opcode == LCMP ? Type.LONG_TYPE : opcode <= FCMPG ? Type.FLOAT_TYPE : Type.DOUBLE_TYPE;
      operands = List.of(type, type);
    } else if (Instructions.within(instruction, IFEQ, IFLE) && !isVerdict(previous)
        || Instructions.within(instruction, TABLESWITCH, LOOKUPSWITCH)) {
      operands = List.of(Type.INT_TYPE);
      operation = opcode <= IFLE ? operation : "switch";
    } else if (Instructions.within(instruction, IDIV, LDIV) || Instructions.within(instruction, IREM, LREM)) {
      operands = List.of(NUMBERS[(opcode - IADD) % 4], NUMBERS[(opcode - IADD) % 4]);
      operation = "divide";
    }
    if (operands.isEmpty() || !reports && guard == null) {
      return new InsnList();
    }
    return around(method, operands, guard, reports ? site(method, index, instruction, operation) : -1);
  }

  /** Whether it gives a boolean, or the sign of a comparison that is traced itself. */
  private static boolean isVerdict(AbstractInsnNode instruction) {
    return Instructions.within(instruction, LCMP, DCMPG) || instruction.getOpcode() == INSTANCEOF
        || Type.BOOLEAN_TYPE.equals(Instructions.resultType(instruction))
        || instruction instanceof MethodInsnNode call && call.name.startsWith("compare");
  }

  /** Moves the operands to spare variables, shows them to the hooks, and puts them back. */
  private static InsnList around(Method method, List<Type> operands, String guard, int site) {
    int spare = method.node().maxLocals;
    return Instructions.emit(out -> {
      java.util.function.IntConsumer load =
          at -> out.visitVarInsn(operands.get(at).getOpcode(ILOAD), spare + 2 * at);
      for (int at = operands.size() - 1; at >= 0; at--) {
        out.visitVarInsn(operands.get(at).getOpcode(ISTORE), spare + 2 * at);
        if (guard != null && operands.get(at).equals(Type.INT_TYPE)) {
          load.accept(at);
          call(out, guard, "(I)V");
        }
      }
      boolean integers = operands.size() <= 2
          && operands.stream().allMatch(type -> type.equals(Type.INT_TYPE) || type.equals(Type.LONG_TYPE));
      for (int at = 0; site >= 0 && at < (integers ? 2 : 3); at++) {
        if (at >= operands.size()) {
          out.visitInsn(integers ? LCONST_0 : ACONST_NULL);
        } else if (integers) {
          load.accept(at);
          out.cast(operands.get(at), Type.LONG_TYPE);
        } else {
          load.accept(at);
          out.valueOf(operands.get(at));
        }
      }
      if (site >= 0) {
        out.push(site);
        call(out, integers ? "integers" : "operands",
            integers ? "(JJI)V"
                     : "("
                    + "Ljava/lang/Object;".repeat(3) + "I)V");
      }
      for (int at = 0; at < operands.size(); at++) {
        load.accept(at);
      }
    });
  }
}
