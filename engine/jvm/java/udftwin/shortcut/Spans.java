package udftwin.shortcut;

import static udftwin.shortcut.Lean.*;

import udftwin.shortcut.RegexStep.CharSet;

/** Where the characters of a class start and end in a text. */
final class Spans {
  private Spans() {}

  @Member("java/util/regex/Pattern$CharPredicate.is(I)Z")
  private static native boolean test(Object predicate, int point);

  /** A bit for each of these units in a block, which have ranges. Bits past `to` may be set. */
  static int mask(CharSet units, byte[] bytes, int from, int to) {
    int found = 0;
    for (int range = 0; range < units.ranges().length; range += 2) {
      found |= Bytes.mask(bytes, from, to, units.ranges()[range], units.ranges()[range + 1]);
    }
    return units.isInverted() ? ~found : found;
  }

  /** The index of the first byte that is one of these units, or else `to`. */
  static int first(CharSet units, byte[] bytes, int from, int to) {
    int[] ranges = units.ranges();
    int at = from;
    if (ranges == null) {
      while (at < to && !units.members()[Bytes.at(bytes, at)]) {
        at++;
      }
      return at;
    } else if (ranges.length == 2 && !units.isInverted()) {
      return Bytes.first(bytes, from, to, ranges[0], ranges[1]);
    }
    for (;; at += BLOCK) {
      int index = at + Integer.numberOfTrailingZeros(mask(units, bytes, at, to));
      if (to - at <= BLOCK || index < at + BLOCK) {
        return select(index < to, index, to);
      }
    }
  }

  /** The index after the character there if the step takes it, and else `at`. */
  static int afterOne(RegexStep step, String text, int at, int to) {
    if (Strings.isNarrow(text)) {
      return step.units().members()[text.charAt(at) & 0xFF] ? at + 1 : at;
    }
    return afterWide(step, text, at, to);
  }

  @Rare
  private static int afterWide(RegexStep step, String text, int at, int to) {
    int point = Strings.pointAt(text, at);
    int end = at + select(point > Character.MAX_VALUE, 2, 1);
    if (end > to) {
      throw bail();
    }
    boolean isTaken = point <= 0xFF ? step.units().members()[point]
                                    : step.units().hasWide() && test(step.predicate(), point);
    return isTaken ? end : at;
  }

  /** The count of characters that the step takes at most, above the index after them. */
  static long longest(RegexStep step, String text, int from, int to) {
    if (!Strings.isNarrow(text)) {
      return longestWide(step, text, from, to);
    }
    int end = step.most() == Integer.MAX_VALUE ? to : select(to - from > step.most(), from + step.most(), to);
    int at = first(step.others(), Strings.bytesOf(text), from, end);
    return (long) (at - from) << Integer.SIZE | at & 0xFFFFFFFFL;
  }

  @Rare
  private static long longestWide(RegexStep step, String text, int from, int to) {
    int at = from;
    long count = 0;
    for (int end; at < to && count < step.most() && (end = afterWide(step, text, at, to)) > at; at = end) {
      count++;
    }
    return count << Integer.SIZE | at;
  }

  /** The first index from `at` on where a search that began at `from` may match, or else `to`. */
  static int candidate(RegexStep step, String text, int from, int at, int to) {
    return Strings.isNarrow(text) ? first(step.units(), Strings.bytesOf(text), at, to)
                                  : wideCandidate(step, text, from, at, to);
  }

  @Rare
  private static int wideCandidate(RegexStep step, String text, int from, int start, int to) {
    for (int at = start; at < to; at++) {
      int unit = Strings.unitAt(text, at);
      if (unit <= 0xFF ? step.units().members()[unit]
                       : step.units().hasWide()
                  && !(step.skipsPairs() && at > from
                      && Strings.pointAt(text, at - 1) > Character.MAX_VALUE)) {
        return at;
      }
    }
    return to;
  }
}
