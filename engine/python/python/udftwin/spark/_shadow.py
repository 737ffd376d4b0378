"""The original and the conversion side by side over a DataFrame."""

import dataclasses
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import Column, DataFrame
from pyspark.sql.functions import call_function, col

from udftwin import _tally
from udftwin._errors import CannotRunError
from udftwin._function import Function
from udftwin._native import MAX_DEFERRED_SHARE
from udftwin.spark._catching import caught
from udftwin.spark._session import Bundle, check_settings, loaded
from udftwin.spark._ship import ship

MAX_SAMPLE_ROWS = 100_000


@dataclasses.dataclass(frozen=True)
class Shadow:
    """What a shadow check found. Each row is one of equal, differing, deferred and left out."""

    equal: int
    threw: int
    """Those of the equal rows on which both threw the same."""
    differing: int
    deferred: int
    """The conversion passed these on, which proves nothing."""
    left_out: int
    """The original has no outcome for these."""
    sampled: int
    """The differing rows in `sample`."""
    sample: Path

    @property
    def rows(self) -> int:
        return self.equal + self.differing + self.deferred + self.left_out

    @property
    def passed(self) -> bool:
        """As for a verdict of equal: some rows were compared, none differs, and at most 1% were deferred."""
        return (
            self.equal > 0
            and self.differing == 0
            and self.deferred <= MAX_DEFERRED_SHARE * (self.rows - self.left_out)
        )

    def __bool__(self) -> bool:
        return self.passed

    def __str__(self) -> str:
        verdict = "equal" if self.passed else "differs" if self.differing else "not verified"
        counts = (
            f"{verdict}: of {self.rows:,} rows, {self.equal:,} equal ({self.threw:,} threw), {self.differing:,} "
            f"different, {self.deferred:,} deferred, {self.left_out:,} left out"
        )
        return f"{counts}; {self.sample} has {self.sampled:,}" if self.differing else counts


def shadow(
    frame: DataFrame,
    bundle: Bundle,
    columns: Sequence[Column | str] | Column | str | None = None,
    *,
    sample: str | os.PathLike[str],
    original: str | None = None,
    sample_rows: int = 1000,
) -> Shadow:
    """Runs the original and the conversion on each row, and compares their outcomes as `udftwin verify` does.

    `columns` are the arguments; by default, the columns with their names. `original` names a Java, Scala or Hive
    function of the session; by default, the one that the bundle carries runs. Up to `sample_rows` differing rows
    go to `sample`, a Parquet file on the driver that `udftwin verify --data` takes.
    """
    function, spark, file = loaded(bundle), frame.sparkSession, Path(sample)
    if not 0 <= sample_rows <= MAX_SAMPLE_ROWS:
        raise ValueError(f"sample_rows is at most {MAX_SAMPLE_ROWS:,}, and not negative")
    # A long job must not end in finding that out.
    if file.suffix != ".parquet" or file.is_dir() or not os.access(file.parent, os.W_OK):
        raise ValueError(f"{file}: sample must be a .parquet file, in a folder that can be written to")
    if original is None and not function._native.has_original:
        raise CannotRunError(
            f"the bundle of {function.name} does not carry its original; name one of the session's functions with "
            "original=, or pack it with --with-original"
        )
    on_executor = ship(spark, function)
    check_settings(spark, function)

    def compare(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        on_this_executor = on_executor()
        from udftwin._tally import of_rows

        yield of_rows(on_this_executor, batches, sample_rows)

    def merge(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        on_this_executor = on_executor()
        from udftwin._tally import of_tallies

        yield of_tallies(on_this_executor, batches, sample_rows)

    # The samples are merged on an executor, so that the driver's share does not grow with the partitions.
    tallies = _inputs(frame, function, columns, original).mapInArrow(compare, _tally.SCHEMA)
    [total] = tallies.repartition(1).mapInArrow(merge, _tally.SCHEMA).collect()
    rows = _tally.read_sample(total.sample)
    # These are real rows, so a new file is its owner's alone.
    with open(file, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as out:
        pq.write_table(rows, out)
    return Shadow(*total.counts, sampled=rows.num_rows, sample=file)  # type: ignore[misc]


def _inputs(frame: DataFrame, function: Function, columns: Any, original: str | None) -> DataFrame:
    """The arguments, and then the outcome of the session's function if there is one."""
    if columns is None:
        columns = [f"`{name.replace('`', '``')}`" for name in function.args.names]
    columns = [columns] if isinstance(columns, (str, Column)) else list(columns)
    if len(columns) != len(function.args):
        raise TypeError(f"{function.name} takes ({function._native.ddl[0]}), and columns has {len(columns)}")
    names = [f"argument{at}" for at in range(len(columns))]
    arguments = frame.select(*columns).toDF(*names)
    if original is None:
        return arguments
    call = call_function(original, *map(col, names))
    # A Python UDF may be the conversion itself, which would equal itself.
    jvm: Any = frame.sparkSession._jvm
    analyzed = arguments.select(call)._jdf.queryExecution().analyzed().projectList().head()
    if analyzed.containsPattern(jvm.org.apache.spark.sql.catalyst.trees.TreePattern.PYTHON_UDF()):
        raise ValueError(f"{original} is a Python UDF, and the original must be a Java, Scala or Hive one")
    return arguments.select(*names, caught(frame.sparkSession, call).alias("outcome"))
