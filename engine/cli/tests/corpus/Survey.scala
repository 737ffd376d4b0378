package corpus

import java.math.RoundingMode
import java.net.{URI, URLDecoder}
import java.sql.{Date, Timestamp}
import java.time.format.DateTimeFormatter
import java.time.temporal.ChronoUnit
import java.time.{LocalDate, ZoneId}

import scala.collection.mutable
import scala.util.Try

import com.fasterxml.jackson.databind.ObjectMapper
import com.google.gson.JsonParser
import org.apache.commons.codec.digest.DigestUtils
import org.apache.commons.codec.language.Soundex
import org.apache.commons.lang3.StringUtils
import org.apache.spark.sql.Row
import org.apache.spark.sql.functions.udf
import org.joda.time.format.ISODateTimeFormat
import org.joda.time.{DateTime, DateTimeZone}

case class Release(major: Int, minor: Int, label: Option[String])
case class Point(x: Double, y: Double)

/**
 * Thirty UDFs for Scala 2.12 and 2.13, in the proportions of a model-labelled survey of 144 public ones: 22 take or
 * return a string, 11 use nested or untyped values, 11 collections, 6 Option or Try, 5 a regex, 7 a third-party jar,
 * and 4 a captured value.
 */
object Survey {
  val normalize = udf((name: String) => if (name == null) "" else name.trim.toLowerCase.replace(' ', '_'))

  val initials = udf((name: String) => name.split(" ").filter(_.nonEmpty).map(_.head.toUpper).mkString("."))

  val toInt = udf((text: String) => Try(text.trim.toInt).toOption)

  val price = udf((amount: Double, currency: String) => f"$amount%.2f ${currency.toUpperCase}")

  val digitsOnly = udf((phone: String) => Option(phone).map(_.replaceAll("[^0-9]", "")).filter(_.length >= 7))

  private val Version = """v?(\d{1,4})\.(\d{1,4})(?:-(\w+))?""".r
  val release = udf((tag: String) =>
    tag match {
      case Version(major, minor, label) => Some(Release(major.toInt, minor.toInt, Option(label)))
      case _ => None
    })

  val hashtags = udf((post: String) => "#\\w+".r.findAllIn(post).map(_.drop(1)).toList.distinct)

  val isPostcode = udf((code: String) => Option(code).exists(_.matches("(?i)[A-Z]{1,2}\\d[A-Z\\d]? ?\\d[A-Z]{2}")))

  val wordCounts = udf((text: String) => text.split("\\W+").toSeq.groupBy(identity).map { case (word, all) => word -> all.size })

  val queryParameters = udf { (query: String) =>
    query.split('&').map(_.split("=", 2)).collect { case Array(key, value) => key -> URLDecoder.decode(value, "UTF-8") }.toMap
  }

  val host = udf((url: String) => Try(new URI(url).getHost.stripPrefix("www.")).getOrElse("unknown"))

  val bigrams = udf((words: Seq[String]) => words.sliding(2).filter(_.size == 2).map(_.mkString(" ")).toList)

  val reformatDate = udf((text: String) =>
    Try(LocalDate.parse(text, DateTimeFormatter.ofPattern("dd/MM/yyyy")).toString).toOption)

  def countryName(names: Map[String, String]) = udf((code: String) => names.getOrElse(code, "other"))
  val country = countryName(Map("DE" -> "Germany", "FR" -> "France", "IN" -> "India", "JP" -> "Japan", "US" -> "United States"))

  def without(stopWords: Set[String]) = udf((words: Seq[String]) => words.filterNot(word => stopWords(word.toLowerCase)))
  val keywords = without(Set("a", "an", "and", "of", "the", "to"))

  val describe = udf((value: Any) =>
    value match {
      case null => "none"
      case number: Long => if (number < 0) s"debit of ${-number}" else s"credit of $number"
      case other => other.toString
    })

  val sha256 = udf((text: String) => DigestUtils.sha256Hex(text))

  val soundsLike = udf((name: String) => new Soundex().soundex(name))

  val unaccented = udf((text: String) => StringUtils.stripAccents(text))

  val isoMillis = udf((text: String) => ISODateTimeFormat.dateTimeParser().withZoneUTC().parseMillis(text))

  private val mapper = new ObjectMapper()
  val jsonName = udf((json: String) => mapper.readTree(json).path("name").asText())

  val jsonLength = udf((json: String) => new JsonParser().parse(json).getAsJsonArray.size)

  val startOfWeek = udf((millis: Long) => new DateTime(millis, DateTimeZone.UTC).withDayOfWeek(1).withTimeAtStartOfDay.getMillis)

  val cosine = udf { (a: Seq[Double], b: Seq[Double]) =>
    def norm(vector: Seq[Double]) = math.sqrt(vector.map(x => x * x).sum)
    a.zip(b).map { case (x, y) => x * y }.sum / (norm(a) * norm(b))
  }

  val runningTotals = udf { (amounts: Seq[Long]) =>
    val totals = mutable.ArrayBuffer[Long]()
    for (amount <- amounts) totals += (if (totals.isEmpty) 0L else totals.last) + amount
    totals.toList
  }

  val basketTotal = udf((items: Seq[Row]) => items.map(item => item.getAs[Int]("quantity") * item.getAs[Double]("price")).sum)

  val midpoint = udf((a: Point, b: Point) => Point((a.x + b.x) / 2, (a.y + b.y) / 2))

  def bucketOf(bounds: Array[Double]) = udf((value: Double) => bounds.indexWhere(value < _))
  val bucket = bucketOf(Array(0.0, 10.0, 100.0, 1000.0))

  def withTax(rate: BigDecimal) = udf((net: java.math.BigDecimal) => (BigDecimal(net) * (rate + 1)).bigDecimal.setScale(2, RoundingMode.HALF_EVEN))
  val gross = withTax(BigDecimal("0.19"))

  val daysSince = udf((start: Date, seen: Timestamp) =>
    ChronoUnit.DAYS.between(start.toLocalDate, seen.toInstant.atZone(ZoneId.of("Europe/Berlin")).toLocalDate))
}
