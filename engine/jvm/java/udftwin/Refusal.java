package udftwin;

/** Something is wrong with what the user gave. The message is shown as it is. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Whether the input is sound, and the UDF is one that no spec can describe. */
  final boolean unsuitable;

  public Refusal(String message) {
    this(message, false);
  }

  private Refusal(String message, boolean unsuitable) {
    super(message);
    this.unsuitable = unsuitable;
  }

  public static Refusal unsuitable(String message) {
    return new Refusal(message, true);
  }

  /** For whatever was thrown while the user's code was being loaded or set up. */
  public static Refusal cannotLoad(String what, Throwable thrown) {
    Throwable cause = thrown;
    for (Throwable next = thrown; next != null; next = next.getCause()) {
      if (next instanceof Refusal refusal) {
        return refusal;
      }
      boolean wraps =
          cause instanceof ExceptionInInitializerError || cause instanceof ReflectiveOperationException;
      cause = wraps ? next : cause;
    }
    boolean missing = cause instanceof NoClassDefFoundError || cause instanceof ClassNotFoundException
        || cause instanceof TypeNotPresentException;
    boolean mismatched = cause instanceof IncompatibleClassChangeError
        || missing && String.valueOf(cause.getMessage()).matches("(scala|org.apache.spark)[./].*");
    String remedy = cause instanceof UnsupportedClassVersionError ? "; set JAVA_HOME to a newer JDK"
        : mismatched ? "; check --spark, and that the jars were built for that Spark's Scala"
        : missing    ? "; add its jar with --classpath"
                     : "";
    return new Refusal(what + " cannot be loaded: " + cause + remedy);
  }
}
