package udftwin;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.lang.reflect.Type;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.Opcodes;

/** Picks the UDF among the user's classes and describes it, without running any of them. */
final class Inspector {
  private Inspector() {}

  record Parameter(String name, JavaType type) {}

  record Description(String className, List<Parameter> parameters, JavaType returns, List<String> strings,
      List<Double> numbers, List<String> inexactCalls) {}

  static Description inspect(JsonNode request) throws IOException, Refusal {
    UserClasses classes = new UserClasses(request.get("classpath"));
    String selector = request.get("selector").textValue();
    boolean exact = selector != null && classes.classFile(selector.replace('.', '/')).isPresent();
    Class<?> udf = classes.load(exact ? selector : pick(classes, request.get("search"), selector));
    try {
      List<Type> types = JavaType.declaredBy(udf);
      int arity = types.size() - 1;
      Bytecode bytecode = new Bytecode(classes, udf, arity);
      List<Parameter> parameters = new ArrayList<>();
      for (int i = 0; i < arity; i++) {
        parameters.add(new Parameter(bytecode.parameterName(i), JavaType.of(types.get(i))));
      }
      return new Description(udf.getName(), parameters, JavaType.of(types.get(arity)),
          List.copyOf(bytecode.strings), List.copyOf(bytecode.numbers), List.copyOf(bytecode.inexactCalls));
    } catch (LinkageError | TypeNotPresentException missing) {
      throw UserClasses.cannotLoad(udf.getName(), missing);
    }
  }

  private static String pick(UserClasses classes, JsonNode search, String selector)
      throws IOException, Refusal {
    Map<String, ClassReader> all = new TreeMap<>();
    for (JsonNode entry : search) {
      readClasses(Path.of(entry.asText()), all);
    }
    List<String> udfs = new ArrayList<>();
    for (ClassReader reader : all.values()) {
      if ((reader.getAccess() & Opcodes.ACC_ABSTRACT) == 0 && isUdf(reader, all, classes)) {
        udfs.add(reader.getClassName().replace('/', '.'));
      }
    }
    String suffix = selector == null ? "" : "." + selector.replace('$', '.');
    List<String> chosen =
        udfs.stream().filter(name -> ("." + name.replace('$', '.')).endsWith(suffix)).toList();
    if (chosen.size() == 1) {
      return chosen.get(0);
    }
    if (udfs.isEmpty()) {
      throw new Refusal((selector == null ? "" : "there is no class " + selector + ", and ")
          + "no class implements one of org.apache.spark.sql.api.java.UDF1 to UDF22");
    }
    String problem = chosen.isEmpty() ? "there is no UDF class " + selector : "there are several UDFs";
    throw new Refusal(
        problem + "; pick one with --udf: " + String.join(", ", chosen.isEmpty() ? udfs : chosen));
  }

  private static boolean isUdf(ClassReader reader, Map<String, ClassReader> all, UserClasses classes)
      throws IOException {
    List<String> parents = new ArrayList<>(List.of(reader.getInterfaces()));
    parents.add(reader.getSuperName());
    for (String parent : parents) {
      if (parent == null || parent.startsWith("java/")) {
        continue;
      }
      ClassReader inherited = all.containsKey(parent)
          ? all.get(parent)
          : classes.classFile(parent).map(ClassReader::new).orElse(null);
      if (UserClasses.UDF_INTERFACE.matcher(parent).matches()
          || inherited != null && isUdf(inherited, all, classes)) {
        return true;
      }
    }
    return false;
  }

  private static void readClasses(Path entry, Map<String, ClassReader> into) throws IOException, Refusal {
    try (FileSystem jar = Files.isDirectory(entry) ? null : FileSystems.newFileSystem(entry);
        Stream<Path> files = Files.walk(jar == null ? entry : jar.getPath("/"))) {
      for (Path file : files.filter(file -> file.toString().endsWith(".class")).toList()) {
        ClassReader reader = new ClassReader(Files.readAllBytes(file));
        into.put(reader.getClassName(), reader);
      }
    } catch (ZipException | ProviderNotFoundException | IllegalArgumentException unreadable) {
      throw new Refusal(entry + " is not a readable jar (" + unreadable.getMessage() + "); build it again");
    }
  }
}
