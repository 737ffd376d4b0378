package udftwin.trace;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import udftwin.Evaluator;
import udftwin.Outcome;
import udftwin.Progress;
import udftwin.Refusal;
import udftwin.SparkFunction;
import udftwin.code.Code;
import udftwin.code.Effect;
import udftwin.code.Finding;
import udftwin.code.Method;
import udftwin.udf.Live;
import udftwin.udf.Program;

/** A UDF under observation: what each row does inside it, and which rows tell it from its mutants. */
public final class Explorer {
  /** An effect on this many rows is no warming up, though no row shows it twice. */
  private static final int ROWS_TO_WARM_UP = 100;
  /** The parent may judge a few differences to be none, such as those within a tolerance. */
  private static final int DIFFERENCES_PER_MUTANT = 3;
  /** A mutant may take this many times the steps that any row may. */
  private static final int MUTANT_STEPS = 3;
  private static final int MAX_RELOADS = 40;
  /** A mutant that has only spoiled state this often is given up. */
  private static final int MAX_VAIN_RENEWALS = 30;

  private final JsonNode settings;
  private final Program program;
  private final Progress progress;
  private final Trace trace = new Trace();
  private final Operands operands = new Operands();
  private final Mutants mutants;
  private final Instrumenter instrumenter;
  private final Map<Integer, Integer> rowsWithEffect = new HashMap<>();
  private final Map<Integer, Integer> vainRenewals = new HashMap<>();
  private Evaluator evaluator;
  private int sitesTold;
  private int reloads;

  public Explorer(JsonNode request, Program program, Progress progress) {
    settings = request;
    this.program = program;
    this.progress = progress;
    mutants = new Mutants(program, new TreeSet<>(Program.texts(request.get("mutate"))));
    instrumenter = new Instrumenter(program.code, trace, mutants, !request.get("allow_effects").asBoolean());
    reload();
  }

  public Evaluator evaluator() {
    return evaluator;
  }

  private void reload() {
    trace.begin(-1, -1);
    evaluator = new Evaluator(
        new SparkFunction(settings, new Live(program, program.loader(instrumenter::instrument))));
  }

  /** A new instance, which costs far less than new classes. */
  private void renew() {
    trace.begin(-1, -1);
    evaluator = new Evaluator(evaluator.function);
  }

  /** A UDF that remembers its last row would skip its work on the same one. */
  private void forgetIfAlone(List<UnsafeRow> rows) {
    if (rows.size() == 1 && program.changesItself()) {
      renew();
    }
  }

  public Object mutants() {
    return mutants.all.stream()
        .map(mutant
            -> Map.of("place", mutant.method().place(mutant.line()), "description", mutant.description(),
                "slip", mutant.slip()))
        .toList();
  }

  private Outcome run(UnsafeRow row, long steps, int mutant) {
    trace.begin(steps, mutant);
    try {
      Outcome outcome = evaluator.outcome(row, true);
      return trace.stepsLeft < 0 ? Outcome.missing("it takes too many steps or too much memory") : outcome;
    } catch (Refusal broken) {
      if (mutant < 0) {
        throw broken;
      }
      return Outcome.missing(broken.getMessage());
    } finally {
      Trace.mutant = -1;
    }
  }

  /**
   * Adds each row's outcome, and writes its trace. Then each mutant asked for runs on up to `trials` of the
   * rows that reach it, and its outcome is added where that differs.
   */
  public Object explore(JsonNode request, byte[] table, Outcome.Table outcomes, ByteArrayOutputStream traces)
      throws IOException {
    List<UnsafeRow> rows = evaluator.function.readRows(table);
    long steps = request.get("steps").asLong();
    List<Outcome> expected = new ArrayList<>();
    List<BitSet> passed = new ArrayList<>();
    DataOutputStream out = new DataOutputStream(traces);
    forgetIfAlone(rows);
    for (UnsafeRow row : rows) {
      progress.at(expected.size());
      instrumenter.probed.values().forEach(owner -> Arrays.fill(owner.probes(), false));
      Outcome outcome = run(row, steps, -1).copy();
      expected.add(outcome);
      outcomes.add(outcome);
      BitSet sites = new BitSet();
      trace.passed.stream().filter(any -> !outcome.isMissing()).forEach(sites::set);
      passed.add(sites);
      writeTrace(out, steps - trace.stepsLeft);
      checkEffect(row, steps);
    }
    List<int[]> differences = new ArrayList<>();
    int turn = 0;
    for (JsonNode asked : request.get("mutants")) {
      turn++;
      int id = asked.asInt();
      Mutants.Mutant mutant = mutants.all.get(id);
      Integer line = instrumenter.hooks.lines.get(mutant.method().key() + ":" + mutant.line());
      int left = request.get("every").asBoolean() ? rows.size() : DIFFERENCES_PER_MUTANT;
      int tried = 0;
      for (int at = 0; line != null && at < rows.size() && left > 0 && tried < request.get("trials").asInt();
          at++) {
        if (passed.get(at).get(line) && vainRenewals.getOrDefault(id, 0) < MAX_VAIN_RENEWALS) {
          progress.at(rows.size() * turn + at);
          tried++;
          forgetIfAlone(rows);
          Outcome actual = differing(rows.get(at), expected.get(at), steps, id);
          if (actual != null) {
            outcomes.add(actual);
            differences.add(new int[] {id, at});
            left -= actual.isMissing() ? left : 1;
          }
        }
      }
    }
    trace.begin(-1, -1);
    List<Trace.Site> sites = List.copyOf(trace.sites.subList(sitesTold, trace.sites.size()));
    sitesTold = trace.sites.size();
    return Map.of("sites", sites, "differences", differences, "trace_bytes", out.size());
  }

  /**
   * The mutant's outcome if it differs by its own doing, and not through state that another left; else null.
   */
  private Outcome differing(UnsafeRow row, Outcome expected, long steps, int mutant) {
    Outcome actual = run(row, MUTANT_STEPS * steps, mutant).copy();
    if (actual.isSameAs(expected)) {
      return null;
    }
    if (run(row, steps, -1).isSameAs(expected)) {
      return actual;
    }
    if (program.changesItself()) {
      renew();
      actual = run(row, MUTANT_STEPS * steps, mutant).copy();
      vainRenewals.merge(mutant, actual.isSameAs(expected) ? 1 : 0, Integer::sum);
      renew();
      if (run(row, steps, -1).isSameAs(expected)) {
        return actual.isSameAs(expected) ? null : actual;
      }
    }
    if (reloads++ >= MAX_RELOADS) {
      return null;
    }
    reload();
    actual = run(row, MUTANT_STEPS * steps, mutant).copy();
    reload();
    return actual.isSameAs(expected) ? null : actual;
  }

  /** Steps; then (site, passes) for each branch and line; then (site, three operands) for each event. */
  private void writeTrace(DataOutputStream out, long steps) throws IOException {
    out.writeLong(steps);
    for (Instrumenter.Probed owner : instrumenter.probed.values()) {
      for (int probe = 0; probe < owner.probes().length; probe++) {
        if (owner.probes()[probe] && owner.sites()[probe] > 0) {
          out.writeInt(1);
          out.writeInt(trace.sites.get(owner.sites()[probe] - 1).id());
        }
      }
    }
    for (int site : trace.passed) {
      if (instrumenter.hooks.methodOfLine.containsKey(site)) {
        out.writeInt(trace.passes[site]);
        out.writeInt(trace.sites.get(site).id());
      }
    }
    out.writeInt(0);
    List<Trace.Event> events = trace.events();
    out.writeInt(events.size());
    for (Trace.Event event : events) {
      Trace.Site site = trace.sites.get(event.site());
      out.writeInt(site.id());
      if (site.operation().equals(Hooks.LOOKUP)) {
        operands.writeLookup(out, event.a(), event.b());
      } else {
        Operands.write(out, event.a());
        Operands.write(out, event.b());
        Operands.write(out, event.c());
      }
    }
  }

  /** What a library does once, such as loading its data, is harmless. So the row runs again. */
  private void checkEffect(UnsafeRow row, long steps) {
    Trace.Event effect = trace.effect;
    if (effect == null) {
      return;
    }
    boolean often = rowsWithEffect.merge(effect.site(), 1, Integer::sum) > ROWS_TO_WARM_UP;
    run(row, steps, -1);
    effect = often ? effect : trace.effect;
    List<String> chain = new ArrayList<>();
    String place = null;
    for (StackTraceElement frame :
        effect == null ? new StackTraceElement[0] : (StackTraceElement[]) effect.a()) {
      String type = frame.getClassName().replace('.', '/');
      if (type.matches("(?i).*(log4j|slf4j|logback|logging).*")) {
        return;
      }
      if (!Code.isShared(type) && frame.getFileName() != null) {
        String at = frame.getFileName() + ":" + frame.getLineNumber();
        chain.add(0, Method.simpleName(type) + "." + frame.getMethodName() + " (" + at + ")");
        place = place == null && program.code.isOwn(type) ? at : place;
      }
    }
    if (effect != null) {
      Trace.Site site = trace.sites.get(effect.site());
      throw Effect.refusal(List.of(
          new Finding(place == null ? site.place() : place, site.operation() + " for each row", chain)));
    }
  }

  /** Replays rows on a fresh instance. */
  public Object coverage(JsonNode request, byte[] table) throws IOException {
    instrumenter.probed.values().forEach(owner -> Arrays.fill(owner.probes(), false));
    reload();
    Set<String> entered = new TreeSet<>();
    List<UnsafeRow> rows = evaluator.function.readRows(table);
    for (int at = 0; at < rows.size(); at++) {
      progress.at(at);
      run(rows.get(at), request.get("steps").asLong(), -1);
      trace.passed.stream()
          .map(instrumenter.hooks.methodOfLine::get)
          .filter(key -> key != null)
          .forEach(entered::add);
    }
    trace.begin(-1, -1);
    progress.at(Progress.NO_ROW);
    return Coverage.measure(program, entered, instrumenter.probed);
  }
}
