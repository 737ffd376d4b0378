package udftwin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import udftwin.udf.Inspector;

/**
 * The child JVM. It answers each JSON request with a JSON reply, and Arrow IPC streams follow as frames
 * of their own. The parent watches it, and replaces it when a UDF hangs or exits.
 */
public final class Worker {
  private final ObjectMapper json = new ObjectMapper();
  private final Channel channel;
  private final Progress progress;
  private final Map<Long, Loaded> loaded = new HashMap<>();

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
    ByteArrayOutputStream result = new ByteArrayOutputStream();
    try {
      reply = Map.of("ok", answer(request, table, result));
    } catch (Refusal refusal) {
      reply = Map.of(refusal.unsuitable ? "unsuitable" : "refused", refusal.getMessage());
    } catch (Exception | LinkageError | VirtualMachineError failure) {
      reply = Map.of("failed", failure + " at " + Stream.of(failure.getStackTrace()).limit(3).toList());
    }
    progress.at(Progress.NO_ROW);
    channel.send(json.writeValueAsBytes(reply));
    channel.send(result.toByteArray());
  }

  private Object answer(JsonNode request, byte[] table, ByteArrayOutputStream result) throws Exception {
    request.path("unload").forEach(id -> loaded.remove(id.asLong()));
    String operation = request.get("operation").asText();
    return switch (operation) {
      case "versions" ->
        Map.of("jdk", System.getProperty("java.version"), "spark",
            org.apache.spark.package$.MODULE$.SPARK_VERSION());
      case "warm up" -> SparkFunction.warmUp();
      case "classes" -> Inspector.classes(request);
      case "select" -> Inspector.select(request);
      case "scan" -> Inspector.scan(request);
      case "inspect" -> Inspector.inspect(request);
      case "load" -> {
        Loaded function = new Loaded(request, table, progress);
        loaded.put(request.get("id").asLong(), function);
        yield true;
      }
      default -> loaded.get(request.get("id").asLong()).answer(operation, request, table, result);
    };
  }
}
