package udftwin;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A declared Java type. The parent decides which Spark type it stands for. */
record JavaType(String name, List<JavaType> arguments) {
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

  /** The type arguments of the class's UDF interface: each parameter, then the result. */
  static List<Type> declaredBy(Class<?> udf) throws Refusal {
    Class<?> udfInterface =
        UserClasses.udfInterface(udf)
            .filter(found -> UserClasses.arity(found) > 0)
            .orElseThrow(() -> new Refusal(udf.getName() + " does not implement one of UDF1 to UDF22"));
    Map<Type, Type> bound = new HashMap<>();
    bind(udf, bound);
    List<Type> types = new ArrayList<>();
    for (Type type : udfInterface.getTypeParameters()) {
      while (type instanceof TypeVariable<?>) {
        type = bound.getOrDefault(type, Object.class);
      }
      types.add(type);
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
