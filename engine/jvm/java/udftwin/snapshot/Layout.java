package udftwin.snapshot;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Where a class's fields lie. Its static ones make an object of their own. */
final class Layout {
  private static final int HEADER_BYTES = 16;
  private static final int LENGTH_OFFSET = 12;
  private static final int MAX_ARRAY_BYTES = 64 << 20;

  record Slot(Field field, int offset) {}

  /** With those that it inherits. */
  final List<Slot> instance = new ArrayList<>();
  final List<Slot> statics = new ArrayList<>();

  Layout(Class<?> type) throws Throwable {
    // A Class is opaque to converted code.
    for (Class<?> owner = type; owner != null && owner != Class.class; owner = owner.getSuperclass()) {
      for (Field field : Inside.fieldsOf(owner)) {
        if (!Modifier.isStatic(field.getModifiers())) {
          instance.add(new Slot(field, Inside.offsetOf(field)));
        } else if (owner == type) {
          statics.add(new Slot(field, HEADER_BYTES + Long.BYTES * statics.size()));
        }
      }
    }
  }

  private static int bytesOf(Class<?> type) {
    return type == long.class || type == double.class ? 8
        : type == short.class || type == char.class   ? 2
        : type == byte.class || type == boolean.class ? 1
                                                      : 4;
  }

  private static ByteBuffer room(long bytes) {
    return ByteBuffer.allocate((int) (bytes + 7) & -8).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** A reference is twice its handle, plus one. */
  private static void put(ByteBuffer image, int at, Class<?> type, Object value, Snapshot snapshot) {
    long bits = type.isPrimitive() ? bitsOf(value) : value == null ? 0 : 2L * snapshot.handleOf(value) + 1;
    for (int index = 0; index < bytesOf(type); index++) {
      image.put(at + index, (byte) (bits >> 8 * index));
    }
  }

  static long bitsOf(Object boxed) {
    return boxed instanceof Boolean flag  ? (flag ? 1 : 0)
        : boxed instanceof Character unit ? unit
        : boxed instanceof Float number   ? Float.floatToRawIntBits(number)
        : boxed instanceof Double number  ? Double.doubleToRawLongBits(number)
                                          : ((Number) boxed).longValue();
  }

  /** Each JVM draws the order in which `Set.of` and `Map.of` iterate. Converted code has one such order. */
  private static boolean isSalt(Field field) {
    return field.getDeclaringClass().getName().equals("java.util.ImmutableCollections")
        && List.of("SALT32L", "REVERSE").contains(field.getName());
  }

  /** The statics if `object` is null. */
  static byte[] imageOf(List<Slot> slots, Object object, Snapshot snapshot) throws Throwable {
    ByteBuffer image = room(slots.stream()
            .mapToInt(slot -> slot.offset + bytesOf(slot.field.getType()))
            .reduce(HEADER_BYTES, Math::max));
    for (Slot slot : slots) {
      if (!isSalt(slot.field)) {
        put(image, slot.offset, slot.field.getType(), Inside.valueOf(slot.field, object), snapshot);
      }
    }
    return image.array();
  }

  static byte[] imageOfArray(Object array, Snapshot snapshot) {
    Class<?> element = array.getClass().getComponentType();
    int length = Array.getLength(array);
    if ((long) length * bytesOf(element) > MAX_ARRAY_BYTES) {
      throw new IllegalStateException("an array of over 64 MiB");
    }
    ByteBuffer image = room(HEADER_BYTES + length * bytesOf(element)).putInt(LENGTH_OFFSET, length);
    for (int at = 0; at < length; at++) {
      put(image, HEADER_BYTES + at * bytesOf(element), element, Array.get(array, at), snapshot);
    }
    return image.array();
  }
}
