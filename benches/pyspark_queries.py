"""Runs queries for pyspark.rs, which sends a request on each line, in one session on two cores."""

import sys
import time
from typing import Any

import udftwin.spark
from pyspark.sql import SparkSession


def main() -> None:
    settings: dict[str, Any] = {
        "spark.driver.extraClassPath": sys.argv[1],
        "spark.driver.memory": "4g",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.session.timeZone": "UTC",
    }
    spark = SparkSession.builder.master("local[2]").config(map=settings).enableHiveSupport().getOrCreate()
    spark.sparkContext.setLogLevel("OFF")
    jvm: Any = spark._jvm
    for line in sys.stdin:
        match line.rstrip("\n").split("\t"):
            case ["load", name, selector, returns, bundle, folder]:
                jvm.SparkQueries.register(spark._jsparkSession, name, selector, returns)
                udftwin.spark.register(spark, bundle, f"bundle_{name}")
                spark.read.parquet(folder).createOrReplaceTempView("t")
                print(flush=True)
            case ["time", query]:
                start = time.perf_counter()
                [[count]] = spark.sql(query).collect()
                print(time.perf_counter() - start, count, flush=True)
    spark.stop()


if __name__ == "__main__":
    main()
