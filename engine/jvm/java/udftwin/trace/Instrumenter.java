package udftwin.trace;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.tree.MethodNode;
import udftwin.code.Code;
import udftwin.code.Method;
import udftwin.code.Rewriter;

/**
 * Gives the user's own classes JaCoCo's probes, the hooks and their mutants; and libraries a watch on
 * effects.
 */
final class Instrumenter {
  /** One of the user's classes. `sites` has one more than the index of each probe's site, or 0 for none. */
  record Probed(long id, boolean[] probes, int[] sites) {}

  final Map<String, Probed> probed = new LinkedHashMap<>();
  final Hooks hooks;
  private final Code code;
  private final Trace trace;
  private final Mutants mutants;
  private final Map<String, byte[]> done = new HashMap<>();

  Instrumenter(Code code, Trace trace, Mutants mutants, boolean watchesEffects) {
    this.code = code;
    this.trace = trace;
    this.mutants = mutants;
    hooks = new Hooks(trace, code, watchesEffects);
  }

  byte[] instrument(String type, byte[] classFile) {
    return done.computeIfAbsent(type, any -> code.isOwn(type) ? own(type, classFile) : library(classFile));
  }

  private byte[] library(byte[] classFile) {
    List<Method> methods = Method.allOf(Code.parse(classFile));
    List<Method> watched = new ArrayList<>(methods.stream().filter(hooks::watchEffects).toList());
    methods.stream().filter(method -> method.node().name.equals("<clinit>")).forEach(initializer -> {
      Hooks.suspendDuring(initializer);
      watched.remove(initializer);
      watched.add(initializer);
    });
    return Rewriter.with(code, classFile, watched.stream().map(Method::node).toList());
  }

  private byte[] own(String type, byte[] classFile) {
    byte[] withProbes = addProbes(type, classFile);
    Set<String> tooLarge = new HashSet<>();
    while (true) {
      List<MethodNode> changed = new ArrayList<>();
      for (Method method : Method.allOf(Code.parse(withProbes))) {
        MethodNode node = method.node();
        if (node.instructions.size() == 0 || node.name.equals("$jacocoInit")
            || tooLarge.contains(node.name + node.desc)) {
          continue;
        }
        changed.add(node);
        if (node.name.equals("<clinit>")) {
          Hooks.suspendDuring(method);
          continue;
        }
        nameProbes(method, probed.get(type));
        hooks.watch(method, method.key(), true);
        hooks.watchEffects(method);
        for (MethodNode mutant : mutants.addDispatch(method)) {
          hooks.watch(new Method(method.owner(), mutant), method.key(), false);
          changed.add(mutant);
        }
      }
      try {
        return Rewriter.with(code, withProbes, changed);
      } catch (MethodTooLargeException overflow) {
        if (!tooLarge.add(overflow.getMethodName() + overflow.getDescriptor())) {
          throw overflow;
        }
      }
    }
  }

  private byte[] addProbes(String type, byte[] classFile) {
    Probes added = new Probes(type, classFile, trace.probes.size());
    if (added.count > 0) {
      probed.put(type, new Probed(added.id, new boolean[added.count], new int[added.count]));
      trace.probes.add(probed.get(type).probes);
    }
    return added.classFile;
  }

  private void nameProbes(Method method, Probed owner) {
    Probes.in(method).forEach((load, probe) -> {
      int id = (method.owner().name + "#" + probe).hashCode();
      owner.sites[probe] = 1 + trace.add(new Trace.Site(id, "branch", method.place(load), List.of()));
    });
  }
}
