package udftwin.code;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;

/** A method's bytecode, with what its debug information says. */
public record Method(ClassNode owner, MethodNode node) {
  public static List<Method> allOf(ClassNode owner) {
    return owner.methods.stream().map(node -> new Method(owner, node)).toList();
  }

  public boolean is(String name, String descriptor) {
    return node.name.equals(name) && node.desc.equals(descriptor);
  }

  public boolean has(int flags) {
    return (node.access & flags) != 0;
  }

  public boolean isInitializer() {
    return node.name.startsWith("<");
  }

  /** It loads the class, and does not initialize it. */
  public java.lang.reflect.Method reflect(ClassLoader loader) throws ReflectiveOperationException {
    return Stream.of(Class.forName(owner.name.replace('/', '.'), false, loader).getDeclaredMethods())
        .filter(method -> is(method.getName(), Type.getMethodDescriptor(method)))
        .findFirst()
        .orElseThrow(NoSuchMethodException::new);
  }

  /** The same in every JVM. */
  public String key() {
    return owner.name + "." + node.name + node.desc;
  }

  public String label() {
    return simpleName(owner.name) + "." + node.name;
  }

  public static String simpleName(String type) {
    return type.substring(type.lastIndexOf('/') + 1).replaceAll("\\$$", "");
  }

  public List<AbstractInsnNode> instructions() {
    return List.of(node.instructions.toArray());
  }

  public <T> Stream<T> each(Class<T> kind) {
    return instructions().stream().filter(kind::isInstance).map(kind::cast);
  }

  public String file() {
    return owner.sourceFile == null ? simpleName(owner.name) : owner.sourceFile;
  }

  /** 0 without debug information. */
  public static int lineOf(AbstractInsnNode instruction) {
    for (AbstractInsnNode at = instruction; at != null; at = at.getPrevious()) {
      if (at instanceof LineNumberNode number) {
        return number.line;
      }
    }
    return 0;
  }

  public IntSummaryStatistics lines() {
    return each(LineNumberNode.class).mapToInt(number -> number.line).summaryStatistics();
  }

  public int firstLine() {
    return lines().getCount() == 0 ? 0 : lines().getMin();
  }

  public String place(int line) {
    return line <= 0 ? label() : file() + ":" + line;
  }

  public String place(AbstractInsnNode instruction) {
    return place(lineOf(instruction));
  }

  /** The variable that a slot holds from this instruction on. */
  public Optional<LocalVariableNode> variable(int slot, int index) {
    return Stream.ofNullable(node.localVariables)
        .flatMap(List::stream)
        .filter(variable -> variable.index == slot && node.instructions.indexOf(variable.end) > index)
        .min(Comparator.comparing(variable -> node.instructions.indexOf(variable.end)));
  }

  /** One for each parameter, null where it is unknown. */
  public List<String> parameterNames() {
    List<String> names = new ArrayList<>();
    int slot = has(Opcodes.ACC_STATIC) ? 0 : 1;
    for (Type parameter : Type.getArgumentTypes(node.desc)) {
      names.add(variable(slot, 0).map(variable -> variable.name).orElse(null));
      slot += parameter.getSize();
    }
    return names;
  }

  /** Without debug information, they are `arg1`, `arg2` and so on. */
  public List<String> parameterNamesOrPositions() {
    List<String> names = parameterNames();
    return IntStream.range(0, names.size())
        .mapToObj(at -> Objects.requireNonNullElse(names.get(at), "arg" + (at + 1)))
        .toList();
  }
}
