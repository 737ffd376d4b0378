package udftwin.snapshot;

import java.io.InputStream;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.WeakHashMap;
import org.codehaus.commons.compiler.util.reflect.ByteArrayClassLoader;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;

/** The bytes that a class was defined from. */
public final class ClassFiles {
  private static final Map<Class<?>, byte[]> MADE = new WeakHashMap<>();

  private ClassFiles() {}

  /** For a class that is in no jar as it runs. */
  public static synchronized Class<?> keep(Class<?> type, byte[] classFile) {
    MADE.put(type, classFile);
    return type;
  }

  /** Empty if there are none. */
  static synchronized byte[] of(Class<?> type) throws Throwable {
    String file = type.getName().replace('.', '/') + ".class";
    if (MADE.containsKey(type)) {
      return MADE.get(type);
    }
    if (type.getClassLoader() instanceof ByteArrayClassLoader generated) {
      Field field = ByteArrayClassLoader.class.getDeclaredField("classes");
      Map<?, ?> classes = (Map<?, ?>) Inside.valueOf(field, generated);
      return withoutAddresses((byte[]) classes.get(classes.containsKey(file) ? file : type.getName()));
    }
    try (InputStream in = type.isHidden() || type.isArray() || type.isPrimitive()
            ? null
            : type.getResourceAsStream("/" + file)) {
      return in == null ? new byte[0] : in.readAllBytes();
    }
  }

  /** Spark's messages name the function's class, and a lambda's name differs from run to run. */
  private static byte[] withoutAddresses(byte[] generated) {
    ClassWriter writer = new ClassWriter(0);
    Remapper constants = new Remapper(Opcodes.ASM9) {
      @Override
      public Object mapValue(Object value) {
        return value instanceof String text ? text.replaceAll("(\\$\\d+)?/0x\\p{XDigit}{16}", "") : value;
      }
    };
    new ClassReader(generated).accept(new ClassRemapper(writer, constants), 0);
    return writer.toByteArray();
  }
}
