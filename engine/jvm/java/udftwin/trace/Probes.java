package udftwin.trace;

import static org.objectweb.asm.Opcodes.*;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jacoco.core.instr.Instrumenter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import udftwin.code.Instructions;
import udftwin.code.Method;

/** A class with JaCoCo's probes. They go to the array that {@link Trace#probes} has for `owner`. */
final class Probes {
  final byte[] classFile;
  long id;
  int count;

  Probes(String type, byte[] plain, int owner) {
    try {
      classFile = new Instrumenter((classId, name, probeCount, out) -> {
        id = classId;
        count = probeCount;
        out.visitLdcInsn(owner);
        out.visitMethodInsn(INVOKESTATIC, Type.getInternalName(Trace.class), "probes", "(I)[Z", false);
        return 1;
      }).instrument(plain, type);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** A probe is `probes[n] = true`, on the array that the method's first store keeps. */
  static Map<AbstractInsnNode, Integer> in(Method method) {
    int slot = method.each(VarInsnNode.class)
                   .filter(store -> store.getOpcode() == ASTORE)
                   .findFirst()
                   .map(store -> store.var)
                   .orElse(-1);
    Map<AbstractInsnNode, Integer> probes = new LinkedHashMap<>();
    method.each(VarInsnNode.class)
        .filter(load -> load.getOpcode() == ALOAD && load.var == slot)
        .forEach(load -> {
          if (load.getNext() instanceof IntInsnNode push) {
            probes.put(load, push.operand);
          } else if (Instructions.within(load.getNext(), ICONST_0, ICONST_5)) {
            probes.put(load, load.getNext().getOpcode() - ICONST_0);
          }
        });
    return probes;
  }
}
