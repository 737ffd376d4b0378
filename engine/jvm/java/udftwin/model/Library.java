package udftwin.model;

import static udftwin.model.Machine.*;

/** Parts of the JDK that are native, or that reach for what a row does not have. */
final class Library {
  private Library() {}

  /** Where Java and C disagree. */
  @Replaces("java/lang/Math.pow")
  static double power(double base, double exponent) {
    boolean isUndefined = exponent != exponent || Math.abs(base) == 1 && Double.isInfinite(exponent);
    return isUndefined ? Double.NaN : pow(base, exponent);
  }

  private static native double pow(double base, double exponent);

  @Replaces({"java/lang/ThreadLocal.set(Ljava/lang/Object;)V"})
  static void setThreadLocal(Object local, Object value) {
    throw defer("state between rows, in a ThreadLocal");
  }

  @Replaces("java/lang/System.getSecurityManager()Ljava/lang/SecurityManager;")
  static Object securityManager() {
    return null;
  }

  @Replaces({"java/lang/System.currentTimeMillis", "java/lang/System.nanoTime"})
  static long clock() {
    throw defer("the clock");
  }

  @Replaces({"java/lang/System.getenv(Ljava/lang/String;)Ljava/lang/String;",
      "java/lang/System.getProperty(Ljava/lang/String;)Ljava/lang/String;"})
  static String
  environment(String name) {
    throw defer("the environment");
  }

  @Replaces("java/lang/System.getProperty")
  static String environment(String name, String otherwise) {
    return environment(name);
  }

  @Replaces({"java/lang/Math.random", "java/lang/StrictMath.random"})
  static double random() {
    throw defer("randomness");
  }
}
