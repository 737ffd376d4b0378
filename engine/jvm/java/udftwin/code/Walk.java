package udftwin.code;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;

/** One method on {@link Known} arguments. Unlike ASM's analyzer, it takes no jump that cannot be taken. */
final class Walk {
  private static final int MERGES_BEFORE_WIDENING = 3;

  private final Feasible feasible;
  private final Method method;
  private final InsnList instructions;
  private final List<Frame<Known>> frames = new ArrayList<>();
  private final int[] merges;
  private final TreeSet<Integer> pending = new TreeSet<>();
  private Optional<Known> result = Optional.empty();

  Walk(Feasible feasible, Method method) {
    this.feasible = feasible;
    this.method = method;
    instructions = method.node().instructions;
    instructions.forEach(unreached -> frames.add(null));
    merges = new int[instructions.size()];
  }

  /** Empty if it never returns. A method that returns nothing gives a value that says nothing. */
  Optional<Known> resultOn(List<Known> arguments) throws AnalyzerException {
    Frame<Known> start = new Frame<>(method.node().maxLocals, method.node().maxStack);
    for (int slot = 0; slot < start.getLocals(); slot++) {
      start.setLocal(slot, feasible.folder.newValue(null));
    }
    int slot = 0;
    for (Known argument : arguments) {
      start.setLocal(slot, argument);
      slot += argument.getSize();
    }
    flow(start, instructions.getFirst());
    while (!pending.isEmpty()) {
      int index = pending.pollFirst();
      feasible.reach(instructions.get(index));
      enterHandlers(index);
      step(instructions.get(index), new Frame<>(frames.get(index)));
    }
    return result;
  }

  private void flow(Frame<Known> frame, AbstractInsnNode to) throws AnalyzerException {
    int index = instructions.indexOf(to);
    Frame<Known> before = frames.get(index);
    Frame<Known> merged = new Frame<>(frame);
    if (before != null) {
      merged.merge(before, feasible.folder);
      if (!new Frame<>(before).merge(merged, feasible.folder)) {
        return;
      }
      boolean widens = to instanceof LabelNode && ++merges[index] > MERGES_BEFORE_WIDENING;
      for (int slot = 0; widens && slot < merged.getLocals(); slot++) {
        merged.setLocal(slot, merged.getLocal(slot).widenedFrom(before.getLocal(slot)));
      }
      for (int at = 0; widens && at < merged.getStackSize(); at++) {
        merged.setStack(at, merged.getStack(at).widenedFrom(before.getStack(at)));
      }
    }
    frames.set(index, merged);
    pending.add(index);
  }

  private void enterHandlers(int index) throws AnalyzerException {
    for (TryCatchBlockNode block : method.node().tryCatchBlocks) {
      if (instructions.indexOf(block.start) <= index && index < instructions.indexOf(block.end)) {
        Frame<Known> caught = new Frame<>(frames.get(index));
        caught.clearStack();
        caught.push(Known.object(null, 0, Integer.MAX_VALUE));
        flow(caught, block.handler);
      }
    }
  }

  private static List<Known> top(Frame<Known> frame, int count) {
    List<Known> values = new ArrayList<>();
    for (int at = frame.getStackSize() - count; at < frame.getStackSize(); at++) {
      values.add(frame.getStack(at));
    }
    return values;
  }

  private void step(AbstractInsnNode instruction, Frame<Known> frame) throws AnalyzerException {
    int opcode = instruction.getOpcode();
    if (Instructions.within(instruction, IRETURN, RETURN)) {
      Known value = opcode == RETURN ? Known.NULL : frame.pop().from(-1);
      result = Optional.of(result.map(value::or).orElse(value));
    } else if (instruction instanceof JumpInsnNode jump) {
      jump(jump, frame);
    } else if (instruction instanceof TableSwitchInsnNode table) {
      select(IntStream.rangeClosed(table.min, table.max).boxed().toList(), table.labels, table.dflt, frame);
    } else if (instruction instanceof LookupSwitchInsnNode lookup) {
      select(lookup.keys, lookup.labels, lookup.dflt, frame);
    } else if (instruction instanceof MethodInsnNode call) {
      call(call, frame);
    } else if (opcode != ATHROW) {
      if (opcode >= 0) {
        frame.execute(instruction, feasible.folder);
      }
      if (instruction instanceof IincInsnNode || Instructions.within(instruction, ISTORE, ASTORE)) {
        // What is on the stack may no longer be what a variable holds.
        for (int at = 0; at < frame.getStackSize(); at++) {
          frame.setStack(at, frame.getStack(at).from(-1));
        }
      }
      flow(frame, instruction.getNext());
    }
  }

  private void call(MethodInsnNode call, Frame<Known> frame) throws AnalyzerException {
    List<Known> operands = top(frame, Instructions.operandTypes(call).size());
    if (call.getOpcode() != INVOKESTATIC && operands.get(0).isNull()) {
      return;
    }
    Optional<UnaryOperator<Known>> returned = feasible.call(call, operands);
    if (returned.isPresent()) {
      frame.execute(call, feasible.folder);
      if (!call.desc.endsWith(")V")) {
        frame.push(returned.get().apply(frame.pop()));
      }
      flow(frame, call.getNext());
    }
  }

  private void select(List<Integer> keys, List<LabelNode> cases, LabelNode otherwise, Frame<Known> frame)
      throws AnalyzerException {
    Known key = frame.pop();
    long taken = 0;
    for (int at = 0; at < keys.size(); at++) {
      if (key.within(keys.get(at), keys.get(at)) != null) {
        taken++;
        flow(frame, cases.get(at));
      }
    }
    if (taken <= key.most() - key.least()) {
      flow(frame, otherwise);
    }
  }

  private void jump(JumpInsnNode jump, Frame<Known> frame) throws AnalyzerException {
    int opcode = jump.getOpcode();
    boolean taken = true;
    boolean passed = opcode != GOTO;
    if (Instructions.within(jump, IFEQ, IF_ICMPLE)) {
      Known b = opcode <= IFLE ? Known.between(0, 0) : frame.pop();
      Known a = frame.pop();
      // The six tests come in pairs of opposites.
      int test = (opcode - IFEQ) % 6;
      assume(test, a, b, frame, jump.label);
      assume(test ^ 1, a, b, frame, jump.getNext());
      return;
    } else if (opcode == IFNULL || opcode == IFNONNULL) {
      Known value = frame.pop();
      taken = opcode == IFNULL ? value.mayBeNull() : value.mayBeObject();
      passed = opcode == IFNULL ? value.mayBeObject() : value.mayBeNull();
    } else if (opcode == JSR) {
      throw new AnalyzerException(jump, "a subroutine");
    } else {
      frame.execute(jump, feasible.folder);
    }
    if (taken) {
      flow(frame, jump.label);
    }
    if (passed) {
      flow(frame, jump.getNext());
    }
  }

  /** Goes on with what the test says of both sides, if it can hold. */
  private void assume(int test, Known a, Known b, Frame<Known> frame, AbstractInsnNode to)
      throws AnalyzerException {
    Known[] sides = switch (IFEQ + test) {
      case IFEQ -> new Known[] {a.within(b.least(), b.most()), b.within(a.least(), a.most())};
      case IFNE -> new Known[] {otherThan(a, b), otherThan(b, a)};
      case IFLT -> below(a, b, 1);
      case IFGE -> below(b, a, 0);
      case IFGT -> below(b, a, 1);
      default -> below(a, b, 0);
    };
    Frame<Known> narrowed = new Frame<>(frame);
    for (Known side : sides) {
      if (side == null) {
        return;
      }
      if (side.slot() >= 0) {
        narrowed.setLocal(side.slot(), side.from(-1));
      }
    }
    flow(narrowed, to);
  }

  private static Known[] below(Known low, Known high, int gap) {
    return new Known[] {
        low.within(Long.MIN_VALUE, high.most() - gap), high.within(low.least() + gap, Long.MAX_VALUE)};
  }

  private static Known otherThan(Known value, Known other) {
    boolean isOne = other.least() == other.most();
    return value.within(value.least() + (isOne && value.least() == other.least() ? 1 : 0),
        value.most() - (isOne && value.most() == other.most() ? 1 : 0));
  }
}
