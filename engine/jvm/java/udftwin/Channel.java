package udftwin;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SocketChannel;

/** Frames over the socket pair on standard input: a little-endian 64-bit length, then the bytes. */
final class Channel {
  /** The JDK copies each read or write through a native buffer of the same size. */
  private static final int STEP_BYTES = 1 << 20;

  private final SocketChannel socket;

  Channel() throws IOException {
    socket = (SocketChannel) System.inheritedChannel();
  }

  byte[] receive() throws IOException {
    long length = ByteBuffer.wrap(read(Long.BYTES)).order(ByteOrder.LITTLE_ENDIAN).getLong();
    return read(Math.toIntExact(length));
  }

  void send(byte[] frame) throws IOException {
    write(ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN).putLong(frame.length).array());
    write(frame);
  }

  private byte[] read(int length) throws IOException {
    byte[] bytes = new byte[length];
    for (int at = 0; at < length;) {
      int count = socket.read(ByteBuffer.wrap(bytes, at, Math.min(STEP_BYTES, length - at)));
      if (count < 0) {
        throw new EOFException();
      }
      at += count;
    }
    return bytes;
  }

  private void write(byte[] bytes) throws IOException {
    for (int at = 0; at < bytes.length;) {
      at += socket.write(ByteBuffer.wrap(bytes, at, Math.min(STEP_BYTES, bytes.length - at)));
    }
  }
}
