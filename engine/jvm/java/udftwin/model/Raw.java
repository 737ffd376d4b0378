package udftwin.model;

import static udftwin.model.Machine.*;

/** Unsafe, on the heap only. A row has one thread, so atomic and volatile accesses are plain ones. */
final class Raw {
  private static final String UNSAFE = "jdk/internal/misc/Unsafe.";
  private static final String AT = "(Ljava/lang/Object;J";
  private static final String OBJECT = "Ljava/lang/Object;";

  private Raw() {}

  /** An address comes from native code or from a direct buffer, and either is a gap of its own. */
  private static Object onHeap(Object base) {
    if (base == null) {
      throw giveUp("memory outside the heap");
    }
    return base;
  }

  @Replaces("java/nio/DirectByteBuffer.ix")
  static long addressIn(Object buffer, int index) {
    throw defer("memory outside the heap");
  }

  @Replaces({UNSAFE + "getByte" + AT + ")B", UNSAFE + "getBoolean" + AT + ")Z"})
  static byte getByte(Object unsafe, Object base, long at) {
    return loadByte(onHeap(base), (int) at);
  }

  @Replaces({UNSAFE + "getShort" + AT + ")S", UNSAFE + "getShortUnaligned" + AT + ")S"})
  static short getShort(Object unsafe, Object base, long at) {
    return loadShort(onHeap(base), (int) at);
  }

  @Replaces({UNSAFE + "getChar" + AT + ")C", UNSAFE + "getCharUnaligned" + AT + ")C"})
  static char getChar(Object unsafe, Object base, long at) {
    return (char) getShort(unsafe, base, at);
  }

  @Replaces({UNSAFE + "getInt" + AT + ")I", UNSAFE + "getIntUnaligned" + AT + ")I",
      UNSAFE + "getIntVolatile" + AT + ")I"})
  static int getInt(Object unsafe, Object base, long at) {
    return loadInt(onHeap(base), (int) at);
  }

  @Replaces({UNSAFE + "getLong" + AT + ")J", UNSAFE + "getLongUnaligned" + AT + ")J",
      UNSAFE + "getLongVolatile" + AT + ")J"})
  static long getLong(Object unsafe, Object base, long at) {
    return loadLong(onHeap(base), (int) at);
  }

  @Replaces(UNSAFE + "getFloat" + AT + ")F")
  static float getFloat(Object unsafe, Object base, long at) {
    return Float.intBitsToFloat(getInt(unsafe, base, at));
  }

  @Replaces(UNSAFE + "getDouble" + AT + ")D")
  static double getDouble(Object unsafe, Object base, long at) {
    return Double.longBitsToDouble(getLong(unsafe, base, at));
  }

  @Replaces(
      {UNSAFE + "getReference" + AT + ")" + OBJECT, UNSAFE + "getReferenceVolatile" + AT + ")" + OBJECT})
  static Object getReference(Object unsafe, Object base, long at) {
    return loadReference(onHeap(base), (int) at);
  }

  @Replaces({UNSAFE + "putByte" + AT + "B)V", UNSAFE + "putBoolean" + AT + "Z)V"})
  static void putByte(Object unsafe, Object base, long at, byte value) {
    storeByte(onHeap(base), (int) at, value);
  }

  @Replaces({UNSAFE + "putShort" + AT + "S)V", UNSAFE + "putShortUnaligned" + AT + "S)V",
      UNSAFE + "putChar" + AT + "C)V", UNSAFE + "putCharUnaligned" + AT + "C)V"})
  static void putShort(Object unsafe, Object base, long at, short value) {
    storeShort(onHeap(base), (int) at, value);
  }

  @Replaces({UNSAFE + "putInt" + AT + "I)V", UNSAFE + "putIntUnaligned" + AT + "I)V",
      UNSAFE + "putIntVolatile" + AT + "I)V"})
  static void putInt(Object unsafe, Object base, long at, int value) {
    storeInt(onHeap(base), (int) at, value);
  }

  @Replaces({UNSAFE + "putLong" + AT + "J)V", UNSAFE + "putLongUnaligned" + AT + "J)V",
      UNSAFE + "putLongVolatile" + AT + "J)V"})
  static void putLong(Object unsafe, Object base, long at, long value) {
    storeLong(onHeap(base), (int) at, value);
  }

  @Replaces(UNSAFE + "putFloat" + AT + "F)V")
  static void putFloat(Object unsafe, Object base, long at, float value) {
    putInt(unsafe, base, at, Float.floatToRawIntBits(value));
  }

  @Replaces(UNSAFE + "putDouble" + AT + "D)V")
  static void putDouble(Object unsafe, Object base, long at, double value) {
    putLong(unsafe, base, at, Double.doubleToRawLongBits(value));
  }

  @Replaces(
      {UNSAFE + "putReference" + AT + OBJECT + ")V", UNSAFE + "putReferenceVolatile" + AT + OBJECT + ")V"})
  static void putReference(Object unsafe, Object base, long at, Object value) {
    storeReference(onHeap(base), (int) at, value);
  }

  @Replaces(UNSAFE + "compareAndSetInt" + AT + "II)Z")
  static boolean swapInt(Object unsafe, Object base, long at, int expected, int value) {
    boolean isExpected = getInt(unsafe, base, at) == expected;
    if (isExpected) {
      putInt(unsafe, base, at, value);
    }
    return isExpected;
  }

  @Replaces(UNSAFE + "compareAndSetLong" + AT + "JJ)Z")
  static boolean swapLong(Object unsafe, Object base, long at, long expected, long value) {
    boolean isExpected = getLong(unsafe, base, at) == expected;
    if (isExpected) {
      putLong(unsafe, base, at, value);
    }
    return isExpected;
  }

  @Replaces(UNSAFE + "compareAndSetReference" + AT + OBJECT + OBJECT + ")Z")
  static boolean swapReference(Object unsafe, Object base, long at, Object expected, Object value) {
    boolean isExpected = getReference(unsafe, base, at) == expected;
    if (isExpected) {
      putReference(unsafe, base, at, value);
    }
    return isExpected;
  }

  @Replaces("org/apache/spark/unsafe/Platform.copyMemory")
  static void copyMemory(Object from, long fromAt, Object to, long toAt, long bytes) {
    if (bytes > 0) {
      copy(onHeap(from), (int) fromAt, onHeap(to), (int) toAt, (int) bytes);
    }
  }

  @Replaces(UNSAFE + "copyMemory" + AT + OBJECT + "JJ)V")
  static void copyMemory(Object unsafe, Object from, long fromAt, Object to, long toAt, long bytes) {
    copyMemory(from, fromAt, to, toAt, bytes);
  }

  @Replaces(UNSAFE + "setMemory" + AT + "JB)V")
  static void setMemory(Object unsafe, Object base, long at, long bytes, byte value) {
    for (int index = 0; index < bytes; index++) {
      putByte(unsafe, base, at + index, value);
    }
  }

  @Replaces({UNSAFE + "storeFence", UNSAFE + "loadFence", UNSAFE + "fullFence", UNSAFE + "storeStoreFence"})
  static void fence(Object unsafe) {}

  @Replaces("org/apache/spark/unsafe/Platform.throwException")
  static void throwException(Throwable thrown) throws Throwable {
    throw thrown;
  }

  @Replaces(UNSAFE + "allocateUninitializedArray(Ljava/lang/Class;I)" + OBJECT)
  static Object allocateArray(Object unsafe, Class<?> component, int length) {
    if (length < 0) {
      throw Errors.ILLEGAL_ARGUMENT;
    }
    return component == byte.class ? new byte[length] : Memory.newArray(component, length);
  }
}
