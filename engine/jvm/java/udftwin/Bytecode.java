package udftwin;

import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.ClassVisitor;
import org.apache.xbean.asm9.Handle;
import org.apache.xbean.asm9.Label;
import org.apache.xbean.asm9.MethodVisitor;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;

/** What the user's methods show, as far as the UDF's calls reach by name: constants, and inexact maths. */
final class Bytecode {
  /** Java leaves the last bit of these open. */
  private static final Set<String> INEXACT = Set.of("sin", "cos", "tan", "asin", "acos", "atan", "atan2",
      "sinh", "cosh", "tanh", "exp", "expm1", "log", "log10", "log1p", "pow", "cbrt", "hypot");

  private static final int MAX_METHODS = 2000;

  private record Member(String owner, String name, String descriptor) {}

  final Set<String> strings = new LinkedHashSet<>();
  final Set<Double> numbers = new LinkedHashSet<>();
  final Set<String> inexactCalls = new TreeSet<>();
  private final Map<Integer, String> parameterNames = new HashMap<>();
  private final Set<Member> seen = new HashSet<>();
  private final Queue<Member> pending = new ArrayDeque<>();
  private final Member call;

  Bytecode(UserClasses classes, Class<?> udf, int arity) throws IOException {
    List<Method> overloads = UserClasses.callMethods(udf, arity);
    call = overloads.size() == 1 ? member(overloads.get(0)) : null;
    String owner = Type.getInternalName(udf);
    reach(owner, "call",
        "("
            + "Ljava/lang/Object;".repeat(arity) + ")Ljava/lang/Object;");
    reach(owner, "<init>", "()V");
    for (int visited = 0; visited < MAX_METHODS && !pending.isEmpty(); visited++) {
      Member member = pending.remove();
      Optional<byte[]> classFile = classes.classFile(member.owner());
      if (classFile.isPresent()) {
        scan(new ClassReader(classFile.get()), member);
      }
    }
  }

  /** Null if the class was compiled without debug information. */
  String parameterName(int index) {
    return parameterNames.get(index + 1);
  }

  private static Member member(Method method) {
    return new Member(
        Type.getInternalName(method.getDeclaringClass()), "call", Type.getMethodDescriptor(method));
  }

  private void reach(String owner, String name, String descriptor) {
    if (owner.equals("java/lang/Math") && INEXACT.contains(name)) {
      inexactCalls.add("Math." + name);
    }
    for (Member member : List.of(new Member(owner, name, descriptor), new Member(owner, "<clinit>", "()V"))) {
      if (!owner.startsWith("java/") && seen.add(member)) {
        pending.add(member);
      }
    }
  }

  private void scan(ClassReader reader, Member member) {
    var finder = new ClassVisitor(Opcodes.ASM9) {
      boolean found;

      @Override
      public MethodVisitor visitMethod(
          int access, String name, String descriptor, String generic, String[] thrown) {
        boolean wanted = name.equals(member.name()) && descriptor.equals(member.descriptor());
        found |= wanted;
        return wanted ? new Body(member.equals(call)) : null;
      }
    };
    reader.accept(finder, ClassReader.SKIP_FRAMES);
    if (!finder.found && reader.getSuperName() != null) {
      reach(reader.getSuperName(), member.name(), member.descriptor());
    }
  }

  private void constant(Object value) {
    if (value instanceof String text) {
      // A concatenation's recipe marks its holes with U+0001, and no Spark string holds a lone surrogate.
      strings.addAll(List.of(text.split("[\\x01\\p{Cs}]")));
    } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      numbers.add(number.doubleValue());
    } else if (value instanceof Handle handle) {
      reach(handle.getOwner(), handle.getName(), handle.getDesc());
    }
  }

  private final class Body extends MethodVisitor {
    private final boolean isCall;

    Body(boolean isCall) {
      super(Opcodes.ASM9);
      this.isCall = isCall;
    }

    @Override
    public void visitLocalVariable(
        String name, String type, String generic, Label start, Label end, int slot) {
      if (isCall) {
        parameterNames.putIfAbsent(slot, name);
      }
    }

    @Override
    public void visitLdcInsn(Object value) {
      constant(value);
    }

    @Override
    public void visitInsn(int opcode) {
      if (opcode >= Opcodes.ICONST_2 && opcode <= Opcodes.ICONST_5) {
        constant(opcode - Opcodes.ICONST_0);
      }
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
      if (opcode != Opcodes.NEWARRAY) {
        constant(operand);
      }
    }

    @Override
    public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] cases) {
      for (int key : keys) {
        constant(key);
      }
    }

    @Override
    public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... cases) {
      for (int offset = 0; offset < cases.length; offset++) {
        constant(min + offset);
      }
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      reach(owner, "<clinit>", "()V");
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean onInterface) {
      reach(owner, name, descriptor);
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle bootstrap, Object... arguments) {
      for (Object argument : arguments) {
        constant(argument);
      }
    }
  }
}
