package com.udf.support

import java.time.ZoneId
import java.util.{Locale, TimeZone}

import com.fasterxml.jackson.databind.{JsonNode, ObjectMapper}
import org.apache.spark.rdd.RDD
import org.apache.spark.sql.{DataFrame, SparkSession}
import org.apache.spark.sql.catalyst.InternalRow
import org.apache.spark.sql.types.{DataType, IntegerType, StructField, StructType}

/** `spec.json`: the types, the settings and the rows. */
object Spec {
  private[support] val json: JsonNode = new ObjectMapper().readTree(getClass.getResource("/spec.json"))

  val arguments: StructType = StructType.fromDDL(json.get("args").asText)
  val returns: DataType = DataType.fromDDL(json.get("returns").asText)
  val tolerance: Option[Double] = Some(json.get("tolerance")).filter(_.isNumber).map(_.asDouble)

  /** The column that numbers the rows. */
  val id: String = Iterator.iterate("id")("_" + _).find(name => !arguments.exists(_.name.equalsIgnoreCase(name))).get

  val rows: IndexedSeq[Row] = Cells.items(json.get("rows")).zipWithIndex.map { case (row, id) => new Row(id, row) }

  final class Row(val id: Int, row: JsonNode) {
    def exception: Option[Results.Threw] = Option(row.get("throws")).map(name => Results.Threw(name.asText))
    def outcome: Any = exception.getOrElse(Results.plain(Cells.read(row.get("result"), returns), returns))
    def shownOutcome: String = exception.getOrElse(row.get("result")).toString
    def cells: InternalRow = InternalRow.fromSeq(id +: Cells.readFields(row.get("args"), arguments))
    override def toString: String = s"row $id ${row.get("args")}"
  }

  /** A UDF sees the JVM's zone and locale, and Spark's casts see the session's. */
  def applySettings(spark: SparkSession): Unit = {
    val zone = json.get("timezone").asText
    // Older JDKs take a name such as UTC+09:00 for GMT.
    TimeZone.setDefault(TimeZone.getTimeZone(if (zone.startsWith("UT")) ZoneId.of(zone).normalized else ZoneId.of(zone)))
    Locale.setDefault(Locale.forLanguageTag(json.get("locale").asText))
    spark.conf.set("spark.sql.session.timeZone", zone)
    spark.conf.set("spark.sql.ansi.enabled", json.get("ansi").asBoolean)
    spark.conf.set("spark.sql.datetime.java8API.enabled", json.get("java8_api").asBoolean)
  }

  /** From Spark's internal rows, since `createDataFrame` would move early dates and reorder maps. */
  def frame(spark: SparkSession, rows: Seq[Row], partitions: Int): DataFrame = {
    applySettings(spark)
    val schema = StructType(StructField(id, IntegerType, nullable = false) +: arguments)
    spark.getClass
      .getMethod("internalCreateDataFrame", classOf[RDD[_]], classOf[StructType], classOf[Boolean])
      .invoke(spark, spark.sparkContext.parallelize(rows.map(_.cells), partitions), schema, Boolean.box(false))
      .asInstanceOf[DataFrame]
  }
}
