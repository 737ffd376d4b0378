package udftwin.code;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Facts about single instructions, and a way to write a few. */
public final class Instructions {
  private Instructions() {}

  /** The instructions that `write` emits. */
  public static InsnList emit(Consumer<GeneratorAdapter> write) {
    MethodNode sink = new MethodNode();
    write.accept(new GeneratorAdapter(ASM9, sink, ACC_STATIC, "", "()V") {
      /** The slots are those of a method that exists, and must not be renumbered. */
      @Override
      public void visitVarInsn(int opcode, int slot) {
        sink.visitVarInsn(opcode, slot);
      }
    });
    return sink.instructions;
  }

  public static void callStatic(GeneratorAdapter out, Class<?> owner, String name, String descriptor) {
    out.visitMethodInsn(INVOKESTATIC, Type.getInternalName(owner), name, descriptor, false);
  }

  public static void pop(GeneratorAdapter out, Type type) {
    out.visitInsn(type.getSize() == 2 ? POP2 : POP);
  }

  /** A call's operands: its receiver, if it has one, and its arguments. */
  public static List<Type> operandTypes(MethodInsnNode call) {
    List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(call.desc)));
    if (call.getOpcode() != INVOKESTATIC) {
      types.add(0, Type.getObjectType(call.owner));
    }
    return types;
  }

  /** The method that a lambda or a method reference runs, or null for any other instruction. */
  public static Handle lambdaBody(AbstractInsnNode instruction) {
    return instruction instanceof InvokeDynamicInsnNode dynamic
            && dynamic.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
        ? (Handle) dynamic.bsmArgs[1]
        : null;
  }

  /** The instruction as a call; for a method reference, the call that it will make; else null. */
  public static MethodInsnNode asCall(AbstractInsnNode instruction) {
    Handle body = lambdaBody(instruction);
    if (body != null) {
      boolean virtual = body.getTag() == H_INVOKEVIRTUAL || body.getTag() == H_INVOKEINTERFACE;
      return new MethodInsnNode(
          virtual ? INVOKEVIRTUAL : INVOKESTATIC, body.getOwner(), body.getName(), body.getDesc());
    }
    return instruction instanceof MethodInsnNode call ? call : null;
  }

  public static boolean isPut(AbstractInsnNode instruction) {
    return instruction.getOpcode() == PUTFIELD || instruction.getOpcode() == PUTSTATIC;
  }

  public static boolean isExit(AbstractInsnNode instruction) {
    return within(instruction, IRETURN, RETURN) || instruction.getOpcode() == ATHROW;
  }

  public static boolean within(AbstractInsnNode instruction, int firstOpcode, int lastOpcode) {
    return instruction != null && instruction.getOpcode() >= firstOpcode
        && instruction.getOpcode() <= lastOpcode;
  }

  /** The next one that is no label or line number, or null. */
  public static AbstractInsnNode next(AbstractInsnNode instruction) {
    AbstractInsnNode next = instruction.getNext();
    return next == null || next.getOpcode() >= 0 ? next : next(next);
  }

  /** For one that takes or makes a value: whether it leaves one on the stack. */
  static boolean pushes(AbstractInsnNode instruction) {
    Type type = resultType(instruction);
    int opcode = instruction.getOpcode();
    return type != null ? type.getSort() != Type.VOID
                        : !(within(instruction, ISTORE, SASTORE) || within(instruction, IFEQ, RETURN)
                              || within(instruction, MONITORENTER, MONITOREXIT) || opcode == IINC
                              || opcode == ATHROW || opcode == IFNULL || opcode == IFNONNULL);
  }

  /** The declared type of what a call or a field access gives; null for other instructions. */
  public static Type resultType(AbstractInsnNode instruction) {
    if (instruction instanceof FieldInsnNode field) {
      return isPut(field) ? Type.VOID_TYPE : Type.getType(field.desc);
    }
    if (instruction instanceof InvokeDynamicInsnNode dynamic) {
      return Type.getReturnType(dynamic.desc);
    }
    return instruction instanceof MethodInsnNode call ? Type.getReturnType(call.desc) : null;
  }
}
