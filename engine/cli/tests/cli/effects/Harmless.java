import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import org.apache.logging.log4j.LogManager;
import org.slf4j.LoggerFactory;

/** Methods whose libraries read files or the clock, and whose results do not depend on that. */
final class Harmless {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Map<String, Integer> CACHE = new HashMap<>();

  private Harmless() {}

  static int digest(String text) throws NoSuchAlgorithmException {
    LoggerFactory.getLogger(Harmless.class).error("digesting {}", text);
    LogManager.getLogger(Harmless.class).error("digesting {}", text);
    System.err.println(text);
    byte first = MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8))[0];
    return CACHE.computeIfAbsent(text, unseen -> (int) first);
  }

  static String json(String text) throws IOException {
    return JSON.writeValueAsString(JSON.readValue(text, Object.class));
  }

  static int hourInParis(int seconds) {
    return Instant.ofEpochSecond(seconds).atZone(ZoneId.of("Europe/Paris")).getHour();
  }

  static String localHour(int seconds) {
    Calendar calendar = Calendar.getInstance();
    calendar.setTimeInMillis(1000L * seconds);
    return calendar.get(Calendar.HOUR_OF_DAY)
        + new SimpleDateFormat(" MMMM").format(new Date(1000L * seconds));
  }
}
