"""Time `split` and `pack` on seeded jobs of many families, beside another build of boardcut.

cargo build --release && python3 bench/general.py OTHER_BINARY [--tuning] [--only WORDS]

Even seeds are for tuning. Odd seeds, the default, are for reporting. The two builds must give the
same counts. A run is stopped after CAP seconds, and then counts as if it had taken just so long.
"""

import argparse
import subprocess
import time
from random import Random
from statistics import geometric_mean

import measure
from families import COUNT, FAMILIES, Job

CAP = 10
SEEDS = 4
# A job is run again until it has had so many seconds or runs, and its best time counts.
ENOUGH_SECONDS, ENOUGH_RUNS = 0.5, 9


def timed(binary: str, job: Job) -> tuple[float, str | None]:
    """The time, and what it printed unless it was stopped."""
    command, times = [binary, *job[0].split(), "--quiet", "--memory", "2GB"], list[float]()
    while sum(times) < ENOUGH_SECONDS and len(times) < ENOUGH_RUNS:
        started = time.perf_counter()
        run = subprocess.run(
            [*command, "--time-limit", f"{CAP}s"],
            input=job[1],
            capture_output=True,
            text=True,
            check=False,
        )
        times.append(time.perf_counter() - started)
        if run.returncode == 3:
            return CAP, None
        if run.returncode not in (0, 1):
            raise SystemExit(f"{job[0]} failed: {run.stderr}\n{job[1]}")
    return min(times), run.stdout if COUNT in job[0] else str(run.returncode)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("other")
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--only", default="")
    arguments, ratios = parser.parse_args(), list[float]()
    print("| Family | Other build | This build | Times as fast |")
    for name, make in FAMILIES.items():
        if arguments.only not in name:
            continue
        pairs = []
        for seed in range(0 if arguments.tuning else 1, SEEDS, 2):
            job = make(Random(f"{name} {seed}"))
            (before, old), (after, new) = timed(arguments.other, job), timed(measure.BOARDCUT, job)
            if None not in (old, new) and old != new:
                raise SystemExit(f"{name}, seed {seed}: the answers differ: {old} and {new}")
            pairs.append((before, after))
        ratios += [before / after for before, after in pairs]
        old_times, new_times = (", ".join(f"{it[side]:.2g}" for it in pairs) for side in (0, 1))
        gain = geometric_mean(ratios[-len(pairs) :])
        print(f"| {name} | {old_times} s | {new_times} s | {gain:.1f} |", flush=True)
    print(f"\n{len(ratios)} jobs: {geometric_mean(ratios):.2f} times as fast in the geometric mean")
    print(f"The worst is {min(ratios):.2f} times as fast")


if __name__ == "__main__":
    main()
