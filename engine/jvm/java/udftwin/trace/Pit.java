package udftwin.trace;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.pitest.bytecode.analysis.ClassTree;
import org.pitest.classinfo.ClassByteArraySource;
import org.pitest.classinfo.ClassName;
import org.pitest.mutationtest.build.CompoundMutationInterceptor;
import org.pitest.mutationtest.build.InterceptorParameters;
import org.pitest.mutationtest.build.MutationInterceptor;
import org.pitest.mutationtest.build.MutationInterceptorFactory;
import org.pitest.mutationtest.config.ReportOptions;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.mutationtest.engine.gregor.GregorMutater;
import org.pitest.mutationtest.engine.gregor.config.Mutator;
import udftwin.code.Code;
import udftwin.code.Method;
import udftwin.code.Rewriter;

/** PIT's default mutants, less those that its own filters drop as the compiler's code or as equivalent. */
final class Pit {
  private static final String FILTERS =
      ".*\\.intercept\\.(javafeatures|logging|timeout|equivalent|defensive)\\..*";

  private final Code code;

  Pit(Code code) {
    this.code = code;
  }

  /** The methods are all of one class. */
  List<Mutants.Mutant> mutantsOf(List<Method> methods) {
    if (methods.isEmpty()) {
      return List.of();
    }
    ClassName owner = ClassName.fromString(methods.get(0).owner().name);
    ClassByteArraySource source = withOnly(methods);
    GregorMutater mutater = mutater(source);
    MutationInterceptor filters = filters(source);
    filters.begin(ClassTree.fromBytes(source.getBytes(owner.asJavaName()).orElseThrow()));
    Collection<MutationDetails> kept = filters.intercept(mutater.findMutations(owner), mutater);
    filters.end();
    List<Mutants.Mutant> mutants = new ArrayList<>();
    for (Method method : methods) {
      GregorMutater ofMethod = mutater(withOnly(List.of(method)));
      for (MutationDetails details : kept) {
        // A trait's initializer is the Scala compiler's call, and no line of the user's.
        if (method.is(details.getMethod(), details.getId().getLocation().getMethodDesc())
            && !details.getDescription().endsWith("::$init$")) {
          String description = details.getDescription().replaceAll(" for \\S+::\\S+|\\b[a-z/]+/", "");
          mutants.add(new Mutants.Mutant(method, details.getLineNumber(), description, false,
              () -> Code.parse(ofMethod.getMutation(details.getId()).getBytes()).methods.get(0)));
        }
      }
    }
    return mutants;
  }

  private static GregorMutater mutater(ClassByteArraySource source) {
    return new GregorMutater(source, method -> true, Mutator.newDefaults());
  }

  private static MutationInterceptor filters(ClassByteArraySource source) {
    ReportOptions options = new ReportOptions();
    options.setLoggingClasses(ReportOptions.LOGGING_CLASSES);
    InterceptorParameters parameters =
        new InterceptorParameters(null, options, null, source, null, null, null);
    return new CompoundMutationInterceptor(
        ServiceLoader.load(MutationInterceptorFactory.class, Pit.class.getClassLoader())
            .stream()
            .filter(provider -> provider.type().getName().matches(FILTERS))
            .map(ServiceLoader.Provider::get)
            .filter(factory -> factory.provides().isOnByDefault())
            .map(factory -> factory.createInterceptor(parameters))
            .toList());
  }

  /** PIT writes a whole class for each mutant, so it is shown a class of these methods alone. */
  private ClassByteArraySource withOnly(List<Method> methods) {
    ClassNode whole = methods.get(0).owner();
    ClassWriter writer = new ClassWriter(0);
    writer.visit(whole.version, whole.access, whole.name, null, whole.superName,
        whole.interfaces.toArray(String[] ::new));
    writer.visitSource(whole.sourceFile, null);
    whole.fields.forEach(field -> field.accept(writer));
    List<MethodNode> copies = methods.stream().map(method -> Rewriter.copy(method.node())).toList();
    // PIT passes over synthetic methods, and Scala's lambdas are such.
    copies.stream()
        .filter(copy -> copy.name.startsWith("$anonfun"))
        .forEach(copy -> copy.access &= ~Opcodes.ACC_SYNTHETIC);
    byte[] reduced = Rewriter.with(code, writer.toByteArray(), copies);
    return name
        -> name.replace('.', '/').equals(whole.name) ? Optional.of(reduced)
                                                     : code.bytes(name.replace('.', '/'));
  }
}
