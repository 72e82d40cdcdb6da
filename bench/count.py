"""Time `boardcut count` beside Graphillion, and print the tables of docs/internals/speed.md.

cargo build --release && pip install graphillion==2.1 && python3 bench/count.py
"""

import os
import re
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import measure

PEER = [sys.executable, str(Path(__file__).with_name("graphillion_count.py"))]

# Graphillion's job, and the job of ours to set beside the same one.
CONTESTS = [
    ("pinwheels 22", "pinwheels 30"),
    ("halves 14 rows", "halves 22"),
    ("halves 14 columns", "halves 22"),
    ("thirds triangle:22 lines", "thirds triangle:30"),
    ("thirds triangle:22 waist", "thirds triangle:30"),
]
LARGER = ["halves 20", "quarters 32", "pinwheels 32", "halves 22", "halves 14x28", "halves 4x1000"]
# These show how the cost grows, and what some options add to it.
ONCE = [
    "halves 24",
    "halves 26",
    "pinwheels 34",
    "pinwheels 36",
    "pinwheels 32 --memory 100M",
    "halves hexagon:8",
    "halves hexagon:9",
    "thirds hexagon:10",
    "thirds hexagon:11",
    "sixths hexagon:17",
    "sixths hexagon:18",
    "halves 14 --method reference",
    "pinwheels 22 --method reference",
    "halves 14 --by length",
]
FLAGS = ["--device cpu --threads 1", "--device cpu"]


def against_graphillion() -> None:
    print("| Graphillion's job | Time | Our job | Time | Ratio |")
    for peer_job, larger_job in CONTESTS:
        peer = measure.once(PEER + peer_job.split())
        same_job = " ".join(peer_job.split()[:2])
        for job, runs in (same_job, 21), (larger_job, 5):
            ours = measure.boardcut(f"count {job} --fixed --device cpu", runs)
            if job == same_job and ours.output != peer.output:
                raise SystemExit(f"{job}: {ours.output}, but Graphillion has {peer.output}")
            print(
                f"| {peer_job} | {peer.seconds:.1f} s, {peer.megabytes:.0f} MB | {job} "
                f"| {ours.seconds:.3g} s | 1/{peer.seconds / ours.seconds:.1f} |"
            )


def by_threads() -> None:
    print("\n| Job | 1 thread | All threads | Gain | Memory |")
    for job in LARGER:
        # Taking turns, and the best of each, discounts the load of a shared host.
        turns = [[measure.boardcut(f"count {job} {flag}", 1) for flag in FLAGS] for _ in range(3)]
        one, every = (min(runs, key=lambda run: run.seconds) for runs in zip(*turns, strict=True))
        print(
            f"| {job} | {one.seconds:.3g} s | {every.seconds:.3g} s "
            f"| {one.seconds / every.seconds:.2f} | {every.megabytes:.0f} MB |"
        )


def copy_rate(size: int) -> float:
    """The bytes read and written each second by a large copy."""
    source, target = bytearray(b"x") * size, bytearray(b"y") * size
    started = time.perf_counter()
    for _ in range(20):
        target[:] = source
    return 2 * 20 * size / (time.perf_counter() - started)


def against_memory() -> None:
    cores = os.cpu_count() or 1
    with ProcessPoolExecutor(cores) as pool:
        bandwidth = sum(pool.map(copy_rate, [500_000_000] * cores)) / 1e9
    run = measure.boardcut("count pinwheels 32 --explain --device cpu", 3)
    traffic = float(re.findall(r"moving ([\d.]+) GB", run.output)[0])
    print(f"\npinwheels 32 moves {traffic} GB at {traffic / run.seconds:.1f} GB/s")
    print(f"a copy on all cores moves {bandwidth:.1f} GB/s")


def largest() -> None:
    print("\n| Job | Time | Memory |")
    for job in ONCE:
        run = measure.boardcut(f"count {job} --device cpu", 1)
        print(f"| {job} | {run.seconds:.2g} s | {run.megabytes:.0f} MB |", flush=True)


if __name__ == "__main__":
    against_graphillion()
    by_threads()
    against_memory()
    largest()
