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
  record Counter(int covered, int total) {
    static final Counter NONE = new Counter(0, 0);

    static Counter of(ICounter counter) {
      return new Counter(counter.getCoveredCount(), counter.getTotalCount());
    }
  }

  /** A method's part of one line, or all of a method that has no line numbers. */
  record Item(String place, boolean isLine, Counter instructions, Counter branches, Counter methods) {}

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
    List<Method> methods =
        reach.methods.stream().filter(method -> !method.node().name.endsWith("$adapted")).toList();
    ExecutionDataStore store = new ExecutionDataStore();
    probed.forEach((type, data) -> store.put(new ExecutionData(data.id(), type, data.probes().clone())));
    CoverageBuilder builder = new CoverageBuilder();
    for (String type : methods.stream().map(method -> method.owner().name).distinct().toList()) {
      new Analyzer(store, builder).analyzeClass(program.prepare(type, code.bytes(type).orElseThrow()), type);
    }
    List<Item> items = new ArrayList<>();
    for (IClassCoverage owner : builder.getClasses()) {
      for (IMethodCoverage counters : owner.getMethods()) {
        methods.stream()
            .filter(method
                -> method.owner().name.equals(owner.getName())
                    && method.is(counters.getName(), counters.getDesc()))
            .forEach(method -> addItems(items, method, counters));
      }
    }
    return new Coverage(
        methods.stream().map(Method::key).sorted().toList(), items, outsideCalls(code, reach));
  }

  private static void addItems(List<Item> items, Method method, IMethodCoverage counters) {
    Counter whole = Counter.of(counters.getMethodCounter());
    if (counters.getFirstLine() < 0) {
      items.add(new Item(method.label(), false, Counter.of(counters.getInstructionCounter()),
          Counter.of(counters.getBranchCounter()), whole));
      return;
    }
    for (int line = counters.getFirstLine(); line <= counters.getLastLine(); line++) {
      Counter instructions = Counter.of(counters.getLine(line).getInstructionCounter());
      if (instructions.total > 0) {
        items.add(new Item(method.place(line), true, instructions,
            Counter.of(counters.getLine(line).getBranchCounter()),
            line == counters.getFirstLine() ? whole : Counter.NONE));
      }
    }
  }

  /** By jar. The JDK, Scala's library and Spark itself are no gap, but the platform. */
  private static Map<String, Set<String>> outsideCalls(Code code, Reach reach) {
    Map<String, Set<String>> calls = new TreeMap<>();
    for (Reach.Use use : reach.uses) {
      MethodInsnNode call = Instructions.asCall(use.instruction());
      if (call != null && !call.owner.startsWith("[") && !code.isOwn(call.owner)
          && !Code.isShared(call.owner)) {
        calls.computeIfAbsent(code.jarOf(call.owner), jar -> new TreeSet<>())
            .add(call.owner.replace('/', '.') + "." + call.name);
      }
    }
    return calls;
  }
}
