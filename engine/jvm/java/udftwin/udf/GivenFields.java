package udftwin.udf;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import udftwin.code.Code;
import udftwin.code.Flow;
import udftwin.code.Instructions;
import udftwin.code.Method;
import udftwin.code.Store;

/**
 * The fields that --with gives a value: `name` for one of the UDF's own class, and `Class.name` for any
 * other. The expression that the user's code assigns to one is taken out, since it may read a file or a
 * table.
 */
final class GivenFields {
  private final Code code;
  private final String home;
  private final Set<String> names;

  GivenFields(Code code, String home, Set<String> names) {
    this.code = code;
    this.home = home;
    this.names = names;
  }

  /** Whether any of the user's classes assigns the field with this name. */
  boolean has(String name) {
    return code.searched()
        .stream()
        .filter(type -> owns(type, name))
        .flatMap(type -> code.methodsOf(type).stream())
        .flatMap(Store::allIn)
        .anyMatch(store -> sets(store, name));
  }

  private boolean owns(String type, String name) {
    int dot = name.lastIndexOf('.');
    return dot < 0 ? code.supertypes(home).contains(type) || type.equals(home + "$")
                   : Udf.endsWith(type, name.substring(0, dot));
  }

  /** A constructor's parameter of that name gets the value itself. */
  private boolean sets(Store store, String name) {
    return store.name().equals(name.substring(name.lastIndexOf('.') + 1)) && owns(store.owner(), name)
        && !store.method().parameterNames().contains(name);
  }

  /** Returns whether the method assigned any. */
  boolean rewrite(Method method) {
    List<Runnable> edits = new ArrayList<>();
    InsnList list = method.node().instructions;
    Store.allIn(method).forEach(store -> nameOf(store).ifPresent(name -> {
      List<AbstractInsnNode> expression = expressionOf(store);
      edits.add(() -> {
        method.node().maxStack += 2;
        method.node().tryCatchBlocks.removeIf(block -> expression.contains(block.handler));
        expression.stream().filter(instruction -> instruction.getOpcode() >= 0).forEach(list::remove);
        list.insertBefore(store.instruction(), Instructions.emit(out -> {
          if (expression.isEmpty()) {
            Instructions.pop(out, store.type());
          }
          Live.emitSupply(out, name, store.type());
        }));
      });
    }));
    edits.forEach(Runnable::run);
    return !edits.isEmpty();
  }

  private Optional<String> nameOf(Store store) {
    return names.stream().filter(name -> sets(store, name)).findFirst();
  }

  /**
   * The shortest run of instructions that pushes the value, is entered only at its start, and has no exit.
   */
  private static List<AbstractInsnNode> expressionOf(Store store) {
    Flow flow = new Flow(store.method());
    List<AbstractInsnNode> all = store.method().instructions();
    int end = flow.indexOf(store.instruction());
    for (int start = end - 1; start >= 0; start--) {
      if (flow.stackSize(start) == flow.stackSize(end) - 1 && isSealed(flow, start, end, all.size())) {
        return all.subList(start, end);
      }
    }
    return List.of();
  }

  private static boolean isSealed(Flow flow, int start, int end, int size) {
    return IntStream.range(0, size).allMatch(from -> {
      boolean inside = start <= from && from < end;
      return flow.successors(from).stream().allMatch(
          to -> inside ? start <= to && to <= end : to <= start || to > end);
    });
  }
}
