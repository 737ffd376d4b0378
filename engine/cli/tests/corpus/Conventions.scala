package corpus

import java.sql.{Date, Timestamp}
import java.time.{Instant, LocalDate, LocalDateTime}

import org.apache.hadoop.hive.ql.exec.UDF
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory
import org.apache.spark.sql.Row
import org.apache.spark.sql.api.java.{UDF1, UDF2}
import org.apache.spark.sql.functions.udf

case class Person(name: String, age: Int)
case class Balance(owner: Option[String], amount: BigDecimal)

/** What Spark does around a call: nulls, casts, the classes that arrive, what may be returned, and old dates. */
object Conventions {
  val nulls = udf((a: Int, b: Integer, c: String, d: Option[Int]) => s"$a $b $c $d")

  val elements = udf((a: Seq[Int], b: Array[Int], c: Seq[Integer], d: Map[String, Int]) =>
    s"$a ${Option(b).map(_.sum)} $c $d")

  val older = udf((person: Person) => (person.copy(age = person.age + 1), person.age > 17))

  val fields = udf((row: Row) => row.getAs[Int](0) + row.getInt(1))

  val cast = udf((a: Int, b: Int, c: Int) => a + b + c)

  val times = udf((day: LocalDate, at: Instant, local: LocalDateTime, old: Date) => s"$day $at $local $old")

  val balance = udf((owner: String, amount: BigDecimal, shift: Byte) =>
    (Balance(Some(owner), amount / 3), amount.bigDecimal.movePointRight(shift), amount.toBigInt))

  val oldDates = udf((day: Date, at: Timestamp) =>
    (day, at, s"$day ${day.getTime} $at ${at.getTime} ${"id".toUpperCase} ${"%.1f".format(at.getNanos / 2e8)}"))
}

class ClassesThatArrive extends UDF1[Row, String] {
  def call(row: Row): String = row.toSeq.map {
    case bytes: Array[Byte] => s"${bytes.length} bytes"
    case other => s"${Option(other).map(_.getClass.getName)} $other"
  }.mkString(", ")
}

class OddReturns extends UDF2[Integer, java.math.BigDecimal, Row] {
  def call(kind: Integer, amount: java.math.BigDecimal): Row = {
    val usual = Seq[Any]("text", 1, Seq(1), Map("k" -> 1), 1.5, amount, Date.valueOf("1500-02-29"))
    Row.fromSeq(kind & 15 match {
      case 0 => usual.updated(0, 'c')
      case 1 => usual.updated(0, "a" + 0xD83E.toChar)
      case 2 => usual.updated(1, Some(7))
      case 3 => usual.updated(2, java.util.Arrays.asList[Integer](1, null))
      case 4 => usual.updated(4, java.lang.Double.longBitsToDouble(0xfff8000000000123L))
      case 5 => usual.updated(6, LocalDate.of(1582, 10, 10))
      case 6 => throw new java.io.IOException("checked")
      case 7 => throw new AssertionError("an error")
      case 8 => usual.updated(3, Map((null, 1)))
      case _ => usual
    })
  }
}

class HivePrimitive extends UDF {
  def evaluate(a: Int, b: Integer): String = s"${100 / a} $b"
}

class HiveClassesThatArrive extends GenericUDF {
  def initialize(arguments: Array[ObjectInspector]): ObjectInspector =
    PrimitiveObjectInspectorFactory.javaStringObjectInspector

  def evaluate(arguments: Array[GenericUDF.DeferredObject]): AnyRef =
    arguments.map(_.get).map(value => s"${value.getClass.getName} $value").mkString(", ")

  def getDisplayString(children: Array[String]): String = "classes"
}
