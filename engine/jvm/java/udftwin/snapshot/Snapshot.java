package udftwin.snapshot;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import udftwin.Refusal;
import udftwin.model.Asked;
import udftwin.model.Replaces;
import udftwin.model.RowFunction;
import udftwin.shortcut.Apart;
import udftwin.shortcut.Lean;
import udftwin.shortcut.Member;
import udftwin.shortcut.Rare;
import udftwin.shortcut.Shortcut;

/**
 * Answers the converter's questions about a live function: its classes, and each object as it is when first
 * asked for.
 */
public final class Snapshot {
  private final List<Object> objects = new ArrayList<>(List.of("no object has the handle 0"));
  private final Map<Object, Integer> handles = new IdentityHashMap<>();
  private final Map<Class<?>, Layout> layouts = new HashMap<>();
  private final RowFunction function;
  private final Predicate<String> isOwn;

  private record Model(String replaces, int owner, String name, String descriptor) {}

  private record Start(int function, List<Model> models, List<Model> shortcuts, List<Model> members,
      List<Model> apart, List<Model> rare, List<String> asked) {}

  private record Field(String name, String descriptor, int offset, boolean isStatic, boolean isFinal) {}

  private record Described(String name, int parent, List<Integer> interfaces, int component,
      boolean isInterface, boolean isFinal, boolean isOwn, List<Field> fields, Lambdas.Lambda lambda) {}

  private record Reflected(int owner, String name, String descriptor, boolean isHandle) {}

  private record Captured(int type, boolean isClass, Reflected method) {}

  public Snapshot(RowFunction function, Predicate<String> isOwn) {
    this.function = function;
    this.isOwn = isOwn;
  }

  int handleOf(Object object) {
    return object == null ? 0 : handles.computeIfAbsent(object, added -> {
      objects.add(added);
      return objects.size() - 1;
    });
  }

  private Layout layoutOf(Class<?> type) throws Throwable {
    if (!layouts.containsKey(type)) {
      layouts.put(type, new Layout(type));
    }
    return layouts.get(type);
  }

  /** What cannot be had is an answer too, since code that no row runs may name anything. */
  public Object answer(JsonNode request, ByteArrayOutputStream bytes) {
    Object subject = objects.get(request.path("of").asInt());
    try {
      return Map.of("Ok", switch (request.get("question").asText()) {
        case "start" -> start();
        case "class" -> describe((Class<?>) subject, bytes);
        case "resolve" -> handleOf(resolve((Class<?>) subject, request.get("name").asText()));
        case "object" -> capture(subject, bytes);
        case "statics" -> statics((Class<?>) subject, bytes);
        case "text" -> handleOf(text(request.get("units")).intern());
        default -> call((Class<?>) subject, request);
      });
    } catch (Refusal refusal) {
      throw refusal;
    } catch (Throwable failure) {
      return Map.of("Err", failure.toString());
    }
  }

  private Start start() throws Throwable {
    if (!Inside.hasCompressedReferences()) {
      throw new Refusal("converting needs a JVM with compressed references; give it a heap under 32 GB");
    }
    return new Start(handleOf(function), marked(RowFunction.MODELS, Replaces.class, Replaces::value),
        marked(Lean.SHORTCUTS, Shortcut.class, Shortcut::value),
        marked(Lean.SHORTCUTS, Member.class, member -> new String[] {member.value()}),
        marked(Lean.SHORTCUTS, Apart.class, apart -> new String[] {""}),
        marked(Lean.SHORTCUTS, Rare.class, rare -> new String[] {""}), Asked.METHODS);
  }

  private <A extends Annotation> List<Model> marked(
      List<Class<?>> owners, Class<A> mark, Function<A, String[]> targets) {
    List<Model> models = new ArrayList<>();
    for (Class<?> owner : owners) {
      for (Method method : owner.getDeclaredMethods()) {
        Stream.ofNullable(method.getAnnotation(mark))
            .flatMap(targets.andThen(Arrays::stream))
            .forEach(target
                -> models.add(
                    new Model(target, handleOf(owner), method.getName(), Type.getMethodDescriptor(method))));
      }
    }
    return models;
  }

  private static String internalName(Class<?> type) {
    return type.isPrimitive() ? Type.getDescriptor(type)
                              : type.getName().replaceAll("/0x.*", "").replace('.', '/');
  }

  private Described describe(Class<?> type, ByteArrayOutputStream classFile) throws Throwable {
    Layout layout = layoutOf(type);
    List<Field> fields = new ArrayList<>();
    for (Layout.Slot slot : Stream.concat(layout.instance.stream(), layout.statics.stream()).toList()) {
      var field = slot.field();
      if (field.getDeclaringClass() == type) {
        fields.add(new Field(field.getName(), Type.getDescriptor(field.getType()), slot.offset(),
            Modifier.isStatic(field.getModifiers()), Modifier.isFinal(field.getModifiers())));
      }
    }
    classFile.write(ClassFiles.of(type));
    String name = internalName(type);
    return new Described(name, handleOf(type.isInterface() ? Object.class : type.getSuperclass()),
        Arrays.stream(type.getInterfaces()).map(this::handleOf).toList(), handleOf(type.getComponentType()),
        type.isInterface(), Modifier.isFinal(type.getModifiers()),
        !type.isArray() && !type.isPrimitive() && isOwn.test(name), fields,
        Lambdas.isLambda(type) ? Lambdas.describe(type, this) : null);
  }

  private static Class<?> resolve(Class<?> from, String name) throws ClassNotFoundException {
    return name.equals(internalName(from)) && !from.isPrimitive()
        ? from
        : Class.forName(name.replace('/', '.'), false, from.getClassLoader());
  }

  private Captured capture(Object object, ByteArrayOutputStream image) throws Throwable {
    Class<?> type = object.getClass();
    if (object instanceof String text) {
      // It keeps its hash, and would otherwise be written to.
      text.hashCode();
    }
    image.write(type.isArray() ? Layout.imageOfArray(object, this)
                               : Layout.imageOf(layoutOf(type).instance, object, this));
    Method method = object instanceof Method reflected ? reflected
        : object instanceof MethodHandle handle        ? calledBy(handle)
                                                       : null;
    return new Captured(handleOf(type), object instanceof Class,
        method == null ? null
                       : new Reflected(handleOf(method.getDeclaringClass()), method.getName(),
                             Type.getMethodDescriptor(method), method != object));
  }

  /** Null unless it does nothing but make an ordinary call. */
  private static Method calledBy(MethodHandle handle) {
    try {
      MethodHandleInfo info = Inside.LOOKUP.revealDirect(handle);
      boolean isOrdinary = List.of(MethodHandleInfo.REF_invokeStatic, MethodHandleInfo.REF_invokeVirtual,
                                   MethodHandleInfo.REF_invokeInterface)
                               .contains(info.getReferenceKind());
      return isOrdinary && !handle.isVarargsCollector() ? info.reflectAs(Method.class, Inside.LOOKUP) : null;
    } catch (IllegalArgumentException notDirect) {
      return null;
    }
  }

  private boolean statics(Class<?> type, ByteArrayOutputStream image) throws Throwable {
    image.write(Layout.imageOf(layoutOf(type).statics, null, this));
    return true;
  }

  private static String text(JsonNode units) {
    StringBuilder text = new StringBuilder();
    units.forEach(unit -> text.append((char) unit.asInt()));
    return text.toString();
  }

  /** Arguments and the result are handles, or the bits of integers and flags. */
  private long call(Class<?> owner, JsonNode request) throws Throwable {
    String name = request.get("name").asText();
    MethodType type =
        MethodType.fromMethodDescriptorString(request.get("descriptor").asText(), owner.getClassLoader());
    MethodHandle method = Inside.LOOKUP.unreflect(owner.getDeclaredMethod(name, type.parameterArray()));
    List<Object> arguments = new ArrayList<>();
    for (JsonNode argument : request.get("arguments")) {
      Class<?> parameter = method.type().parameterType(arguments.size());
      int bits = argument.asInt();
      arguments.add(parameter == boolean.class ? (Object) (bits != 0)
              : parameter == int.class         ? (Object) bits
              : bits == 0                      ? null
                                               : objects.get(bits));
    }
    Object result = method.invokeWithArguments(arguments);
    return type.returnType().isPrimitive() ? Layout.bitsOf(result) : handleOf(result);
  }
}
