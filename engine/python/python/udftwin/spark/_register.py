"""A bundle as an Arrow UDF."""

from collections.abc import Callable

import pyarrow as pa
from pyspark.sql import Column, SparkSession
from pyspark.sql.pandas.functions import arrow_udf

from udftwin.spark._session import Bundle, check_settings, loaded
from udftwin.spark._ship import ship


def register(spark: SparkSession, bundle: Bundle, name: str | None = None) -> Callable[..., Column]:
    """Ships a bundle to the executors, and registers it for SQL under `name` or its own.

    Returns the same UDF for DataFrames. `bundle` is a folder on the driver, or what `udftwin.load` returned.
    """
    function = loaded(bundle)
    on_executor = ship(spark, function)
    check_settings(spark, function)

    # Spark tells the kind of UDF by exactly these annotations.
    def run(*arrays: pa.Array) -> pa.Array:
        return on_executor()(*arrays)  # type: ignore[no-any-return]

    run.__name__ = name or function.name
    udf = arrow_udf(run, function._native.ddl[1])  # type: ignore[call-overload]
    return spark.udf.register(run.__name__, udf)
