package udftwin.code;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** The user's own instructions that some others can lead to. A virtual call reaches the classes created. */
public final class Reach {
  public enum Extent {
    /** Calls and lambdas. */
    CALLS,
    /** Also the methods that a library may call back, and the code that fills the fields that are read. */
    VALUES,
    /** Calls, and the initializers of the classes that they touch. Lambdas are only created. */
    SETUP
  }

  /** An instruction, and the one that first led to its method. */
  public record Use(Method method, AbstractInsnNode instruction, Use caller) {
    /** From the outermost call inward. */
    public List<String> chain() {
      List<String> chain = caller == null ? new ArrayList<>() : caller.chain();
      chain.add(method.label() + " (" + method.place(instruction) + ")");
      return chain;
    }
  }

  private static final Pattern ADDS = Pattern.compile("(put|add|set)\\w*|update|(\\$plus)+\\$eq");

  public final List<Use> uses = new ArrayList<>();
  public final Set<Method> methods = new LinkedHashSet<>();
  public final Set<Code.Field> fieldsRead = new HashSet<>();
  public final Set<String> classes = new LinkedHashSet<>();

  private final Code code;
  private final Extent extent;
  private final Set<AbstractInsnNode> seen = new HashSet<>();
  private final Set<String> created = new LinkedHashSet<>();
  private final List<Use> virtualCalls = new ArrayList<>();
  private final Queue<Use> pending = new ArrayDeque<>();

  public Reach(Code code, Extent extent) {
    this.code = code;
    this.extent = extent;
  }

  public Reach from(Method method, Collection<AbstractInsnNode> part) {
    enter(method, part, null);
    return finish();
  }

  public Reach from(Method method) {
    enter(method, null);
    return finish();
  }

  /** Starts from all that a library can call on an object of this class. */
  public Reach fromObject(String type) {
    create(type, null);
    return finish();
  }

  public Reach fromField(Code.Field field) {
    read(field, null);
    return finish();
  }

  public Reach fromClass(String type) {
    touch(type, null);
    return finish();
  }

  private Reach finish() {
    while (!pending.isEmpty()) {
      visit(pending.remove());
    }
    return this;
  }

  private void enter(Method method, Use caller) {
    if (code.isOwn(method.owner().name) && methods.add(method)) {
      enter(method, method.instructions(), caller);
    }
  }

  private void enter(Method method, Collection<AbstractInsnNode> part, Use caller) {
    touch(method.owner().name, caller);
    part.stream().filter(seen::add).forEach(instruction -> pending.add(new Use(method, instruction, caller)));
  }

  private void visit(Use use) {
    uses.add(use);
    AbstractInsnNode instruction = use.instruction();
    MethodInsnNode call = Instructions.asCall(instruction);
    if (call != null && (call == instruction || extent != Extent.SETUP)) {
      if (code.isOwn(call.owner)) {
        dispatch(use, call.owner);
      }
      if (call.getOpcode() == INVOKEVIRTUAL || call.getOpcode() == INVOKEINTERFACE) {
        virtualCalls.add(use);
        created.forEach(type -> dispatch(use, type));
      }
    } else if (instruction.getOpcode() == NEW) {
      create(((TypeInsnNode) instruction).desc, use);
    } else if (instruction instanceof FieldInsnNode field && code.isOwn(field.owner)) {
      touch(field.owner, use);
      if (!Instructions.isPut(field) && !field.name.equals("MODULE$")) {
        read(code.resolve(field), use);
      }
    }
  }

  private void dispatch(Use use, String type) {
    MethodInsnNode call = Instructions.asCall(use.instruction());
    // Every class answers to Object's methods, and few of them are ever asked.
    boolean known = extent == Extent.VALUES || code.isOwn(call.owner);
    if (known && code.supertypes(type).contains(call.owner)) {
      code.resolve(type, call.name, call.desc).ifPresent(target -> enter(target, use));
    }
  }

  private void create(String type, Use use) {
    if (!code.isOwn(type) || !created.add(type)) {
      return;
    }
    virtualCalls.forEach(call -> dispatch(call, type));
    for (String parent : extent == Extent.VALUES ? code.supertypes(type) : Set.<String>of()) {
      for (Method declared : code.isOwn(parent) ? List.<Method>of() : code.methodsOf(parent)) {
        if (!declared.isInitializer() && !declared.has(ACC_STATIC | ACC_PRIVATE)) {
          code.resolve(type, declared.node().name, declared.node().desc).ifPresent(own -> enter(own, use));
        }
      }
    }
  }

  private void touch(String type, Use use) {
    if (code.isOwn(type) && classes.add(type) && extent == Extent.SETUP) {
      code.supertypes(type).forEach(parent
          -> code.resolve(parent, "<clinit>", "()V").ifPresent(initializer -> enter(initializer, use)));
    }
  }

  private void read(Code.Field field, Use use) {
    if (!fieldsRead.add(field) || extent != Extent.VALUES) {
      return;
    }
    Store.allTo(code, field).filter(store -> !methods.contains(store.method())).toList().forEach(store -> {
      Slice value = new Slice(code, code.flowOf(store.method()), store.instruction(), none -> false);
      enter(store.method(), value.needed(), use);
    });
  }

  /** Whether it assigns one of these fields or adds to a collection in one, other than to initialize it. */
  public boolean changesAny(Set<Code.Field> fields) {
    return assignsAny(fields) || afterInitializing().anyMatch(use -> {
      return use.instruction() instanceof MethodInsnNode call && ADDS.matcher(call.name).matches()
          && code.flowOf(use.method())
                 .origins(call, 0)
                 .stream()
                 .anyMatch(receiver -> fields.contains(Slice.fieldReadBy(code, receiver)));
    });
  }

  public boolean assignsAny(Set<Code.Field> fields) {
    return afterInitializing()
        .map(Use::instruction)
        .anyMatch(put -> Instructions.isPut(put) && fields.contains(code.resolve((FieldInsnNode) put)));
  }

  private Stream<Use> afterInitializing() {
    return uses.stream().filter(use -> !use.method().node().name.matches("<.*|.*\\$lzycompute"));
  }
}
