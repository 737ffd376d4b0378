package com.udf.support

import java.lang.reflect.InvocationTargetException
import java.time.{Instant, LocalDate}
import java.time.temporal.ChronoUnit

import org.apache.spark.SparkThrowable
import org.apache.spark.sql.DataFrame
import org.apache.spark.sql.catalyst.InternalRow
import org.apache.spark.sql.catalyst.util.{ArrayData, MapData}
import org.apache.spark.sql.execution.SQLExecution
import org.apache.spark.sql.types._

/** What a query gave, in a form that loses nothing, and when two outcomes are equal. */
object Results {

  /** An exception's class, or the condition of one of Spark's own errors. */
  final case class Threw(name: String) {
    override def toString: String = s"throws $name"
  }

  private final case class Key(text: String) {
    override def toString: String = text
  }

  /** In order of id. */
  def byId(frame: DataFrame): Seq[(Int, Any)] = {
    val query = frame.select(Spec.id, "result").queryExecution
    val rows = SQLExecution.withNewExecutionId(query)(query.executedPlan.executeCollect())
    rows.map(row => row.getInt(0) -> plain(row.get(1, Spec.returns), Spec.returns)).sortBy(_._1).toSeq
  }

  /** With what a partition throws in place of its rows. */
  def byPartition(frame: DataFrame): Seq[Any] = {
    val query = frame.select("result").queryExecution
    val dataType = query.analyzed.schema.head.dataType
    val outcomes = (rows: Iterator[InternalRow]) =>
      try rows.map(row => plain(row.get(0, dataType), dataType)).toList.iterator
      catch { case thrown: Throwable => Iterator(describe(thrown)) }
    SQLExecution.withNewExecutionId(query)(query.toRdd.mapPartitions(outcomes).collect()).toSeq
  }

  /** Floats compare by bits, except that all NaNs are one value, or else within the spec's tolerance. */
  def same(expected: Any, actual: Any): Boolean = (expected, actual) match {
    case (a: Double, b: Double) =>
      // The ratio is NaN for two zeros of unlike sign, and wherever an infinity takes part.
      java.lang.Double.compare(a, b) == 0 || Spec.tolerance.exists((a - b).abs / a.abs.max(b.abs) <= _)
    case (a: Seq[_], b: Seq[_]) => a.corresponds(b)(same)
    case _ => expected == actual
  }

  /** An internal value as lists of scalars. A map's entries are sorted, and its keys have no tolerance. */
  def plain(value: Any, dataType: DataType): Any = (value, dataType) match {
    case (null, _) => null
    case (items: ArrayData, ArrayType(item, _)) => list(items, item)
    case (map: MapData, MapType(key, item, _)) =>
      val keys = list(map.keyArray, key).map(key => Key(String.valueOf(key)))
      keys.zip(list(map.valueArray, item)).map { case (key, item) => List(key, item) }.sortBy(_.toString)
    case (row: InternalRow, StructType(fields)) =>
      List.tabulate(fields.length)(at => plain(row.get(at, fields(at).dataType), fields(at).dataType))
    case (_, StringType) => "\"" + value.toString.replace("\"", "\"\"") + "\""
    case (bytes: Array[Byte], _) => bytes.map("%02X".format(_)).mkString("0x", "", "")
    case (number: Float, _) => number.toDouble
    case (number: Decimal, _) => number.toJavaBigDecimal
    case (days: Int, DateType) => LocalDate.ofEpochDay(days)
    case (micros: Long, TimestampType | TimestampNTZType) => Instant.EPOCH.plus(micros, ChronoUnit.MICROS)
    case _ => value
  }

  private def list(items: ArrayData, item: DataType): List[Any] =
    List.tabulate(items.numElements)(at => plain(items.get(at, item), item))

  /** Without Spark's wrapper, and the two that Hive's reflective call to `evaluate` adds. */
  private def describe(thrown: Throwable): Threw = {
    def causeOf(wrapper: Throwable) = Option(wrapper.getCause).getOrElse(wrapper)
    val inner = if (nameOf(thrown) == "FAILED_EXECUTE_UDF") causeOf(thrown) else thrown
    val isHives = inner.getClass.getSimpleName == "HiveException" &&
      inner.getStackTrace.headOption.exists(_.getClassName.matches("""org\.apache\.spark\..*|.*\.FunctionRegistry"""))
    Threw(nameOf(causeOf(inner) match {
      case _ if !isHives => inner
      case call: InvocationTargetException => call.getCause
      case cause => cause
    }))
  }

  private def nameOf(thrown: Throwable): String = thrown match {
    case error: SparkThrowable if error.getErrorClass != null => error.getErrorClass
    case _ => thrown.getClass.getName
  }
}
