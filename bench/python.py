"""Time small calls from Python and from Rust, for the table of docs/internals/speed.md.

Both use one thread, since the time to start others varies by more than what is measured.

pip install . numpy && python3 bench/python.py
"""

import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import boardcut
import numpy

CALLS = 5000
RUST = "cargo run -q --profile python -p boardcut-python --features module --example call_times"

CELLS = {(row, column) for row in range(4) for column in range(6)}
ARRAY = numpy.ones((4, 6), bool)
TROMINO = {"L": {(0, 0), (1, 0), (1, 1)}}
JOBS: dict[str, Callable[[], int]] = {
    "count": lambda: boardcut.count("halves", 4, threads=1).distinct,
    "size": lambda: boardcut.split("4x4", 2, threads=1).distinct,
    "text": lambda: boardcut.split("##\n##\n####\n####", 4, threads=1).distinct,
    "set": lambda: boardcut.split(CELLS, 3, threads=1).distinct,
    "array": lambda: boardcut.split(ARRAY, 3, threads=1).distinct,
    "pack": lambda: boardcut.pack("2x3", TROMINO, copies=(0, None), threads=1).distinct,
}


def microseconds(job: Callable[[], int]) -> float:
    started = time.perf_counter()
    job()
    return (time.perf_counter() - started) * 1e6


def main() -> None:
    os.environ["PYO3_BUILD_EXTENSION_MODULE"] = "1"
    lines = subprocess.check_output(RUST.split(), cwd=Path(__file__).parent, text=True)
    print("| Job | Rust | Python | More |")
    for name, answer, in_rust in (line.split("\t") for line in lines.splitlines()):
        if JOBS[name]() != int(answer):
            raise SystemExit(f"{name}: the answers differ")
        rust, python = (
            float(in_rust),
            min(microseconds(JOBS[name]) for _ in range(CALLS)),
        )
        print(f"| {name} | {rust:.0f} µs | {python:.0f} µs | {python - rust:.0f} µs |", flush=True)


if __name__ == "__main__":
    main()
