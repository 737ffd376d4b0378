package udftwin.shortcut;

import static udftwin.model.Machine.*;
import static udftwin.shortcut.Lean.*;

import java.util.regex.Pattern;

/**
 * Replacing and splitting a block at a time, where a pattern is one character of a class or a run of them.
 */
final class Separators {
  private Separators() {}

  static boolean applies(Pattern pattern, String text) {
    return isShared(pattern) && RegexStep.alone(pattern).units() != null && Strings.isNarrow(text);
  }

  private static int members(RegexStep step, byte[] bytes, int from, int to) {
    return Spans.mask(step.units(), bytes, from, to) & Bytes.present(from, to);
  }

  /** Where matches start among the members of a block. `before` has those of the block before. */
  private static int starts(RegexStep step, int members, int before) {
    return step.most() == 1 ? members : members & ~(members << 1 | before >>> BLOCK - 1);
  }

  /** The index after the last match, or else 0. */
  static int endOfMatches(RegexStep step, byte[] bytes) {
    int end = 0;
    for (int at = 0; at < bytes.length; at += BLOCK) {
      int members = members(step, bytes, at, bytes.length);
      end = select(members == 0, end, at + BLOCK - Integer.numberOfLeadingZeros(members));
    }
    return end;
  }

  /** Takes a narrow replacement of at most one character. */
  static String replaced(RegexStep step, byte[] bytes, String replacement) {
    byte[] result = Bytes.reserved(bytes.length);
    int by = replacement.isEmpty() ? 0 : replacement.charAt(0);
    int end = 0;
    for (int at = 0, before = 0; at < bytes.length; at += BLOCK) {
      int members = members(step, bytes, at, bytes.length);
      int swapped = replacement.isEmpty() ? 0 : starts(step, members, before);
      int kept = Bytes.present(at, bytes.length) & ~members | swapped;
      end += sift(
          bytes, ELEMENTS_OFFSET + at, result, ELEMENTS_OFFSET + end, bytes.length - at, kept, swapped, by);
      before = members;
    }
    return end == 0 ? new StringBuilder().toString() : Strings.narrow(view(result, 0, end));
  }

  @Shortcut("java/util/regex/Pattern.split")
  static String[] split(Pattern pattern, CharSequence text) {
    return pattern.split(text, 0);
  }

  @Shortcut("java/util/regex/Pattern.split")
  static String[] split(Pattern pattern, CharSequence sequence, int limit) {
    if (!(sequence instanceof String text) || !applies(pattern, text)) {
      throw original();
    }
    RegexStep step = RegexStep.alone(pattern);
    byte[] bytes = Strings.bytesOf(text);
    int end = bytes.length;
    while (limit == 0 && end > 0 && step.units().members()[Bytes.at(bytes, end - 1)]) {
      end--;
    }
    int count = 1;
    for (int at = 0, before = 0; at < end; at += BLOCK) {
      int members = members(step, bytes, at, end);
      count += Integer.bitCount(starts(step, members, before));
      before = members;
    }
    count = select(limit > 0 && limit < count, limit, count);
    if (count == 1) {
      return Splits.onePart(text, end);
    }
    String[] parts = new String[count];
    int from = 0;
    for (int part = 0; part < count - 1; part++) {
      int to = Spans.first(step.units(), bytes, from, end);
      Splits.put(parts, part, bytes, from, to);
      boolean isRun = step.most() > 1 && to + 1 < end && step.units().members()[Bytes.at(bytes, to + 1)];
      from = isRun ? Spans.first(step.others(), bytes, to, end) : to + 1;
    }
    Splits.put(parts, count - 1, bytes, from, end);
    return parts;
  }
}
