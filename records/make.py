"""Computes the certificates that this folder lacks, and writes the b-files. It can be resumed."""

import argparse
import json
import shutil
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


def claim(options: argparse.Namespace, family: str, side: int) -> dict[str, Any]:
    """What the certificate of one board says. That of a new term is kept, once it is verified."""
    name = f"{family}-{side}"
    draft, kept = options.work / f"{name}.json", RECORDS / "certificates" / f"{name}.json"
    is_new = side > PUBLISHED[family]
    if options.again or not (is_new and kept.exists()):
        command = [options.program, "count", family, str(side), "--certificate", draft, "--quiet"]
        if is_new:
            command += ["--work-dir", options.work / name, "--device", options.device]
        started = time.monotonic()
        subprocess.run(command, check=True, stdout=subprocess.PIPE)
        print(f"{name}: {time.monotonic() - started:.1f} s", file=sys.stderr)
        if is_new:
            check = [options.program, "verify", draft, "--device", options.verify]
            subprocess.run(check, check=True)
            shutil.move(draft, kept)
            shutil.rmtree(options.work / name)
    return dict(json.loads((kept if is_new else draft).read_text())["results"][0])


def write_b_files(terms: dict[str, dict[int, str]]) -> None:
    for sequence, (family, first, (step, shift)) in SEQUENCES.items():
        indices = range(first, (max(terms[family]) - shift) // step + 1)
        lines = "".join(f"{n} {terms[family][step * n + shift]}\n" for n in indices)
        (RECORDS / f"b{sequence[1:]}.txt").write_text(lines, newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--halves", type=int, default=30, help="the largest side for halves")
    parser.add_argument("--quarters", type=int, default=41, help="the largest side for quarters")
    parser.add_argument("--work", type=Path, default=TARGET / "records", help="for work folders")
    parser.add_argument("--program", type=Path, default=TARGET / "release" / "boardcut")
    parser.add_argument("--device", default="auto", help="where to count")
    parser.add_argument("--verify", default="auto", metavar="DEVICE", help="where to check")
    parser.add_argument("--again", action="store_true", help="also count what is certified")
    options = parser.parse_args()

    (RECORDS / "certificates").mkdir(exist_ok=True)
    options.work.mkdir(parents=True, exist_ok=True)
    # The empty board counts 1 by convention.
    terms: dict[str, dict[int, str]] = {"halves": {}, "quarters": {0: "1"}, "pinwheels": {}}
    for family, last in [("quarters", options.quarters), ("halves", options.halves)]:
        for side in range(1, last + 1):
            result = claim(options, family, side)
            terms[family][side] = result["count"]
            if family == "quarters":
                # A board with no bisected kind has only pinwheels.
                terms["pinwheels"][side] = result.get("pinwheels", result["distinct"])
    write_b_files(terms)


if __name__ == "__main__":
    main()
