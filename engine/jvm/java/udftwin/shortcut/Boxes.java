package udftwin.shortcut;

import static udftwin.model.Machine.*;
import static udftwin.shortcut.Lean.*;

import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A box is held in a variable. Only where its address is needed is the JDK's own looked up, for a small
 * number.
 */
@SuppressWarnings({"deprecation", "removal"})
final class Boxes {
  private static final int LEAST = Byte.MIN_VALUE;
  private static final int COUNT = 256;
  private static final Object[] INTEGERS = kept(Integer::valueOf);
  private static final Object[] LONGS = kept(number -> (long) number);
  private static final Object[] CHARACTERS = kept(number -> number < 0 ? null : (char) number);
  private static final Object[] FLAGS = {false, true};
  private static final boolean KEEPS_MORE = Integer.valueOf(LEAST + COUNT) == Integer.valueOf(LEAST + COUNT);

  private Boxes() {}

  /** With null after them, for any other number. */
  private static Object[] kept(IntFunction<Object> box) {
    return IntStream.rangeClosed(0, COUNT)
        .mapToObj(at -> at < COUNT ? box.apply(LEAST + at) : null)
        .toArray();
  }

  private static Object at(Object[] boxes, int index) {
    return loadReference(boxes, ELEMENTS_OFFSET + Integer.BYTES * index);
  }

  private static Object kept(Object[] boxes, long number) {
    return at(boxes, select(number == (byte) number, (int) number - LEAST, COUNT));
  }

  @Shortcut("java/lang/Integer.valueOf")
  static Object valueOf(int number) {
    if (KEEPS_MORE) {
      throw original();
    }
    return prefer(kept(INTEGERS, number), new Integer(number));
  }

  @Shortcut("java/lang/Long.valueOf")
  static Object valueOf(long number) {
    return prefer(kept(LONGS, number), new Long(number));
  }

  @Shortcut("java/lang/Character.valueOf")
  static Object valueOf(char unit) {
    return prefer(kept(CHARACTERS, unit), new Character(unit));
  }

  @Shortcut("java/lang/Boolean.valueOf")
  static Object valueOf(boolean flag) {
    return prefer(at(FLAGS, select(flag, 1, 0)), new Boolean(flag));
  }
}
