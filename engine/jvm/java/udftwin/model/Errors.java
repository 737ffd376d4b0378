package udftwin.model;

import static udftwin.model.Machine.*;

import java.lang.reflect.InvocationTargetException;
import java.util.List;
import udftwin.snapshot.Inside;

/**
 * Exceptions. Only their classes are compared, so the messages that a JVM or Spark would write are not made.
 * Code that reads such a message defers its row.
 */
final class Errors {
  /** Told from any other string by its identity. */
  static final String UNKNOWN = new String("");

  static final RuntimeException NULL_POINTER = new NullPointerException(UNKNOWN);
  static final RuntimeException ARRAY_INDEX = new ArrayIndexOutOfBoundsException(UNKNOWN);
  static final RuntimeException ARRAY_STORE = new ArrayStoreException(UNKNOWN);
  static final RuntimeException CLASS_CAST = new ClassCastException(UNKNOWN);
  static final RuntimeException NEGATIVE_SIZE = new NegativeArraySizeException(UNKNOWN);
  static final RuntimeException ILLEGAL_ARGUMENT = new IllegalArgumentException(UNKNOWN);
  static final RuntimeException DIVISION_BY_ZERO = new ArithmeticException("/ by zero");
  static final CloneNotSupportedException NOT_CLONEABLE = new CloneNotSupportedException(UNKNOWN);

  private static final int MESSAGE = Inside.offsetOf(Throwable.class, "detailMessage");
  private static final int CAUSE = Inside.offsetOf(Throwable.class, "cause");
  private static final int SUPPRESSED = Inside.offsetOf(Throwable.class, "suppressedExceptions");

  private Errors() {}

  @Replaces({"java/lang/Throwable.fillInStackTrace", "java/lang/NullPointerException.fillInStackTrace"})
  static Throwable fillInStackTrace(Throwable thrown) {
    return thrown;
  }

  @Replaces("java/lang/Throwable.getOurStackTrace")
  static StackTraceElement[] stackTrace(Throwable thrown) {
    throw defer("a stack trace");
  }

  /** The converter passes each read of `Throwable.detailMessage` through this. */
  static String known(String message) {
    if (message == UNKNOWN) {
      throw defer("the message of an exception that the JVM or Spark made");
    }
    return message;
  }

  /** It is null for any that the JVM did not make itself. */
  @Replaces("java/lang/NullPointerException.getExtendedNPEMessage")
  static String extendedMessage(Object exception) {
    return null;
  }

  /** A message that is unknown stays so in an exception that it causes. */
  @Replaces("java/lang/Throwable.<init>")
  static void causedBy(Throwable thrown, Throwable cause) {
    storeReference(thrown, MESSAGE, cause == null ? null : isShared(cause) ? UNKNOWN : cause.toString());
    storeReference(thrown, CAUSE, cause);
    storeReference(thrown, SUPPRESSED, loadReference(NULL_POINTER, SUPPRESSED));
  }

  /** The JDK writes this message and the next with `String.format`, which would bring in much else. */
  @Replaces({"jdk/internal/util/Preconditions.outOfBoundsMessage(Ljava/lang/String;Ljava/util/List;)Ljava/"
      + "lang/String;"})
  static String outOfBoundsMessage(String kind, List<?> numbers) {
    if (numbers.size() == 2) {
      return "Index " + numbers.get(0) + " out of bounds for length " + numbers.get(1);
    }
    String start = kind.equals("checkFromIndexSize") ? numbers.get(0) + " + " : "";
    return "Range [" + numbers.get(0) + ", " + start + numbers.get(1) + ") out of bounds for length "
        + numbers.get(2);
  }

  @Replaces("java/lang/Character.toChars")
  static char[] toChars(int codePoint) {
    if (Character.isBmpCodePoint(codePoint)) {
      return new char[] {(char) codePoint};
    } else if (Character.isValidCodePoint(codePoint)) {
      return new char[] {Character.highSurrogate(codePoint), Character.lowSurrogate(codePoint)};
    }
    throw ILLEGAL_ARGUMENT;
  }

  static InvocationTargetException thrownByTarget(Throwable thrown) {
    return new InvocationTargetException(thrown);
  }
}
