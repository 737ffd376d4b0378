import scala.io.Source

import org.apache.spark.sql.SparkSession
import org.apache.spark.sql.api.java.{UDF1, UDF2, UDF4}
import org.apache.spark.sql.types.DataType

/** Runs a query for each line of its input, in one session on two cores, and prints its seconds and its count. */
object SparkQueries {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder()
      .master("local[2]")
      .config("spark.driver.host", "127.0.0.1")
      .config("spark.driver.bindAddress", "127.0.0.1")
      .config("spark.ui.enabled", "false")
      .config("spark.sql.session.timeZone", "UTC")
      .enableHiveSupport()
      .getOrCreate()
    spark.sparkContext.setLogLevel("OFF")
    var registered = ""
    for (line <- Source.stdin.getLines()) {
      val Array(name, selector, returns, folder, query) = line.split('\t')
      if (name != registered) {
        register(spark, name, selector, returns)
        spark.read.parquet(folder).createOrReplaceTempView("t")
        registered = name
      }
      val start = System.nanoTime()
      val count = spark.sql(query).collect().head.getLong(0)
      println(s"result ${(System.nanoTime() - start) / 1e9} $count")
    }
    spark.stop()
  }

  def register(spark: SparkSession, name: String, selector: String, ddl: String): Unit = name match {
    case "query_param" => spark.udf.register(name, weblogs.UrlUdfs.queryParam)
    case "session_count" => spark.udf.register(name, clickstream.Sessions.sessionCount _)
    case _ =>
      val returns = DataType.fromDDL(ddl)
      Class.forName(selector).getConstructor().newInstance() match {
        case udf: UDF1[_, _] => spark.udf.register(name, udf, returns)
        case udf: UDF2[_, _, _] => spark.udf.register(name, udf, returns)
        case udf: UDF4[_, _, _, _, _] => spark.udf.register(name, udf, returns)
        case _ => spark.sql(s"CREATE TEMPORARY FUNCTION $name AS '$selector'")
      }
  }
}
