package udftwin;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** Hive's `Text` and SQL's casts can put any bytes in a string, and Arrow holds only UTF-8. */
final class Utf8 {
  private Utf8() {}

  static boolean isValid(Object value, DataType type) {
    if (value instanceof UTF8String text) {
      return Arrays.equals(text.getBytes(), text.toString().getBytes(StandardCharsets.UTF_8));
    }
    if (value instanceof ArrayData items) {
      return areValid(items, ((ArrayType) type).elementType());
    }
    if (value instanceof MapData map && type instanceof MapType entry) {
      return areValid(map.keyArray(), entry.keyType()) && areValid(map.valueArray(), entry.valueType());
    }
    if (value instanceof InternalRow row && type instanceof StructType struct) {
      return IntStream.range(0, row.numFields()).allMatch(at -> {
        DataType field = struct.fields()[at].dataType();
        return isValid(row.get(at, field), field);
      });
    }
    return true;
  }

  private static boolean areValid(ArrayData items, DataType type) {
    return IntStream.range(0, items.numElements()).allMatch(at -> isValid(items.get(at, type), type));
  }
}
