"""From what callers have to the arrays of one chunk that the native code takes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import pyarrow as pa

from udftwin._errors import UdfError

type Column = pa.Array[Any] | pa.ChunkedArray[Any]
type Piece = list[tuple[pa.Array[Any], bool]]
"""Each argument, with whether it is one value for all rows."""
type Run = Callable[[Piece], tuple[pa.Array[Any], ...]]


def to_column(given: Any, wanted: pa.DataType) -> tuple[Column, bool]:
    if isinstance(given, (pa.Array, pa.ChunkedArray)):
        return given, False
    if hasattr(given, "__arrow_c_array__"):
        return pa.array(given), False
    if hasattr(given, "__arrow_c_stream__"):
        return pa.chunked_array(given), False
    if isinstance(given, pa.Scalar):
        return pa.array([given], given.type), True
    if getattr(given, "ndim", 0) > 0:
        return pa.array(given), False
    is_scalar = not isinstance(given, (list, tuple, range))
    # Told the type, pyarrow would round some values that Spark's casts refuse. But it infers no map.
    has_map = "map<" in str(wanted)
    return pa.array([given] if is_scalar else given, wanted if has_map else None), is_scalar


def in_pieces(run: Run, columns: list[Any]) -> Sequence[Column]:
    """Calls `run` on as few pieces as the chunks and Arrow's 32-bit offsets allow."""
    if not any(isinstance(column, pa.ChunkedArray) for column, _ in columns):
        results = _fitting(run, columns, 0)
        if len(results) == 1:
            return results[0]
    else:
        results = [part for start, piece in _aligned(columns) for part in _fitting(run, piece, start)]
    return [pa.chunked_array(chunks) for chunks in zip(*results, strict=True)]


def _aligned(columns: list[Any]) -> Iterator[tuple[int, Piece]]:
    arrays = {str(at): column for at, (column, is_scalar) in enumerate(columns) if not is_scalar}
    if len(lengths := sorted({len(array) for array in arrays.values()})) > 1:
        raise TypeError(f"the arrays have {lengths[0]} and {lengths[-1]} rows")
    table, start = pa.table(arrays), 0
    # With no rows there may be no chunk, and the types must still be checked.
    for batch in table.to_batches() or [pa.RecordBatch.from_pylist([], table.schema)]:
        yield (
            start,
            [(column if scalar else batch[str(at)], scalar) for at, (column, scalar) in enumerate(columns)],
        )
        start += batch.num_rows


def _fitting(run: Run, piece: Piece, start: int) -> list[tuple[pa.Array[Any], ...]]:
    try:
        return [run(piece)]
    except UdfError as error:
        raise UdfError(error.function, start + error.row, error.exception) from None
    except OverflowError:
        half = max((len(array) for array, is_scalar in piece if not is_scalar), default=0) // 2
        if half == 0:
            raise
    first = [(array if is_scalar else array[:half], is_scalar) for array, is_scalar in piece]
    second = [(array if is_scalar else array[half:], is_scalar) for array, is_scalar in piece]
    return _fitting(run, first, start) + _fitting(run, second, start + half)
