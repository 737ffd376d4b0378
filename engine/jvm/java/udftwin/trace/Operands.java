package udftwin.trace;

import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.text.DateFormat;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.io.Text;
import udftwin.code.Code;

/**
 * Writes the operands of a traced operation as numbers, texts and regexes. It calls none of the user's code.
 */
final class Operands {
  private static final byte NOTHING = 0;
  private static final byte INTEGER = 1;
  private static final byte REAL = 2;
  private static final byte TEXT = 3;
  private static final byte REGEX = 4;
  private static final int MAX_TEXT_CHARS = 400;
  private static final int MAX_KEYS = 300;
  /** Every field differs, and the day could not be a month. */
  private static final ZonedDateTime EXAMPLE = ZonedDateTime.of(2023, 7, 14, 9, 26, 53, 0, ZoneId.of("UTC"));

  /** Those of the tables that were last looked in, in an order that every run shares. */
  private final Map<Object, List<Object>> keysOfTables = new IdentityHashMap<>();
  private int lookups;

  /** What may change before the row ends is copied. */
  static Object frozen(Object operand) {
    return operand instanceof Text text ? (text.getLength() > MAX_TEXT_CHARS ? null : text.toString())
                                        : operand;
  }

  /** A lookup is written as the key sought, and a key that the table has: the same one if it is there. */
  void writeLookup(DataOutputStream out, Object table, Object sought) throws IOException {
    if (keysOfTables.size() > MAX_KEYS) {
      keysOfTables.clear();
    }
    List<Object> keys = keysOfTables.computeIfAbsent(table, Operands::keysOf);
    Object key = plain(sought);
    write(out, key);
    write(out,
        keys.isEmpty()                          ? null
            : key != null && keys.contains(key) ? key
                                                : keys.get(lookups++ % keys.size()));
    write(out, null);
  }

  private static List<Object> keysOf(Object table) {
    List<Object> keys = new ArrayList<>();
    boolean sparks = table != null && Code.isShared(table.getClass().getName().replace('.', '/'));
    if (sparks && table instanceof Map<?, ?> map) {
      keys.addAll(map.keySet());
    } else if (sparks && table instanceof Collection<?> items) {
      keys.addAll(items);
    } else if (table instanceof scala.collection.Map<?, ?> map) {
      map.foreach(entry -> keys.add(entry._1()));
    } else if (table instanceof scala.collection.Set<?>
        || table instanceof scala.collection.immutable.List<?>) {
      ((scala.collection.Iterable<?>) table).foreach(keys::add);
    }
    return keys.stream()
        .map(Operands::plain)
        .filter(key -> key != null)
        .sorted(Comparator.comparing(Object::toString))
        .limit(MAX_KEYS)
        .toList();
  }

  /** A Long, a Double, a String, a Pattern or null. A formatter stands for a text in its format. */
  private static Object plain(Object operand) {
    if (operand == null || operand instanceof Long || operand instanceof Double
        || operand instanceof Pattern) {
      return operand;
    } else if (operand instanceof String text) {
      return text.length() > MAX_TEXT_CHARS ? null : text;
    } else if (operand instanceof Integer || operand instanceof Short || operand instanceof Byte) {
      return ((Number) operand).longValue();
    } else if (operand instanceof Character unit) {
      return (long) unit;
    } else if (operand instanceof Float || operand instanceof BigDecimal
        || operand instanceof scala.math.BigDecimal) {
      return ((Number) operand).doubleValue();
    } else if (operand instanceof scala.util.matching.Regex regex) {
      return regex.pattern();
    } else if (operand instanceof scala.Some<?> some) {
      return plain(some.value());
    }
    try {
      return ofTime(operand);
    } catch (DateTimeException | ArithmeticException outOfRange) {
      return null;
    }
  }

  /** In Spark's units: days for a date, and microseconds for a time. */
  private static Object ofTime(Object operand) {
    if (operand instanceof DateTimeFormatter format) {
      return format.format(EXAMPLE);
    } else if (operand instanceof DateFormat format) {
      return ((DateFormat) format.clone()).format(Date.from(EXAMPLE.toInstant()));
    } else if (operand instanceof LocalDate day) {
      return day.toEpochDay();
    } else if (operand instanceof java.sql.Date day) {
      return day.toLocalDate().toEpochDay();
    }
    Instant instant = operand instanceof Date time ? time.toInstant()
        : operand instanceof LocalDateTime time    ? time.toInstant(ZoneOffset.UTC)
        : operand instanceof Instant time          ? time
                                                   : null;
    return instant == null
        ? null
        : Math.multiplyExact(instant.getEpochSecond(), 1_000_000) + instant.getNano() / 1000;
  }

  static void write(DataOutputStream out, Object operand) throws IOException {
    Object plain = plain(operand);
    if (plain instanceof Long number) {
      out.writeByte(INTEGER);
      out.writeLong(number);
    } else if (plain instanceof Double number) {
      out.writeByte(REAL);
      out.writeDouble(number);
    } else if (plain != null) {
      byte[] text = plain.toString().getBytes(StandardCharsets.UTF_8);
      out.writeByte(plain instanceof Pattern ? REGEX : TEXT);
      out.writeInt(text.length);
      out.write(text);
    } else {
      out.writeByte(NOTHING);
    }
  }
}
