"""Times calls for python.rs, which sends a request on each line."""

import sys
import time
from collections.abc import Callable

import pyarrow as pa
import udftwin


def load(bundle: str, file: str) -> Callable[[int], str]:
    function = udftwin.load(bundle, placement="cpu")
    with pa.OSFile(file) as source:
        arrays = pa.ipc.open_file(source).get_batch(0).columns

    def timed(calls: int) -> str:
        start = time.perf_counter()
        for _ in range(calls):
            rows = len(function(*arrays))
        return f"{time.perf_counter() - start} {rows}"

    return timed


def main() -> None:
    for line in sys.stdin:
        match line.rstrip("\n").split("\t"):
            case ["load", bundle, file]:
                timed = load(bundle, file)
                print(flush=True)
            case ["time", calls]:
                print(timed(int(calls)), flush=True)


if __name__ == "__main__":
    main()
