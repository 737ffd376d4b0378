package udftwin.code;

import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Value;

/**
 * What holds of a value on every row. The range is that of an int, or of the length of a string or an array.
 * `exact` is an object's class, or null. `slot` is the variable that the value was just loaded from, or -1.
 */
record Known(BasicValue kind, long least, long most, boolean mayBeNull, boolean mayBeObject, String exact,
    int slot) implements Value {
  static final String STRING = "java/lang/String";
  static final BasicInterpreter KINDS = new BasicInterpreter();
  static final Known NULL = new Known(BasicValue.REFERENCE_VALUE, 0, 0, true, false, null, -1);

  /** Null for no value at all. */
  static Known any(BasicValue kind) {
    boolean isReference = kind != null && kind.isReference();
    return kind == null ? null
                        : new Known(kind, isReference ? 0 : Integer.MIN_VALUE, Integer.MAX_VALUE, isReference,
                              isReference, null, -1);
  }

  static Known any(Type type) {
    return type.getInternalName().equals(STRING) ? object(STRING, 0, Integer.MAX_VALUE).or(NULL)
                                                 : any(KINDS.newValue(type));
  }

  /** What may have overflowed may be anything. */
  static Known between(long least, long most) {
    return least != (int) least || most != (int) most
        ? any(BasicValue.INT_VALUE)
        : new Known(BasicValue.INT_VALUE, least, most, false, false, null, -1);
  }

  static Known object(String exact, long shortest, long longest) {
    return new Known(BasicValue.REFERENCE_VALUE, shortest, longest, false, true, exact, -1);
  }

  @Override
  public int getSize() {
    return kind.getSize();
  }

  boolean isNull() {
    return mayBeNull && !mayBeObject;
  }

  Known from(int variable) {
    return new Known(kind, least, most, mayBeNull, mayBeObject, exact, variable);
  }

  /** Null if no value is left. */
  Known within(long atLeast, long atMost) {
    long low = Math.max(least, atLeast);
    long high = Math.min(most, atMost);
    return low > high ? null : new Known(kind, low, high, mayBeNull, mayBeObject, exact, slot);
  }

  Known or(Known other) {
    if (!kind.equals(other.kind)) {
      return any(BasicValue.UNINITIALIZED_VALUE);
    }
    Known a = isNull() ? other : this;
    Known b = other.isNull() ? this : other;
    return new Known(kind, Math.min(a.least, b.least), Math.max(a.most, b.most), mayBeNull || other.mayBeNull,
        mayBeObject || other.mayBeObject, Objects.equals(a.exact, b.exact) ? a.exact : null,
        slot == other.slot ? slot : -1);
  }

  /** With each end that has moved since `before` as far out as it can go, so that a loop comes to rest. */
  Known widenedFrom(Known before) {
    Known all = any(kind);
    return new Known(kind, least < before.least ? all.least : least, most > before.most ? all.most : most,
        mayBeNull, mayBeObject, exact, slot);
  }

  /** Null, empty and the rest, which code so often tells apart. */
  List<Known> cases() {
    if (mayBeNull && mayBeObject) {
      List<Known> objects = object(exact, least, most).cases();
      return objects.size() == 1 ? List.of(NULL, objects.get(0))
                                 : List.of(NULL, objects.get(0), objects.get(1));
    }
    return STRING.equals(exact) && least == 0 && most > 0 ? List.of(within(0, 0), within(1, most))
                                                          : List.of(this);
  }
}
