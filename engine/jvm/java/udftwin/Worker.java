package udftwin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Map;

/**
 * The child JVM. It answers each JSON request with a JSON reply, and Arrow IPC streams follow as frames
 * of their own. The parent watches it, and replaces it when a UDF hangs or exits.
 */
public final class Worker {
  private final ObjectMapper json = new ObjectMapper();
  private final Channel channel;
  private final Progress progress;
  private Evaluator evaluator;
  private Benchmark benchmark;

  private Worker(Channel channel, Progress progress) {
    this.channel = channel;
    this.progress = progress;
  }

  public static void main(String[] args) throws IOException {
    ProcessHandle.current().parent().ifPresent(parent -> parent.onExit().thenRun(Worker::halt));
    Worker worker = new Worker(new Channel(), new Progress(Path.of(args[0])));
    System.setIn(InputStream.nullInputStream());
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    System.setErr(System.out);
    try {
      while (true) {
        worker.serve();
      }
    } finally {
      halt();
    }
  }

  /** A UDF may have left threads or shutdown hooks, and neither may keep the JVM alive. */
  private static void halt() {
    Runtime.getRuntime().halt(1);
  }

  private void serve() throws IOException {
    JsonNode request = json.readTree(channel.receive());
    byte[] table = channel.receive();
    Object reply;
    byte[] result = {};
    try {
      String operation = request.get("operation").asText();
      if (operation.equals("evaluate")) {
        result = evaluator.evaluate(table, request.get("generated").asBoolean());
        reply = Map.of("ok", true);
      } else {
        reply = Map.of("ok", answer(operation, request, table));
      }
    } catch (Refusal refusal) {
      reply = Map.of("refused", refusal.getMessage());
    } catch (Exception | LinkageError | VirtualMachineError failure) {
      reply = Map.of("failed", failure.toString());
    }
    channel.send(json.writeValueAsBytes(reply));
    channel.send(result);
  }

  private Object answer(String operation, JsonNode request, byte[] table) throws Exception {
    switch (operation) {
      case "versions":
        return Map.of("jdk", System.getProperty("java.version"), "spark",
            org.apache.spark.package$.MODULE$.SPARK_VERSION());
      case "inspect":
        return Inspector.inspect(request);
      case "load":
        benchmark = null;
        evaluator = new Evaluator(new SparkFunction(request), table, progress);
        benchmark = new Benchmark(evaluator.function());
        return true;
      case "hold":
        benchmark.hold(table);
        return true;
      case "time":
        return benchmark.seconds(request.get("threads").asInt());
      default:
        throw new IllegalArgumentException(operation);
    }
  }
}
