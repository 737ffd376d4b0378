package udftwin;

import java.io.IOException;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** The row that is being evaluated, in a mapped file: the parent can read it even after a hang or a crash. */
public final class Progress {
  public static final int NO_ROW = -1;

  private final ByteBuffer shared;

  Progress(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      shared = channel.map(FileChannel.MapMode.READ_WRITE, 0, Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    }
    at(NO_ROW);
  }

  public void at(int row) {
    shared.putInt(0, row);
    VarHandle.storeStoreFence();
  }
}
