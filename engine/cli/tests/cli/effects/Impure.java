import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Calendar;
import java.util.List;
import java.util.UUID;
import org.apache.commons.io.FileUtils;

/** Methods whose results depend on more than their arguments. */
final class Impure {
  private Impure() {}

  static int age(int born) {
    return thisYear() - born;
  }

  private static int thisYear() {
    return LocalDate.now().getYear();
  }

  static int ageByCalendar(int born) {
    return Calendar.getInstance().get(Calendar.YEAR) - born;
  }

  static String tagged(String text) {
    return text + UUID.randomUUID();
  }

  static String atHome(String file) {
    return System.getenv("HOME") + file;
  }

  static long sinceStart(long millis) {
    return millis - Started.AT;
  }

  private static final class Started {
    static final long AT = System.currentTimeMillis();
  }

  static String logged(String text) throws IOException {
    Files.writeString(Path.of("written.txt"), "ran");
    return text;
  }

  static boolean isListed(String word) {
    return Words.LISTED.contains(word);
  }

  private static final class Words {
    static final List<String> LISTED = read();

    static List<String> read() {
      try {
        return Files.readAllLines(Path.of("words.txt"));
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }

  static boolean isListedByLibrary(String word) throws IOException {
    return FileUtils.readLines(Path.of("words.txt").toFile(), "UTF-8").contains(word);
  }

  private static String previous;

  static String lag(String text) {
    String before = previous;
    previous = text;
    return before;
  }
}
