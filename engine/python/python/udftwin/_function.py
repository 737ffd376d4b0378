"""A loaded bundle."""

import functools
import importlib.util
import json
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any, Literal, NamedTuple

import pyarrow as pa

from udftwin import _native
from udftwin._arguments import Column, in_pieces, to_column
from udftwin._errors import BundleError

type Placement = Literal["auto", "cpu", "gpu"]


class Outcomes(NamedTuple):
    """What became of each row."""

    values: Column
    """Null where the row threw."""
    exceptions: Column
    """Strings: the Java class that a row threw, or else null."""


class Function:
    """A verified conversion, from `load`. Threads may share it, and it can be pickled."""

    def __init__(self, folder: Path, placement: Placement, allow_changed: bool, check_utf8: bool) -> None:
        self.folder = folder.resolve()
        self._options = (placement, allow_changed, check_utf8)
        self._native = _native.Function(folder, placement, allow_changed, check_utf8, _pyspark_jars())
        self.name = self.__name__ = self._native.name
        self.args: pa.Schema = self._native.args
        self.returns: pa.DataType = self._native.result.type
        self.closed = self._native.closed
        """Whether no row can need the JVM."""
        self.verdict: dict[str, Any] = json.loads(self._native.verdict)
        self.changed = self._native.changed
        """The files that are not as they were verified, if `allow_changed` let them in."""
        self._types = self.args.types

    def __call__(self, *arrays: object) -> Column:
        """Returns a result for each row, or raises `UdfError` for the first that throws.

        An argument is any Arrow array or stream, a list, or one value for all rows. The result is chunked if an
        argument is, or if it passes 2 GiB.
        """
        return in_pieces(lambda piece: (self._native.values(piece),), self._columns(arrays))[0]

    def outcomes(self, *arrays: object) -> Outcomes:
        """As a call, but a row that throws does not fail the others."""
        return Outcomes(*in_pieces(self._native.outcomes, self._columns(arrays)))

    def _columns(self, arrays: tuple[object, ...]) -> list[tuple[Column, bool]]:
        if len(arrays) != len(self._types):
            raise TypeError(f"{self.name} takes ({self._native.ddl[0]}), and the call has {len(arrays)}")
        return list(map(to_column, arrays, self._types, strict=True))

    def __repr__(self) -> str:
        args, returns = self._native.ddl
        return f"<udftwin.Function {self.name}({args}) -> {returns}>"

    def __reduce__(self) -> tuple[Callable[..., Function], tuple[object, ...]]:
        return _reload, (self.folder, self._native.digest, *self._options)


def load(
    folder: str | PathLike[str], *, placement: Placement = "auto", allow_changed: bool = False
) -> Function:
    """Opens a bundle of `udftwin pack`. That runs its code, so load only what you would run.

    With "auto", each batch runs on the GPU if there is one and it is faster there. `allow_changed` takes a bundle
    that has changed since it was verified, and for which no verdict speaks.
    """
    return Function(Path(folder), placement, allow_changed, check_utf8=False)


@functools.cache
def _reload(
    folder: Path, digest: str, placement: Placement, allow_changed: bool, check_utf8: bool
) -> Function:
    """Once for a process, since a pool sends the function with each task."""
    function = Function(folder, placement, allow_changed, check_utf8)
    if function._native.digest != digest:
        raise BundleError(f"{folder}: this bundle has changed since it was loaded; load it again")
    return function


@functools.cache
def _pyspark_jars() -> Path | None:
    spec = importlib.util.find_spec("pyspark")
    return Path(spec.origin).with_name("jars") if spec and spec.origin else None
