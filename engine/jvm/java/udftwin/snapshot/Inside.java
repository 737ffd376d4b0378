package udftwin.snapshot;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Access to any field and any method, past modules and the filters of reflection. */
public final class Inside {
  public static final MethodHandles.Lookup LOOKUP;
  private static final Object UNSAFE;
  private static final Map<List<Object>, MethodHandle> HANDLES = new HashMap<>();

  static {
    try {
      Field trusted = MethodHandles.Lookup.class.getDeclaredField("IMPL_LOOKUP");
      trusted.setAccessible(true);
      LOOKUP = (MethodHandles.Lookup) trusted.get(null);
      Class<?> unsafe = Class.forName("jdk.internal.misc.Unsafe");
      UNSAFE = LOOKUP.findStaticVarHandle(unsafe, "theUnsafe", unsafe).get();
    } catch (ReflectiveOperationException unsupported) {
      throw new IllegalStateException(unsupported);
    }
  }

  private Inside() {}

  /** Calls the method of this name that takes these arguments, which must not be null. */
  static Object call(Object receiver, String name, Object... arguments) throws Throwable {
    List<Object> key = List.of(receiver.getClass(), name, arguments.length);
    if (!HANDLES.containsKey(key)) {
      var named =
          Arrays.stream(receiver.getClass().getDeclaredMethods())
              .filter(
                  method -> method.getName().equals(name) && method.getParameterCount() == arguments.length);
      HANDLES.put(key, LOOKUP.unreflect(named.findFirst().orElseThrow()));
    }
    return HANDLES.get(key).bindTo(receiver).invokeWithArguments(arguments);
  }

  static Field[] fieldsOf(Class<?> type) throws Throwable {
    MethodType signature = MethodType.methodType(Field[].class, boolean.class);
    return (Field[]) LOOKUP.findVirtual(Class.class, "getDeclaredFields0", signature).invoke(type, false);
  }

  static int offsetOf(Field field) throws Throwable {
    return ((Long) call(UNSAFE, "objectFieldOffset", field)).intValue();
  }

  /** For a model that must set a private field. */
  public static int offsetOf(Class<?> type, String name) {
    try {
      return offsetOf(type.getDeclaredField(name));
    } catch (Throwable unsupported) {
      throw new IllegalStateException(unsupported);
    }
  }

  /** Its own, or one that it inherits. */
  public static Object field(Object object, String name) throws Throwable {
    for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
      for (Field field : fieldsOf(type)) {
        if (field.getName().equals(name)) {
          return valueOf(field, object);
        }
      }
    }
    throw new NoSuchFieldException(name);
  }

  static boolean hasCompressedReferences() throws Throwable {
    return ((Number) call(UNSAFE, "arrayIndexScale", Object[].class)).intValue() == 4
        && ((Number) call(UNSAFE, "arrayBaseOffset", byte[].class)).intValue() == 16;
  }

  /** Of a static field if `object` is null. */
  static Object valueOf(Field field, Object object) throws Throwable {
    MethodHandle getter = LOOKUP.unreflectGetter(field);
    return object == null ? getter.invoke() : getter.invoke(object);
  }
}
