package udftwin.code;

import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** An assignment to a field. A Scala trait has no fields, and assigns its values by calling a setter. */
public record Store(Method method, AbstractInsnNode instruction, String owner, String name, Type type) {
  private static final String TRAIT_SETTER = "$_setter_$";

  /** `name` is the field's in the source, without what Scala puts before a private one's. */
  public static Optional<Store> of(Method method, AbstractInsnNode instruction) {
    if (instruction instanceof FieldInsnNode put && Instructions.isPut(put)) {
      return Optional.of(new Store(method, put, put.owner, sourceName(put.name), Type.getType(put.desc)));
    }
    if (instruction instanceof MethodInsnNode call && call.name.contains(TRAIT_SETTER)) {
      String name = sourceName(call.name.replaceAll(".*\\$_setter_\\$|_\\$eq", ""));
      return Optional.of(new Store(method, call, call.owner, name, Type.getArgumentTypes(call.desc)[0]));
    }
    return Optional.empty();
  }

  private static String sourceName(String field) {
    return field.contains("$$") ? field.substring(field.lastIndexOf("$$") + 2) : field;
  }

  public static Stream<Store> allIn(Method method) {
    return method.node().name.contains(TRAIT_SETTER)
        ? Stream.empty()
        : method.instructions().stream().flatMap(instruction -> of(method, instruction).stream());
  }

  /** Those in the field's own class and in its traits. */
  public static Stream<Store> allTo(Code code, Code.Field field) {
    return code.supertypes(field.owner())
        .stream()
        .filter(type -> !Code.isShared(type))
        .flatMap(type -> code.methodsOf(type).stream())
        .flatMap(Store::allIn)
        .filter(store -> store.sets(code, field));
  }

  public boolean sets(Code code, Code.Field field) {
    return name.equals(sourceName(field.name()))
        && (instruction instanceof FieldInsnNode put ? code.resolve(put).equals(field)
                                                     : code.supertypes(field.owner()).contains(owner));
  }

  /** Which of the instruction's operands is the value. */
  public int valueOperand() {
    return instruction.getOpcode() == Opcodes.PUTSTATIC ? 0 : 1;
  }
}
