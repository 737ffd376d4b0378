import decimal
import itertools
import os
import pickle
import random
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import udftwin
from conftest import examples

TEXTS = ["to be or not to be, that is", None, "", "été à Paris"]
COUNTS = [8, None, 0, 3]


@pytest.fixture(scope="module")
def word_count(project):
    return udftwin.load(project.catalog("word_count"))


@pytest.mark.parametrize("example", examples("docs/python.md"), ids=lambda text: text.split()[1])
def test_the_docs_examples_run(example, project, monkeypatch):
    for name in ("word_count", "ipv4_to_long", "levenshtein"):
        project.catalog(name)
    monkeypatch.chdir(project.root)
    assert "assert" in example
    exec(example, {})


@pytest.mark.parametrize(
    "texts",
    [
        pa.array(TEXTS),
        pa.array(TEXTS, pa.large_string()),
        pa.array(TEXTS, pa.string_view()),
        pa.array(TEXTS).dictionary_encode(),
        pa.RunEndEncodedArray.from_arrays([1, 2, 3, 4], pa.array(TEXTS)),
        pa.array(["skipped", *TEXTS])[1:],
        pa.chunked_array([TEXTS[:1], [], TEXTS[1:]], pa.string()),
        pl.Series(TEXTS),
        pl.Series(TEXTS, dtype=pl.Categorical),
        pd.Series(TEXTS),
        np.array(TEXTS, dtype=object),
        TEXTS,
    ],
)
def test_each_form_of_a_column_gives_the_same(word_count, texts):
    counts = word_count(texts)
    assert (counts.type, counts.to_pylist()) == (pa.int32(), COUNTS)


def test_no_rows_and_bare_nulls_have_the_results_type(word_count):
    assert word_count(pa.chunked_array([], pa.string())) == pa.chunked_array([], pa.int32())
    assert word_count([]) == pa.array([], pa.int32())
    assert word_count([None]) == pa.array([None], pa.int32())


def test_random_chunks_give_the_rows_of_whole_arrays(project):
    levenshtein, rng = udftwin.load(project.catalog("levenshtein")), random.Random(1)

    def chunked(array):
        cuts = [0, *sorted(rng.choices(range(len(array) + 1), k=rng.randrange(5))), len(array)]
        return pa.chunked_array([array[start:end] for start, end in itertools.pairwise(cuts)])

    for _ in range(100):
        words = [rng.choice([None, "".join(rng.choices("abé", k=rng.randrange(9)))]) for _ in range(40)]
        left, right = pa.array(words[:20], pa.string()), pa.array(words[20:], pa.string())
        assert levenshtein(chunked(left), chunked(right)).combine_chunks() == levenshtein(left, right)


def test_a_value_stands_for_all_rows_and_is_cast_exactly(project):
    sales_tax = udftwin.load(project.catalog("sales_tax"))
    for rate in (0.25, "0.25", decimal.Decimal("0.25"), pa.scalar(0.25), np.float32(0.25)):
        assert sales_tax([100, 8], rate).to_pylist() == [25, 2]
    with pytest.raises(ValueError, match=r"0.123456 has no exact cast"):
        sales_tax([100], 0.123456)


def test_nested_values_go_in_and_out(project):
    normalize_tags = udftwin.load(project.catalog("normalize_tags"))
    for tags in ([["B ", "a"], None], pl.Series([["B ", "a"], None])):
        assert [row and sorted(row) for row in normalize_tags(tags).to_pylist()] == [["a", "b"], None]


def test_a_wrong_call_says_what_is_wrong(project):
    levenshtein = udftwin.load(project.catalog("levenshtein"))
    with pytest.raises(TypeError, match=r"takes \(left STRING, right STRING\), and the call has 1"):
        levenshtein(["a"])
    with pytest.raises(TypeError, match="takes `right` as STRING, and not as Float64"):
        levenshtein(["a"], [1.5])
    for left in (["a"], pa.chunked_array([["a"]])):
        with pytest.raises(TypeError, match=r"1 and (of )?2 rows"):
            levenshtein(left, ["a", "b"])


def test_a_throw_has_its_index_across_chunks(project):
    ipv4_to_long = udftwin.load(project.catalog("ipv4_to_long"))
    with pytest.raises(udftwin.UdfError, match=r"threw java.lang.NumberFormatException at index 2") as raised:
        ipv4_to_long(pa.chunked_array([["1.1.1.1"], [None, "1.1.1.x"]]))
    assert pickle.loads(pickle.dumps(raised.value)).row == 2


def test_arguments_are_read_in_place(project):
    code = "pub fn row(text: Option<Str>) -> Row<i64> { Ok(text.or_null()?.as_ptr() as i64) }"
    address = udftwin.load(project.declare("address", "text STRING", "BIGINT", "null | null", code))
    for kind in (pa.string(), pa.large_string(), pa.string_view()):
        texts = pa.array(["longer than a view holds"], kind)
        for given in (texts, pa.chunked_array([texts])):
            assert address(given)[0].as_py() == texts.buffers()[2].address


def test_python_runs_during_a_call(project, tmp_path):
    # The row ends only once another Python thread has answered it.
    code = """pub fn row(file: Option<Str>) -> Row<bool> {
        let file = std::path::Path::new(&*file.or_null()?).to_owned();
        std::fs::write(&file, "").unwrap();
        Ok((0..30_000).any(|_| { std::thread::sleep(std::time::Duration::from_millis(1)); !file.exists() }))
    }"""
    waits = udftwin.load(project.declare("waits", "file STRING", "BOOLEAN", "null | null", code))
    file = tmp_path / "asked"
    with ThreadPoolExecutor() as pool:
        answered = pool.submit(waits, [str(file)])
        while not file.exists() and not answered.done():
            threading.Event().wait(0.001)
        file.unlink()
        assert answered.result().to_pylist() == [True]


def test_results_past_two_gib_come_in_chunks(project):
    code = """pub fn row(size: Option<i32>, out: &mut BytesOut) -> Row {
        out.push_bytes(&vec![1; size.or_null()? as usize]);
        Ok(())
    }"""
    ones = udftwin.load(project.declare("ones", "size INT", "BINARY", "1 | 0x01", code))
    results = ones(pa.array([1 << 26] * 33, pa.int32()))
    assert [len(chunk) for chunk in results.chunks] == [16, 17]
    assert {row.as_buffer().size for row in results} == {1 << 26}


def test_a_column_past_two_gib_is_taken_in_pieces(project):
    code = "pub fn row(blob: Option<Bytes>) -> Row<i64> { Ok(blob.or_null()?.len() as i64) }"
    size = udftwin.load(project.declare("size", "blob BINARY", "BIGINT", "0x01 | 1", code))
    ends = np.array([0, (1 << 31) - 8, (1 << 31) + 1, (1 << 31) + 4])
    buffers = [None, pa.py_buffer(ends), pa.py_buffer(np.zeros(ends[-1], np.uint8))]
    blobs = pa.Array.from_buffers(pa.large_binary(), 3, buffers)
    assert size(blobs).to_pylist() == [(1 << 31) - 8, 9, 3]


def test_a_changed_bundle_is_refused_unless_allowed(project, tmp_path):
    folder = shutil.copytree(project.catalog("word_count"), tmp_path / "copy")
    function = udftwin.load(folder)
    pickled = pickle.dumps(function)
    with (folder / "libconversion.so").open("ab") as library:
        library.write(b"\0")
    with pytest.raises(udftwin.BundleError, match=r"changed since it was verified \(libconversion.so\)"):
        udftwin.load(folder)
    with pytest.raises(udftwin.BundleError):
        pickle.loads(pickled)
    assert udftwin.load(folder, allow_changed=True).changed == ["libconversion.so"]
    assert function(TEXTS).to_pylist() == COUNTS


def run_alone(script, *bundles, **variables):
    """In a Python that has no Rust or Java on its PATH, no home and no cache."""
    environment = {"PATH": "/nonexistent", "HOME": "/nonexistent", "UDFTWIN_CACHE": os.devnull, **variables}
    script = f"import sys, udftwin\nfunctions = [*map(udftwin.load, sys.argv[1:])]\n{script}"
    command = [sys.executable, "-I", "-c", script, *map(str, bundles)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, cwd="/")


def test_bundles_run_with_no_tools(project, converted):
    script = f"for f in functions: print(f.closed, f({TEXTS}).to_pylist())"
    done = run_alone(script, project.catalog("word_count"), converted)
    assert done.stdout == f"True {COUNTS}\n" * 2, done.stderr


def test_a_deferred_row_needs_only_a_java_runtime(open_bundle, tmp_path):
    script = "print(functions[0](['one', 'ask the JVM']).to_pylist())"
    assert (
        "deferred row 2 of a batch (it is rare), and the original cannot run"
        in run_alone(script, open_bundle).stderr
    )
    home = os.environ.get("JAVA_HOME")
    (tmp_path / "java").symlink_to(Path(home, "bin/java") if home else shutil.which("java"))
    done = run_alone(script, open_bundle, PATH=str(tmp_path))
    assert done.stdout == "[1, 3]\n", done.stderr
