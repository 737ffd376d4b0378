package udftwin.code;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** The constants in the code that a UDF reaches, and its calls to inexact maths. */
public final class Constants {
  /** Java leaves the last bit of these open. */
  private static final Set<String> INEXACT = Set.of("sin", "cos", "tan", "asin", "acos", "atan", "atan2",
      "sinh", "cosh", "tanh", "exp", "expm1", "log", "log10", "log1p", "pow", "cbrt", "hypot");
  private static final Set<String> MATHS = Set.of("java/lang/Math", "scala/math/package$");

  public final Set<String> strings = new LinkedHashSet<>();
  public final Set<Double> numbers = new LinkedHashSet<>();
  public final Set<String> inexactCalls = new TreeSet<>();

  public Constants(Reach reach) {
    for (Reach.Use use : reach.uses) {
      // Scala's type tags spell out the names of classes.
      if (!use.method().owner().name.contains("$typecreator")) {
        visit(use.instruction());
      }
    }
  }

  private void visit(AbstractInsnNode instruction) {
    MethodInsnNode call = Instructions.asCall(instruction);
    if (call != null && MATHS.contains(call.owner) && INEXACT.contains(call.name)) {
      inexactCalls.add("Math." + call.name);
    } else if (instruction instanceof LdcInsnNode load) {
      add(load.cst);
    } else if (Instructions.within(instruction, Opcodes.ICONST_2, Opcodes.ICONST_5)) {
      add(instruction.getOpcode() - Opcodes.ICONST_0);
    } else if (instruction instanceof IntInsnNode push && push.getOpcode() != Opcodes.NEWARRAY) {
      add(push.operand);
    } else if (instruction instanceof InvokeDynamicInsnNode concatenation && call == null) {
      List.of(concatenation.bsmArgs).forEach(this::add);
    }
    switchKeys(instruction).forEach(this::add);
  }

  /** None, unless it is a switch. */
  public static List<Integer> switchKeys(AbstractInsnNode instruction) {
    if (instruction instanceof TableSwitchInsnNode table) {
      return IntStream.rangeClosed(table.min, table.max)
          .filter(key -> table.labels.get(key - table.min) != table.dflt)
          .boxed()
          .toList();
    }
    return instruction instanceof LookupSwitchInsnNode lookup ? lookup.keys : List.of();
  }

  private void add(Object value) {
    if (value instanceof String text) {
      // A concatenation's recipe marks its holes with U+0001, and no Spark string holds a lone surrogate.
      strings.addAll(List.of(text.split("[\\x01\\p{Cs}]")));
    } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      numbers.add(number.doubleValue());
    }
  }
}
