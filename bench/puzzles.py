"""Time `pack`, `unlike`, `parity` and `dudeney`, for their tables in docs/internals/speed.md.

cargo build --release && python3 bench/puzzles.py [--long] [--xcover]

The packings of the second table are also put to bench/plain_pack.rs, for at most CAP seconds each.
With --long, it also counts the partridge puzzle, which takes minutes.
With --xcover, it also runs bench/xcover_pack.py, which needs `pip install xcover`.
"""

import sys
from pathlib import Path

import measure
import plain_pack
from plain_pack import Puzzle, block, polyforms, rhombus

HERE = Path(__file__).parent
Y_PENTOMINO = (HERE.parent / "puzzles" / "y-pentomino.txt").read_text()
CALENDAR = (HERE.parent / "puzzles" / "calendar.txt").read_text()
CAP = 30
# The arguments, the runs, and standard input.
JOBS = [
    ("pack 6x10 --piece-set pentominoes --count", 21, ""),
    ("pack 6x10 --piece-set pentominoes --count --threads 1", 21, ""),
    ("pack 3x30 --piece-set one-sided-pentominoes --count", 5, ""),
    ("pack - --count", 3, Y_PENTOMINO),
    ("pack - --count", 1, "board 16x16\npiece domino x*\n##\n"),
    ("pack - --leave Jan..Dec,1..31 --by empty", 5, CALENDAR),
    ("pack - --most --count", 5, "board 8x8\npiece S x*\n.##\n##.\n"),
    ("unlike 14x14", 5, ""),
    ("unlike 30x30", 1, ""),
    ("parity 8x8 --count", 5, ""),
    ("parity 10x10 --count", 3, ""),
    ("dudeney --answer", 5, ""),
]

PARTRIDGE = "board 36x36\n" + "".join(
    f"piece s{n} x{n}\n" + ("#" * n + "\n") * n for n in range(1, 9)
)
SQUARES: Puzzle = (block(36, 36), [(tuple(block(n, n)), n) for n in range(8, 0, -1)])
TRAYS = "board\n" + (".".join(["######"] * 6) + "\n") * 6 + "pieces hexominoes\npieces trominoes\n"
V = ((0, 0), (1, 0), (2, 0), (2, 1), (2, 2))
# The name, the arguments, the runs, standard input, and the same for the plain packer.
PACKINGS: list[tuple[str, str, int, str, Puzzle]] = [
    (
        "Pentominoes in 6x10",
        "6x10 --piece-set pentominoes --count",
        21,
        "",
        (block(10, 6), polyforms(5)),
    ),
    (
        "Hexiamonds in a rhombus",
        "rhombus:4x9 --piece-set hexiamonds --count",
        21,
        "",
        (rhombus(9, 4), polyforms(6, triangles=True)),
    ),
    (
        "Tetrominoes and pentominoes in 4x20",
        "4x20 --piece-set tetrominoes --piece-set pentominoes --count",
        5,
        "",
        (block(20, 4), polyforms(4) + polyforms(5)),
    ),
    ("Partridge", "- --limit 1", 1, PARTRIDGE, SQUARES),
    (
        "49 V pentominoes in 16x16",
        "- --allow-empty --limit 1",
        1,
        "board 16x16\npiece V x49\n#..\n#..\n###\n",
        (block(16, 16), [(V, 49), (((0, 0),), 11)]),
    ),
    (
        "Hexominoes and trominoes in six trays",
        "- --limit 1",
        1,
        TRAYS,
        ([it for tray in range(6) for it in block(6, 6, 7 * tray)], polyforms(6) + polyforms(3)),
    ),
]
if "--long" in sys.argv:
    PACKINGS.append(("Partridge", "- --count", 1, PARTRIDGE, SQUARES))


def main() -> None:
    print("| Job | Result | Time | Memory |")
    for job, runs, stdin in JOBS:
        run = measure.boardcut(job, runs, stdin)
        result = run.output if "--count" in job else ""
        print(f"| `{job}` | {result} | {run.seconds:.2g} s | {run.megabytes:.0f} MB |", flush=True)
    print("\n| Puzzle | Job | Result | Time | Memory | Plain packer |")
    for name, job, runs, stdin, puzzle in PACKINGS:
        run, is_count = measure.boardcut(f"pack {job}", runs, stdin), "--count" in job
        plain = plain_pack.solve(puzzle, not is_count, CAP, triangles="rhombus" in job)
        print(
            f"| {name} | `pack {job}` | {run.output if is_count else ''} | {run.seconds:.2g} s "
            f"| {run.megabytes:.0f} MB | {plain} |",
            flush=True,
        )
    if "--xcover" in sys.argv:
        run = measure.once([sys.executable, str(HERE / "xcover_pack.py")])
        count, seconds = run.output.split()
        print(f"| xcover, solving alone | {count} | {float(seconds):.2g} s | |")


if __name__ == "__main__":
    main()
