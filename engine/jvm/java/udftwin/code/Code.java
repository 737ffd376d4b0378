package udftwin.code;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import udftwin.Refusal;

/** The class files that a UDF can see, read without running any. Names are internal: `java/lang/String`. */
public final class Code {
  /** A jar with this many classes outside the UDF's root package has libraries packed into it. */
  private static final int FOREIGN_CLASSES_OF_AN_ASSEMBLY = 100;

  /** Spark's own jars come first, as on an executor. */
  private final URLClassLoader resources;
  private final Set<String> searched = new TreeSet<>();
  private final Map<String, Optional<ClassNode>> nodes = new HashMap<>();
  private final Map<String, Set<String>> supertypes = new HashMap<>();
  private final Map<Method, Flow> flows = new HashMap<>();
  private final Map<String, Boolean> own = new HashMap<>();
  private final List<String> included;
  private Consumer<Method> editor = method -> {};
  private String home = "";
  private String root = "";
  private boolean assembly;

  /** `search` is the part of `classpath` that holds the user's own code. */
  public Code(List<Path> classpath, List<Path> search, List<String> included) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : classpath) {
      urls.add(entry.toUri().toURL());
    }
    resources = new URLClassLoader(urls.toArray(URL[] ::new), Code.class.getClassLoader());
    this.included = included;
    for (Path entry : search) {
      searched.addAll(classesIn(entry));
    }
  }

  private static List<String> classesIn(Path entry) throws IOException {
    try (FileSystem jar = Files.isDirectory(entry) ? null : FileSystems.newFileSystem(entry)) {
      Path top = jar == null ? entry : jar.getPath("/");
      try (Stream<Path> files = Files.walk(top)) {
        return files.map(file -> top.relativize(file).toString())
            .filter(file -> file.endsWith(".class") && !file.contains("-"))
            .map(file -> file.substring(0, file.length() - ".class".length()))
            .toList();
      }
    } catch (ZipException | ProviderNotFoundException unreadable) {
      throw new Refusal(entry + " is not a readable jar (" + unreadable.getMessage() + "); build it again");
    }
  }

  public URL[] urls() {
    return resources.getURLs();
  }

  /** The classes in which to look for UDFs. */
  public Set<String> searched() {
    return searched;
  }

  /** Says which class holds the UDF, and so which classes count as the user's own. */
  public void centreOn(String name) {
    List<String> packages = List.of(name.split("/"));
    int depth = name.matches("(org/apache|com/github|io/github)/.*") ? 3 : 2;
    root = packages.size() <= depth ? "" : String.join("/", packages.subList(0, depth)) + "/";
    home = jarOf(name);
    assembly = !searched.contains(name)
        || searched.stream().filter(other -> !other.startsWith(root)).count()
            > FOREIGN_CLASSES_OF_AN_ASSEMBLY;
    own.clear();
  }

  /** Whether it is the UDF's own code or a local helper, as opposed to a library. */
  public boolean isOwn(String name) {
    return own.computeIfAbsent(name, unknown -> {
      if (isShared(name) || resources.getResource(name + ".class") == null) {
        return false;
      }
      String jar = jarOf(name);
      String dotted = name.replace('/', '.');
      boolean listed = searched.contains(name);
      return included.stream().anyMatch(given -> dotted.startsWith(given) || jar.startsWith(given))
          || listed && (jar.isEmpty() || !assembly) || (listed || jar.equals(home)) && name.startsWith(root);
    });
  }

  /** Whether Spark or the worker passes objects of this class to the UDF, so that there can be only one. */
  public static boolean isShared(String name) {
    if (name.startsWith("org/apache/hadoop/hive/ql/udf/")) {
      return name.matches(".*/(GenericUDF|UDFType)(\\$.*)?");
    }
    return Stream
               .of("java/", "scala/", "udftwin/", "org/apache/spark/", "org/apache/hadoop/", "org/pitest/",
                   "org/slf4j/", "org/apache/log4j/", "org/apache/logging/", "org/apache/commons/logging/")
               .anyMatch(name::startsWith)
        && isSparks(name)
        || ClassLoader.getPlatformClassLoader().getResource(name + ".class") != null;
  }

  /** Whether the JDK or Spark has this class. */
  public static boolean isSparks(String name) {
    return Code.class.getClassLoader().getResource(name + ".class") != null;
  }

  /** The file name of the jar that it is loaded from; empty for a folder or the JDK. */
  public String jarOf(String name) {
    URL url = resources.getResource(name + ".class");
    return url == null || !url.getProtocol().equals("jar") ? ""
                                                           : url.getPath().replaceAll("!/.*|^[^!]*/", "");
  }

  public Optional<byte[]> bytes(String name) {
    try (InputStream in = resources.getResourceAsStream(name + ".class")) {
      return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  /** Whether the class file holds this ASCII text, which is quicker to learn than what it does. */
  public static boolean mentions(byte[] classFile, String text) {
    return new String(classFile, StandardCharsets.ISO_8859_1).contains(text);
  }

  /** Shared, and never to be changed. */
  public Optional<ClassNode> node(String name) {
    if (!nodes.containsKey(name)) {
      nodes.put(name, read(name, Code::parse));
      methodsOf(name).forEach(editor);
    }
    return nodes.get(name);
  }

  /** From now on, {@link #node} shows each method as `editor` leaves it. */
  public void editWith(Consumer<Method> editor) {
    this.editor = editor;
    nodes.clear();
  }

  /** For a method of a {@link #node}. */
  public Flow flowOf(Method method) {
    return flows.computeIfAbsent(method, Flow::new);
  }

  private <T> Optional<T> read(String name, Function<byte[], T> parser) {
    try {
      return bytes(name).map(parser);
    } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
      throw new Refusal(name + ".class cannot be read (" + unreadable.getMessage() + "); build it again");
    }
  }

  public static ClassNode parse(byte[] classFile) {
    ClassNode node = new ClassNode();
    new ClassReader(classFile).accept(node, ClassReader.SKIP_FRAMES);
    return node;
  }

  /** The class, its superclasses in order, and then its interfaces. */
  public Set<String> supertypes(String name) {
    if (!supertypes.containsKey(name)) {
      Set<String> all = new LinkedHashSet<>(List.of(name));
      supertypes.put(name, all);
      read(name, ClassReader::new).filter(header -> header.getSuperName() != null).ifPresent(header -> {
        all.addAll(supertypes(header.getSuperName()));
        Stream.of(header.getInterfaces()).forEach(parent -> all.addAll(supertypes(parent)));
      });
    }
    return supertypes.get(name);
  }

  /** The method with code that a call on an object of this class runs. */
  public Optional<Method> resolve(String owner, String name, String descriptor) {
    return supertypes(owner)
        .stream()
        .flatMap(type -> methodsOf(type).stream())
        .filter(method -> method.is(name, descriptor) && method.node().instructions.size() > 0)
        .findFirst();
  }

  public List<Method> methodsOf(String name) {
    return node(name).map(Method::allOf).orElse(List.of());
  }

  /** The field, by the class that declares it. */
  public Field resolve(FieldInsnNode access) {
    String declaring = supertypes(access.owner)
                           .stream()
                           .flatMap(type -> node(type).stream())
                           .filter(node -> node.fields.stream().anyMatch(f -> f.name.equals(access.name)))
                           .map(node -> node.name)
                           .findFirst()
                           .orElse(access.owner);
    return new Field(declaring, access.name);
  }

  public record Field(String owner, String name) {}

  /** Whether it is the class of a Scala `object`. */
  public boolean isModule(String name) {
    return node(name).stream().flatMap(node -> node.fields.stream()).anyMatch(f -> f.name.equals("MODULE$"));
  }

  public boolean isScala(String name) {
    return node(name)
        .filter(node -> node.attrs != null && node.attrs.stream().anyMatch(a -> a.type.startsWith("Scala")))
        .isPresent();
  }
}
