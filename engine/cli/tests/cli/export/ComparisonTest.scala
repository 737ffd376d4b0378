package com.udf

import scala.collection.immutable.ListMap

import org.apache.spark.sql.SparkSession
import org.scalatest.exceptions.TestFailedException
import org.scalatest.funsuite.AnyFunSuite

class ComparisonTest extends AnyFunSuite {
  private def check(change: Map[String, Double] => Map[String, Double]): Unit = {
    val spark = SparkSession.builder()
      .master("local[2]")
      .config("spark.driver.host", "localhost")
      .config("spark.ui.enabled", "false")
      .getOrCreate()
    spark.udf.register("conversion", (rates: Map[String, Double]) => change(finance.Rates.growth(rates)))
    UnitTest.assertMatchesSpec(spark, "conversion")
  }

  test("the order of a map and a last bit do not count") {
    check(result => ListMap(result.toSeq.reverse: _*))
    check(_.map { case (name, x) => name -> (if (x.abs > 1e-300 && x.abs < 1e300) Math.nextUp(x) else x) })
  }

  test("the sign of a zero, an error past the tolerance and a lost entry do") {
    assertThrows[TestFailedException](check(_.map { case (name, x) => name -> (x + 0.0) }))
    assertThrows[TestFailedException](check(_.map { case (name, x) => name -> x * (1 + 1e-11) }))
    assertThrows[TestFailedException](check(_.drop(1)))
  }
}
