import java.io.PrintWriter

import scala.util.Try

import forms._
import org.apache.spark.SparkThrowable
import org.apache.spark.sql.{DataFrame, Row, SparkSession}
import org.apache.spark.sql.types._

/**
 * Registers each form of UDF in a real SparkSession, as a job would, and runs rows through SQL. It writes
 * NAME.rows: the arguments' DDL, the result's type, and a spec's table. It uses nothing of udftwin's.
 */
object Driver {
  private lazy val spark = SparkSession.builder()
    .master("local[1]")
    .config("spark.driver.host", "127.0.0.1")
    .config("spark.driver.bindAddress", "127.0.0.1")
    .config("spark.ui.enabled", "false")
    .config("spark.sql.session.timeZone", "UTC")
    // That rule would evaluate the rows in the optimizer, where a job's rows never are.
    .config("spark.sql.optimizer.excludedRules", "org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation")
    .enableHiveSupport()
    .getOrCreate()

  def main(args: Array[String]): Unit = {
    spark.sparkContext.setLogLevel("OFF")
    val udf = spark.udf

    udf.register("quotient", new JavaForms.Quotient, IntegerType)
    udf.register("head", new JavaForms.Head(2), StringType)
    udf.register("printed", JavaForms.PRINTED, StringType)
    udf.register("scaled", JavaForms.scaled(3), LongType)
    udf.register("share_of_int", (parts: Int) => JavaForms.share(parts))
    udf.register("share_of_text", (parts: String) => JavaForms.share(parts))
    JavaForms.register(spark)
    call("quotient", "a INT, b INT", "7, 2", "7, 0", "null, 1")
    call("head", "text STRING", "'abc'", "'a🦀'", "'a'", "null")
    call("printed", "day DATE", "DATE'2024-02-29'", "DATE'1582-10-10'", "null")
    call("scaled", "count BIGINT", "5", "9223372036854775807", "null")
    call("share_of_int", "parts INT", "3", "0", "null")
    call("share_of_text", "parts STRING", "'4'", "'x'", "null")
    call("key_value", "text STRING", "'a=1'", "'a'", "null")
    call("tenfold", "price DECIMAL(7,4)", "0.2345", "100", "null")
    call("isStopWord", "word STRING", "' the'", "'cat'", "null")
    record("labelled", "text STRING", Seq("'abc'", "''", "null"))(JavaForms.label(_, "id"))

    spark.sql("CREATE TEMPORARY FUNCTION tail AS 'forms.HiveForms$Tail'")
    spark.sql("CREATE TEMPORARY FUNCTION last_digit AS 'forms.HiveForms$Tail'")
    spark.sql("CREATE TEMPORARY FUNCTION digits AS 'forms.HiveForms$Digits'")
    call("tail", "text STRING, start INT", "'abc', 1", "'abc', 9", "null, 1", "'abc', null")
    call("last_digit", "number BIGINT", "1234", "null")
    call("digits", "text STRING", "'12'", "''", "'x'", "null")

    Job.main(Array("10"))
    ScalaForms.register(spark)
    udf.register("inverse", ScalaForms.inverse)
    udf.register("inverse_of_text", ScalaForms.inverse)
    udf.register("mean_score", ScalaForms.mean)
    udf.register("moved", ScalaForms.moved)
    udf.register("above", ScalaForms.above(40))
    udf.register("initial", ScalaForms.initial)
    udf.register("nth", ScalaForms.nth _)
    udf.register("squared", new Squared)
    udf.register("grade", new Grader(0.5).grade)
    udf.register("masked", Privacy.mask)
    udf.register("heavy", Job.heavy)
    call("inverse", "n INT", "7", "0", "null")
    call("inverse_of_text", "n STRING", "'12'", "'x'")
    call("mean_score", "scores ARRAY<INT>", "array(1, 4)", "array()", "array(1, null)", "null")
    call("moved", "home STRUCT<city: STRING, zip: INT>", "struct(' Rome', 1)", "struct(null, 1)", "struct('a', null)", "null")
    call("above", "n BIGINT", "41", "40", "null")
    call("initial", "name STRING", "'Ada'", "''", "null")
    call("nth", "words ARRAY<STRING>, at INT", "array('a', 'b'), 1", "array('a'), null", "array('a'), 1", "null, 0")
    call("squared", "n BIGINT", "3", "4294967296", "null")
    call("grade", "score DOUBLE", "0.5", "0.4", "null")
    call("masked", "text STRING", "'secret'", "''", "null")
    call("weight", "at INT", "1", "2", "null")
    call("heavy", "at INT", "0", "1", "2", "null")
    call("metres", "unit STRING", "'km'", "'mi'", "null")
    call("to_usd", "amount DECIMAL(6,2), currency STRING", "2.5, 'EUR'", "1, 'GBP'", "null, 'EUR'")
    call("or_zero", "text STRING", "'7'", "''", "'x'", "null")
    record("name_of", "id INT", Seq("1", "5", "null"))(ScalaForms.lookUp)
    spark.stop()
  }

  private def call(name: String, args: String, rows: String*): Unit =
    record(name, args, rows)(input => input.selectExpr(input.columns.mkString(s"$name(", ", ", ")")))

  /** A row that throws fails its query, so each has its own. */
  private def record(name: String, args: String, rows: Seq[String])(query: DataFrame => DataFrame): Unit = {
    val schema = StructType.fromDDL(args)
    val values = rows.map(row => s"CAST(struct($row) AS STRUCT<$args>)").mkString("SELECT inline(array(", ", ", "))")
    val inputs = spark.sql(values).collect()
    val results = inputs.map(row => query(spark.createDataFrame(java.util.Arrays.asList(row), schema)))
    val table = inputs.zip(results).map { case (row, result) =>
      row.toSeq.map(cell) :+ Try(result.collect().head.get(0)).fold(error => s"throws ${kind(error)}", cell)
    }
    val file = new PrintWriter(s"$name.rows", "UTF-8")
    file.println(args)
    file.println(results.head.schema.head.dataType.catalogString)
    ((schema.fieldNames.toSeq :+ "outcome") +: table).foreach(row => file.println(row.mkString("| ", " | ", " |")))
    file.close()
  }

  private def cell(value: Any): String = value match {
    case text: String => "\"" + text + "\""
    case number: java.math.BigDecimal => number.toPlainString
    case row: Row => row.schema.fieldNames.map(name => s"$name: ${cell(row.getAs[Any](name))}").mkString("{", ", ", "}")
    case items: scala.collection.Seq[_] => items.map(cell).mkString("[", ", ", "]")
    case other => String.valueOf(other)
  }

  /**
   * No UDF here wraps an exception, so whatever lies around the root cause is Spark's or Hive's. But on JDK 25,
   * reflection gives a cause when it refuses an argument.
   */
  private def kind(error: Throwable): String = {
    val chain = Iterator.iterate(error)(_.getCause).takeWhile(_ != null).toList
    val conditions = chain.collect { case spark: SparkThrowable if spark.getErrorClass != null => spark.getErrorClass }
    val root = chain.find(_.getClass == classOf[IllegalArgumentException]).getOrElse(chain.last)
    conditions.find(_ != "FAILED_EXECUTE_UDF").getOrElse(root.getClass.getName)
  }
}
