package udftwin.code;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * The instructions that some row might run. A helper often has more: it is given a constant, or a String
 * where it takes any CharSequence, or it checks again what its caller has checked. In doubt, code is
 * feasible.
 */
public final class Feasible {
  /** Past this many sets of arguments, or calls within itself, a method is taken on any. */
  private static final int MAX_CONTEXTS = 200;
  private static final int MAX_RECURSION = 3;
  private static final int MAX_CASES = 81;
  /** About a second. */
  private static final int MAX_STEPS = 2_000_000;

  final Folder folder;
  private final Code code;
  private final Map<String, List<Method>> bySignature = new HashMap<>();
  private final Map<Method, Map<List<Known>, Optional<Known>>> results = new HashMap<>();
  private final List<Method> active = new ArrayList<>();
  private final Set<AbstractInsnNode> reached = new HashSet<>();
  private int steps;
  private boolean gaveUp;

  public Feasible(Code code, Collection<Method> methods) {
    this.code = code;
    folder = new Folder(code);
    methods.forEach(method
        -> bySignature.computeIfAbsent(method.node().name + method.node().desc, any -> new ArrayList<>())
            .add(method));
    methods.stream().filter(this::mayBeCalledBack).forEach(this::fromAnywhere);
  }

  public boolean has(AbstractInsnNode instruction) {
    return gaveUp || reached.contains(instruction);
  }

  /** Spark's only CharSequence is String. */
  public void fromSpark(Method entry) {
    from(entry, Type.getType(String.class));
  }

  public void fromAnywhere(Method method) {
    from(method, Type.getType(CharSequence.class));
  }

  private void from(Method method, Type charSequence) {
    try {
      resultOf(method, anyArguments(method, charSequence));
    } catch (AnalyzerException | StackOverflowError tooHard) {
      gaveUp = true;
    }
  }

  private boolean mayBeCalledBack(Method method) {
    return !method.has(ACC_STATIC | ACC_PRIVATE) && !method.isInitializer()
        && code.supertypes(method.owner().name)
               .stream()
               .filter(parent -> !code.isOwn(parent))
               .flatMap(parent -> code.methodsOf(parent).stream())
               .anyMatch(declared -> declared.is(method.node().name, method.node().desc));
  }

  private static List<Known> anyArguments(Method method, Type charSequence) {
    Stream<Known> receiver =
        method.has(ACC_STATIC) ? Stream.empty() : Stream.of(Known.object(null, 0, Integer.MAX_VALUE));
    Stream<Known> parameters =
        Stream.of(Type.getArgumentTypes(method.node().desc))
            .map(type -> Known.any(type.equals(Type.getType(CharSequence.class)) ? charSequence : type));
    return Stream.concat(receiver, parameters).toList();
  }

  void reach(AbstractInsnNode instruction) throws AnalyzerException {
    if (++steps > MAX_STEPS) {
      throw new AnalyzerException(instruction, "too many steps");
    }
    if (reached.add(instruction) && Instructions.lambdaBody(instruction) != null) {
      targets(Instructions.asCall(instruction)).forEach(this::fromAnywhere);
    }
  }

  private List<Method> targets(MethodInsnNode call) {
    List<Method> named = bySignature.getOrDefault(call.name + call.desc, List.of());
    if (call.getOpcode() == INVOKEVIRTUAL || call.getOpcode() == INVOKEINTERFACE) {
      return named.stream().filter(method -> !method.has(ACC_STATIC)).toList();
    }
    Optional<String> key =
        named.isEmpty() ? Optional.empty() : code.resolve(call.owner, call.name, call.desc).map(Method::key);
    return named.stream().filter(method -> key.equals(Optional.of(method.key()))).toList();
  }

  /** From what a call's declaration says of its result to what is known of it. Empty if it never returns. */
  Optional<UnaryOperator<Known>> call(MethodInsnNode call, List<Known> operands) throws AnalyzerException {
    List<Known> arguments = operands.stream().map(operand -> operand.from(-1)).toList();
    for (Method target : targets(call)) {
      Optional<Known> result = resultOf(target, arguments);
      if (call.getOpcode() == INVOKESTATIC || call.getOpcode() == INVOKESPECIAL) {
        return result.map(known -> declared -> known);
      }
    }
    return Optional.of(declared -> declared);
  }

  private Optional<Known> resultOf(Method method, List<Known> given) throws AnalyzerException {
    var known = results.computeIfAbsent(method, first -> new HashMap<>());
    boolean recurs = Collections.frequency(active, method) >= MAX_RECURSION;
    List<Known> arguments = recurs || known.size() > MAX_CONTEXTS && !known.containsKey(given)
        ? anyArguments(method, Type.getType(CharSequence.class))
        : given;
    if (!known.containsKey(arguments)) {
      Type returns = Type.getReturnType(method.node().desc);
      known.put(arguments, Optional.of(returns.getSort() == Type.VOID ? Known.NULL : Known.any(returns)));
      active.add(method);
      List<Known> each = new ArrayList<>();
      for (List<Known> oneCase : cases(arguments)) {
        new Walk(this, method).resultOn(oneCase).ifPresent(each::add);
      }
      known.put(arguments, each.stream().reduce(Known::or));
      active.remove(active.size() - 1);
    }
    return known.get(arguments);
  }

  /** Taken apart, they keep what `isEmpty(text)` says of `text` without any reasoning about it. */
  private static List<List<Known>> cases(List<Known> arguments) {
    List<List<Known>> all = List.of(List.of());
    for (Known argument : arguments) {
      List<Known> own =
          all.size() * argument.cases().size() > MAX_CASES ? List.of(argument) : argument.cases();
      all =
          all.stream()
              .flatMap(
                  start -> own.stream().map(next -> Stream.concat(start.stream(), Stream.of(next)).toList()))
              .toList();
    }
    return all;
  }
}
