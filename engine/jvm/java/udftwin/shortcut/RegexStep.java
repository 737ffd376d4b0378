package udftwin.shortcut;

import static udftwin.snapshot.Inside.field;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.BitSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import udftwin.snapshot.Inside;

/**
 * What one of the JDK's nodes does, worked out on the JVM.
 *
 * @param units Those that it takes, or that a match which it searches for starts with. Null if it is left to
 *     the JDK.
 * @param mayGiveBack Whether what follows may match after fewer repetitions, having failed after the most.
 * @param skipsPairs Whether a search never starts between two surrogates.
 */
record RegexStep(Object next, Object predicate, CharSet units, CharSet others, int least, int most,
    boolean mayGiveBack, boolean skipsPairs) {
  /** In a set, the bit after those of single bytes stands for any wider character. */
  private static final int WIDE = 256;
  private static final int UNITS = WIDE + 1;
  private static final int MAX_RANGES = 6;
  private static final int MAX_DEPTH = 12;
  private static final String LINE_ENDS = "\n\r\u0085" + (char) WIDE;
  private static final RegexStep NONE = new RegexStep(null, null, null, null, 0, 0, false, false);

  /**
   * @param ranges The first and last of each run of members, or if inverted of the others. Null if there are
   *     many.
   */
  record CharSet(boolean[] members, int[] ranges, boolean isInverted, boolean hasWide) {
    static CharSet of(BitSet all) {
      BitSet set = all.get(0, WIDE);
      boolean[] members = new boolean[WIDE];
      set.stream().forEach(unit -> members[unit] = true);
      int[] own = rangesOf(set);
      int[] others = rangesOf(without(set).get(0, WIDE));
      int[] fewer = others.length < own.length ? others : own;
      return new CharSet(
          members, fewer.length > 2 * MAX_RANGES ? null : fewer, fewer == others, all.get(WIDE));
    }

    private static int[] rangesOf(BitSet set) {
      return set.stream()
          .filter(unit -> unit == 0 || !set.get(unit - 1))
          .flatMap(first -> IntStream.of(first, set.nextClearBit(first) - 1))
          .toArray();
    }
  }

  /** Asked. */
  static RegexStep of(Object node) {
    try {
      Object next = field(node, "next");
      if (kind(node).startsWith("Start")) {
        BitSet firsts = firsts(next, false, 0);
        // Only a match that takes a character has a first one.
        return (int) field(node, "minLength") < 1
            ? NONE
            : new RegexStep(next, null, CharSet.of(firsts), null, 0, 0, false, kind(node).equals("StartS"));
      }
      BitSet taken = takenBy(node);
      String type = kind(node).equals("Curly") ? field(node, "type").toString() : "GREEDY";
      if (taken == null || type.equals("LAZY")) {
        return NONE;
      }
      boolean mayGiveBack =
          type.equals("GREEDY") && least(node) < most(node) && taken.intersects(firsts(next, true, 0));
      Object predicate = field(kind(node).equals("Curly") ? field(node, "atom") : node, "predicate");
      return new RegexStep(next, predicate, CharSet.of(taken), CharSet.of(without(taken)), least(node),
          most(node), mayGiveBack, false);
    } catch (Throwable unknownJdk) {
      return NONE;
    }
  }

  /** Asked. The step of a pattern that is just one character of a class, or a run of them. */
  static RegexStep alone(Pattern pattern) {
    try {
      Object node = field(pattern, "matchRoot");
      RegexStep step = of(node);
      boolean isAlone = kind(node).startsWith("CharProperty") && step.least == 1 && step.units.ranges != null
          && kind(step.next).equals("LastNode") && kind(field(pattern, "root")).startsWith("Start");
      return isAlone ? step : NONE;
    } catch (Throwable unknownJdk) {
      return NONE;
    }
  }

  private static String kind(Object node) {
    return node.getClass().getSimpleName().replace("Bmp", "");
  }

  private static int least(Object node) throws Throwable {
    return kind(node).equals("CharProperty") ? 1 : (int) field(node, "cmin");
  }

  private static int most(Object node) throws Throwable {
    return kind(node).equals("CharProperty") ? 1
        : kind(node).equals("Curly")         ? (int) field(node, "cmax")
                                             : Integer.MAX_VALUE;
  }

  private static BitSet without(BitSet set) {
    BitSet others = (BitSet) set.clone();
    others.flip(0, UNITS);
    return others;
  }

  /** Null unless it takes single characters of one class. */
  private static BitSet takenBy(Object node) throws Throwable {
    if (kind(node).equals("Curly")) {
      Object atom = field(node, "atom");
      return kind(atom).equals("CharProperty") && kind(field(atom, "next")).equals("Node") ? takenBy(atom)
                                                                                           : null;
    } else if (!kind(node).equals("CharProperty") && !kind(node).equals("CharPropertyGreedy")) {
      return null;
    }
    Class<?> predicate = Class.forName("java.util.regex.Pattern$CharPredicate");
    MethodHandle test =
        Inside.LOOKUP.findVirtual(predicate, "is", MethodType.methodType(boolean.class, int.class));
    BitSet taken = new BitSet();
    test = test.bindTo(field(node, "predicate"));
    // The JDK gives a node another class if it may take a surrogate, or a pair of them.
    taken.set(WIDE, !node.getClass().getSimpleName().startsWith("Bmp"));
    for (int unit = 0; unit <= Character.MAX_VALUE && (unit < WIDE || !taken.get(WIDE)); unit++) {
      taken.set(Math.min(unit, WIDE), (boolean) test.invokeExact(unit));
    }
    return taken;
  }

  /**
   * The characters at which the node may match. `isRetry` leaves out the ways on which it would already have
   * matched further on in the text, or can only match at its end.
   */
  private static BitSet firsts(Object node, boolean isRetry, int depth) throws Throwable {
    BitSet firsts = new BitSet();
    BitSet taken = takenBy(node);
    Object next = field(node, "next");
    if (depth > MAX_DEPTH) {
      return without(firsts);
    } else if (taken != null) {
      // A possessive one may pass over a character that the rest needs, so its match further on is no given.
      boolean isSure =
          isRetry && !(kind(node).equals("Curly") && field(node, "type").toString().equals("POSSESSIVE"));
      taken.or(least(node) == 0 ? firsts(next, isSure, depth + 1) : firsts);
      return taken;
    }
    switch (kind(node)) {
      case "GroupHead", "GroupTail", "BranchConn" -> firsts.or(firsts(next, isRetry, depth + 1));
      case "Begin", "Bound", "Caret" -> firsts.or(firsts(next, false, depth + 1));
      case "Node", "LastNode" -> firsts.set(0, isRetry ? 0 : UNITS);
      case "Dollar", "UnixDollar", "End" -> LINE_ENDS.chars().forEach(firsts::set);
      case "Slice" -> {
        int[] buffer = (int[]) field(node, "buffer");
        firsts.or(buffer.length == 0 ? firsts(next, isRetry, depth + 1) : new BitSet());
        IntStream.of(buffer).limit(1).forEach(unit -> firsts.set(Math.min(unit, WIDE)));
      }
      case "Branch" -> {
        for (int at = 0; at < (int) field(node, "size"); at++) {
          Object atom = ((Object[]) field(node, "atoms"))[at];
          firsts.or(firsts(atom == null ? field(node, "conn") : atom, isRetry, depth + 1));
        }
      }
      default -> firsts.set(0, UNITS);
    }
    return firsts;
  }
}
