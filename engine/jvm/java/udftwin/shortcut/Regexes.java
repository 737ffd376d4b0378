package udftwin.shortcut;

import static udftwin.model.Machine.*;
import static udftwin.shortcut.Lean.*;

import java.util.regex.Matcher;
import udftwin.shortcut.RegexStep.Units;

/**
 * A constant pattern is a graph of the JDK's nodes, which inlining turns into straight code. These stand in for the
 * nodes that read characters, on text that has one byte for each.
 */
final class Regexes {
  private static final String NODE = "java/util/regex/Pattern$";
  private static final String MATCH = ".match(Ljava/util/regex/Matcher;ILjava/lang/CharSequence;)Z";
  private static final String MATCHER = "java/util/regex/Matcher.";

  private Regexes() {}

  @Member(NODE + "Node" + MATCH) private static native boolean match(Object node, Matcher matcher, int at, CharSequence text);

  @Member(MATCHER + "to") private static native int endOf(Matcher matcher);

  @Member(MATCHER + "first") private static native void setFirst(Matcher matcher, int first);

  @Member(MATCHER + "last") private static native int lastOf(Matcher matcher);

  @Member(MATCHER + "groups") private static native int[] groupsOf(Matcher matcher);

  /** These shortcuts do not keep track of it. */
  @Shortcut({MATCHER + "hitEnd", MATCHER + "requireEnd"})
  static boolean hitEnd(Matcher matcher) {
    throw bail();
  }

  private static boolean applies(Object node, CharSequence text) {
    return isShared(node) && RegexStep.of(node).units() != null && text instanceof String own && Strings.isNarrow(own);
  }

  /** The index of the first byte that is one of these units, or else `to`. */
  private static int first(Units units, CharSequence text, int from, int to) {
    byte[] bytes = Strings.bytesOf((String) text);
    int at = from;
    if (units.ranges() == null) {
      while (at < to && !units.members()[Bytes.at(bytes, at)]) {
        at++;
      }
      return at;
    }
    for (;; at += BLOCK) {
      int found = 0;
      for (int range = 0; range < units.ranges().length; range += 2) {
        found |= Bytes.mask(bytes, at, to, units.ranges()[range], units.ranges()[range + 1]);
      }
      int index = at + Integer.numberOfTrailingZeros(units.isInverted() ? ~found : found);
      if (index < at + BLOCK || to - at <= BLOCK) {
        return select(index < to, index, to);
      }
    }
  }

  @Shortcut({NODE + "CharProperty" + MATCH, NODE + "BmpCharProperty" + MATCH})
  static boolean one(Object node, Matcher matcher, int at, CharSequence text) {
    if (!applies(node, text)) {
      throw original();
    }
    RegexStep step = RegexStep.of(node);
    return at < endOf(matcher) && step.units().members()[text.charAt(at)] && match(step.next(), matcher, at + 1, text);
  }

  @Shortcut({NODE + "CharPropertyGreedy" + MATCH, NODE + "BmpCharPropertyGreedy" + MATCH, NODE + "Curly" + MATCH})
  static boolean many(Object node, Matcher matcher, int from, CharSequence text) {
    if (!applies(node, text) || from > endOf(matcher)) {
      throw original();
    }
    RegexStep step = RegexStep.of(node);
    int at = first(step.others(), text, from, select(endOf(matcher) - from > step.most(), from + step.most(), endOf(matcher)));
    if (!step.mayGiveBack()) {
      return at - from >= step.least() && match(step.next(), matcher, at, text);
    }
    for (; at - from >= step.least(); at--) {
      if (match(step.next(), matcher, at, text)) {
        return true;
      }
    }
    return false;
  }

  @Shortcut({NODE + "Start" + MATCH, NODE + "StartS" + MATCH})
  static boolean search(Object node, Matcher matcher, int from, CharSequence text) {
    if (!applies(node, text)) {
      throw original();
    }
    RegexStep step = RegexStep.of(node);
    for (int at = from, end = endOf(matcher); at < end; at++) {
      at = first(step.units(), text, at, end);
      if (at < end && match(step.next(), matcher, at, text)) {
        setFirst(matcher, at);
        groupsOf(matcher)[0] = at;
        groupsOf(matcher)[1] = lastOf(matcher);
        return true;
      }
    }
    return false;
  }

  @Member(MATCHER + "text") private static native CharSequence textOf(Matcher matcher);

  /** The JDK would read the replacement anew for each match. */
  @Shortcut(MATCHER + "replaceAll")
  static String replaceAll(Matcher matcher, String replacement) {
    if (replacement == null || replacement.indexOf('$') >= 0 || replacement.indexOf('\\') >= 0
        || !(textOf(matcher) instanceof String text)) {
      throw original();
    }
    matcher.reset();
    StringBuilder result = new StringBuilder();
    int done = -1;
    while (matcher.find()) {
      result.append(text, select(done < 0, 0, done), matcher.start()).append(replacement);
      done = matcher.end();
    }
    return done < 0 ? text : result.append(text, done, text.length()).toString();
  }
}
