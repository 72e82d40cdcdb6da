"""Time `boardcut split --count` beside a plain program; or seek other quarters, or a piece of odd order.

cargo build --release && python3 bench/splits.py
python3 bench/splits.py --quarters FIRST LAST
python3 bench/splits.py --odd PIECES SECONDS
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import measure

JOBS = [(12, 12), (14, 14), (16, 16), (12, 8), (12, 6)]
PLAIN_SECONDS = 20


def fixed(arguments: str, stdin: str = "") -> int | None:
    """`None` if time ran out."""
    command = [measure.BOARDCUT, *arguments.split(), "--count", "--json", "--quiet"]
    run = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    count = json.loads(run.stdout)["fixed"]
    return None if count is None else int(count)


def compare(jobs: list[tuple[int, int]]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        plain, source = f"{folder}/plain", Path(__file__).with_name("plain_split.rs")
        subprocess.run(["rustc", "-O", "--edition=2024", source, "-o", plain], check=True)
        print("| Job | Fixed | boardcut | Plain program |")
        for side, pieces in jobs:
            job = f"split {side}x{side} --pieces {pieces} --count --fixed"
            ours, started = measure.boardcut(job, 3), time.perf_counter()
            try:
                command = [plain, f"{side}", f"{side}", f"{pieces}"]
                theirs = subprocess.check_output(command, timeout=PLAIN_SECONDS)
                assert int(theirs) == int(ours.output)
                baseline = f"{time.perf_counter() - started:.2g} s"
            except subprocess.TimeoutExpired:
                baseline = f"Over {PLAIN_SECONDS} s"
            name, count = f"{side}x{side} in {pieces}", int(ours.output)
            print(f"| {name} | {count:,} | {ours.seconds:.2g} s | {baseline} |", flush=True)


def seek_quarters(all_sides: range) -> None:
    """Every way to split a square in four should be a pinwheel, or be bisected."""
    print("| Side | Fixed, by both | Time |")
    for side in all_sides:
        centre = " --remove-centre" * (side % 2)
        found = measure.boardcut(f"split {side}x{side}{centre} --pieces 4 --count --fixed", 1)
        if found.output != measure.boardcut(f"count quarters {side} --fixed", 1).output:
            raise SystemExit(f"{side}x{side} has quarters of a third kind")
        print(f"| {side} | {int(found.output):,} | {found.seconds:.2g} s |", flush=True)


def sides(area: int) -> list[tuple[int, int]]:
    return [(n, area // n) for n in range(1, area + 1) if area % n == 0 and n * n <= area]


def seek_odd(pieces: int, seconds: float) -> None:
    """Every way to split a rectangle should be a packing of rectangles."""
    deadline = time.monotonic() + seconds
    for size in range(1, 40_000 // pieces):
        for rows, columns in sides(size * pieces):
            board, left = f"{rows}x{columns}", max(deadline - time.monotonic(), 0)
            found = fixed(f"split {board} --pieces {pieces} --time-limit {left:.1f}s")
            if found is None:
                print(f"{pieces} pieces: only rectangles to {size - 1} cells; stopped in {board}")
                return
            puzzles = [f"board {board}\npiece {a}x{b} x{pieces}" for a, b in sides(size)]
            if found != sum(fixed("pack -", puzzle) or 0 for puzzle in puzzles):
                raise SystemExit(f"{board} splits into {pieces} pieces that are not rectangles")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--odd"]:
        seek_odd(int(sys.argv[2]), float(sys.argv[3]))
    elif sys.argv[1:2] == ["--quarters"]:
        seek_quarters(range(int(sys.argv[2]), int(sys.argv[3]) + 1))
    else:
        compare(JOBS)
