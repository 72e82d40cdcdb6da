"""Time `pack`, `unlike`, `parity` and `dudeney`, for the tables of their pages in docs/.

cargo build --release && python3 bench/puzzles.py [--xcover]

With --xcover, it also runs bench/xcover_pack.py, which needs `pip install xcover`.
"""

import sys
from pathlib import Path

import measure

HERE = Path(__file__).parent
Y_PENTOMINO = (HERE.parent / "puzzles" / "y-pentomino.txt").read_text()
# The arguments, the runs, and standard input.
JOBS = [
    ("pack 6x10 --piece-set pentominoes --count", 21, ""),
    ("pack 6x10 --piece-set pentominoes --count --threads 1", 21, ""),
    ("pack 3x30 --piece-set one-sided-pentominoes --count", 5, ""),
    ("pack - --count", 3, Y_PENTOMINO),
    ("pack - --count", 1, "board 16x16\npiece domino x*\n##\n"),
    ("unlike 14x14", 5, ""),
    ("unlike 30x30", 1, ""),
    ("parity 8x8 --count", 5, ""),
    ("parity 10x10 --count", 3, ""),
    ("dudeney --answer", 5, ""),
]


def main() -> None:
    print("| Job | Result | Time | Memory |")
    for job, runs, stdin in JOBS:
        run = measure.boardcut(job, runs, stdin)
        result = run.output if "--count" in job else ""
        print(f"| `{job}` | {result} | {run.seconds:.2g} s | {run.megabytes:.0f} MB |", flush=True)
    if "--xcover" in sys.argv:
        run = measure.once([sys.executable, str(HERE / "xcover_pack.py")])
        count, seconds = run.output.split()
        print(f"| xcover, solving alone | {count} | {float(seconds):.2g} s | |")


if __name__ == "__main__":
    main()
