package udftwin.code;

import java.util.List;

/** What a line of the user's does that keeps it from being converted, and the calls that lead there. */
public record Finding(String source, String why, List<String> calls) {
  String text() {
    return "\n  " + source + " " + why + "\n    through " + String.join(" > ", calls);
  }
}
