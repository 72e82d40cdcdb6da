"""Writes the b-files of the boards that are no rectangles, and certifies the largest term of each."""

import argparse
import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

RECORDS = Path(__file__).resolve().parent

# The arguments that name the board of an index, and what they read from standard input.
Board = Callable[[int], tuple[list[str], str]]


def aztec(order: int) -> tuple[list[str], str]:
    return [f"aztec:{order}"], ""


def hexagons(side: int) -> tuple[list[str], str]:
    return [f"hexagon:{side}", "--grid", "hexagon"], ""


def cornerless(half: int) -> tuple[list[str], str]:
    """The square of twice this side, without two opposite corners."""
    row = "#" * (2 * half)
    return ["-"], "\n".join(["." + row[1:], *[row] * (2 * half - 2), row[1:] + "."]) + "\n"


# For each sequence: its board, its first and last index, and the last that the reference method confirms.
SEQUENCES: dict[str, tuple[Board, int, int, int]] = {
    "halves-aztec": (aztec, 1, 18, 12),
    "pinwheels-aztec": (aztec, 1, 24, 14),
    "halves-cornerless": (cornerless, 2, 11, 8),
    "halves-hexagons": (hexagons, 2, 12, 9),
    "thirds-hexagons": (hexagons, 2, 14, 10),
    "sixths-hexagons": (hexagons, 2, 23, 15),
}


def count(program: Path, name: str, index: int, *flags: str) -> str:
    arguments, picture = SEQUENCES[name][0](index)
    command = [str(program), "count", name.split("-")[0], *arguments, "--json", "--quiet", *flags]
    printed = subprocess.run(command, input=picture, text=True, check=True, stdout=subprocess.PIPE)
    return str(json.loads(printed.stdout)["results"][0]["count"])


def write(program: Path, name: str) -> None:
    _, first, last, confirmed = SEQUENCES[name]
    terms = {index: count(program, name, index) for index in range(first, last)}
    certificate, started = RECORDS / "certificates" / f"{name}-{last}.json", time.monotonic()
    terms[last] = count(program, name, last, "--certificate", str(certificate))
    print(f"{name}-{last}: {time.monotonic() - started:.1f} s", file=sys.stderr)
    subprocess.run([program, "verify", certificate], check=True)
    for index in range(first, confirmed + 1):
        if count(program, name, index, "--method", "reference") != terms[index]:
            raise SystemExit(f"{name}: the two methods disagree at {index}")
    lines = "".join(f"{index} {term}\n" for index, term in terms.items())
    (RECORDS / f"{name}.txt").write_text(lines, newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(SEQUENCES), help="by default, all")
    parser.add_argument("--program", type=Path, default=RECORDS.parent / "target/release/boardcut")
    options = parser.parse_args()
    for name in options.names:
        write(options.program, name)


if __name__ == "__main__":
    main()
