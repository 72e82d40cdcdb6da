"""Take every figure that needs a GPU or many cores, and extend the records.

cargo build --release && python3 bench/gpu.py

Name stages to run only those. `records` carries on where it was stopped.
"""

import argparse
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import measure

RECORDS = Path(__file__).resolve().parent.parent / "records"

# Each job, its flags on the GPU, and its target in seconds.
JOBS = [
    ("halves 28", "", 3),
    ("halves 31", "", 60),
    ("pinwheels 40", "--memory 12G", 25),
    ("quarters 40", "", 60),
]
SMALL_JOBS = [("halves 16", "", 0), ("quarters 20", "", 0)]
BYTES = {"kB": 1e3, "MB": 1e6, "GB": 1e9, "TB": 1e12, "PB": 1e15}


def count(arguments: str) -> measure.Measurement:
    return measure.boardcut(f"count {arguments} --explain --json", 1)


def rates(run: measure.Measurement) -> str:
    """What the plan says that it does, over the whole time: to set beside the card's data sheet."""
    moved = re.findall(r"moving ([\d.]+) (\w+)", run.output)
    traffic = sum(float(number) * BYTES.get(unit, 1) for number, unit in moved)
    products = sum(map(float, re.findall(r"of (\S+) multiplications", run.output)))
    return f"{traffic / run.seconds / 1e9:.3g} GB/s, {products / run.seconds:.2g} products/s"


def timings(options: argparse.Namespace) -> None:
    """Each job runs twice, since a driver keeps the shaders that it has compiled."""
    adapter = json.loads(measure.boardcut("devices --json", 1).output)["devices"][1]
    print(f"{adapter['name']}; {adapter['driver']}; {os.cpu_count()} cores\n")
    print("| Job | Multiplier | First run | Second run | Target | Rates |")
    jobs = SMALL_JOBS if options.small else JOBS
    for job, flags, target in jobs:
        for multiplier in ["", *(adapter["multipliers"] if job == jobs[0][0] else [])]:
            os.environ.update({"BOARDCUT_MULTIPLIER": multiplier} if multiplier else {})
            first, second = (count(f"{job} --device gpu {flags}") for _ in range(2))
            os.environ.pop("BOARDCUT_MULTIPLIER", None)
            if first.output != second.output:
                raise SystemExit(f"{job}: the two runs disagree")
            print(
                f"| {job} | {multiplier or 'chosen'} | {first.seconds:.3g} s "
                f"| {second.seconds:.3g} s | {target} s | {rates(second)} |",
                flush=True,
            )


def cores(options: argparse.Namespace) -> None:
    """The same jobs on all cores, where they end in time; then the scaling."""
    print("\n| Job | Threads | Time | Memory |")
    every = os.cpu_count() or 1
    rows = [(job, every) for job, _, _ in (SMALL_JOBS if options.small else JOBS)]
    scaled = ["halves 18"] if options.small else ["halves 24", "pinwheels 34"]
    rows += [(job, 1 << power) for job in scaled for power in range(every.bit_length())]
    for job, threads in rows:
        command = f"count {job} --device cpu --threads {threads} --time-limit {options.limit}"
        try:
            run = measure.boardcut(command, 1)
            figures = f"{run.seconds:.3g} s | {run.megabytes:.0f} MB"
        except SystemExit:
            figures = f"refused, or over {options.limit} |"
        print(f"| {job} | {threads} | {figures} |", flush=True)


def verify(options: argparse.Namespace) -> None:
    """Checks each record by the GPU's arithmetic."""
    print("\n| Certificate | Fresh primes on the GPU | Time |")
    for path in sorted((RECORDS / "certificates").glob("*-15.json" if options.small else "*.json")):
        run = measure.once([measure.BOARDCUT, "verify", str(path), "--device", "gpu", "--json"])
        primes = json.loads(run.output)["results"][0]["fresh_primes"]
        print(f"| {path.stem} | {primes} | {run.seconds:.3g} s |", flush=True)


def records(options: argparse.Namespace) -> None:
    """Counts new terms on the GPU, and checks each on the CPU."""
    sides = [] if options.small else ["--halves", "32", "--quarters", "44"]
    make = [sys.executable, str(RECORDS / "make.py"), "--device", "gpu", "--verify", "cpu"]
    subprocess.run(make + sides, check=True)


def main() -> None:
    stages = {stage.__name__: stage for stage in (timings, verify, cores, records)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stages", nargs="*", help=f"any of {', '.join(stages)} [default: all]")
    parser.add_argument("--limit", default="5m", help="the longest that a job may take on the CPU")
    parser.add_argument("--small", action="store_true", help="try this script on small jobs")
    options = parser.parse_args()
    if unknown := set(options.stages) - set(stages):
        parser.error(f"there is no stage {unknown.pop()}")
    for name in options.stages or stages:
        stages[name](options)


if __name__ == "__main__":
    main()
