"""Sends a bundle, and this package, to the executors."""

import functools
import hashlib
import os
import shutil
import tempfile
import weakref
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from pyspark import SparkContext, SparkFiles
from pyspark.sql import SparkSession, is_remote

from udftwin._errors import CannotRunError
from udftwin._function import Function

_PACKAGE = Path(__file__).parent.parent
_shipped: weakref.WeakKeyDictionary[SparkContext, set[str]] = weakref.WeakKeyDictionary()


def ship(spark: SparkSession, function: Function) -> Callable[[], Any]:
    """Returns what loads the function in a task. Unpickling that needs no udftwin."""
    if is_remote():
        raise CannotRunError("udftwin.spark needs a classic session, and this one is of Spark Connect")
    # Named by their content, so that one that is packed again is sent again.
    bundle, package = f"udftwin-bundle-{function._native.digest[:32]}", f"udftwin-{_package_digest()[:32]}"
    _add_archive(spark.sparkContext, bundle, function.folder, function._native.files)
    _add_archive(spark.sparkContext, package, _PACKAGE.parent, _package_files)
    placement, allow_changed, _ = function._options
    digest = function._native.digest

    def on_executor() -> Any:
        import sys

        if "udftwin" not in sys.modules:
            sys.path.insert(0, SparkFiles.get(package))
            # An executor's user may have no home to write to.
            os.environ.setdefault("UDFTWIN_CACHE", SparkFiles.get("udftwin-cache"))
        from udftwin._function import _reload

        return _reload(Path(SparkFiles.get(bundle)), digest, placement, allow_changed, True)

    return on_executor


def scratch_folder(context: SparkContext) -> Path:
    """The driver serves files from where they are, so this lasts as long as the context."""
    folder = tempfile.mkdtemp(prefix="udftwin-")
    weakref.finalize(context, shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def _package_files() -> list[str]:
    files = [file for file in _PACKAGE.rglob("*") if file.suffix in (".py", ".so")]
    return sorted(str(file.relative_to(_PACKAGE.parent)) for file in files)


@functools.cache
def _package_digest() -> str:
    digest = hashlib.sha256()
    for name in _package_files():
        digest.update((_PACKAGE.parent / name).read_bytes())
    return digest.hexdigest()


def _add_archive(context: SparkContext, name: str, root: Path, files: Callable[[], Iterable[str]]) -> None:
    shipped = _shipped.setdefault(context, set())
    if name in shipped:
        return
    file = scratch_folder(context) / f"{name}.zip"
    with zipfile.ZipFile(
        file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
    ) as archive:
        for entry in files():
            archive.write(root / entry, entry)
    context.addArchive(f"{file.as_uri()}#{name}")
    shipped.add(name)
