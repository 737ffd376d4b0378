package udftwin.shortcut;

import static udftwin.shortcut.Lean.*;

import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.Formattable;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import udftwin.model.Machine;

/** `String.format`, for a constant format of `%s`, `%d`, `%x` and `%f` with widths. */
final class Formats {
  private static final Pattern SPECIFIER = Pattern.compile("%([-0]?)([1-9]\\d?)?(?:\\.([0-8]))?([sdxXf%])|%");
  private static final int DEFAULT_PRECISION = 6;
  private static final String ZEROS = "0".repeat(100);
  private static final String SPACES = " ".repeat(100);
  /** Below this, a product is off by far less than the margin. */
  private static final double MAX_SCALED = 1e12;
  private static final double MARGIN = 1e-3;

  /** Literal text, and then an argument unless the conversion is 0. */
  private record Piece(String before, char conversion, char flag, int width, int precision) {}

  private Formats() {}

  /** Asked. Empty for a format or a locale that is left to the JDK. */
  static Piece[] piecesOf(String format, Locale locale) {
    DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale == null ? Locale.US : locale);
    List<Piece> pieces = new ArrayList<>();
    StringBuilder before = new StringBuilder();
    Matcher found = SPECIFIER.matcher(format);
    while (found.find()) {
      found.appendReplacement(before, "");
      if (found.group().equals("%%")) {
        before.append('%');
        continue;
      }
      char conversion = found.group(4) == null ? '%' : found.group(4).charAt(0);
      if (conversion == '%' || !found.group(1).isEmpty() && found.group(2) == null
          || found.group(3) != null && conversion != 'f' || found.group(1).equals("0") && conversion == 's'
          || symbols.getZeroDigit() != '0' || conversion == 'f' && symbols.getDecimalSeparator() != '.') {
        return new Piece[0];
      }
      pieces.add(new Piece(before.toString(), conversion, (found.group(1) + " ").charAt(0),
          found.group(2) == null ? 0 : Integer.parseInt(found.group(2)),
          found.group(3) == null ? DEFAULT_PRECISION : Integer.parseInt(found.group(3))));
      before.setLength(0);
    }
    pieces.add(new Piece(found.appendTail(before).toString(), (char) 0, ' ', 0, 0));
    return pieces.toArray(Piece[] ::new);
  }

  @Shortcut("java/lang/String.format")
  static String format(String format, Object[] arguments) {
    return String.format(Locale.getDefault(Locale.Category.FORMAT), format, arguments);
  }

  @Shortcut("java/lang/String.format")
  static String format(Locale locale, String format, Object[] arguments) {
    if (!Machine.isShared(format) || !Machine.isShared(locale) || arguments == null) {
      throw original();
    }
    Piece[] pieces = piecesOf(format, locale);
    if (pieces.length == 0 || !fit(pieces, arguments)) {
      throw original();
    }
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < pieces.length; at++) {
      text.append(pieces[at].before);
      if (pieces[at].conversion != 0) {
        pad(text, pieces[at], show(pieces[at], arguments[at]));
      }
    }
    return text.toString();
  }

  private static boolean fit(Piece[] pieces, Object[] arguments) {
    boolean fit = true;
    for (int at = 0; at < pieces.length - 1; at++) {
      Object argument = arguments[at];
      fit &= switch (pieces[at].conversion) {
        case 's' -> !(argument instanceof Formattable);
        case 'f' -> argument instanceof Double number&& scaled(Math.abs(number), pieces[at].precision) >= 0;
        default -> argument instanceof Integer || argument instanceof Long;
      };
    }
    return fit;
  }

  private static String show(Piece piece, Object argument) {
    return switch (piece.conversion) {
      case 'f' -> fixed((Double) argument, piece.precision);
      case 'x', 'X' -> {
        String digits = argument instanceof Integer number ? Integer.toHexString(number)
                                                           : Long.toHexString((Long) argument);
        yield piece.conversion == 'x' ? digits : digits.toUpperCase(Locale.ROOT);
      }
      default -> String.valueOf(argument);
    };
  }

  private static void pad(StringBuilder text, Piece piece, String shown) {
    int missing = piece.width - shown.length();
    if (piece.width == 0) {
      text.append(shown);
    } else if (piece.flag == '-') {
      fill(text.append(shown), ' ', missing);
    } else {
      int sign = select(piece.flag == '0' && shown.charAt(0) == '-', 1, 0);
      fill(text.append(shown, 0, sign), piece.flag, missing).append(shown, sign, shown.length());
    }
  }

  private static StringBuilder fill(StringBuilder text, char filler, int count) {
    return text.append(filler == '0' ? ZEROS : SPACES, 0, select(count > 0, count, 0));
  }

  /**
   * The JDK rounds the digits that `toString` would show, half up. Those are the tie itself if this is the
   * nearest double to it, and else on the same side of it. -1 if it is too large.
   */
  private static long scaled(double size, int precision) {
    double scaled = size * Doubles.POWERS[precision];
    double below = Math.floor(scaled);
    if (!(scaled < MAX_SCALED)) {
      return -1;
    } else if (Math.abs(scaled - below - 0.5) > MARGIN) {
      return (long) below + select(scaled - below > 0.5, 1, 0);
    }
    double tie = (10 * below + 5) / Doubles.POWERS[precision + 1];
    return size >= tie ? (long) below + 1 : (long) below;
  }

  private static String fixed(double number, int precision) {
    byte[] text = Bytes.reserved(BLOCK);
    return Strings.narrow(
        view(text, 0, Doubles.writeFixed(number, scaled(Math.abs(number), precision), precision, text)));
  }
}
