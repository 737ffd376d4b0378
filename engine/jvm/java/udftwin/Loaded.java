package udftwin;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.apache.arrow.vector.types.pojo.Schema;
import udftwin.snapshot.Snapshot;
import udftwin.trace.Explorer;
import udftwin.udf.Live;
import udftwin.udf.Program;

/** A function that the parent has loaded: a UDF as it is, a UDF under observation, or a SQL expression. */
final class Loaded {
  private final Progress progress;
  private final Schema schema;
  private final Program program;
  private Evaluator evaluator;
  private Benchmark benchmark;
  private Explorer explorer;
  private Snapshot snapshot;

  Loaded(JsonNode request, byte[] noOutcomes, Progress progress) throws IOException {
    this.progress = progress;
    schema = Outcome.Table.schemaOf(noOutcomes);
    program = request.has("sql") ? null : Program.of(request);
    if (request.has("mutate")) {
      explorer = new Explorer(request, program, progress);
    } else {
      Live live = program == null ? null : new Live(program, program.plainLoader());
      evaluator = new Evaluator(new SparkFunction(request, live));
      benchmark = new Benchmark(evaluator.function);
    }
  }

  Object answer(String operation, JsonNode request, byte[] table, ByteArrayOutputStream result)
      throws Exception {
    if (operation.equals("snapshot")) {
      return snapshot.answer(request, result);
    }
    (explorer == null ? evaluator : explorer.evaluator()).function.enterThread();
    try (Outcome.Table outcomes = new Outcome.Table(schema)) {
      Object reply = true;
      switch (operation) {
        case "evaluate" ->
          evaluator.evaluate(table, request.get("generated").asBoolean(), progress, outcomes);
        case "prepare snapshot" -> snapshot = evaluator.function.snapshot(request, table);
        case "blockers" -> reply = program.blockers();
        case "hold" -> benchmark.hold(table);
        case "time" -> reply = benchmark.seconds(request.get("threads").asInt());
        case "explore" -> reply = explorer.explore(request, table, outcomes, result);
        case "mutants" -> reply = explorer.mutants();
        case "coverage" -> reply = explorer.coverage(request, table);
        default -> throw new IllegalArgumentException(operation);
      }
      outcomes.writeTo(result);
      return reply;
    }
  }
}
