package udftwin.udf;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import udftwin.code.Method;

/** Where a UDF stands in the user's code. */
public final class Udf {
  enum Kind {
    /** An instance of `owner`. */
    CLASS,
    /** `method` itself. */
    METHOD,
    /** The value of `field`, or of `method`, whose parameters --with gives. */
    MEMBER,
    /** What `call`, to `udf` or `register`, is given in `method`. */
    SITE
  }

  final Kind kind;
  public final ClassNode owner;
  Method method;
  FieldNode field;
  MethodInsnNode call;
  String name;
  /** What it answers to. The first is the one to store. */
  final List<String> selectors = new ArrayList<>();

  Udf(Kind kind, ClassNode owner, String name) {
    this.kind = kind;
    this.owner = owner;
    this.name = name;
  }

  public String selector() {
    return selectors.get(0);
  }

  /** A class as a selector spells it. */
  static String dotted(String type) {
    return type.replace('/', '.').replaceAll("\\$$", "");
  }

  /**
   * Whether `name` is the class's name, with as much of its package and outer classes as it cares to give.
   */
  static boolean endsWith(String type, String name) {
    return ("." + dotted(type).replace('$', '.')).endsWith("." + name.replace('$', '.'));
  }
}
