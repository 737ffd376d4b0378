package udftwin;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/** Times Spark's generated projection over rows that are already in memory, in Spark's own format. */
final class Benchmark {
  private static final ExecutorService THREADS = Executors.newCachedThreadPool();

  private final SparkFunction function;
  private final List<UnsafeRow[]> batches = new ArrayList<>();
  private final List<Function<InternalRow, UnsafeRow>> projections = new ArrayList<>();

  Benchmark(SparkFunction function) {
    this.function = function;
  }

  void hold(byte[] table) throws IOException {
    batches.add(function.readRows(table).toArray(UnsafeRow[] ::new));
  }

  /** One pass over all the rows. Threads take the next batch as they finish one. */
  double seconds(int threads) throws InterruptedException, ExecutionException {
    if (projections.isEmpty()) {
      // The rows are long-lived: move them out of the young generation before any timing.
      System.gc();
    }
    while (projections.size() < threads) {
      projections.add(function.newProjection());
    }
    AtomicInteger next = new AtomicInteger();
    List<Callable<Long>> tasks = new ArrayList<>();
    for (Function<InternalRow, UnsafeRow> projection : projections.subList(0, threads)) {
      tasks.add(() -> work(projection, next));
    }
    long start = System.nanoTime();
    for (Future<Long> task : THREADS.invokeAll(tasks)) {
      task.get();
    }
    return (System.nanoTime() - start) / 1e9;
  }

  private long work(Function<InternalRow, UnsafeRow> projection, AtomicInteger next) {
    function.enterThread();
    long resultBytes = 0;
    for (int batch = next.getAndIncrement(); batch < batches.size(); batch = next.getAndIncrement()) {
      resultBytes += project(projection, batches.get(batch));
    }
    return resultBytes;
  }

  private static long project(Function<InternalRow, UnsafeRow> projection, UnsafeRow[] rows) {
    long resultBytes = 0;
    for (UnsafeRow row : rows) {
      try {
        resultBytes += projection.apply(row).getSizeInBytes();
      } catch (Exception | AssertionError thrown) {
        resultBytes++;
      }
    }
    return resultBytes;
  }
}
