package udftwin.trace;

import static org.objectweb.asm.Opcodes.*;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import udftwin.code.Instructions;
import udftwin.code.Method;
import udftwin.code.Rewriter;

/**
 * A mutant in which one operation behaves as the obvious native code does, and not as Java's. A row that
 * kills it catches a conversion with that slip.
 */
record Slip(java.lang.reflect.Method standIn, Replaces replaces, Pattern calls) {
  /** Marks a method that takes an operation's first operands, and stands in for it. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface Replaces {
    /** A regex for the start of `Class.method(descriptor`, without packages. */
    String call() default "$^";

    int[] opcodes() default {};

    /** What a row that kills it shows. */
    String shows();
  }

  private static final List<Slip> ALL =
      Stream.of(TextSlips.class, RegexSlips.class, NumberSlips.class, FormatSlips.class)
          .flatMap(holder -> Stream.of(holder.getMethods()).sorted(Comparator.comparing(Object::toString)))
          .filter(method -> method.isAnnotationPresent(Replaces.class))
          .map(method
              -> new Slip(method, method.getAnnotation(Replaces.class),
                  Pattern.compile(method.getAnnotation(Replaces.class).call())))
          .toList();

  static List<Mutants.Mutant> mutantsOf(Method method) {
    List<Mutants.Mutant> mutants = new ArrayList<>();
    for (AbstractInsnNode instruction : method.instructions()) {
      int index = method.node().instructions.indexOf(instruction);
      String call = instruction instanceof MethodInsnNode callee
          ? (callee.owner + "." + callee.name + callee.desc)
                .replaceAll("L?([a-z]\\w*/)+|\\$extension|\\$(?=\\.)", "")
          : null;
      for (Slip slip : ALL) {
        if (call == null
                ? IntStream.of(slip.replaces.opcodes()).anyMatch(opcode -> opcode == instruction.getOpcode())
                : slip.calls.matcher(call).lookingAt()) {
          mutants.add(new Mutants.Mutant(method, Method.lineOf(instruction), slip.replaces.shows(), true,
              () -> slip.applyTo(method, index)));
        }
      }
    }
    return mutants;
  }

  private MethodNode applyTo(Method method, int index) {
    MethodNode copy = Rewriter.copy(method.node());
    AbstractInsnNode replaced = copy.instructions.get(index);
    copy.instructions.insert(replaced, Instructions.emit(out -> {
      if (replaced instanceof MethodInsnNode call) {
        replace(out, call);
      } else {
        callStandIn(out);
      }
    }));
    copy.instructions.remove(replaced);
    return copy;
  }

  private void callStandIn(GeneratorAdapter out) {
    Instructions.callStatic(
        out, standIn.getDeclaringClass(), standIn.getName(), Type.getMethodDescriptor(standIn));
  }

  private void replace(GeneratorAdapter out, MethodInsnNode call) {
    List<Type> operands = Instructions.operandTypes(call);
    boolean constructs = call.name.equals("<init>");
    int unused = constructs || call.owner.endsWith("$") && call.getOpcode() != INVOKESTATIC ? 1 : 0;
    for (int at = operands.size() - 1; at >= unused + standIn.getParameterCount(); at--) {
      out.visitInsn(operands.get(at).getSize() == 2 ? POP2 : POP);
    }
    callStandIn(out);
    Type result = Type.getReturnType(standIn);
    if (constructs) {
      // The stand-in gives the argument of another constructor.
      out.visitMethodInsn(
          INVOKESPECIAL, call.owner, call.name, Type.getMethodDescriptor(Type.VOID_TYPE, result), false);
      return;
    }
    if (unused > 0) {
      out.swap(operands.get(0), result);
      out.pop();
    }
    if (Type.getReturnType(call.desc).getSort() == Type.OBJECT && result.getSort() < Type.ARRAY) {
      out.valueOf(result);
    }
  }
}
