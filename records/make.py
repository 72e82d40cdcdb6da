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

# For each series of boards: the largest side in the OEIS, and here. Every board between gets a
# certificate. A series is named by its family and, unless that is a square, its outline.
SIDES = {
    "quarters": (28, 41),
    "halves": (14, 30),
    "halves-hexagon": (7, 10),
    "thirds-hexagon": (8, 12),
    "sixths-hexagon": (15, 20),
    "thirds-triangle": (15, 36),
}

# For each sequence: its series, its first index, and the side at index n as (a, b) in a * n + b.
SEQUENCES = {
    "A003155": ("halves", 1, (1, 0)),
    "A113900": ("halves", 1, (2, 0)),
    "A006067": ("quarters", 1, (1, 0)),
    "A257952": ("quarters", 0, (2, 0)),
    "A272070": ("quarters", 0, (2, 1)),
    "A064941": ("pinwheels", 1, (2, 0)),
    "A271741": ("halves-hexagon", 1, (1, 0)),
    "A268606": ("thirds-hexagon", 1, (1, 0)),
    "A271857": ("sixths-hexagon", 1, (1, 0)),
    "A271858": ("thirds-triangle", 1, (1, 0)),
}


def claim(options: argparse.Namespace, series: str, side: int) -> dict[str, Any]:
    """What the certificate of one board says. That of a new term is kept, once it is verified."""
    name = f"{series}-{side}"
    draft, kept = options.work / f"{name}.json", RECORDS / "certificates" / f"{name}.json"
    is_new = side > SIDES[series][0]
    if options.again or not (is_new and kept.exists()):
        family, *outline = series.split("-")
        size = ":".join([*outline, str(side)])
        command = [options.program, "count", family, size, "--certificate", draft, "--quiet"]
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
    for sequence, (series, first, (step, shift)) in SEQUENCES.items():
        indices = range(first, (max(terms[series]) - shift) // step + 1)
        lines = "".join(f"{n} {terms[series][step * n + shift]}\n" for n in indices)
        (RECORDS / f"b{sequence[1:]}.txt").write_text(lines, newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for series, (_, last) in SIDES.items():
        parser.add_argument(f"--{series}", type=int, default=last, help="the largest side")
    parser.add_argument("--work", type=Path, default=TARGET / "records", help="for work folders")
    parser.add_argument("--program", type=Path, default=TARGET / "release" / "boardcut")
    parser.add_argument("--device", default="auto", help="where to count")
    parser.add_argument("--verify", default="auto", metavar="DEVICE", help="where to check")
    parser.add_argument("--again", action="store_true", help="also count what is certified")
    options = parser.parse_args()

    (RECORDS / "certificates").mkdir(exist_ok=True)
    options.work.mkdir(parents=True, exist_ok=True)
    # The empty board counts 1 by convention.
    terms: dict[str, dict[int, str]] = {"quarters": {0: "1"}, "pinwheels": {}}
    for series in SIDES:
        for side in range(1, getattr(options, series.replace("-", "_")) + 1):
            result = claim(options, series, side)
            terms.setdefault(series, {})[side] = result["count"]
            if series == "quarters":
                # A board with no bisected kind has only pinwheels.
                terms["pinwheels"][side] = result.get("pinwheels", result["distinct"])
    write_b_files(terms)


if __name__ == "__main__":
    main()
