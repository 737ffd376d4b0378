package weblogs

import org.apache.spark.sql.functions.udf

object UrlUdfs {

  /** The first value that a URL's query gives to a parameter, still percent-encoded. */
  val queryParam = udf { (url: String, name: String) =>
    for {
      address <- Option(url).map(_.takeWhile(_ != '#'))
      query <- address.split("\\?", 2).lift(1)
      value <- query.split('&').map(_.split("=", 2)).collectFirst {
        case Array(key, value) if key == name && value.nonEmpty => value
      }
    } yield value
  }
}
