"""Time the cones of boards that are no rectangles, and print the tables of docs/internals/speed.md.

cargo build --release && pip install graphillion==2.1 && python3 bench/shapes.py
"""

import sys
from collections.abc import Iterable
from pathlib import Path

import measure

PEER = [sys.executable, str(Path(__file__).with_name("graphillion_shape.py"))]
HEXAGONS = "--grid hexagon"


def square_without(side: int, holes: Iterable[tuple[int, int]]) -> str:
    """It loses these cells, and their images under a half turn."""
    gone = {cell for r, c in holes for cell in [(r, c), (side - 1 - r, side - 1 - c)]}
    rows = ("".join("." if (r, c) in gone else "#" for c in range(side)) for r in range(side))
    return "\n".join(rows) + "\n"


BOARDS = {
    "holed-14": square_without(14, [(2, 3), (4, 9), (4, 10), (9, 2)]),
    "cornerless-14": square_without(14, [(0, 0)]),
    "cornerless-20": square_without(20, [(0, 0)]),
}

# Our job, and Graphillion's arguments. Of the grid's own angles, these give the least frontiers.
CONTESTS = [
    ("halves aztec:10", "2 square 45 45"),
    (f"thirds hexagon:9 {HEXAGONS}", "3 hexagon 30 90"),
    ("halves holed-14", "2 square 135 45"),
]
JOBS = [
    "count halves cornerless-20",
    "count halves aztec:14",
    "count pinwheels aztec:18",
    f"count halves hexagon:9 {HEXAGONS}",
    f"count thirds hexagon:12 {HEXAGONS}",
    f"count sixths hexagon:17 {HEXAGONS}",
    "list halves aztec:9 --sample 100 --seed 1",
    "split 14x14 -k 2 --count",
    "split cornerless-14 -k 2 --count",
    "split 12x12 -k 4 --count",
    "split 14x14 -k 4 --count",
    "split 20x20 -k 4 --limit 2",
]


def run(job: str, runs: int) -> measure.Measurement:
    """A board that is named in `BOARDS` goes by standard input."""
    words = job.split()
    picture = "".join(BOARDS.get(word, "") for word in words)
    return measure.boardcut(" ".join("-" if it in BOARDS else it for it in words), runs, picture)


def against_graphillion() -> None:
    print("| Job | Graphillion | boardcut | Ratio |")
    for job, arguments in CONTESTS:
        board = job.split(" ", 1)[1]
        centre = " --remove-centre" if HEXAGONS in job else ""
        peer = measure.once(PEER + arguments.split(), run(f"read {board}{centre}", 1).output)
        ours = run(f"count {job} --fixed --device cpu", 11)
        if ours.output != peer.output:
            raise SystemExit(f"{job}: {ours.output}, but Graphillion has {peer.output}")
        ratio = peer.seconds / ours.seconds
        print(f"| {job} | {peer.seconds:.1f} s | {ours.seconds:.2g} s | 1/{ratio:.0f} |")


def alone() -> None:
    print("\n| Job | Time | Memory |")
    for job in JOBS:
        ours = run(job + " --device cpu" * job.startswith("count"), 1)
        print(f"| {job} | {ours.seconds:.2g} s | {ours.megabytes:.0f} MB |", flush=True)


if __name__ == "__main__":
    against_graphillion()
    alone()
