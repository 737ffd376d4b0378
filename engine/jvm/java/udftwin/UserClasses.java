package udftwin;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The user's classes and jars, behind Spark's own as on an executor. */
final class UserClasses {
  static final Pattern UDF_INTERFACE = Pattern.compile("org.apache.spark.sql.api.java.UDF\\d+");

  final URLClassLoader loader;

  UserClasses(JsonNode classpath) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (JsonNode entry : classpath) {
      urls.add(Path.of(entry.asText()).toUri().toURL());
    }
    loader = new URLClassLoader(urls.toArray(URL[] ::new), UserClasses.class.getClassLoader());
  }

  Class<?> load(String name) throws Refusal {
    try {
      return Class.forName(name, false, loader);
    } catch (ClassNotFoundException missing) {
      throw new Refusal("there is no class " + name + "; check --udf and --classpath");
    } catch (LinkageError broken) {
      throw cannotLoad(name, broken);
    }
  }

  static Refusal cannotLoad(String name, Throwable cause) {
    String remedy = cause instanceof UnsupportedClassVersionError ? "; set JAVA_HOME to a newer JDK"
        : cause instanceof NoClassDefFoundError                   ? "; add its jar with --classpath"
                                                                  : "";
    return new Refusal(name + " cannot be loaded: " + cause + remedy);
  }

  /** The class file, if it is the user's and not the JDK's or Spark's. */
  Optional<byte[]> classFile(String internalName) throws IOException {
    URL url = loader.findResource(internalName + ".class");
    if (url == null) {
      return Optional.empty();
    }
    URLConnection connection = url.openConnection();
    try (InputStream in = connection.getInputStream()) {
      return Optional.of(in.readAllBytes());
    }
  }

  /** The one of UDF0 to UDF22 that the class implements. */
  static Optional<Class<?>> udfInterface(Class<?> type) {
    if (UDF_INTERFACE.matcher(type.getName()).matches()) {
      return Optional.of(type);
    }
    List<Class<?>> parents = new ArrayList<>(List.of(type.getInterfaces()));
    if (type.getSuperclass() != null) {
      parents.add(type.getSuperclass());
    }
    return parents.stream().flatMap(parent -> udfInterface(parent).stream()).findFirst();
  }

  static int arity(Class<?> udfInterface) {
    return Integer.parseInt(udfInterface.getSimpleName().substring("UDF".length()));
  }

  /** The public methods named call with that many parameters. More than one means overloads. */
  static List<Method> callMethods(Class<?> type, int arity) {
    return Arrays.stream(type.getMethods())
        .filter(method -> method.getName().equals("call") && method.getParameterCount() == arity)
        .filter(method -> !method.isBridge() && !method.getDeclaringClass().isInterface())
        .sorted(Comparator.comparing(Method::toString))
        .toList();
  }
}
