package udftwin.code;

import static org.objectweb.asm.Opcodes.*;
import static udftwin.code.Known.KINDS;
import static udftwin.code.Known.STRING;

import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Interpreter;

/** What is {@link Known} of an instruction's result, from what is known of its operands. */
final class Folder extends Interpreter<Known> {
  private final Code code;

  Folder(Code code) {
    super(ASM9);
    this.code = code;
  }

  /** By its declared type, if it has one. */
  private static Known any(AbstractInsnNode instruction, BasicValue kind) {
    Type declared = Instructions.resultType(instruction);
    return declared == null ? Known.any(kind) : Known.any(declared);
  }

  private static Known constant(long value) {
    return Known.between(value, value);
  }

  @Override
  public Known newValue(Type type) {
    return type == null ? Known.any(BasicValue.UNINITIALIZED_VALUE) : Known.any(type);
  }

  @Override
  public Known newOperation(AbstractInsnNode instruction) throws AnalyzerException {
    Object loaded = instruction instanceof LdcInsnNode load ? load.cst : null;
    if (loaded instanceof String text) {
      return Known.object(STRING, text.length(), text.length());
    }
    if (loaded instanceof Integer number) {
      return constant(number);
    }
    return switch (instruction.getOpcode()) {
      case ACONST_NULL -> Known.NULL;
      case ICONST_M1, ICONST_0, ICONST_1, ICONST_2, ICONST_3, ICONST_4, ICONST_5 ->
        constant(instruction.getOpcode() - ICONST_0);
      case BIPUSH, SIPUSH -> constant(((IntInsnNode) instruction).operand);
      case NEW -> Known.object(((TypeInsnNode) instruction).desc, 0, Integer.MAX_VALUE);
      default -> any(instruction, KINDS.newOperation(instruction));
    };
  }

  @Override
  public Known copyOperation(AbstractInsnNode instruction, Known value) {
    return instruction instanceof VarInsnNode move ? value.from(move.getOpcode() == ILOAD ? move.var : -1)
                                                   : value;
  }

  @Override
  public Known unaryOperation(AbstractInsnNode instruction, Known value) throws AnalyzerException {
    return switch (instruction.getOpcode()) {
      case IINC -> sum(value, constant(((IincInsnNode) instruction).incr));
      case CHECKCAST -> value;
      case INSTANCEOF -> isInstance(value, ((TypeInsnNode) instruction).desc);
      case ARRAYLENGTH -> Known.between(value.least(), value.most());
      case NEWARRAY, ANEWARRAY -> Known.object(null, Math.max(0, value.least()), Math.max(0, value.most()));
      default -> any(instruction, KINDS.unaryOperation(instruction, value.kind()));
    };
  }

  private Known isInstance(Known value, String type) {
    if (value.isNull() || value.exact() != null && !code.supertypes(value.exact()).contains(type)) {
      return constant(0);
    }
    return Known.between(value.exact() == null || value.mayBeNull() ? 0 : 1, 1);
  }

  private static Known sum(Known a, Known b) {
    return Known.between(a.least() + b.least(), a.most() + b.most());
  }

  @Override
  public Known binaryOperation(AbstractInsnNode instruction, Known a, Known b) throws AnalyzerException {
    return switch (instruction.getOpcode()) {
      case IADD -> sum(a, b);
      case ISUB -> Known.between(a.least() - b.most(), a.most() - b.least());
      default -> Known.any(KINDS.binaryOperation(instruction, a.kind(), b.kind()));
    };
  }

  @Override
  public Known ternaryOperation(AbstractInsnNode store, Known array, Known index, Known value) {
    return null;
  }

  @Override
  public Known naryOperation(AbstractInsnNode instruction, List<? extends Known> operands)
      throws AnalyzerException {
    if (instruction instanceof MethodInsnNode call) {
      Known first = operands.isEmpty() ? null : operands.get(0);
      boolean onString = call.getOpcode() != INVOKESTATIC && STRING.equals(first.exact());
      if (onString && call.name.equals("length")) {
        return Known.between(first.least(), first.most());
      }
      if (onString && call.name.equals("isEmpty")) {
        return Known.between(first.most() == 0 ? 1 : 0, first.least() == 0 ? 1 : 0);
      }
      if (onString && call.desc.endsWith(")L" + STRING + ";")) {
        return Known.object(STRING, 0, Integer.MAX_VALUE);
      }
      if (call.owner.equals(STRING) && call.name.equals("valueOf") && call.desc.startsWith("(C)")) {
        return Known.object(STRING, 1, 1);
      }
    }
    return any(instruction, KINDS.naryOperation(instruction, List.of()));
  }

  @Override
  public void returnOperation(AbstractInsnNode instruction, Known value, Known expected) {}

  @Override
  public Known merge(Known a, Known b) {
    return a.or(b);
  }
}
