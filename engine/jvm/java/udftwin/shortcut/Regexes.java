package udftwin.shortcut;

import static udftwin.model.Machine.*;
import static udftwin.shortcut.Lean.*;

import java.util.regex.Matcher;

/**
 * A constant pattern is a graph of the JDK's nodes, which inlining turns into straight code. These stand in
 * for the nodes that read characters.
 */
final class Regexes {
  private static final String NODE = "java/util/regex/Pattern$";
  private static final String MATCH = ".match(Ljava/util/regex/Matcher;ILjava/lang/CharSequence;)Z";
  private static final String MATCHER = "java/util/regex/Matcher.";

  private Regexes() {}

  @Member(NODE + "Node" + MATCH)
  private static native boolean match(Object node, Matcher matcher, int at, CharSequence text);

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
    return isShared(node) && RegexStep.of(node).units() != null && text instanceof String;
  }

  @Shortcut({NODE + "CharProperty" + MATCH, NODE + "BmpCharProperty" + MATCH})
  static boolean one(Object node, Matcher matcher, int at, CharSequence text) {
    if (!applies(node, text)) {
      throw original();
    }
    RegexStep step = RegexStep.of(node);
    int end = at < endOf(matcher) ? Spans.afterOne(step, (String) text, at, endOf(matcher)) : at;
    return end > at && match(step.next(), matcher, end, text);
  }

  @Shortcut(
      {NODE + "CharPropertyGreedy" + MATCH, NODE + "BmpCharPropertyGreedy" + MATCH, NODE + "Curly" + MATCH})
  static boolean many(Object node, Matcher matcher, int from, CharSequence text) {
    if (!applies(node, text)) {
      throw original();
    } else if (from > endOf(matcher)) {
      throw bail();
    }
    RegexStep step = RegexStep.of(node);
    long span = Spans.longest(step, (String) text, from, endOf(matcher));
    int at = (int) span;
    int count = (int) (span >> Integer.SIZE);
    if (!step.mayGiveBack()) {
      return count >= step.least() && match(step.next(), matcher, at, text);
    }
    for (; count >= step.least(); count--) {
      if (match(step.next(), matcher, at, text)) {
        return true;
      }
      at -= at - from > count && Strings.pointAt((String) text, at - 2) > Character.MAX_VALUE ? 2 : 1;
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
      at = Spans.candidate(step, (String) text, from, at, end);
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

  @Member(MATCHER + "last") private static native void setLast(Matcher matcher, int last);

  @Member(MATCHER + "lastAppendPosition") private static native void setAppended(Matcher matcher, int end);

  /** The JDK would read the replacement anew for each match. */
  @Shortcut(MATCHER + "replaceAll")
  static String replaceAll(Matcher matcher, String replacement) {
    if (replacement == null || replacement.indexOf('$') >= 0 || replacement.indexOf('\\') >= 0
        || !(textOf(matcher) instanceof String text)) {
      throw original();
    }
    matcher.reset();
    if (Separators.applies(matcher.pattern(), text) && replacement.length() <= 1
        && Strings.isNarrow(replacement)) {
      RegexStep step = RegexStep.alone(matcher.pattern());
      int end = Separators.endOfMatches(step, Strings.bytesOf(text));
      setLast(matcher, end);
      setAppended(matcher, end);
      return end == 0 ? text : Separators.replaced(step, Strings.bytesOf(text), replacement);
    }
    StringBuilder result = new StringBuilder();
    int done = -1;
    while (matcher.find()) {
      result.append(text, select(done < 0, 0, done), matcher.start()).append(replacement);
      done = matcher.end();
    }
    setAppended(matcher, select(done < 0, 0, done));
    return done < 0 ? text : result.append(text, done, text.length()).toString();
  }
}
