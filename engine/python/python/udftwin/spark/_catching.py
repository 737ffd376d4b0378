"""Makes what a JVM function throws into a value, so that it fails no task."""

import weakref
import zipfile
from typing import Any

from pyspark import SparkContext
from pyspark.sql import Column, SparkSession
from pyspark.sql.functions import call_function

from udftwin._native import CATCHING_SOURCES
from udftwin.spark._ship import scratch_folder

_FUNCTION = "udftwin_caught"
_builders: weakref.WeakKeyDictionary[SparkContext, Any] = weakref.WeakKeyDictionary()
_sessions: weakref.WeakSet[SparkSession] = weakref.WeakSet()


def caught(spark: SparkSession, call: Column) -> Column:
    """A struct of the call's value, the class that it threw, and why it has no outcome."""
    if spark not in _sessions:
        context = spark.sparkContext
        if context not in _builders:
            _builders[context] = _compile(context)
        registry = spark._jsparkSession.sessionState().functionRegistry()
        registry.createOrReplaceTempFunction(_FUNCTION, _builders[context], "java_udf")
        _sessions.add(spark)
    return call_function(_FUNCTION, call)


def _compile(context: SparkContext) -> Any:
    """Sends the classes to the executors, and returns the driver's `Caught.Builder`."""
    jvm: Any = context._jvm
    compiler = jvm.org.codehaus.janino.SimpleCompiler()
    compiler.setTargetVersion(8)
    # It takes one unit, in which imports must come first.
    lines = [line for source in CATCHING_SOURCES for line in source.splitlines()]
    head = dict.fromkeys(line for line in lines if line.startswith(("package ", "import ")))
    compiler.cook("\n".join([*head, *(line for line in lines if line not in head)]))
    jar = scratch_folder(context) / "udftwin-caught.jar"
    with zipfile.ZipFile(jar, "w") as archive:
        for name, class_file in compiler.getBytecodes().items():
            archive.writestr(f"{name.replace('.', '/')}.class", class_file)
    context._jsc.addJar(jar.as_uri())
    return compiler.getClassLoader().loadClass("udftwin.Caught$Builder").newInstance()
