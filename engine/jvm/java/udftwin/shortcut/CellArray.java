package udftwin.shortcut;

import static udftwin.shortcut.Lean.*;

import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.unsafe.types.UTF8String;
import udftwin.model.Cells;

/** An argument's elements, each made from its cell as it is read. */
@SuppressWarnings("serial")
final class CellArray extends GenericArrayData {
  private static final Object[] NONE = {};

  private final Cells items;
  private final Object[] cells;
  private final int first;
  private final int step;

  private CellArray(Cells items, Object[] cells, int first, int step) {
    super(NONE);
    this.items = items;
    this.cells = cells;
    this.first = first;
    this.step = step;
  }

  @Shortcut("udftwin/model/Cells.array")
  static ArrayData of(Cells items, Object[] cells, int first, int step) {
    return new CellArray(items, cells, first, step);
  }

  /** Nothing changes a string's cell, so its parts need not be copied. */
  @Shortcut("udftwin/model/Cells$Strings.toSpark")
  static Object text(Object strings, Object cell) {
    return UTF8String.fromBytes(view((byte[]) cell, 0, ((byte[]) cell).length));
  }

  private Object at(int index) {
    return items.toSparkOrNull(cells[first + index * step]);
  }

  /** Each method that is not overridden here reads this. */
  @Override
  public Object[] array() {
    Object[] values = new Object[numElements()];
    for (int index = 0; index < values.length; index++) {
      values[index] = at(index);
    }
    return values;
  }

  @Override
  public void update(int index, Object value) {
    throw bail();
  }

  @Override
  public void setNullAt(int index) {
    throw bail();
  }

  @Override
  public int numElements() {
    return cells.length / step;
  }

  /** Each getter goes through this. */
  @Shortcut("org/apache/spark/sql/catalyst/util/GenericArrayData.getAs")
  static Object get(GenericArrayData array, int index) {
    if (!(array instanceof CellArray own)) {
      throw original();
    }
    return own.at(index);
  }
}
