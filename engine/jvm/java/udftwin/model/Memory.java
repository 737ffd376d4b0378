package udftwin.model;

import static udftwin.model.Machine.*;

/** Arrays, copies and classes, which a JVM has in native code. */
final class Memory {
  private Memory() {}

  static Object newArray(int type, int length, int elementBytes) {
    if (length < 0) {
      throw Errors.NEGATIVE_SIZE;
    }
    Object array = allocate(type, ELEMENTS_OFFSET + (long) length * elementBytes);
    storeInt(array, LENGTH_OFFSET, length);
    return array;
  }

  private static int lengthOf(Object array) {
    return loadInt(array, LENGTH_OFFSET);
  }

  @Replaces("java/lang/reflect/Array.newArray")
  static Object newArray(Class<?> component, int length) {
    int type = typeIn(component.arrayType());
    return newArray(type, length, sizeOf(type));
  }

  @Replaces("java/lang/reflect/Array.getLength")
  static int getLength(Object array) {
    if (!isArray(array.getClass())) {
      throw Errors.ILLEGAL_ARGUMENT;
    }
    return lengthOf(array);
  }

  /** Levels past those of `lengths` stay null. */
  static Object newArrays(int type, int[] lengths, int level) {
    for (int length : lengths) {
      if (length < 0) {
        throw Errors.NEGATIVE_SIZE;
      }
    }
    Object array = newArray(type, lengths[level], sizeOf(type));
    for (int at = 0; level + 1 < lengths.length && at < lengths[level]; at++) {
      storeReference(array, ELEMENTS_OFFSET + 4 * at, newArrays(componentOf(type), lengths, level + 1));
    }
    return array;
  }

  static void checkElement(Object array, Object element) {
    if (element != null && !isSubtype(typeOf(element), componentOf(typeOf(array)))) {
      throw Errors.ARRAY_STORE;
    }
  }

  @Replaces("java/lang/System.arraycopy")
  static void arraycopy(Object from, int fromAt, Object to, int toAt, int count) {
    if (from == null || to == null) {
      throw Errors.NULL_POINTER;
    }
    int type = typeOf(to);
    boolean fits = typeOf(from) == type ? componentOf(type) != 0
                                        : isSubtype(typeOf(from), type) && to instanceof Object[];
    if (!fits && !(from instanceof Object[] && to instanceof Object[])) {
      throw Errors.ARRAY_STORE;
    }
    if ((fromAt | toAt | count) < 0 || count > lengthOf(from) - fromAt || count > lengthOf(to) - toAt) {
      throw Errors.ARRAY_INDEX;
    }
    if (fits) {
      int size = sizeOf(type);
      copy(from, ELEMENTS_OFFSET + fromAt * size, to, ELEMENTS_OFFSET + toAt * size, count * size);
      return;
    }
    for (int at = 0; at < count; at++) {
      ((Object[]) to)[toAt + at] = ((Object[]) from)[fromAt + at];
    }
  }

  @Replaces("java/lang/Object.clone")
  static Object copyOf(Object object) throws CloneNotSupportedException {
    if (!(object instanceof Cloneable)) {
      throw Errors.NOT_CLONEABLE;
    }
    return duplicate(object);
  }

  static Object duplicate(Object object) {
    int type = typeOf(object);
    int bytes = componentOf(type) == 0 ? sizeOf(type) : ELEMENTS_OFFSET + lengthOf(object) * sizeOf(type);
    Object copy = allocate(type, bytes);
    copy(object, LENGTH_OFFSET, copy, LENGTH_OFFSET, bytes - LENGTH_OFFSET);
    return copy;
  }

  @Replaces({"java/lang/Object.hashCode", "java/lang/System.identityHashCode"})
  static int identityHash(Object object) {
    return object == null ? 0 : isShared(object) ? Asked.identityHash(object) : address(object) >>> 3;
  }

  @Replaces("java/lang/Object.getClass")
  static Class<?> classOf(Object object) {
    return mirrorOf(typeOf(object));
  }

  @Replaces("java/lang/Class.isInstance")
  static boolean isInstance(Class<?> type, Object object) {
    return object != null && isSubtype(typeOf(object), typeIn(type));
  }

  @Replaces("java/lang/Class.isAssignableFrom")
  static boolean isAssignableFrom(Class<?> type, Class<?> other) {
    if (other == null) {
      throw Errors.NULL_POINTER;
    }
    return isSubtype(typeIn(other), typeIn(type));
  }

  @Replaces("java/lang/Class.isArray")
  static boolean isArray(Class<?> type) {
    return componentOf(typeIn(type)) != 0;
  }

  @Replaces({"java/lang/Class.getComponentType", "java/lang/Class.componentType"})
  static Class<?> componentType(Class<?> type) {
    return isArray(type) ? mirrorOf(componentOf(typeIn(type))) : null;
  }

  @Replaces("java/lang/Class.isPrimitive")
  static boolean isPrimitive(Class<?> type) {
    return !isAssignableFrom(Object.class, type);
  }

  @Replaces("java/lang/StringUTF16.isBigEndian")
  static boolean isBigEndian() {
    return false;
  }

  @Replaces("java/lang/ref/Reference.refersTo(Ljava/lang/Object;)Z")
  static boolean refersTo(Object reference, Object referent) {
    return loadReference(reference, LENGTH_OFFSET) == referent;
  }

  @Replaces({"java/lang/invoke/VarHandle.releaseFence", "java/lang/invoke/VarHandle.acquireFence",
      "java/lang/invoke/VarHandle.fullFence", "java/lang/invoke/VarHandle.storeStoreFence",
      "scala/runtime/Statics.releaseFence"})
  static void fence() {}
}
