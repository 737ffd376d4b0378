package udftwin.udf;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Type;
import scala.reflect.api.JavaUniverse;
import scala.reflect.api.Mirror;
import scala.reflect.api.Names;
import scala.reflect.api.Symbols.SymbolApi;
import scala.reflect.api.TypeCreator;
import scala.reflect.api.TypeTags;
import scala.reflect.api.Types.TypeApi;
import udftwin.Refusal;
import udftwin.code.Method;

/** The type tags that `udf(...)` would get for a Scala method or function, from its Scala signature. */
final class ScalaTypes {
  private static final JavaUniverse UNIVERSE = scala.reflect.runtime.package$.MODULE$.universe();

  private ScalaTypes() {}

  /** The result's, and then each parameter's. */
  static List<Object> tags(Live live, Class<?> function, Class<?> actual) throws ClassNotFoundException {
    Udf udf = live.program.udf;
    JavaUniverse.JavaMirror mirror = UNIVERSE.runtimeMirror(live.loader);
    boolean isNamed = !actual.isHidden() && !actual.isAnonymousClass();
    TypeApi type = mirror.classSymbol(isNamed ? actual : live.load(udf.owner.name)).toType();
    List<TypeApi> types = new ArrayList<>();
    if (!isNamed) {
      type = member(mirror, type, udf).typeSignatureIn(type);
    }
    if (udf.kind == Udf.Kind.METHOD) {
      type.paramLists().foreach(list -> {
        list.foreach(parameter -> types.add(parameter.typeSignature()));
        return null;
      });
      types.add(type.finalResultType());
    } else {
      type.finalResultType().baseType(mirror.classSymbol(function)).typeArgs().foreach(types::add);
    }
    if (types.isEmpty()) {
      throw new Refusal(
          udf.selector() + " does not declare its Scala types; select the call to `udf` instead");
    }
    types.add(0, types.remove(types.size() - 1));
    return types.stream().map(each -> tag((Mirror<?>) mirror, each)).toList();
  }

  private static SymbolApi member(JavaUniverse.JavaMirror mirror, TypeApi owner, Udf udf) {
    List<SymbolApi> overloads = new ArrayList<>();
    owner.member((Names.NameApi) ((Names) UNIVERSE).TermName().apply(udf.name))
        .alternatives()
        .foreach(overloads::add);
    return overloads.stream()
        .filter(overload -> overloads.size() == 1 || erasesTo(mirror, overload, udf.method))
        .findFirst()
        .orElseThrow(() -> new Refusal(udf.selector() + " has no Scala signature"));
  }

  private static boolean erasesTo(JavaUniverse.JavaMirror mirror, SymbolApi overload, Method method) {
    List<Type> erased = new ArrayList<>();
    overload.typeSignature().paramLists().foreach(list -> {
      list.foreach(parameter
          -> erased.add(Type.getType((Class<?>) mirror.runtimeClass(parameter.typeSignature().erasure()))));
      return null;
    });
    return erased.equals(List.of(Type.getArgumentTypes(method.node().desc)));
  }

  // Scala's path-dependent types have no sound spelling in Java.
  @SuppressWarnings({"unchecked", "rawtypes"})
  private static Object tag(Mirror<?> mirror, TypeApi type) {
    return ((TypeTags) UNIVERSE).TypeTag().apply((Mirror) mirror, new TypeCreator() {
      private static final long serialVersionUID = 1;

      @Override
      public TypeApi apply(Mirror any) {
        return type;
      }
    });
  }
}
