"""Time `boardcut design` and `book` over several seeds, for the table of docs/internals/speed.md.

cargo build --release && python3 bench/design.py
"""

import os
import statistics
import tempfile

import measure

# The arguments, and the number of seeds.
JOBS = [
    *(
        (f"design {size} --pieces {pieces} --difficulty {grade}", 20)
        for size in ("6x6", "8x8")
        for pieces in (4, 2)
        for grade in ("easy", "medium", "hard")
    ),
    ("design 12x12 --pieces 4", 5),
    ("design --cells 24 --pieces 3", 20),
    ("design 6x6 --pieces 4 --marks LC", 20),
    ("design 8x8 --pieces 4 --marks LC", 20),
    ("design 10x10 --pieces 4 --marks LC", 5),
    ("design 10x10 --pieces 4", 5),
    ("design 8x8 --pieces 2", 3),
    ("book --puzzles 40 -o book.pdf", 5),
]


def main() -> None:
    print("| Job | Seeds | Median | Slowest | Memory |")
    for job, seeds in JOBS:
        runs = [measure.boardcut(f"{job} --seed {seed}", 1) for seed in range(1, seeds + 1)]
        seconds = [run.seconds for run in runs]
        print(
            f"| `{job}` | {seeds} | {statistics.median(seconds):.2g} s | {max(seconds):.2g} s "
            f"| {max(run.megabytes for run in runs):.0f} MB |",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
