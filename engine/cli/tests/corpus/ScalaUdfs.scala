package corpus

import java.text.SimpleDateFormat

import scala.util.Try

import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.functions.{col, udf}

case class Name(first: String, last: Option[String])

/** Each way to write a UDF in Scala. */
object ScalaUdfs {
  val ageBand = udf { (age: Int) =>
    if (age < 0) None else if (age < 18) Some("minor") else if (age < 67) Some("adult") else Some("retired")
  }

  private val Semver = """(\d+)\.(\d+)\.(\d+)(-rc\d)?""".r

  lazy val isSupported = udf((version: String) =>
    version match {
      case Semver(major, minor, _, null) => major.toInt > 3 || major.toInt == 3 && minor.toInt >= 14
      case _ => false
    })

  val splitName = udf { (full: String) =>
    val words = full.trim.split("\\s+")
    Name(words.head, if (words.length > 1) Some(words.last) else None)
  }

  def trimmedMean(scores: Seq[Int], drop: Int): Option[Double] = {
    val kept = scores.sorted.drop(drop).dropRight(drop)
    if (kept.isEmpty) None else Some(kept.sum.toDouble / kept.size)
  }

  val epochDay: String => Long = text =>
    Try(new SimpleDateFormat("yyyyMMdd HH:mm").parse(text).getTime / 86400000L).filter(_ >= 10957).getOrElse(-1L)

  def cap(limit: Long) = udf((amounts: Map[String, Long]) => amounts.filter(_._2 > limit).keys.toSeq.sorted)

  def register(spark: SparkSession): Unit = {
    val rates = spark.sparkContext.broadcast(Map("GBP" -> 1.27, "JPY" -> 0.0067, "USD" -> 1.0))
    spark.udf.register("to_usd", (amount: Double, currency: String) =>
      rates.value.get(currency).map(rate => math.round(amount * rate * 100)))
  }
}

class Slug extends (String => String) with Serializable {
  def apply(title: String): String = {
    val slug = title.toLowerCase(java.util.Locale.ROOT).map(c => if (c.isLetterOrDigit) c else '-').replaceAll("-+", "-")
    if (slug.length > 40) slug.take(40) else slug.stripSuffix("-")
  }
}

object ScalaJob {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    val events = spark.read.json(args(0))
    val stopWords = Set("the", "and", "of")
    val keywords = udf((text: String) => text.split(" ").filter(word => word.length > 2 && !stopWords(word)).toSeq)
    events.withColumn("keywords", keywords(col("text"))).write.parquet(args(1))
  }
}
