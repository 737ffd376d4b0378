package udftwin.shortcut;

import static udftwin.shortcut.Lean.*;

import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import udftwin.model.Cells;

/** An argument's elements, which are only made as they are read. */
@SuppressWarnings("serial")
final class CellArray extends GenericArrayData {
  private static final Object[] NONE = {};

  private final int length;
  private final Cells.Elements elements;

  private CellArray(int length, Cells.Elements elements) {
    super(NONE);
    this.length = length;
    this.elements = elements;
  }

  @Shortcut("udftwin/model/Cells.array")
  static ArrayData of(int length, Cells.Elements elements) {
    return new CellArray(length, elements);
  }

  /** Each method that is not overridden here reads this. */
  @Override
  public Object[] array() {
    Object[] values = new Object[numElements()];
    for (int index = 0; index < values.length; index++) {
      values[index] = elements.at(index);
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
    return length;
  }

  /** Each getter goes through this. */
  @Shortcut("org/apache/spark/sql/catalyst/util/GenericArrayData.getAs")
  static Object get(GenericArrayData array, int index) {
    if (!(array instanceof CellArray own)) {
      throw original();
    }
    return own.elements.at(index);
  }
}
