package udftwin.trace;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.ICounter;
import org.jacoco.core.analysis.ILine;
import org.jacoco.core.analysis.IMethodCoverage;
import org.jacoco.core.data.ExecutionData;
import org.jacoco.core.data.ExecutionDataStore;
import org.objectweb.asm.tree.MethodInsnNode;
import udftwin.code.Code;
import udftwin.code.Instructions;
import udftwin.code.Method;
import udftwin.code.Reach;
import udftwin.udf.Program;

/** JaCoCo's counters for the methods that rows entered, and for all of the user's own that those can call. */
record Coverage(List<String> methods, List<Item> items, Map<String, Set<String>> outsideCalls) {
  /** `unreachable` counts the missed ones that no row could cover. */
  record Counter(int covered, int total, int unreachable) {
    static final Counter NONE = new Counter(0, 0, 0);

    static Counter of(ICounter actual, ICounter atBest) {
      return new Counter(actual.getCoveredCount(), actual.getTotalCount(), atBest.getMissedCount());
    }
  }

  /** A method's part of one line, or all of a method that has no line numbers. */
  record Item(String place, boolean isLine, boolean mayRun, Counter instructions, Counter branches,
      Counter methods) {}

  static Coverage measure(Program program, Collection<String> entered,
      Map<String, Instrumenter.Probed> probed) throws IOException {
    Code code = program.code;
    Reach reach = new Reach(code, Reach.Extent.CALLS);
    for (String key : entered) {
      code.methodsOf(key.substring(0, key.indexOf('.')))
          .stream()
          .filter(method -> method.key().equals(key))
          .forEach(reach::from);
    }
    ExecutionDataStore hit = new ExecutionDataStore();
    probed.forEach((type, data) -> hit.put(new ExecutionData(data.id(), type, data.probes().clone())));
    Ceiling ceiling = new Ceiling(program, reach.methods, entered, hit);
    List<Method> methods =
        reach.methods.stream()
            .filter(
                method -> ceiling.methods.contains(method.key()) && !method.node().name.endsWith("$adapted"))
            .toList();
    Map<String, IMethodCoverage> actual = count(program, methods, hit);
    Map<String, IMethodCoverage> atBest = count(program, methods, ceiling.probes);
    List<Item> items = new ArrayList<>();
    for (Method method : methods) {
      // JaCoCo leaves out what the compiler wrote.
      if (actual.containsKey(method.key())) {
        addItems(items, method, actual.get(method.key()), atBest.get(method.key()), ceiling.places);
      }
    }
    return new Coverage(methods.stream().map(Method::key).sorted().toList(), items,
        outsideCalls(code, reach, ceiling.places));
  }

  /** By the method's key. */
  private static Map<String, IMethodCoverage> count(
      Program program, List<Method> methods, ExecutionDataStore probes) throws IOException {
    CoverageBuilder builder = new CoverageBuilder();
    for (String type : methods.stream().map(method -> method.owner().name).distinct().toList()) {
      new Analyzer(probes, builder)
          .analyzeClass(program.prepare(type, program.code.bytes(type).orElseThrow()), type);
    }
    Map<String, IMethodCoverage> counters = new TreeMap<>();
    for (IClassCoverage owner : builder.getClasses()) {
      owner.getMethods().forEach(
          method -> counters.put(owner.getName() + "." + method.getName() + method.getDesc(), method));
    }
    return counters;
  }

  private static void addItems(
      List<Item> items, Method method, IMethodCoverage actual, IMethodCoverage atBest, Set<String> mayRun) {
    Counter whole = Counter.of(actual.getMethodCounter(), atBest.getMethodCounter());
    if (actual.getFirstLine() < 0) {
      items.add(new Item(method.label(), false, true,
          Counter.of(actual.getInstructionCounter(), atBest.getInstructionCounter()),
          Counter.of(actual.getBranchCounter(), atBest.getBranchCounter()), whole));
      return;
    }
    for (int number = actual.getFirstLine(); number <= actual.getLastLine(); number++) {
      ILine line = actual.getLine(number);
      ILine best = atBest.getLine(number);
      String place = method.place(number);
      if (line.getInstructionCounter().getTotalCount() > 0) {
        items.add(new Item(place, true, mayRun.contains(place),
            Counter.of(line.getInstructionCounter(), best.getInstructionCounter()),
            Counter.of(line.getBranchCounter(), best.getBranchCounter()),
            number == actual.getFirstLine() ? whole : Counter.NONE));
      }
    }
  }

  /** By jar. The JDK, Scala's library and Spark itself are no gap, but the platform. */
  private static Map<String, Set<String>> outsideCalls(Code code, Reach reach, Set<String> mayRun) {
    Map<String, Set<String>> calls = new TreeMap<>();
    for (Reach.Use use : reach.uses) {
      MethodInsnNode call = Instructions.asCall(use.instruction());
      if (call != null && !call.owner.startsWith("[") && !code.isOwn(call.owner) && !Code.isShared(call.owner)
          && mayRun.contains(use.method().place(use.instruction()))) {
        calls.computeIfAbsent(code.jarOf(call.owner), jar -> new TreeSet<>())
            .add(call.owner.replace('/', '.') + "." + call.name);
      }
    }
    return calls;
  }
}
