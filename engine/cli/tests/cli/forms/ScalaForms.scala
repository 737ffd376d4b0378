package forms

import scala.collection.mutable

import org.apache.spark.sql.{DataFrame, SparkSession}
import org.apache.spark.sql.functions.{col, udf}

case class Address(city: String, zip: Int)

/** Each way to declare a UDF in Scala. */
object ScalaForms {
  val inverse = udf((n: Int) => 60 / n).withName("inverse")
  lazy val mean = udf((scores: Seq[Int]) => scores.sum / scores.size)
  def moved = udf((home: Address) => Address(home.city.trim, home.zip + 1))
  def above(limit: Long) = udf((n: Long) => if (n > limit) Some(n) else None)
  val initial: String => String = name => name.head.toString
  def nth(words: Seq[String], at: Option[Int]): String = words(at.getOrElse(0))

  private val units = mutable.Map[String, Int]()
  private def loadUnits(): Unit = units("km") = 1000

  def register(spark: SparkSession): Unit = {
    loadUnits()
    spark.udf.register("metres", (unit: String) => units(unit))
    val rates = spark.sparkContext.broadcast(Map("EUR" -> BigDecimal("1.1")))
    spark.udf.register("to_usd", (amount: BigDecimal, currency: String) => amount * rates.value(currency))
    val misses = spark.sparkContext.longAccumulator("misses")
    spark.udf.register("or_zero", (text: String) => if (text.isEmpty) { misses.add(1); 0 } else text.toInt)
  }

  def lookUp(rows: DataFrame): DataFrame = {
    val names = rows.sparkSession.range(2).collect().map(id => id.toInt -> s"n$id").toMap
    val nameOf = udf((id: Int) => names(id))
    rows.select(nameOf(col("id")))
  }
}

class Squared extends (Long => Long) with Serializable {
  def apply(n: Long): Long = Math.multiplyExact(n, n)
}

class Grader(pass: Double) extends Serializable {
  val grade = udf((score: java.lang.Double) => score >= pass)
}

trait Masking extends Serializable {
  def filler: String
  val mask = udf((text: String) => text.head + filler)
}

object Privacy extends Masking {
  def filler = "***"
}

object Job extends App {
  val spark = SparkSession.builder().getOrCreate()
  val offset = args(0).toInt
  val weights = Vector(3, 5)
  spark.udf.register("weight", (at: Int) => weights(at) + offset)
  def heavy = udf((at: Int) => weights(at) > 4)
}
