package udftwin.trace;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.MethodNode;
import udftwin.code.Code;
import udftwin.code.Instructions;
import udftwin.code.Method;
import udftwin.udf.Program;

/**
 * Changed copies of the UDF's methods. All are in their class at once, and a method's first instructions
 * pick the one that {@link Trace#mutant} names, so that trying another costs nothing.
 */
final class Mutants {
  /** Beyond this many, an even sample is taken. */
  private static final int MAX_MUTANTS = 1500;
  /** A constructor's copies differ in the dimensions of one more parameter. */
  private static final int MAX_DIMENSIONS = 255;

  /** `slip` tells a {@link Slip} from one of PIT's. */
  record Mutant(Method method, int line, String description, boolean slip,
      java.util.function.Supplier<MethodNode> code) {}

  final List<Mutant> all = new ArrayList<>();

  Mutants(Program program, Collection<String> methodKeys) {
    Code code = program.code;
    List<Mutant> found = new ArrayList<>();
    for (String type :
        methodKeys.stream().map(key -> key.substring(0, key.indexOf('.'))).distinct().toList()) {
      List<Method> methods = Method.allOf(Code.parse(program.prepare(type, code.bytes(type).orElseThrow())))
                                 .stream()
                                 .filter(method -> methodKeys.contains(method.key()))
                                 .toList();
      found.addAll(new Pit(code).mutantsOf(methods));
      methods.forEach(method -> found.addAll(Slip.mutantsOf(method)));
    }
    int count = Math.min(found.size(), MAX_MUTANTS);
    IntStream.range(0, count).forEach(turn -> all.add(found.get((int) ((long) turn * found.size() / count))));
  }

  /** Makes the method choose among its mutants, and returns their code to put beside it. */
  List<MethodNode> addDispatch(Method method) {
    MethodNode node = method.node();
    boolean constructs = method.isInitializer();
    int[] ids = IntStream.range(0, all.size())
                    .filter(id -> all.get(id).method.key().equals(method.key()))
                    .limit(constructs ? MAX_DIMENSIONS : MAX_MUTANTS)
                    .toArray();
    List<MethodNode> copies = new ArrayList<>();
    for (int id : ids) {
      MethodNode copy = all.get(id).code.get();
      String marker = "[".repeat(copies.size() + 1) + Type.getDescriptor(Trace.class);
      copy.name = constructs ? node.name : "udftwin$mutant" + id;
      copy.desc = constructs ? node.desc.replace(")", marker + ")") : node.desc;
      copy.access = node.access & (ACC_STATIC | ACC_STRICT) | ACC_PRIVATE | ACC_SYNTHETIC;
      copy.maxLocals++;
      copy.signature = null;
      copy.parameters = null;
      copy.visibleParameterAnnotations = copy.invisibleParameterAnnotations = null;
      copies.add(copy);
    }
    if (ids.length > 0) {
      node.instructions.insert(Instructions.emit(out -> dispatch(out, method, ids, copies)));
    }
    return copies;
  }

  private static void dispatch(GeneratorAdapter out, Method method, int[] ids, List<MethodNode> copies) {
    Label original = new Label();
    Label[] cases = IntStream.of(ids).mapToObj(id -> new Label()).toArray(Label[] ::new);
    out.getStatic(Type.getType(Trace.class), "mutant", Type.INT_TYPE);
    out.visitLookupSwitchInsn(original, ids, cases);
    boolean isStatic = method.has(ACC_STATIC);
    for (int at = 0; at < ids.length; at++) {
      out.mark(cases[at]);
      int slot = 0;
      if (!isStatic) {
        out.visitVarInsn(ALOAD, slot++);
      }
      for (Type parameter : Type.getArgumentTypes(method.node().desc)) {
        out.visitVarInsn(parameter.getOpcode(ILOAD), slot);
        slot += parameter.getSize();
      }
      out.visitInsn(method.isInitializer() ? ACONST_NULL : NOP);
      out.visitMethodInsn(isStatic ? INVOKESTATIC : INVOKESPECIAL, method.owner().name, copies.get(at).name,
          copies.get(at).desc, (method.owner().access & ACC_INTERFACE) != 0);
      out.visitInsn(Type.getReturnType(method.node().desc).getOpcode(IRETURN));
    }
    out.mark(original);
  }
}
