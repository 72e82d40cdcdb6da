"""Computes the b-files and certificates in this folder. An interrupted run carries on."""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

RECORDS = Path(__file__).resolve().parent
TARGET = RECORDS.parent / "target"

# The largest side in the OEIS. Every board past it gets a certificate.
PUBLISHED = {"halves": 14, "quarters": 28}

# For each sequence: its family, its first index, and the side at index n as (a, b) in a * n + b.
SEQUENCES = {
    "A003155": ("halves", 1, (1, 0)),
    "A113900": ("halves", 1, (2, 0)),
    "A006067": ("quarters", 1, (1, 0)),
    "A257952": ("quarters", 0, (2, 0)),
    "A272070": ("quarters", 0, (2, 1)),
    "A064941": ("pinwheels", 1, (2, 0)),
}


def count(program: Path, work: Path, family: str, side: int) -> dict[str, Any]:
    """The JSON result of one count."""
    name = f"{family}-{side}"
    command = [str(program), "count", family, str(side), "--explain", "--json"]
    if side > PUBLISHED[family]:
        certificate = RECORDS / "certificates" / f"{name}.json"
        command += ["--work-dir", str(work / name), "--certificate", str(certificate)]
    started = time.monotonic()
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    print(f"{name}: {time.monotonic() - started:.1f} s", file=sys.stderr)
    return dict(json.loads(output)["results"][0])


def write_b_files(terms: dict[str, dict[int, str]]) -> None:
    for sequence, (family, first, (step, shift)) in SEQUENCES.items():
        indices = range(first, (max(terms[family]) - shift) // step + 1)
        lines = "".join(f"{n} {terms[family][step * n + shift]}\n" for n in indices)
        (RECORDS / f"b{sequence[1:]}.txt").write_text(lines, newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--halves", type=int, default=29, help="the largest side for halves")
    parser.add_argument("--quarters", type=int, default=40, help="the largest side for quarters")
    parser.add_argument("--work", type=Path, default=TARGET / "records", help="for work folders")
    parser.add_argument("--program", type=Path, default=TARGET / "release" / "boardcut")
    options = parser.parse_args()

    (RECORDS / "certificates").mkdir(exist_ok=True)
    # The empty board counts 1 by convention.
    terms: dict[str, dict[int, str]] = {"halves": {}, "quarters": {0: "1"}, "pinwheels": {}}
    for family, last in [("quarters", options.quarters), ("halves", options.halves)]:
        for side in range(1, last + 1):
            result = count(options.program, options.work, family, side)
            terms[family][side] = result["count"]
            if family == "quarters":
                # A board with no bisected kind has only pinwheels.
                kinds = result["explanation"].get("kinds", {"pinwheels": result})
                terms["pinwheels"][side] = kinds["pinwheels"]["distinct"]
    write_b_files(terms)


if __name__ == "__main__":
    main()
