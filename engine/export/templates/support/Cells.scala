package com.udf.support

import java.time.{LocalDate, LocalTime}

import com.fasterxml.jackson.databind.JsonNode
import org.apache.spark.sql.catalyst.InternalRow
import org.apache.spark.sql.catalyst.util.{ArrayBasedMapData, GenericArrayData}
import org.apache.spark.sql.types._
import org.apache.spark.unsafe.types.UTF8String

/** From the cells of `spec.json` to Spark's internal values. */
object Cells {
  private val Day = """(-?\d+)-(\d\d)-(\d\d)""".r
  private val Moment = """(.+)T([\d:.]+)Z?""".r
  private val UnusualNaN = """NaN\(0x(\w+)\)""".r

  def items(list: JsonNode): IndexedSeq[JsonNode] = (0 until list.size).map(at => list.get(at))

  def readFields(cells: JsonNode, fields: StructType): Seq[Any] =
    items(cells).zip(fields).map { case (cell, field) => read(cell, field.dataType) }

  def read(cell: JsonNode, dataType: DataType): Any = dataType match {
    case _ if cell.isNull => null
    case ArrayType(item, _) => array(items(cell), item)
    case MapType(key, value, _) =>
      new ArrayBasedMapData(array(items(cell).map(_.get(0)), key), array(items(cell).map(_.get(1)), value))
    case fields: StructType => InternalRow.fromSeq(readFields(cell, fields))
    case _ => scalar(cell.asText, dataType)
  }

  private def array(cells: Seq[JsonNode], item: DataType) = new GenericArrayData(cells.map(read(_, item)).toArray)

  private def scalar(text: String, dataType: DataType): Any = (dataType, text) match {
    case (BooleanType, _) => text.toBoolean
    case (ByteType, _) => text.toByte
    case (ShortType, _) => text.toShort
    case (IntegerType, _) => text.toInt
    case (LongType, _) => text.toLong
    case (FloatType, UnusualNaN(bits)) => java.lang.Float.intBitsToFloat(BigInt(bits, 16).toInt)
    case (FloatType, _) => text.toFloat
    case (DoubleType, UnusualNaN(bits)) => java.lang.Double.longBitsToDouble(BigInt(bits, 16).toLong)
    case (DoubleType, _) => text.toDouble
    case (decimal: DecimalType, _) => Decimal(new java.math.BigDecimal(text), decimal.precision, decimal.scale)
    case (StringType, _) => UTF8String.fromString(text)
    case (BinaryType, _) => text.drop(2).grouped(2).map(Integer.parseInt(_, 16).toByte).toArray
    case (DateType, _) => epochDay(text).toInt
    case (TimestampType | TimestampNTZType, Moment(day, time)) =>
      epochDay(day) * 86400000000L + LocalTime.parse(time).toNanoOfDay / 1000
  }

  private def epochDay(text: String): Long = text match {
    case Day(year, month, day) => LocalDate.of(year.toInt, month.toInt, day.toInt).toEpochDay
  }
}
