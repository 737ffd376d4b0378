package udftwin.model;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.*;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Between Spark's values of one type and cells, which are what a row's shell reads and writes. A cell is
 * null; a `long[]` of a number's bits, low word first; a `byte[]` of a string or binary; or an `Object[]` of
 * elements, of fields, or of keys and values in turn. A list of numbers other than decimals is a `long[]`
 * too, with two words for each: 0 if it is null, and its bits.
 */
public abstract class Cells {
  /**
   * Lean code reads results that Spark's writer has not seen. It bails on those that the writer would
   * change.
   */
  private static final String UNWRITTEN = "a result that does not fit its type";

  abstract Object toSpark(Object cell);

  abstract Object toCell(SpecializedGetters from, int at);

  /** Whether the type forbids null. */
  private boolean isRequired;

  final Object toSparkOrNull(Object cell) {
    return cell == null ? null : toSpark(cell);
  }

  final boolean isNull(SpecializedGetters from, int at) {
    boolean isNull = from.isNullAt(at);
    if (isNull && isRequired) {
      throw Machine.giveUp(UNWRITTEN);
    }
    return isNull;
  }

  final Object toCellOrNull(SpecializedGetters from, int at) {
    return isNull(from, at) ? null : toCell(from, at);
  }

  /** Those of an argument. */
  public interface Elements {
    Object at(int index);
  }

  static ArrayData array(int length, Elements elements) {
    Object[] values = new Object[length];
    for (int at = 0; at < length; at++) {
      values[at] = elements.at(at);
    }
    return new GenericArrayData(values);
  }

  /** Each `step`th cell from `first` on. */
  final ArrayData array(Object[] cells, int first, int step) {
    return array(cells.length / step, at -> toSparkOrNull(cells[first + at * step]));
  }

  final Object[] fill(Object[] cells, int first, int step, ArrayData array) {
    for (int at = 0; at < array.numElements(); at++) {
      cells[first + at * step] = toCellOrNull(array, at);
    }
    return cells;
  }

  /** A string that lean code knows as an object of the snapshot, so that it can be compiled as a pattern. */
  public record Constant(byte[] bytes, UTF8String value) {
    public static final Map<UTF8String, String> TEXTS = new IdentityHashMap<>();
  }

  /** One for each argument, or null. */
  static Cells ofArguments(DataType type, List<String> likely) {
    Structs arguments = (Structs) of(type);
    for (int at = 0; at < likely.size(); at++) {
      if (likely.get(at) != null && arguments.fields[at] instanceof Strings strings) {
        UTF8String value = UTF8String.fromString(likely.get(at));
        Constant.TEXTS.put(value, value.toString());
        strings.likely = new Constant(value.getBytes(), value);
      }
    }
    return arguments;
  }

  private interface FromBits {
    Object of(long bits);
  }

  private interface ToBits {
    long of(SpecializedGetters from, int at);
  }

  private static Cells of(DataType type, boolean isNullable) {
    Cells cells = of(type);
    cells.isRequired = !isNullable;
    return cells;
  }

  static Cells of(DataType type) {
    if (type instanceof DecimalType decimal) {
      return decimal.precision() <= Decimal.MAX_LONG_DIGITS() ? new Decimals(decimal)
                                                              : new WideDecimals(decimal);
    } else if (type instanceof ArrayType array) {
      Cells items = of(array.elementType(), array.containsNull());
      return items instanceof Numbers numbers ? new NumberLists(numbers) : new Lists(items);
    } else if (type instanceof MapType map) {
      return new Maps(of(map.keyType(), false), of(map.valueType(), map.valueContainsNull()));
    } else if (type instanceof StructType struct) {
      return new Structs(Arrays.stream(struct.fields())
              .map(field -> of(field.dataType(), field.nullable()))
              .toArray(Cells[] ::new));
    }
    return switch (type.typeName()) {
      case "string" -> new Strings();
      case "binary" -> new Binaries();
      case "boolean" -> new Numbers(bits -> bits != 0, (from, at) -> from.getBoolean(at) ? 1 : 0);
      case "byte" -> new Numbers(bits -> (byte) bits, (from, at) -> from.getByte(at));
      case "short" -> new Numbers(bits -> (short) bits, (from, at) -> from.getShort(at));
      case "integer", "date" -> new Numbers(bits -> (int) bits, (from, at) -> from.getInt(at));
      case "float" ->
        new Numbers(bits
            -> Float.intBitsToFloat((int) bits),
            (from, at) -> Float.floatToRawIntBits(from.getFloat(at)));
      case "double" ->
        new Numbers(bits
            -> Double.longBitsToDouble(bits),
            (from, at) -> Double.doubleToRawLongBits(from.getDouble(at)));
      default -> new Numbers(bits -> bits, (from, at) -> from.getLong(at));
    };
  }

  private static final class Numbers extends Cells {
    private final FromBits box;
    private final ToBits bits;

    Numbers(FromBits box, ToBits bits) {
      this.box = box;
      this.bits = bits;
    }

    Object toSpark(Object cell) {
      return box.of(Machine.loadLong(cell, Machine.ELEMENTS_OFFSET));
    }

    Object toCell(SpecializedGetters from, int at) {
      return new long[] {bits.of(from, at)};
    }
  }

  private static class Decimals extends Cells {
    final int precision;
    final int scale;

    Decimals(DecimalType type) {
      precision = type.precision();
      scale = type.scale();
    }

    Object toSpark(Object cell) {
      return Decimal.createUnsafe(((long[]) cell)[0], precision, scale);
    }

    final Decimal decimal(SpecializedGetters from, int at) {
      Decimal decimal = from.getDecimal(at, precision, scale);
      if (decimal.precision() != precision || decimal.scale() != scale) {
        throw Machine.giveUp(UNWRITTEN);
      }
      return decimal;
    }

    Object toCell(SpecializedGetters from, int at) {
      long unscaled = decimal(from, at).toUnscaledLong();
      return new long[] {unscaled, unscaled >> 63};
    }
  }

  private static final class WideDecimals extends Decimals {
    WideDecimals(DecimalType type) {
      super(type);
    }

    Object toSpark(Object cell) {
      byte[] bytes = new byte[2 * Long.BYTES];
      for (int at = 0; at < bytes.length; at++) {
        bytes[bytes.length - 1 - at] = (byte) (((long[]) cell)[at / Long.BYTES] >> 8 * at);
      }
      return Decimal.apply(new BigDecimal(new BigInteger(bytes), scale), precision, scale);
    }

    Object toCell(SpecializedGetters from, int at) {
      BigInteger unscaled = decimal(from, at).toJavaBigDecimal().unscaledValue();
      return new long[] {unscaled.longValue(), unscaled.shiftRight(Long.SIZE).longValue()};
    }
  }

  private static final class Strings extends Cells {
    /** What an argument is likely to be on every row, or null. */
    Constant likely;

    Object toSpark(Object cell) {
      return UTF8String.fromBytes((byte[]) cell);
    }

    Object toCell(SpecializedGetters from, int at) {
      return from.getUTF8String(at).getBytes();
    }
  }

  private static final class Binaries extends Cells {
    Object toSpark(Object cell) {
      return cell;
    }

    Object toCell(SpecializedGetters from, int at) {
      return from.getBinary(at);
    }
  }

  private static final class Lists extends Cells {
    private final Cells items;

    Lists(Cells items) {
      this.items = items;
    }

    Object toSpark(Object cell) {
      return items.array((Object[]) cell, 0, 1);
    }

    Object toCell(SpecializedGetters from, int at) {
      ArrayData array = from.getArray(at);
      return items.fill(new Object[array.numElements()], 0, 1, array);
    }
  }

  private static final class NumberLists extends Cells {
    private final Numbers items;

    NumberLists(Numbers items) {
      this.items = items;
    }

    Object toSpark(Object cell) {
      long[] words = (long[]) cell;
      return array(words.length >> 1, at -> words[2 * at] == 0 ? null : items.box.of(words[2 * at + 1]));
    }

    Object toCell(SpecializedGetters from, int at) {
      ArrayData array = from.getArray(at);
      long[] words = new long[2 * array.numElements()];
      for (int index = 0; index < array.numElements(); index++) {
        if (!items.isNull(array, index)) {
          words[2 * index] = 1;
          words[2 * index + 1] = items.bits.of(array, index);
        }
      }
      return words;
    }
  }

  private static final class Maps extends Cells {
    private final Cells keys;
    private final Cells values;

    Maps(Cells keys, Cells values) {
      this.keys = keys;
      this.values = values;
    }

    Object toSpark(Object cell) {
      return new ArrayBasedMapData(keys.array((Object[]) cell, 0, 2), values.array((Object[]) cell, 1, 2));
    }

    Object toCell(SpecializedGetters from, int at) {
      MapData map = from.getMap(at);
      return values.fill(
          keys.fill(new Object[2 * map.numElements()], 0, 2, map.keyArray()), 1, 2, map.valueArray());
    }
  }

  private static final class Structs extends Cells {
    private final Cells[] fields;

    Structs(Cells[] fields) {
      this.fields = fields;
    }

    Object toSpark(Object cell) {
      Object[] values = new Object[fields.length];
      for (int at = 0; at < values.length; at++) {
        values[at] = fields[at].toSparkOrNull(((Object[]) cell)[at]);
      }
      return new GenericInternalRow(values);
    }

    Object toCell(SpecializedGetters from, int at) {
      SpecializedGetters struct = from.getStruct(at, fields.length);
      Object[] cells = new Object[fields.length];
      for (int field = 0; field < cells.length; field++) {
        cells[field] = fields[field].toCellOrNull(struct, field);
      }
      return cells;
    }
  }
}
