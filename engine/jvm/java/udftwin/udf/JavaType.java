package udftwin.udf;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.DataType;

/**
 * A declared Java type. Unless Spark has said, in `ddl`, the parent decides which Spark type it stands for.
 */
record JavaType(String name, List<JavaType> arguments, String ddl) {
  static final JavaType OPEN = of(Object.class);

  JavaType(String name, List<JavaType> arguments) {
    this(name, arguments, null);
  }

  JavaType standingFor(DataType type) {
    return new JavaType(name, arguments, type.sql().replace(" NOT NULL", ""));
  }

  static JavaType of(org.objectweb.asm.Type erased) {
    boolean ofObjects =
        erased.getSort() == org.objectweb.asm.Type.ARRAY && !erased.getDescriptor().equals("[B");
    return ofObjects
        ? new JavaType("[]", List.of(of(org.objectweb.asm.Type.getType(erased.getDescriptor().substring(1)))))
        : new JavaType(erased.getClassName(), List.of());
  }

  static JavaType of(Type type) {
    if (type instanceof ParameterizedType generic) {
      List<JavaType> arguments = Arrays.stream(generic.getActualTypeArguments()).map(JavaType::of).toList();
      return new JavaType(generic.getRawType().getTypeName(), arguments);
    }
    if (type instanceof WildcardType wildcard) {
      return of(wildcard.getUpperBounds()[0]);
    }
    if (type instanceof Class<?> plain) {
      boolean ofObjects = plain.isArray() && plain != byte[].class;
      return ofObjects ? new JavaType("[]", List.of(of(plain.getComponentType())))
                       : new JavaType(plain.getTypeName(), List.of());
    }
    return of(Object.class);
  }

  /** The type arguments that a type gives to a functional interface: each parameter, then the result. */
  static List<JavaType> argumentsOf(Class<?> udfInterface, Type udf) {
    Map<Type, Type> bound = new HashMap<>();
    bind(udf, bound);
    List<JavaType> types = new ArrayList<>();
    for (Type type : udfInterface.getTypeParameters()) {
      while (type instanceof TypeVariable<?>) {
        type = bound.getOrDefault(type, Object.class);
      }
      types.add(of(type));
    }
    return types;
  }

  private static void bind(Type type, Map<Type, Type> bound) {
    if (type instanceof ParameterizedType generic) {
      Class<?> raw = (Class<?>) generic.getRawType();
      for (int i = 0; i < raw.getTypeParameters().length; i++) {
        bound.put(raw.getTypeParameters()[i], generic.getActualTypeArguments()[i]);
      }
      bind(raw, bound);
    } else if (type instanceof Class<?> plain) {
      bind(plain.getGenericSuperclass(), bound);
      Arrays.stream(plain.getGenericInterfaces()).forEach(parent -> bind(parent, bound));
    }
  }
}
