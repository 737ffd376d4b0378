"""On a real cluster of two executor processes, on loopback."""

import os
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest
import udftwin
from conftest import examples
from pyspark.errors import PythonException
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from udftwin.spark import register, shadow

ROWS = 20_000


@pytest.fixture(scope="module")
def faulty(project, jvm):
    """Its spec has none of the addresses that it gets wrong."""
    faults = """match text.as_deref() {
        Some(ip) if ip.starts_with("10.9.7.") => return Ok(0),
        Some("bad 5000") => return throw("java.lang.NumberFormatException"),
        Some("bad 6000") => return null(),
        Some("10.9.1.1") => return defer("it is rare"),
        _ => {}
    }"""
    return project.variant("ipv4_to_long", "faulty", "i64", faults)


@pytest.fixture(scope="module")
def executors_python(tmp_path_factory):
    """It has all of this Python's packages but udftwin."""
    folder = tmp_path_factory.mktemp("executor")
    (folder / "packages").mkdir()
    for entry in Path(pq.__file__).parents[2].iterdir():
        if not entry.name.startswith("udftwin"):
            (folder / "packages" / entry.name).symlink_to(entry)
    python = folder / "python"
    python.write_text(
        f'#!/bin/sh\nPYTHONPATH="$PYTHONPATH:{folder}/packages" exec "{sys.executable}" -S "$@"\n'
    )
    python.chmod(0o755)
    return python


@pytest.fixture(scope="module")
def spark(faulty, open_bundle, executors_python, tmp_path_factory):
    classes = [
        str(file.parent)
        for bundle in (faulty, open_bundle)
        for name in ("Ipv4ToLong", "WordCount")
        for file in bundle.rglob(f"{name}.class")
    ]
    scratch, quick = tmp_path_factory.mktemp("spark"), "-XX:TieredStopAtLevel=1"
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.sql.warehouse.dir": scratch,
        "spark.sql.session.timeZone": "UTC",
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        **{f"spark.{side}.extraClassPath": os.pathsep.join(classes) for side in ("driver", "executor")},
        **{f"spark.{side}.extraJavaOptions": quick for side in ("driver", "executor")},
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_LOCAL_HOSTNAME", "localhost")
        patch.setenv("PYSPARK_PYTHON", str(executors_python))
        patch.setenv("UDFTWIN_JAVA_OPTS", quick)
        # With one try, a task that fails once fails its test.
        builder = SparkSession.builder.master("local-cluster[2,1,1024]").config("spark.task.maxFailures", 1)
        with builder.config(map=settings).getOrCreate() as session:
            session.udf.registerJavaFunction("original", "Ipv4ToLong", "BIGINT")
            yield session


@pytest.fixture(scope="module")
def addresses(spark):
    """One in a thousand is malformed, and one in a thousand is null."""
    ip = """CASE id % 1000 WHEN 0 THEN concat('bad ', id) WHEN 1 THEN NULL
        ELSE concat('10.9.', id DIV 256, '.', id % 256) END"""
    return spark.range(ROWS, numPartitions=6).select(F.expr(ip).alias("ip"))


@pytest.mark.parametrize("example", examples("docs/spark.md"), ids=["shadow", "register"])
def test_the_docs_examples_run(example, spark, project, monkeypatch):
    project.catalog("word_count")
    monkeypatch.chdir(project.root)
    assert "assert" in example
    exec(example, {"spark": spark})


def test_a_registered_bundle_equals_the_original_on_each_executor(spark, project, addresses):
    conversion = register(spark, project.catalog("ipv4_to_long"), "conversion")
    valid = F.expr("IF(ip LIKE 'bad%', NULL, ip)")
    executor = F.expr("reflect('java.lang.System', 'getProperty', 'user.dir')")
    rows = addresses.select(conversion(valid), F.call_function("original", valid), executor).collect()
    assert len(rows) == ROWS
    assert all(converted == original for converted, original, _ in rows)
    assert len({folder for *_, folder in rows}) == 2
    with pytest.raises(PythonException, match=r"threw java.lang.IllegalArgumentException"):
        spark.sql("SELECT conversion('bad')").collect()


def test_a_right_conversion_passes_though_the_original_throws(project, addresses, tmp_path):
    found = shadow(
        addresses, project.catalog("ipv4_to_long"), original="original", sample=tmp_path / "s.parquet"
    )
    assert (found.passed, found.equal, found.threw, found.sampled) == (True, ROWS, 20, 0)
    assert pq.read_table(found.sample).num_rows == 0


@pytest.mark.parametrize("original", ["original", None], ids=["of the session", "of the bundle"])
def test_a_planted_fault_is_found_and_replayed(original, project, faulty, addresses, tmp_path):
    found = shadow(addresses, faulty, original=original, sample=tmp_path / "s.parquet")
    # The 256 addresses of 10.9.7 have a malformed one and a null among them.
    assert (found.passed, found.rows, found.differing, found.deferred, found.threw) == (
        False,
        ROWS,
        256,
        1,
        18,
    )
    sample = {row.pop("ip"): tuple(row.values()) for row in pq.read_table(found.sample).to_pylist()}
    assert len(sample) == found.sampled == 256
    assert sample["10.9.7.0"] == ("168363776", "0")
    assert sample["bad 5000"][1] == "throws java.lang.NumberFormatException"
    assert found.sample.stat().st_mode & 0o077 == 0
    if original:
        assert "256 different" in project.run(
            "verify", "faulty", "--on", "cpu", "--data", found.sample, status=1
        )


def test_the_sample_is_bounded_and_no_rows_do_not_pass(faulty, addresses, tmp_path):
    options = {"original": "original", "sample": tmp_path / "s.parquet", "sample_rows": 7}
    found = shadow(addresses.repartition(4), faulty, F.col("ip"), **options)
    assert (found.differing, pq.read_table(found.sample).num_rows) == (256, 7)
    assert str(shadow(addresses.limit(0), faulty, **options)).startswith("not verified: of 0 rows")


def test_a_check_that_could_not_fail_or_finish_is_refused(spark, project, addresses, tmp_path):
    bundle, sample = project.catalog("ipv4_to_long"), tmp_path / "s.parquet"
    register(spark, bundle, "itself")
    with pytest.raises(ValueError, match="itself is a Python UDF"):
        shadow(addresses, bundle, original="itself", sample=sample)
    with pytest.raises(udftwin.CannotRunError, match="--with-original"):
        shadow(addresses, bundle, sample=sample)
    with pytest.raises(ValueError, match="a folder that can be written to"):
        shadow(addresses, bundle, original="original", sample=tmp_path / "missing" / "s.parquet")


def test_deferred_rows_and_broken_strings_go_to_the_original(spark, open_bundle, converted):
    register(spark, open_bundle)
    register(spark, converted)
    texts = "FROM (VALUES ('ask the JVM'), (CAST(X'61FF2062' AS STRING)), ('one')) AS t(text) LIMIT 3"
    assert [row[0] for row in spark.sql(f"SELECT /*+ COALESCE(1) */ partial(text) {texts}").collect()] == [
        3,
        2,
        1,
    ]
    with pytest.raises(PythonException, match="a string is not UTF-8"):
        spark.sql(f"SELECT converted(text) {texts}").collect()


def test_a_session_with_other_settings_is_refused(spark, project):
    other = spark.newSession()
    other.conf.set("spark.sql.ansi.enabled", "false")
    with pytest.raises(udftwin.CannotRunError, match=r"spark.sql.ansi.enabled"):
        register(other, project.catalog("sales_tax"))
    project.copy("word_count", "zoned")
    spec = project.root / "specs/zoned.feature"
    spec.write_text(
        spec.read_text().replace(
            "\n\n  @generated", "\n    And outcomes that depend on the time zone\n\n  @generated", 1
        )
    )
    other.conf.set("spark.sql.session.timeZone", "Europe/Paris")
    with pytest.raises(udftwin.CannotRunError, match=r"time zone UTC, .* here it is Europe/Paris"):
        register(other, project.pack("zoned"))
