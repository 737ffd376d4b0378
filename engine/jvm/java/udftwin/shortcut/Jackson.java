package udftwin.shortcut;

/** Jackson recycles large buffers, which would have to be restored after each row. New ones cost nothing. */
final class Jackson {
  private static final String RECYCLER = "com/fasterxml/jackson/core/util/BufferRecycler.";

  private Jackson() {}

  @Member(RECYCLER + "charBufferLength(I)I")
  private static native int usualLength(Object recycler, int purpose);

  /** A recycled one would not be zeroed either. */
  @Shortcut(RECYCLER + "allocCharBuffer")
  static Object take(Object recycler, int purpose, int least) {
    return Units.reserved(Math.max(least, usualLength(recycler, purpose)));
  }

  @Shortcut(RECYCLER + "releaseCharBuffer")
  static void giveBack(Object recycler, int purpose, char[] buffer) {}
}
