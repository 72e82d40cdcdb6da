"""Time `boardcut list` and `boardcut split`, and print the tables of docs/internals/speed.md.

cargo build --release && python3 bench/solutions.py [BOARD...]

Any further boards are files whose names start with their number of pieces, as in 4-ring.txt.
"""

import random
import statistics
import sys
from pathlib import Path

import measure
from boards import SQUARE, planted, shape

JOBS = [
    "list halves 8",
    "list quarters 15 --index 100000000000",
    "list quarters 21 --sample 100 --seed 1",
    "list halves 14 --sample 100 --seed 1",
    "split 10x10 --pieces 4 --count",
    "split 40x50 --pieces 2 --limit 1",
    "split 40x50 --pieces 4 --limit 1",
]
# Pieces, and cells in each. Two large copies mostly make a symmetric board with countless cuts.
PLANTED = [(2, 50), (3, 80), (4, 30), (5, 300), (8, 30), (12, 10), (12, 40), (20, 16), (30, 12)]
BOARDS_OF_EACH = 5


def glued(pieces: int, size: int, chance: random.Random) -> str:
    copies = planted(SQUARE, [shape(SQUARE, size, chance)] * pieces, chance)
    return SQUARE.picture(set().union(*copies))


def count_all(name: str, boards: list[tuple[int, str]]) -> None:
    runs = [measure.boardcut(f"split - --pieces {k} --count", 1, text) for k, text in boards]
    seconds = [run.seconds for run in runs]
    print(
        f"| {len(runs)} {name} | {statistics.median(seconds):.3f} s | {max(seconds):.2f} s "
        f"| {max(run.megabytes for run in runs):.0f} MB |"
    )


def main() -> None:
    print("| Job | Time | Memory |")
    for job in JOBS:
        run = measure.boardcut(job, 3)
        print(f"| `{job}` | {run.seconds:.2g} s | {run.megabytes:.0f} MB |")

    print("\n| Boards | Median | Slowest | Memory |")
    if paths := [Path(name) for name in sys.argv[1:]]:
        count_all("given", [(int(path.name.split("-")[0]), path.read_text()) for path in paths])
    chance = random.Random(1)
    shapes = PLANTED * BOARDS_OF_EACH
    count_all("planted", [(pieces, glued(pieces, size, chance)) for pieces, size in shapes])


if __name__ == "__main__":
    main()
