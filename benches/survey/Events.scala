package survey

import java.time.LocalDate
import java.time.format.DateTimeFormatter

import scala.util.Try

import com.fasterxml.jackson.databind.ObjectMapper
import org.apache.commons.lang3.StringUtils
import org.apache.spark.sql.Row
import org.apache.spark.sql.functions.udf
import org.joda.time.{DateTime, DateTimeZone}

case class Person(first: String, middle: Option[String], last: String)
case class ZipCode(area: Int, route: Option[String])

/** The Scala UDFs of the benchmark set. */
object Events {
  def firstOf(keys: Seq[String]) = udf((attributes: Map[String, String]) => keys.flatMap(attributes.get).headOption)
  val campaign = firstOf(Seq("utm_campaign", "campaign", "ref"))

  val commonTags = udf { (a: Seq[String], b: Seq[String]) =>
    val (left, right) = (a.toSet, b.toSet)
    val all = (left ++ right).size
    if (all == 0) 0.0 else left.count(right.contains).toDouble / all
  }

  def lookUp(names: Map[String, String]) = udf((code: String) => Option(code).flatMap(c => names.get(c.toUpperCase)).getOrElse("Other"))
  val currencyName = lookUp(Map("USD" -> "Dollar", "EUR" -> "Euro", "GBP" -> "Pound", "JPY" -> "Yen", "INR" -> "Rupee", "CHF" -> "Franc"))

  val domainOf = udf((url: String) => Try(url.split("/")(2).split('.').takeRight(2).mkString(".")).toOption)

  private val mapper = new ObjectMapper()
  val eventType = udf((json: String) => if (json == null) null else mapper.readTree(json).path("type").asText("none"))

  val fullName = udf((person: Person) =>
    StringUtils.abbreviate((Seq(person.first) ++ person.middle.map(_.take(1) + ".") :+ person.last).mkString(" "), 24))

  val invoiceLabel = udf((number: Int, total: Double) => f"INV-$number%06d: $total%.2f")

  private val dayFirst = DateTimeFormatter.ofPattern("dd.MM.yyyy")
  val isoDate = udf((text: String) => Try(LocalDate.parse(text, dayFirst).toString).getOrElse(null))

  val lineTotal = udf((lines: Seq[Row]) => lines.filter(_.getInt(1) > 0).map(line => line.getInt(1) * line.getDouble(2)).sum)

  private val Mention = """@(\w{1,15})""".r
  val mentions = udf((post: String) => Mention.findAllMatchIn(post).map(_.group(1).toLowerCase).toList)

  val rescaled = udf { (readings: Seq[Double]) =>
    val (least, most) = (readings.min, readings.max)
    readings.map(reading => if (most == least) 0.0 else (reading - least) / (most - least))
  }

  val slug = udf((title: String) => title.toLowerCase.replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", ""))

  val titleCase = udf((text: String) => text.split(" ").filter(_.nonEmpty).map(_.toLowerCase.capitalize).mkString(" "))

  val weekOfYear = udf { (millis: Long) =>
    val time = new DateTime(millis, DateTimeZone.UTC)
    time.getWeekyear * 100 + time.getWeekOfWeekyear
  }

  private val Zip = """\s*(\d{5})(?:-(\d{4}))?\s*""".r
  val zipCode = udf((text: String) =>
    text match {
      case Zip(area, route) => Some(ZipCode(area.toInt, Option(route)))
      case _ => None
    })
}
