package udftwin.udf;

import static org.objectweb.asm.Opcodes.*;

import java.lang.reflect.Proxy;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.UDFRegistration;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import scala.Function1;
import scala.reflect.ClassTag$;
import udftwin.Dialect;
import udftwin.code.DriverApi;
import udftwin.code.Instructions;
import udftwin.code.Method;

/**
 * Lets the code that sets up a UDF run with no SparkSession. Sessions, frames and columns are all null, a
 * broadcast holds its value, an accumulator counts for nobody, and a call that needs real data is refused.
 */
public final class Sessionless {
  private static final Pattern DATA = Pattern.compile(".*/(Row|SparkConf|types/\\w+)");

  /** What the latest registration turned its function into. */
  static Function1<?, ?> registered;

  private Sessionless() {}

  /** Spark's own, over a registry that only remembers. */
  public static UDFRegistration registration() {
    Object registry = Proxy.newProxyInstance(Sessionless.class.getClassLoader(),
        new Class<?>[] {FunctionRegistry.class}, (proxy, method, arguments) -> {
          for (Object argument : arguments) {
            registered = argument instanceof Function1 < ?, ? > builder ? builder : registered;
          }
          return null;
        });
    return Dialect.registration((FunctionRegistry) registry);
  }

  public static Broadcast<Object> broadcast(Object value) {
    return new Held(value);
  }

  public static void refuse(String call) {
    throw Live.lack("the UDF is set up with data from a running Spark, by " + call
        + "; give the variable that holds it with --with 'NAME = EXPRESSION'");
  }

  /** Returns whether the method had any call to replace. */
  static boolean rewrite(Method method) {
    MethodNode node = method.node();
    List<AbstractInsnNode> uses = method.instructions().stream().filter(Sessionless::needsSession).toList();
    for (AbstractInsnNode use : uses) {
      String place = method.place(use);
      node.instructions.insert(use, Instructions.emit(out -> {
        if (use instanceof MethodInsnNode call) {
          standIn(out, call, place);
        } else {
          out.visitInsn(ACONST_NULL);
        }
      }));
      node.instructions.remove(use);
    }
    return !uses.isEmpty();
  }

  private static boolean needsSession(AbstractInsnNode instruction) {
    return DriverApi.isCall(instruction)
        || instruction.getOpcode() == NEW && DriverApi.owns(((TypeInsnNode) instruction).desc);
  }

  private static void standIn(GeneratorAdapter out, MethodInsnNode call, String place) {
    List<Type> operands = Instructions.operandTypes(call);
    Type result = Type.getReturnType(call.desc);
    int kept = DriverApi.isBroadcast(call) ? 2 : 0;
    for (int at = operands.size() - 1; at >= kept; at--) {
      Instructions.pop(out, operands.get(at));
    }
    if (kept > 0) {
      out.swap();
      out.pop();
      Instructions.callStatic(out, Sessionless.class, "broadcast", "(Ljava/lang/Object;)" + result);
    } else if (DriverApi.isRegistration(result.getInternalName())) {
      Instructions.callStatic(
          out, Sessionless.class, "registration", "()" + Type.getType(UDFRegistration.class));
      out.checkCast(result);
    } else if (result.getInternalName().endsWith("Accumulator")) {
      out.newInstance(result);
      out.dup();
      out.visitMethodInsn(INVOKESPECIAL, result.getInternalName(), "<init>", "()V", false);
    } else if (result.getSort() != Type.VOID) {
      if (!result.getInternalName().startsWith("org/apache/spark/")
          || DATA.matcher(result.getInternalName()).matches()) {
        out.push(Method.simpleName(call.owner) + "." + call.name + " at " + place);
        Instructions.callStatic(out, Sessionless.class, "refuse", "(Ljava/lang/String;)V");
      }
      pushZero(out, result);
    }
  }

  static void pushZero(GeneratorAdapter out, Type type) {
    if (type.getSort() >= Type.ARRAY) {
      out.visitInsn(ACONST_NULL);
    } else {
      out.push(0);
      out.cast(Type.INT_TYPE, type);
    }
  }

  private static final class Held extends Broadcast<Object> {
    private static final long serialVersionUID = 1;
    private final transient Object value;

    Held(Object value) {
      super(0, ClassTag$.MODULE$.Any());
      this.value = value;
    }

    @Override
    public Object getValue() {
      return value;
    }

    @Override
    public void doUnpersist(boolean blocking) {}

    @Override
    public void doDestroy(boolean blocking) {}
  }
}
