"""Time whole processes."""

import os
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

BOARDCUT = str(Path(__file__).resolve().parent.parent / "target" / "release" / "boardcut")


@dataclass
class Measurement:
    output: str
    seconds: float
    megabytes: float


def once(command: list[str], stdin: str = "") -> Measurement:
    started = time.perf_counter()
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin and process.stdout
        process.stdin.write(stdin)
        process.stdin.close()
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status != 0:
        raise SystemExit(f"failed: {' '.join(command)}")
    return Measurement(output.strip(), seconds, usage.ru_maxrss * 1024 / 1e6)


def median(command: list[str], runs: int = 5, stdin: str = "") -> Measurement:
    """The median time and the greatest memory. All runs must print the same."""
    results = [once(command, stdin) for _ in range(runs)]
    if any(result.output != results[0].output for result in results):
        raise SystemExit(f"the output varies: {' '.join(command)}")
    return Measurement(
        results[0].output,
        statistics.median(result.seconds for result in results),
        max(result.megabytes for result in results),
    )


def boardcut(arguments: str, runs: int = 5, stdin: str = "") -> Measurement:
    return median([BOARDCUT, *arguments.split(), "--quiet"], runs, stdin)
