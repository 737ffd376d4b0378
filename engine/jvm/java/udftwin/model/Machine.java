package udftwin.model;

/**
 * What converted code runs on. The JVM never calls these: the converter turns each into an operation.
 * Objects are laid out as in HotSpot with compressed references, so Unsafe's offsets hold.
 */
public final class Machine {
  public static final int LENGTH_OFFSET = 12;
  public static final int ELEMENTS_OFFSET = 16;

  private Machine() {}

  public static native byte loadByte(Object object, int offset);
  public static native short loadShort(Object object, int offset);
  public static native int loadInt(Object object, int offset);
  public static native long loadLong(Object object, int offset);
  public static native Object loadReference(Object object, int offset);
  public static native void storeByte(Object object, int offset, byte value);
  public static native void storeShort(Object object, int offset, short value);
  public static native void storeInt(Object object, int offset, int value);
  public static native void storeLong(Object object, int offset, long value);
  public static native void storeReference(Object object, int offset, Object value);
  /** The two ranges may overlap. */
  public static native void copy(Object from, int fromOffset, Object to, int toOffset, int bytes);

  /** Zeroed. */
  public static native Object allocate(int type, long bytes);
  /** The same within one row, and no other object's. */
  public static native int address(Object object);
  /** Whether it was there before the row began. */
  public static native boolean isShared(Object object);

  public static native int typeOf(Object object);
  public static native int typeIn(Class<?> mirror);
  public static native Class<?> mirrorOf(int type);
  /** The bytes of an instance, or of an array's element. */
  public static native int sizeOf(int type);
  /** Zero unless it is an array's. */
  public static native int componentOf(int type);
  public static native boolean isSubtype(int type, int of);

  /** Leaves the row to a slower path. `why` is a literal. */
  public static native Error defer(String why);
  /** The same, for a row that cannot occur or that has no outcome on the JVM. */
  public static native Error giveUp(String why);
  /** Ends the row with an exception of this type. */
  public static native Error stopWithClass(int type);
  /** Ends the row with one of Spark's error conditions. */
  public static native Error stopWithCondition(String condition);
}
