package udftwin;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Objects;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.execution.arrow.ArrowWriter;
import org.apache.spark.unsafe.types.UTF8String;

/** What became of one row: a value, or else the kind of stop with its text and message. */
public record Outcome(UnsafeRow value, byte kind, String text, String message) {
  static final byte THREW = 0;
  static final byte NO_OUTCOME = 3;
  static final byte SQL_ERROR = 4;
  static final byte WRONG_TYPE = 5;
  private static final int MAX_MESSAGE_CHARS = 200;
  private static final InternalRow NO_STOP = new GenericInternalRow(3);

  public static Outcome missing(String why) {
    return new Outcome(null, NO_OUTCOME, why, null);
  }

  public boolean isMissing() {
    return kind == NO_OUTCOME;
  }

  public Outcome copy() {
    return value == null ? this : new Outcome(value.copy(), kind, text, message);
  }

  /** Byte for byte. Where this says no, the parent's equality has the last word. */
  public boolean isSameAs(Outcome other) {
    return Objects.equals(value, other.value) && Objects.equals(text, other.text);
  }

  /** Outcomes on their way to the parent, as the columns (value, kind, text, message). */
  public static final class Table implements AutoCloseable {
    private final VectorSchemaRoot root;
    private final ArrowWriter writer;
    private final JoinedRow joined = new JoinedRow();

    Table(Schema schema) {
      root = VectorSchemaRoot.create(schema, SparkFunction.ALLOCATOR);
      writer = ArrowWriter.create(root);
    }

    /** From an empty table of outcomes. */
    static Schema schemaOf(byte[] table) throws IOException {
      try (ArrowStreamReader reader =
               new ArrowStreamReader(new ByteArrayInputStream(table), SparkFunction.ALLOCATOR)) {
        return reader.getVectorSchemaRoot().getSchema();
      }
    }

    public void add(Outcome outcome) {
      if (outcome.value != null) {
        writer.write(joined.apply(outcome.value, NO_STOP));
        return;
      }
      String message = outcome.message;
      message = message == null ? null : message.substring(0, Math.min(message.length(), MAX_MESSAGE_CHARS));
      writer.write(new GenericInternalRow(new Object[] {
          null, outcome.kind, UTF8String.fromString(outcome.text), UTF8String.fromString(message)}));
    }

    void writeTo(ByteArrayOutputStream bytes) throws IOException {
      writer.finish();
      try (ArrowStreamWriter stream = new ArrowStreamWriter(root, null, bytes)) {
        stream.writeBatch();
      }
    }

    @Override
    public void close() {
      root.close();
    }
  }
}
