package udftwin.code;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * The instructions of a method that bear on one of them, the goal, given that the goal is reached: those
 * that make its operands, those that may change the objects among these, and the branches between them.
 */
public final class Slice {
  private static final Pattern UNCHANGING = Pattern.compile("java/lang/(String|Class|ClassLoader|Integer|Long"
      + "|Double|Boolean)|java/(time|math)/.*|java/util/regex/Pattern|scala/(Option|Function\\d+)"
      + "|scala/(collection/immutable|reflect|util/matching)/.*"
      + "|org/(apache/(spark|log4j|logging)|slf4j)/.*");

  public final Flow flow;
  public final AbstractInsnNode goal;

  private final Code code;
  private final List<AbstractInsnNode> instructions;
  private final Predicate<AbstractInsnNode> given;
  private final Set<AbstractInsnNode> needed = new HashSet<>();
  private final Set<Code.Field> watched = new HashSet<>();
  /** Steps to the goal from each instruction, or -1 if there is no way. */
  private final int[] distance;
  /** For each instruction, those on every way from it to the goal. */
  private final BitSet[] inevitable;

  /** What `given` accepts gets its value from elsewhere, and so needs no operands. */
  public Slice(Code code, Flow flow, AbstractInsnNode goal, Predicate<AbstractInsnNode> given) {
    this.code = code;
    this.flow = flow;
    this.goal = goal;
    this.given = given;
    instructions = flow.method.instructions();
    distance = new int[instructions.size()];
    inevitable = new BitSet[instructions.size()];
    findWays(flow.indexOf(goal));
    add(List.of(goal));
  }

  public boolean needs(AbstractInsnNode instruction) {
    return needed.contains(instruction);
  }

  /** Whether it is needed, and not given. */
  public boolean runs(AbstractInsnNode instruction) {
    return needs(instruction) && !given.test(instruction);
  }

  public List<AbstractInsnNode> needed() {
    return instructions.stream().filter(needed::contains).toList();
  }

  /** The instructions that may run before the goal. */
  public List<AbstractInsnNode> before() {
    return instructions.stream().filter(instruction -> distance[flow.indexOf(instruction)] > 0).toList();
  }

  /** The successors from which the goal can be reached, the nearest first. */
  public List<Integer> waysOn(int index) {
    return flow.successors(index)
        .stream()
        .filter(next -> distance[next] >= 0)
        .sorted((a, b) -> distance[a] - distance[b])
        .toList();
  }

  private void findWays(int end) {
    Arrays.fill(distance, -1);
    distance[end] = 0;
    inevitable[end] = new BitSet();
    inevitable[end].set(end);
    for (boolean changed = true; changed;) {
      changed = false;
      for (int index = distance.length - 1; index >= 0; index--) {
        List<Integer> ways = index == end ? List.of() : waysOn(index);
        if (!ways.isEmpty()) {
          BitSet common = (BitSet) inevitable[ways.get(0)].clone();
          ways.forEach(way -> common.and(inevitable[way]));
          common.set(index);
          int steps = distance[ways.get(0)] + 1;
          changed |= steps != distance[index] || !common.equals(inevitable[index]);
          distance[index] = steps;
          inevitable[index] = common;
        }
      }
    }
  }

  /** Takes in all before the goal that may change these fields or their objects. Returns whether it grew. */
  public boolean addChangesTo(Set<Code.Field> fields) {
    watched.addAll(fields);
    List<AbstractInsnNode> changes = implied();
    before()
        .stream()
        .filter(instruction -> !needs(instruction) && changesWatched(instruction))
        .forEach(changes::add);
    return add(changes);
  }

  private boolean changesWatched(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call && code.isOwn(call.owner)) {
      return new Reach(code, Reach.Extent.CALLS).from(flow.method, List.of(call)).changesAny(watched);
    }
    return Instructions.isPut(instruction) && watched.contains(code.resolve((FieldInsnNode) instruction));
  }

  /** Returns whether the slice grew. */
  private boolean add(Collection<? extends AbstractInsnNode> more) {
    int size = needed.size();
    for (Collection<? extends AbstractInsnNode> next = more; !needed.containsAll(next); next = implied()) {
      next.forEach(this::need);
    }
    return needed.size() > size;
  }

  private void need(AbstractInsnNode instruction) {
    if (!needed.add(instruction) || given.test(instruction)) {
      return;
    }
    List<SourceValue> operands = flow.operands(instruction);
    if (DriverApi.isCall(instruction)) {
      operands = DriverApi.isBroadcast(instruction) ? operands.subList(1, 2) : List.of();
    }
    operands.forEach(operand -> operand.insns.forEach(this::need));
  }

  private List<AbstractInsnNode> implied() {
    BitSet indices = new BitSet();
    needed().forEach(instruction -> indices.set(flow.indexOf(instruction)));
    Set<AbstractInsnNode> changeable = changeable();
    List<AbstractInsnNode> implied = new ArrayList<>();
    for (AbstractInsnNode instruction : before()) {
      if (decides(flow.indexOf(instruction), indices) || mayChange(instruction, changeable)) {
        implied.add(instruction);
      }
    }
    return implied;
  }

  private boolean decides(int branch, BitSet indices) {
    List<Integer> ways = waysOn(branch);
    return ways.size() > 1 && ways.stream().anyMatch(way -> {
      BitSet decided = (BitSet) inevitable[way].clone();
      decided.andNot(inevitable[branch]);
      return decided.intersects(indices);
    });
  }

  private boolean mayChange(AbstractInsnNode instruction, Set<AbstractInsnNode> changeable) {
    if (instruction instanceof MethodInsnNode call) {
      boolean constructs = call.name.equals("<init>")
          && flow.origins(call, 0).stream().anyMatch(made -> made.getOpcode() == NEW && runs(made));
      boolean sparks = call.owner.startsWith("org/apache/spark/");
      return constructs || !sparks && takes(call, flow.operands(call).size(), changeable);
    }
    return (Instructions.within(instruction, IASTORE, SASTORE) || instruction.getOpcode() == PUTFIELD)
        && takes(instruction, 1, changeable);
  }

  private boolean takes(AbstractInsnNode instruction, int operands, Set<AbstractInsnNode> values) {
    return flow.operands(instruction)
        .stream()
        .limit(operands)
        .anyMatch(operand -> operand.insns.stream().anyMatch(values::contains));
  }

  /** The instructions whose result may be, or be part of, an object that the slice uses. */
  private Set<AbstractInsnNode> changeable() {
    Set<AbstractInsnNode> values = new HashSet<>();
    Set<Code.Field> fields = new HashSet<>(watched);
    for (AbstractInsnNode instruction : needed) {
      if (flow.isCopy(instruction) || given.test(instruction)) {
        continue;
      }
      if (!flow.parameters.containsKey(instruction) && isChangeable(instruction)) {
        values.add(instruction);
      }
      fields.add(Instructions.isPut(instruction) ? code.resolve((FieldInsnNode) instruction) : null);
      // Type tags and stores into an initializer's own object use `this` without depending on its state.
      boolean onlyNamesIt = Instructions.isPut(instruction)
          || instruction instanceof MethodInsnNode call && call.name.equals("getClass");
      for (int at = 0; at < flow.operands(instruction).size() && !onlyNamesIt; at++) {
        flow.origins(instruction, at)
            .stream()
            .filter(made -> flow.parameters.containsKey(made) && needs(made) && isChangeable(made))
            .forEach(values::add);
      }
    }
    fields.remove(null);
    for (int size = -1; size < values.size();) {
      size = values.size();
      for (AbstractInsnNode instruction : before()) {
        if ((takes(instruction, 1, values) || fields.contains(fieldReadBy(code, instruction)))
            && isChangeable(instruction)) {
          values.add(instruction);
        }
      }
    }
    return values;
  }

  private boolean isChangeable(AbstractInsnNode maker) {
    int opcode = maker.getOpcode();
    if (given.test(maker) || opcode == GETSTATIC && !code.isOwn(((FieldInsnNode) maker).owner)) {
      return false;
    }
    Type type = opcode == NEW || opcode == CHECKCAST ? Type.getObjectType(((TypeInsnNode) maker).desc)
                                                     : flow.parameters.get(maker);
    type = type == null ? Instructions.resultType(maker) : type;
    if (type == null) {
      return maker instanceof VarInsnNode || opcode == AALOAD || opcode == NEWARRAY || opcode == ANEWARRAY
          || opcode == MULTIANEWARRAY;
    }
    return type.getSort() == Type.ARRAY
        || type.getSort() == Type.OBJECT && !UNCHANGING.matcher(type.getInternalName()).matches()
        && !code.isModule(type.getInternalName());
  }

  /** The field that an instruction reads, itself or through a getter of the user's; else null. */
  public static Code.Field fieldReadBy(Code code, AbstractInsnNode instruction) {
    if (instruction instanceof FieldInsnNode field && !Instructions.isPut(field)) {
      return code.resolve(field);
    }
    if (instruction instanceof MethodInsnNode call && call.desc.startsWith("()") && code.isOwn(call.owner)) {
      List<AbstractInsnNode> body = code.resolve(call.owner, call.name, call.desc)
                                        .stream()
                                        .flatMap(getter -> getter.instructions().stream())
                                        .filter(step -> step.getOpcode() >= 0 && step.getOpcode() != ALOAD)
                                        .toList();
      return body.size() == 2 && body.get(0) instanceof FieldInsnNode ? fieldReadBy(code, body.get(0)) : null;
    }
    return null;
  }
}
