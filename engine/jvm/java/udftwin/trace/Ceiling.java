package udftwin.trace;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataStore;
import udftwin.code.Code;
import udftwin.code.Feasible;
import udftwin.code.Method;
import udftwin.udf.Program;

/** The most that any rows could cover: the probes in {@link Feasible} code, for JaCoCo to count as hit. */
final class Ceiling {
  final ExecutionDataStore probes = new ExecutionDataStore();
  /** By key. */
  final Set<String> methods = new HashSet<>();
  final Set<String> places = new HashSet<>();

  Ceiling(Program program, Collection<Method> reach, Collection<String> entered, ExecutionDataStore hit) {
    Code code = program.code;
    Set<String> keys = new HashSet<>(reach.stream().map(Method::key).toList());
    Map<String, ExecutionData> byClass = new HashMap<>();
    List<Method> probed = new ArrayList<>();
    for (String type : reach.stream().map(method -> method.owner().name).distinct().toList()) {
      Probes owner = new Probes(type, program.prepare(type, code.bytes(type).orElseThrow()), 0);
      byClass.put(type, probes.get(owner.id, type, owner.count));
      Method.allOf(Code.parse(owner.classFile))
          .stream()
          .filter(method -> keys.contains(method.key()))
          .forEach(probed::add);
    }
    Feasible feasible = new Feasible(code, probed);
    List<String> entries = program.entries().map(Method::key).filter(entered::contains).toList();
    probed.stream().filter(method -> entries.contains(method.key())).forEach(feasible::fromSpark);
    // What did run is feasible, whoever called it.
    for (Method method : probed) {
      ExecutionData ran = hit.get(byClass.get(method.owner().name).getId());
      boolean surprises =
          entered.contains(method.key()) && !feasible.has(method.node().instructions.getFirst())
          || ran != null
              && Probes.in(method).entrySet().stream().anyMatch(
                  probe -> ran.getProbes()[probe.getValue()] && !feasible.has(probe.getKey()));
      if (surprises) {
        feasible.fromAnywhere(method);
      }
    }
    for (Method method : probed) {
      boolean[] possible = byClass.get(method.owner().name).getProbes();
      Probes.in(method).forEach((probe, index) -> possible[index] = feasible.has(probe));
      method.instructions().stream().filter(any -> any.getOpcode() >= 0 && feasible.has(any)).forEach(any -> {
        methods.add(method.key());
        places.add(method.place(any));
      });
    }
    hit.accept(probes);
  }
}
