"""A shadow check's counts and sample, as one row that can pass between its tasks."""

from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa

from udftwin._function import Function

SCHEMA = "counts ARRAY<BIGINT>, sample BINARY"
MAX_SAMPLE_BYTES = 64 << 20


class _Tally:
    def __init__(self, function: Function, sample_rows: int) -> None:
        no_rows = [pa.array([], field.type) for field in function.args]
        no_outcomes: list[Any] = [pa.array([], kind) for kind in (function.returns, pa.string(), pa.string())]
        self.counts, empty = function._native.shadow([(array, False) for array in no_rows], no_outcomes, 0)
        self.sample = [empty]
        self.rows_left, self.bytes_left = sample_rows, MAX_SAMPLE_BYTES

    def add(self, counts: list[int], sample: Iterable[pa.RecordBatch]) -> None:
        self.counts = [total + count for total, count in zip(self.counts, counts, strict=True)]
        for batch in sample:
            rows = min(batch.num_rows, self.rows_left)
            while rows and batch.slice(0, rows).nbytes > self.bytes_left:
                rows //= 2
            if rows:
                # A slice would keep all of the batch alive.
                self.sample.append(batch.take(pa.array(range(rows))))
                self.rows_left -= rows
                self.bytes_left -= self.sample[-1].nbytes

    def to_batch(self) -> pa.RecordBatch:
        sink = pa.BufferOutputStream()
        with pa.ipc.new_stream(sink, self.sample[0].schema) as stream:
            stream.write_table(pa.Table.from_batches(self.sample).combine_chunks())
        return pa.record_batch({"counts": [self.counts], "sample": [sink.getvalue().to_pybytes()]})


def read_sample(sample: bytes) -> pa.Table:
    return pa.ipc.open_stream(sample).read_all()


def of_rows(function: Function, batches: Iterator[pa.RecordBatch], sample_rows: int) -> pa.RecordBatch:
    """A column past the arguments has the original's outcomes."""
    tally, count = _Tally(function, sample_rows), len(function.args)
    for batch in batches:
        columns: list[Any] = batch.columns
        observed = columns[count].flatten() if len(columns) > count else None
        arguments = [(column, False) for column in columns[:count]]
        counts, sample = function._native.shadow(arguments, observed, tally.rows_left)
        tally.add(counts, [sample])
    return tally.to_batch()


def of_tallies(function: Function, batches: Iterator[pa.RecordBatch], sample_rows: int) -> pa.RecordBatch:
    total = _Tally(function, sample_rows)
    for batch in batches:
        for counts, sample in zip(batch["counts"], batch["sample"], strict=True):
            total.add(counts.as_py(), read_sample(sample.as_py()).to_batches())
    return total.to_batch()
