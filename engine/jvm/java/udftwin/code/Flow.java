package udftwin.code;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;
import org.objectweb.asm.tree.analysis.Value;
import udftwin.Refusal;

/** Within one method: which instructions make the operands of which, and which can follow which. */
public final class Flow {
  public final Method method;
  /** For `this` and each parameter, a store that is in no instruction list and stands for its arrival. */
  public final Map<VarInsnNode, Type> parameters = new LinkedHashMap<>();

  private final Map<AbstractInsnNode, List<SourceValue>> operands = new HashMap<>();
  private Frame<BasicValue>[] kinds;
  private final List<Set<Integer>> successors = new ArrayList<>();

  public Flow(Method method) {
    this.method = method;
    method.instructions().forEach(instruction -> successors.add(new TreeSet<>()));
    analyze(new Analyzer<>(new Recorder()) {
      @Override
      protected void newControlFlowEdge(int from, int to) {
        successors.get(from).add(to);
      }
    });
  }

  private <V extends Value> Frame<V>[] analyze(Analyzer<V> analyzer) {
    try {
      return analyzer.analyze(method.owner().name, method.node());
    } catch (AnalyzerException broken) {
      throw new Refusal(method.label() + " is not valid bytecode: " + broken.getMessage());
    }
  }

  public int indexOf(AbstractInsnNode instruction) {
    return parameters.containsKey(instruction) ? -1 : method.node().instructions.indexOf(instruction);
  }

  /** By index. Exceptions are left out. */
  public Set<Integer> successors(int index) {
    return successors.get(index);
  }

  public List<SourceValue> operands(AbstractInsnNode instruction) {
    return operands.getOrDefault(instruction, List.of());
  }

  /** What it leaves on the stack, if anything: an int, a long, a float, a double or an Object. */
  public Optional<Type> resultKind(AbstractInsnNode instruction) {
    boolean pushes = operands.containsKey(instruction) && Instructions.pushes(instruction);
    return Optional.ofNullable(pushes ? frameAt(indexOf(instruction) + 1) : null)
        .map(after -> after.getStack(after.getStackSize() - 1).getType());
  }

  /** The number of values on the stack before an instruction, or -1 if it is never reached. */
  public int stackSize(int index) {
    return frameAt(index) == null ? -1 : frameAt(index).getStackSize();
  }

  private Frame<BasicValue> frameAt(int index) {
    kinds = kinds == null ? analyze(new Analyzer<>(new BasicInterpreter())) : kinds;
    return kinds[index];
  }

  /** Whether it only moves a value, to or from a variable or through a cast. */
  public boolean isCopy(AbstractInsnNode instruction) {
    return !operands(instruction).isEmpty()
        && (instruction instanceof VarInsnNode || instruction.getOpcode() == CHECKCAST);
  }

  /** The instructions that may have made an operand, in order, looking through copies. */
  public List<AbstractInsnNode> origins(AbstractInsnNode instruction, int operand) {
    Set<AbstractInsnNode> seen = new HashSet<>();
    Deque<AbstractInsnNode> pending = new ArrayDeque<>();
    if (operand < operands(instruction).size()) {
      pending.addAll(operands(instruction).get(operand).insns);
    }
    while (!pending.isEmpty()) {
      AbstractInsnNode next = pending.remove();
      if (seen.add(next) && isCopy(next)) {
        pending.addAll(operands(next).get(0).insns);
      }
    }
    return seen.stream().filter(made -> !isCopy(made)).sorted((a, b) -> indexOf(a) - indexOf(b)).toList();
  }

  private final class Recorder extends SourceInterpreter {
    Recorder() {
      super(ASM9);
    }

    private SourceValue record(
        AbstractInsnNode instruction, List<? extends SourceValue> from, SourceValue made) {
      operands.put(instruction, List.copyOf(from));
      return made;
    }

    @Override
    public SourceValue newParameterValue(boolean isInstanceMethod, int slot, Type type) {
      VarInsnNode arrival = new VarInsnNode(type.getOpcode(ISTORE), slot);
      parameters.put(arrival, type);
      return new SourceValue(type.getSize(), arrival);
    }

    @Override
    public SourceValue newOperation(AbstractInsnNode instruction) {
      return record(instruction, List.of(), super.newOperation(instruction));
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
      return instruction instanceof VarInsnNode
          ? record(instruction, List.of(value), super.copyOperation(instruction, value))
          : value;
    }

    @Override
    public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
      return record(instruction, List.of(value), super.unaryOperation(instruction, value));
    }

    @Override
    public SourceValue binaryOperation(AbstractInsnNode instruction, SourceValue a, SourceValue b) {
      return record(instruction, List.of(a, b), super.binaryOperation(instruction, a, b));
    }

    @Override
    public SourceValue ternaryOperation(AbstractInsnNode store, SourceValue a, SourceValue b, SourceValue c) {
      return record(store, List.of(a, b, c), super.ternaryOperation(store, a, b, c));
    }

    @Override
    public SourceValue naryOperation(AbstractInsnNode instruction, List<? extends SourceValue> values) {
      return record(instruction, values, super.naryOperation(instruction, values));
    }
  }
}
