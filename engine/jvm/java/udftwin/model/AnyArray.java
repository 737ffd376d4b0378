package udftwin.model;

import udftwin.udf.Adapter;

/** The elements of an array of any type, as `java.lang.reflect.Array` has them. */
final class AnyArray {
  private AnyArray() {}

  private static void checkIndex(Object array, int at) {
    if (at >= Memory.getLength(array) || at < 0) {
      throw Errors.ARRAY_INDEX;
    }
  }

  @Replaces("java/lang/reflect/Array.get")
  static Object get(Object array, int at) {
    checkIndex(array, at);
    return array instanceof Object[] objects ? objects[at]
        : array instanceof boolean[] flags   ? (Object) flags[at]
        : array instanceof byte[] bytes      ? (Object) bytes[at]
        : array instanceof char[] units      ? (Object) units[at]
        : array instanceof short[] shorts    ? (Object) shorts[at]
        : array instanceof int[] ints        ? (Object) ints[at]
        : array instanceof long[] longs      ? (Object) longs[at]
        : array instanceof float[] floats    ? (Object) floats[at]
                                             : (Object) ((double[]) array)[at];
  }

  @Replaces("java/lang/reflect/Array.set")
  static void set(Object array, int at, Object value) {
    if (array != null && value == null && !(array instanceof Object[])) {
      throw Errors.ILLEGAL_ARGUMENT;
    }
    checkIndex(array, at);
    try {
      widenInto(array, at, value);
    } catch (ClassCastException | ArrayStoreException misfit) {
      throw Errors.ILLEGAL_ARGUMENT;
    }
  }

  private static void widenInto(Object array, int at, Object value) {
    if (array instanceof Object[] objects) {
      objects[at] = value;
    } else if (array instanceof boolean[] flags) {
      flags[at] = Adapter.booleanOf(value);
    } else if (array instanceof byte[] bytes) {
      bytes[at] = Adapter.byteOf(value);
    } else if (array instanceof char[] units) {
      units[at] = Adapter.charOf(value);
    } else if (array instanceof short[] shorts) {
      shorts[at] = Adapter.shortOf(value);
    } else if (array instanceof int[] ints) {
      ints[at] = Adapter.intOf(value);
    } else if (array instanceof long[] longs) {
      longs[at] = Adapter.longOf(value);
    } else if (array instanceof float[] floats) {
      floats[at] = Adapter.floatOf(value);
    } else {
      ((double[]) array)[at] = Adapter.doubleOf(value);
    }
  }
}
