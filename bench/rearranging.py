"""Time `rearrange`, and `split --any-shape`, for their table in docs/internals/speed.md.

cargo build --release && python3 bench/rearranging.py
"""

import os
from pathlib import Path

import measure

# From OEIS A348456 and A172477. The largest are too slow for the tests.
PUBLISHED = {
    "split 10x10 --pieces 2 --any-shape --fixed --count": "49852157614583644",
    "split 7x7 --pieces 7 --any-shape --fixed --count": "158753814",
    "split 8x8 --pieces 8 --any-shape --fixed --count": "187497290034",
}
JOBS = [
    "rearrange 25x40 20x50 --pieces 2 --fixed --count",
    "rearrange dudeney-175.txt 13x13 --limit 1",
    "rearrange dudeney-176.txt dudeney-176-target.txt --fixed --count",
    "rearrange dudeney-177.txt 15x15 --limit 1",
    "rearrange 5x12 6x10 --pieces 3 --fixed --count",
    *PUBLISHED,
]


def main() -> None:
    os.chdir(Path(__file__).parent.parent / "puzzles")
    print("| Job | Count | Time | Memory |\n|---|---|---|---|")
    for job in JOBS:
        # Threads may meet different first answers, so the outputs are not compared.
        runs = [measure.boardcut(job, runs=1) for _ in range(3)]
        middle = sorted(runs, key=lambda run: run.seconds)[1]
        if PUBLISHED.get(job, middle.output) != middle.output:
            raise SystemExit(f"the count is not the published one: {job}")
        count = f"{int(middle.output):,}" if "--count" in job else ""
        print(f"| `{job}` | {count} | {middle.seconds:.2g} s | {middle.megabytes:.0f} MB |")


if __name__ == "__main__":
    main()
