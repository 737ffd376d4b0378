package udftwin.code;

import java.util.Collection;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

/** Writes a class again with some methods replaced or added. The others are copied byte for byte. */
public final class Rewriter {
  private Rewriter() {}

  public static byte[] with(Code code, byte[] classFile, Collection<MethodNode> methods) {
    if (methods.isEmpty()) {
      return classFile;
    }
    ClassReader reader = new ClassReader(classFile);
    boolean hasFrames = reader.readShort(6) > Opcodes.V1_6;
    ClassWriter writer =
        new ClassWriter(reader, hasFrames ? ClassWriter.COMPUTE_FRAMES : ClassWriter.COMPUTE_MAXS) {
          @Override
          protected String getCommonSuperClass(String a, String b) {
            return code.supertypes(a)
                .stream()
                .filter(code.supertypes(b)::contains)
                .findFirst()
                .orElse("java/lang/Object");
          }
        };
    reader.accept(new ClassVisitor(Opcodes.ASM9, writer) {
      @Override
      public MethodVisitor visitMethod(
          int access, String name, String type, String generic, String[] thrown) {
        boolean replaced =
            methods.stream().anyMatch(method -> method.name.equals(name) && method.desc.equals(type));
        return replaced ? null : super.visitMethod(access, name, type, generic, thrown);
      }

      @Override
      public void visitEnd() {
        methods.forEach(method -> method.accept(writer));
        super.visitEnd();
      }
    }, 0);
    return writer.toByteArray();
  }

  /** A copy that may be changed, with its instructions at the same indices. */
  public static MethodNode copy(MethodNode method) {
    String[] thrown = method.exceptions.toArray(String[] ::new);
    MethodNode copy = new MethodNode(method.access, method.name, method.desc, method.signature, thrown);
    method.instructions.resetLabels();
    method.accept(copy);
    return copy;
  }
}
